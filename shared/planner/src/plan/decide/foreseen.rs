//! Decides about a resource whose kind has planned it.

use super::{Decision, replacement_reason, settings_diff};
use crate::{
    Value, drift,
    marks::Marked,
    plan::{Foresight, Question, Verdict, diff, evaluate::Wanted},
    state::Mapped,
};

/// Why the resource is replaced whatever its kind would say.
fn doom(wanted: &Wanted<'_>, current: &Mapped) -> Option<String> {
    replacement_reason(wanted, current, &current.spec, &[], &[])
}

pub(in crate::plan) fn question(
    wanted: &Wanted<'_>,
    current: Option<&Mapped>,
    waits: bool,
) -> Question {
    let stays = current.filter(|current| doom(wanted, current).is_none());
    Question {
        logical_name: wanted.logical_name.into(),
        kind: wanted.desired.kind.clone(),
        connection: wanted.desired.connection.clone(),
        timeout_seconds: wanted.desired.timeout_seconds,
        spec: wanted.spec.clone(),
        current: stays.map(|it| (it.clone(), wanted.ignored.keep(&wanted.spec, &it.spec))),
        waits,
        ignored: wanted.ignored.fields().map(Into::into).collect(),
    }
}

/// Decides as `foresight` says, and gives the attributes that the resource will have.
pub(in crate::plan) fn wanted<'a>(
    mut wanted: Wanted<'a>,
    prior: Option<&'a Mapped>,
    current: Option<Mapped>,
    Foresight { verdict, attributes: planned, memo, .. }: Foresight,
) -> (Decision<'a>, Value) {
    let mut decision = Decision::about(&wanted, prior);
    let Marked { spec, attributes: fresh } = memo.mark(&wanted.spec, &planned, &Value::Null);
    wanted.spec = spec;
    let Some((prior, current)) = prior.zip(current) else {
        decision.create(wanted);
        return (decision, fresh);
    };
    let drifted = drift::fields(wanted.ignored, prior, &current);
    let kept = wanted.ignored.keep(&wanted.spec, &current.spec);
    let mut fields = settings_diff(&wanted, &current);
    let attributes = match (doom(&wanted, &current), verdict) {
        (Some(reason), _) => {
            fields.extend(diff::specs(&current.attributes, &fresh, &[]));
            decision.replace(wanted, current, reason, !drifted.is_empty());
            fresh
        }
        (None, Verdict::Replace(fixed)) => {
            fields.extend(diff::specs(&current.attributes, &fresh, &fixed));
            let fixed: Vec<_> = fixed.iter().map(String::as_str).collect();
            let cause = super::cause(&fixed, &kept, &drifted);
            let reason = format!("{cause}, and that cannot be done in place");
            decision.replace(wanted, current, reason, !drifted.is_empty());
            fresh
        }
        (None, Verdict::Update) => {
            let after = memo.mark(&kept, &planned, &current.attributes).attributes;
            fields.extend(diff::specs(&current.attributes, &after, &[]));
            decision.update(wanted, current, kept, &drifted);
            if let Some(change) = decision.change.as_mut().filter(|it| it.reason.is_empty()) {
                change.reason = "its provider has planned a change".into();
            }
            after
        }
        (None, Verdict::Keep) => {
            let before = current.attributes.clone();
            let current = Mapped { attributes: planned, ..current };
            decision.keep(wanted, current.with_later_memo(Some(memo), &before), kept)
        }
    };
    // A plugin changes more than the spec says, so its plan is shown by attribute.
    if let Some(change) = &mut decision.change {
        change.fields = fields;
    }
    (decision, attributes)
}
