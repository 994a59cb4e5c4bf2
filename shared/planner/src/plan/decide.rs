//! Decides what to do about one resource, and says why.

pub(super) mod foreseen;

use keelson_model::plan::{Action, Change, FieldChange};

use super::{Target, diff, evaluate::Wanted, order::Half};
use crate::{
    Value, drift,
    ignore::Ignored,
    kind::Catalog,
    marks,
    state::{Mapped, Observation},
    step::{Step, Work},
};

/// What is to become of one resource of the definition, or of state.
pub(super) struct Decision<'a> {
    pub logical_name: &'a str,
    /// Its record in state.
    pub prior: Option<&'a Mapped>,
    /// The decisions that it depends on in the definition, ascending.
    pub depends_on: &'a [usize],
    /// What it will be. `None` if it is to be deleted.
    pub outcome: Option<Outcome>,
    pub change: Option<Change>,
    pub work: Option<Work>,
    pub refresh: Option<Mapped>,
    ignored: Ignored,
}

pub(super) struct Outcome {
    pub kind: String,
    pub connection: Option<String>,
    pub identity: Option<String>,
    pub protect: bool,
    spec: Value,
}

/// The record with what reading found. `None` if the resource is gone.
pub(crate) fn observed(
    catalog: &Catalog,
    prior: &Mapped,
    observation: Option<&Observation>,
) -> Option<Mapped> {
    match (observation, catalog.get(&prior.kind)) {
        (Some(Observation::Gone), _) => None,
        (Some(Observation::Found { spec, attributes, memo }), Some(rules)) => {
            let marked = marks::mark(rules.info(), &prior.spec, spec, attributes);
            let attributes =
                marks::still_hidden(rules.info(), &prior.attributes, &marked.attributes);
            let current = Mapped { spec: marked.spec, attributes, ..prior.clone() };
            Some(current.with_later_memo(memo.clone(), &prior.attributes))
        }
        _ => Some(prior.clone()),
    }
}

/// Decides to delete a resource.
pub(super) fn unwanted<'a>(
    logical_name: &'a str,
    prior: &'a Mapped,
    current: Option<Mapped>,
    reason: &str,
) -> Decision<'a> {
    let gone = current.is_none();
    let before = current.unwrap_or_else(|| prior.clone());
    let change = Change {
        logical_name: logical_name.into(),
        kind: prior.kind.clone(),
        action: Action::Delete,
        reason: match gone {
            true => format!("{reason}, and it was already deleted outside Keelson"),
            false => reason.into(),
        },
        drift: gone || !before.spec.same(&prior.spec),
        fields: diff::specs(&before.spec, &Value::Null, &[]),
    };
    Decision {
        logical_name,
        prior: Some(prior),
        depends_on: &[],
        outcome: None,
        change: Some(change),
        work: Some(Work::Delete { before, gone }),
        refresh: None,
        ignored: Ignored::default(),
    }
}

/// Decides about a resource of the definition, and gives the attributes that it will have.
pub(super) fn wanted<'a>(
    wanted: Wanted<'a>,
    prior: Option<&'a Mapped>,
    current: Option<Mapped>,
    earlier: &[Decision<'_>],
) -> (Decision<'a>, Value) {
    let mut decision = Decision::about(&wanted, prior);
    let attributes = match prior.zip(current) {
        None => decision.create(wanted),
        Some((prior, current)) => {
            let kept = wanted.ignored.keep(&wanted.spec, &current.spec);
            let drifted = drift::fields(wanted.ignored, prior, &current);
            match replacement_reason(&wanted, &current, &kept, &drifted, earlier) {
                Some(reason) => decision.replace(wanted, current, reason, !drifted.is_empty()),
                None if kept.same(&current.spec) => decision.keep(wanted, current, kept),
                None => decision.update(wanted, current, kept, &drifted),
            }
        }
    };
    (decision, attributes)
}

