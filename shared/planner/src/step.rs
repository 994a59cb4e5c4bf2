//! The steps of an apply, and the decisions that are left for when each runs.

use std::collections::BTreeSet;

use keelson_model::{Fault, id::ResourceId, plan::Action};
use serde::{Deserialize, Serialize};

use crate::{
    Value,
    ignore::Ignored,
    kind::{Fields, KindRules},
    limits::Budget,
    marks, spec,
    state::Mapped,
    template::Template,
};

/// One thing for an apply to do. Serialized, it may hold sensitive values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// The resource; for a rename, its new name.
    pub logical_name: String,
    /// The action of the change that it carries out. A replace in two halves is a
    /// [`Work::Delete`] and a later [`Work::Create`], both with the action `replace`.
    pub action: Action,
    /// The indices of the steps that must succeed first. All are below its own.
    pub after: Vec<usize>,
    /// What to do.
    pub work: Work,
    #[serde(default, skip_serializing_if = "Ignored::is_empty")]
    pub(crate) ignored: Ignored,
}

/// What a step does. Each `before` is the record with the spec and attributes that planning saw.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    /// Make a resource and map it.
    Create {
        /// What to make.
        desired: Desired,
    },
    /// Change a resource in place.
    Update {
        /// What it was.
        before: Mapped,
        /// What it is to be.
        desired: Desired,
    },
    /// Delete a resource, then make its successor.
    Replace {
        /// What to delete. Its kind and connection may differ from the successor's.
        before: Mapped,
        /// What to make.
        desired: Desired,
    },
    /// Delete a resource and drop its mapping.
    Delete {
        /// What to delete.
        before: Mapped,
        /// Whether planning found it deleted already.
        gone: bool,
    },
    /// Write this record, with no outside call: an import, or an update of `protect` alone.
    Record(Mapped),
    /// Move a mapping to the step's logical name, with no outside call.
    Rename {
        /// The name that it has now.
        from: String,
    },
    /// Drop the mapping, with no outside call.
    Detach,
}

/// A resource as the definition wants it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Desired {
    /// Its kind.
    pub kind: String,
    /// The name of its connection.
    pub connection: Option<String>,
    /// Whether it may not be deleted or replaced.
    pub protect: bool,
    /// The logical names that it depends on, sorted.
    pub depends_on: Vec<String>,
    /// How long one call about it may take.
    pub timeout_seconds: u32,
    /// Without holes, this is already checked and normalized.
    pub(crate) template: Template,
}

/// How a resource, as read when its step runs, stands to the plan.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// It is as planning saw it. Go ahead.
    AsPlanned,
    /// It is as the step would leave it, so only state is left to write.
    Done,
    /// Somebody changed it. The text says how, and shows no value.
    Changed(String),
}

impl Step {
    /// What the step makes, or changes a resource into.
    pub fn desired(&self) -> Option<&Desired> {
        match &self.work {
            Work::Create { desired, .. }
            | Work::Update { desired, .. }
            | Work::Replace { desired, .. } => Some(desired),
            _ => None,
        }
    }

    /// The resource that the step changes or deletes, as planning saw it.
    pub fn before(&self) -> Option<&Mapped> {
        match &self.work {
            Work::Update { before, .. }
            | Work::Replace { before, .. }
            | Work::Delete { before, .. } => Some(before),
            _ => None,
        }
    }

    /// Whether it deletes or replaces, or is an update that a plugin, once asked, may turn into that.
    pub fn may_delete(&self) -> bool {
        matches!(self.action, Action::Delete | Action::Replace)
            || matches!(&self.work, Work::Update { before, .. } if before.memo.is_some())
    }

    /// The logical names whose attributes [`Desired::spec`] asks for. There are none if the plan
    /// knew the whole spec.
    pub fn needs(&self) -> BTreeSet<&str> {
        let references = self.desired().into_iter().flat_map(|d| d.template.resource_references());
        references.map(|(_, reference)| &*reference.root).collect()
    }

    /// The spec for an update to send: `spec`, with what `current` has in each place that
    /// `ignore_changes` names.
    pub fn keep_ignored(&self, spec: &Value, current: &Value) -> Value {
        self.ignored.keep(spec, current)
    }

    /// Compares the spec of [`before`](Self::before) as read now, `None` if it is gone, with the
    /// plan. `spec` is from [`Desired::spec`], and `None` for a delete.
    ///
    /// A replace whose resource is gone is `AsPlanned`: only the create is left. So is one that
    /// finds the planned spec, even if the successor's is the same.
    pub fn progress(&self, current: Option<&Value>, spec: Option<&Value>) -> Progress {
        let Some(before) = self.before() else { return Progress::AsPlanned };
        let changed = |how: &str| {
            let name = &self.logical_name;
            Progress::Changed(format!("`{name}` {how} after the plan was made; plan again"))
        };
        let current = match (&self.work, current) {
            (Work::Delete { .. }, None) => return Progress::Done,
            (Work::Replace { .. }, None) => return Progress::AsPlanned,
            (_, None) => return changed("was deleted outside Keelson"),
            (Work::Delete { gone: true, .. }, Some(_)) => {
                return changed("was made again outside Keelson");
            }
            (_, Some(current)) => current,
        };
        let planned = self.ignored.keep(&before.spec, current);
        let done = spec.is_some_and(|spec| self.ignored.keep(spec, current).same(current));
        match (planned.same(current), done) {
            (true, true) if matches!(self.work, Work::Replace { .. }) => Progress::AsPlanned,
            (_, true) => Progress::Done,
            (true, false) => Progress::AsPlanned,
            (false, false) => {
                let fields = crate::plan::diff::changed_fields(&planned, current);
                changed(&format!(
                    "had {} changed outside Keelson",
                    crate::plan::diff::listed(&fields)
                ))
            }
        }
    }
}

impl Desired {
    /// The final spec, checked and normalized, given the attributes of each of [`Step::needs`].
    /// Faults point into the spec.
    pub fn spec<'a>(
        &self,
        rules: &dyn KindRules,
        attributes: impl Fn(&str) -> Option<&'a Value>,
    ) -> Result<Value, Vec<Fault>> {
        if self.template.holes.is_empty() {
            return Ok(self.template.value.clone());
        }
        let spec = self.template.finish(&mut Budget::default(), &attributes)?;
        if !self.template.value.foretells(&spec) {
            let message = "a value that it refers to is not what the plan showed; plan again";
            return Err(vec![Fault::new("", message)]);
        }
        spec::conform(rules, &spec)
    }

    /// The record to write once the kind was given `sent`, and has reported `external_id`, `spec`
    /// and `attributes`.
    pub fn record(
        &self,
        rules: &dyn KindRules,
        resource_id: ResourceId,
        sent: &Value,
        external_id: &str,
        spec: &Fields,
        attributes: &Fields,
    ) -> Mapped {
        let marked = marks::mark(rules.info(), sent, spec, attributes);
        Mapped {
            resource_id,
            kind: self.kind.clone(),
            connection: self.connection.clone(),
            external_id: external_id.into(),
            spec: marked.spec,
            attributes: marked.attributes,
            protect: self.protect,
            depends_on: self.depends_on.clone(),
            timeout_seconds: self.timeout_seconds,
            identity: rules.identity(spec, Some(external_id)),
            memo: None,
        }
    }
}