fn replacement_reason(
    wanted: &Wanted<'_>,
    current: &Mapped,
    spec: &Value,
    drifted: &[String],
    earlier: &[Decision<'_>],
) -> Option<String> {
    if wanted.desired.kind != current.kind {
        return Some("its kind changed".into());
    }
    if wanted.desired.connection != current.connection {
        return Some("its connection changed".into());
    }
    if current.memo.as_ref().is_some_and(|memo| memo.tainted) {
        return Some("its create failed part of the way".into());
    }
    let mut fixed = diff::changed_fields(&current.spec, spec);
    fixed.retain(|field| wanted.rules.info().replace_on.iter().any(|fixed| fixed == field));
    if !fixed.is_empty() {
        return Some(format!("{}, and that cannot be done in place", cause(&fixed, spec, drifted)));
    }
    // Outside, what holds a resource takes it along when it goes.
    wanted.desired.connection.as_ref()?;
    let mut holders = wanted.rests_on.iter().filter_map(|index| earlier.get(*index));
    let holder = holders.find(|holder| holder.action() == Some(Action::Replace))?;
    Some(format!("it rests on `{}`, which is replaced", holder.logical_name))
}

/// Why `fields` differ, in words.
fn cause(fields: &[&str], spec: &Value, drifted: &[String]) -> String {
    let (outside, rest): (Vec<&str>, Vec<&str>) =
        fields.iter().partition(|field| drifted.iter().any(|drifted| drifted == **field));
    let (unknown, changed): (Vec<&str>, Vec<&str>) =
        rest.iter().partition(|field| spec.get(field).is_some_and(|value| value.has_unknown()));
    let clauses = [
        (changed, "changed"),
        (outside, "changed outside Keelson"),
        (unknown, "will be known only after apply"),
    ];
    let clauses: Vec<_> = (clauses.iter().filter(|(fields, _)| !fields.is_empty()))
        .map(|(fields, what)| format!("{} {what}", diff::listed(fields)))
        .collect();
    clauses.join("; ")
}

/// The differences in what stands beside the spec.
fn settings_diff(wanted: &Wanted<'_>, current: &Mapped) -> Vec<FieldChange> {
    let text = |text: Option<&str>| text.map(Value::from).unwrap_or_default();
    let desired = &wanted.desired;
    let settings = [
        ("kind", text(Some(&current.kind)), text(Some(&desired.kind)), true),
        (
            "connection",
            text(current.connection.as_deref()),
            text(desired.connection.as_deref()),
            true,
        ),
        ("protect", Value::Bool(current.protect), Value::Bool(desired.protect), false),
    ];
    (settings.into_iter().filter(|(_, before, after, _)| before != after))
        .map(|(name, before, after, forces_replacement)| FieldChange {
            forces_replacement,
            ..diff::field(name, &before, &after)
        })
        .collect()
}

impl<'a> Decision<'a> {
    fn about(wanted: &Wanted<'a>, prior: Option<&'a Mapped>) -> Self {
        Self {
            logical_name: wanted.logical_name,
            prior,
            depends_on: &wanted.instance.depends_on,
            outcome: None,
            change: None,
            work: None,
            refresh: None,
            ignored: wanted.ignored.clone(),
        }
    }

    fn create(&mut self, wanted: Wanted<'_>) -> Value {
        let gone = self.prior.is_some();
        let reason = if gone { "it was deleted outside Keelson" } else { "it is not in state yet" };
        let fields = diff::specs(&Value::Null, &wanted.spec, &[]);
        self.announce(&wanted, Action::Create, reason.into(), gone, fields);
        let attributes = self.start_afresh(&wanted);

        self.work = Some(Work::Create { desired: wanted.desired });
        attributes
    }

    fn replace(
        &mut self,
        wanted: Wanted<'_>,
        before: Mapped,
        reason: String,
        drift: bool,
    ) -> Value {
        let mut fields = settings_diff(&wanted, &before);
        fields.extend(diff::specs(&before.spec, &wanted.spec, &wanted.rules.info().replace_on));
        self.announce(&wanted, Action::Replace, reason, drift, fields);
        let attributes = self.start_afresh(&wanted);
        self.work = Some(Work::Replace { before, desired: wanted.desired });
        attributes
    }

    fn start_afresh(&mut self, wanted: &Wanted<'_>) -> Value {
        self.expect(wanted, wanted.spec.clone(), None);
        marks::predict(wanted.rules.info(), &wanted.spec, None)
    }

    fn update(
        &mut self,
        wanted: Wanted<'_>,
        before: Mapped,
        spec: Value,
        drifted: &[String],
    ) -> Value {
        let reason = cause(&diff::changed_fields(&before.spec, &spec), &spec, drifted);
        let mut fields = settings_diff(&wanted, &before);
        fields.extend(diff::specs(&before.spec, &spec, &[]));
        self.announce(&wanted, Action::Update, reason, !drifted.is_empty(), fields);
        let attributes =
            marks::predict(wanted.rules.info(), &spec, Some((&before.spec, &before.attributes)));
        self.expect(&wanted, spec, Some(&before));
        self.work = Some(Work::Update { before, desired: wanted.desired });
        attributes
    }

    /// The resource is right outside, so at most its record changes.
    fn keep(&mut self, wanted: Wanted<'_>, mut current: Mapped, spec: Value) -> Value {
        let identity = self.expect(&wanted, spec.clone(), Some(&current));
        let info = wanted.rules.info();
        let attributes = marks::mark_attributes(info, &spec, &current.attributes.unmarked());
        let attributes = marks::still_hidden(info, &current.attributes, &attributes);
        let protect = wanted.desired.protect;
        if protect != current.protect {
            let reason = if protect { "it is to be protected" } else { "its protection is lifted" };
            self.announce(
                &wanted,
                Action::Update,
                reason.into(),
                false,
                settings_diff(&wanted, &current),
            );
        }
        let (memo, before) = (current.memo.take(), current.attributes.clone());
        let record = Mapped {
            spec,
            attributes,
            protect,
            depends_on: wanted.desired.depends_on,
            timeout_seconds: wanted.desired.timeout_seconds,
            identity,
            ..current
        };
        let record = record.with_later_memo(memo, &before);
        let attributes = record.attributes.clone();
        if self.change.is_some() {
            self.work = Some(Work::Record(record));
        } else if self.prior != Some(&record) {
            self.refresh = Some(record);
        }
        attributes
    }

    /// Notes what the resource will be, and gives its identity. `stays` is its record, unless it
    /// is made anew.
    fn expect(
        &mut self,
        wanted: &Wanted<'_>,
        spec: Value,
        stays: Option<&Mapped>,
    ) -> Option<String> {
        let external_id = stays.map(|record| record.external_id.as_str());
        let identity = (wanted.rules.identity(&spec.known_fields(), external_id))
            .or_else(|| stays?.identity.clone());
        self.outcome = Some(Outcome {
            kind: wanted.desired.kind.clone(),
            connection: wanted.desired.connection.clone(),
            identity: identity.clone(),
            protect: wanted.desired.protect,
            spec,
        });
        identity
    }

    fn announce(
        &mut self,
        wanted: &Wanted<'_>,
        action: Action,
        reason: String,
        drift: bool,
        fields: Vec<FieldChange>,
    ) {
        let (logical_name, kind) = (self.logical_name.into(), wanted.desired.kind.clone());
        self.change = Some(Change { logical_name, kind, action, reason, drift, fields });
    }

    pub fn action(&self) -> Option<Action> {
        self.change.as_ref().map(|change| change.action)
    }

    /// Gives up the work, or one half of a replace, as a step.
    pub fn take_step(&mut self, half: Option<Half>, after: Vec<usize>) -> Option<Step> {
        let work = match (self.work.take()?, half) {
            (Work::Replace { before, desired }, Some(Half::Delete)) => {
                self.work = Some(Work::Create { desired });
                Work::Delete { before, gone: false }
            }
            (work, _) => work,
        };
        let (logical_name, ignored) = (self.logical_name.into(), self.ignored.clone());
        Some(Step { logical_name, action: self.action()?, after, work, ignored })
    }

    /// Gives up the outcome as a target.
    pub fn take_target(&mut self, held: bool) -> Option<Target> {
        let Outcome { kind, connection, identity, spec, .. } = self.outcome.take()?;
        let logical_name = self.logical_name.into();
        Some(Target {
            logical_name,
            action: self.action()?,
            kind,
            connection,
            spec,
            identity,
            held,
        })
    }
}
