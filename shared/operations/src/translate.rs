//! Turns a caller's submission into the engine's operations, noting every fault on the way.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use keelson_access::secrets::Known;
use keelson_engine::{NewOperation, RESERVED_LOCK_PREFIX, Work};
use keelson_model::{
    Fault, id::AccountId, json, limits, name, operation::DEFAULT_QUEUE, secret,
    submission::Submission,
};
use serde_json::{Value, json};

use crate::{
    AddedKind, AddedKinds, Placed, cycle,
    kinds::{KINDS, Kind},
};

const LONGEST_TEXT: usize = 255;

/// What a parent passes down.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    queue: &'a str,
    priority: i32,
    /// The locks of the nearest ancestor that has any.
    held: &'a [String],
}

/// What a whole submission comes to, before any of it is translated.
#[derive(Default)]
pub(crate) struct Survey {
    pub kinds: BTreeSet<&'static str>,
    pub secrets: BTreeSet<String>,
    descendants: usize,
    dependencies: usize,
}

impl Survey {
    pub fn of(submission: &Submission) -> Result<Self, Fault> {
        let mut survey = Self::default();
        survey.add(submission);
        for (count, limit, noun) in [
            (survey.descendants, limits::ITEMS, "children"),
            (survey.dependencies, limits::DEPENDENCIES, "dependencies"),
        ] {
            if count > limit {
                let message =
                    format!("has {count} {noun} in all; the limit for one request is {limit}");
                return Err(Fault::new("/children", message));
            }
        }
        Ok(survey)
    }

    fn add(&mut self, submission: &Submission) {
        if let Some(kind) = kind_named(&submission.kind) {
            self.kinds.insert(kind.name);
            let fields = kind.secrets_in.and_then(|field| submission.input[field].as_object());
            let values = fields.into_iter().flat_map(|fields| fields.values());
            self.secrets.extend(values.filter_map(secret::reference).map(str::to_owned));
        }
        self.descendants += submission.children.len();
        self.dependencies += submission.depends_on.len();
        submission.children.iter().for_each(|child| self.add(child));
    }
}

fn kind_named(name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.name == name)
}

pub(crate) struct Translation<'a, 'k, 's> {
    pub secrets: &'a mut Known<'k>,
    pub account: AccountId,
    pub added: AddedKinds,
    pub faults: Vec<Fault>,
    /// The inputs of each added kind.
    pub to_admit: HashMap<&'static str, Vec<Placed<'s>>>,
}

impl<'s> Translation<'_, '_, 's> {
    /// The operation for `top`. It is fit to submit only if there are no faults.
    pub fn translate(&mut self, top: &'s Submission) -> NewOperation {
        if !top.depends_on.is_empty() {
            self.fault(
                "",
                "/depends_on",
                "only a child can depend on others; put both in a `group`",
            );
        }
        self.operation(top, "", Inherited { queue: DEFAULT_QUEUE, priority: 0, held: &[] })
    }

    fn fault(&mut self, at: &str, field: &str, message: impl Into<String>) {
        self.faults.push(Fault::new(format!("{at}{field}"), message));
    }

    fn has_seen_enough(&self) -> bool {
        self.faults.len() >= limits::FAULTS
    }

    fn operation(&mut self, given: &'s Submission, at: &str, above: Inherited<'_>) -> NewOperation {
        let mut operation = NewOperation {
            name: given.name.clone(),
            labels: given.labels.clone(),
            locks: given.locks.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect(),
            queue: given.queue.as_deref().unwrap_or(above.queue).into(),
            priority: given.priority.unwrap_or(above.priority),
            run_at: given.run_at,
            retry: given.retry.unwrap_or_default(),
            timeout_seconds: given.timeout_seconds,
            ..NewOperation::new("", Work::Group)
        };
        if self.has_seen_enough() {
            return operation;
        }
        match (kind_named(&given.kind), self.added.named(&given.kind)) {
            (Some(kind), _) => self.input(kind, given, at, &mut operation),
            (None, Some(kind)) => self.added_input(kind, given, at, &mut operation),
            (None, None) => {
                let added = self.added.0.iter().map(|kind| kind.name());
                let known = KINDS.iter().map(|kind| kind.name).chain(added);
                self.fault(at, "/kind", name::unknown("kind", &given.kind, known));
            }
        }
        if let Some(Err(message)) = given.queue.as_deref().map(name::check) {
            self.fault(at, "/queue", message);
        }
        self.labels(&given.labels, at);
        self.locks(&given.locks, at, above.held);
        if !given.children.is_empty() {
            if operation.work != Work::Group {
                self.fault(at, "/children", "only a `group` has children");
            }
            let held = if given.locks.is_empty() { above.held } else { &given.locks };
            let below = Inherited { queue: &operation.queue, priority: operation.priority, held };
            operation.children = self.children(&given.children, at, below);
        }
        operation
    }

    fn input(&mut self, kind: &Kind, given: &Submission, at: &str, operation: &mut NewOperation) {
        (operation.kind, operation.work) = (kind.name, kind.work);
        if let Err(faults) = (kind.prepare)(&given.input, operation) {
            let under = format!("{at}/input");
            return self.faults.extend(faults.into_iter().map(|fault| fault.under(&under)));
        }
        let text = match kind.secrets_in {
            Some(field) => self.pin_secrets(given.input.clone(), field, at).to_string(),
            None => given.input.to_string(),
        };
        operation.input = self.within_limit(text, at).filter(|_| !given.input.is_null());
    }

    fn added_input(
        &mut self,
        kind: &dyn AddedKind,
        given: &'s Submission,
        at: &str,
        operation: &mut NewOperation,
    ) {
        (operation.kind, operation.work) = (kind.name(), Work::Step);
        let pointer = format!("{at}/input");
        if let Err(faults) = kind.prepare(given, self.account, operation) {
            return self.faults.extend(faults.into_iter().map(|fault| fault.under(&pointer)));
        }
        operation.input = self.within_limit(given.input.to_string(), at);
        let placed = Placed { pointer, input: &given.input };
        self.to_admit.entry(kind.name()).or_default().push(placed);
    }

    fn within_limit(&mut self, text: String, at: &str) -> Option<String> {
        if text.len() > limits::PAYLOAD_BYTES {
            let message =
                format!("is {} bytes; the limit is 1 MiB, so pass a reference instead", text.len());
            self.fault(at, "/input", message);
            return None;
        }
        Some(text)
    }

    fn pin_secrets(&mut self, mut input: Value, field: &str, at: &str) -> Value {
        for (key, value) in
            input.get_mut(field).and_then(Value::as_object_mut).into_iter().flatten()
        {
            match secret::reference(value).map(|reference| self.secrets.pin(reference)) {
                Some(Ok(id)) => *value = json!({"secret": id}),
                Some(Err(message)) => {
                    self.fault(at, &json::pointer(&format!("/input/{field}"), key), message)
                }
                None => {}
            }
        }
        input
    }

    fn labels(&mut self, labels: &BTreeMap<String, String>, at: &str) {
        if labels.len() > limits::LABELS {
            let message = format!("has {} labels; the limit is {}", labels.len(), limits::LABELS);
            return self.fault(at, "/labels", message);
        }
        for (key, value) in labels {
            if !is_short_text(key) || key.contains('=') || value.len() > LONGEST_TEXT {
                let message = format!(
                    "a label's key is 1 to {LONGEST_TEXT} bytes with no `=` or control character, \
                     and its value at most {LONGEST_TEXT}"
                );
                self.fault(at, &json::pointer("/labels", &name::excerpt(key)), message);
            }
        }
    }

    fn locks(&mut self, locks: &[String], at: &str, held: &[String]) {
        for (index, lock) in locks.iter().enumerate() {
            let message = if !is_short_text(lock) {
                format!("a lock's name is 1 to {LONGEST_TEXT} bytes with no control character")
            } else if lock.starts_with(RESERVED_LOCK_PREFIX) {
                format!("names that start with `{RESERVED_LOCK_PREFIX}` are Keelson's own")
            } else if !held.is_empty() && !held.contains(lock) {
                format!(
                    "`{lock}` could deadlock: under an operation that holds locks, only those may be \
                     named ({}); add it to that operation's `locks`",
                    held.join(", ")
                )
            } else {
                continue;
            };
            self.fault(at, &format!("/locks/{index}"), message);
        }
    }

    fn children(
        &mut self,
        given: &'s [Submission],
        at: &str,
        below: Inherited<'_>,
    ) -> Vec<NewOperation> {
        let mut positions = HashMap::new();
        let named =
            given.iter().enumerate().filter_map(|(at, child)| Some((at, child.name.as_deref()?)));
        for (position, child) in named {
            if positions.insert(child, position).is_some() && !self.has_seen_enough() {
                let message = format!("another child is also called `{}`", name::excerpt(child));
                self.fault(at, &format!("/children/{position}/name"), message);
            }
        }
        let mut children = Vec::with_capacity(given.len());
        for (position, child) in given.iter().enumerate() {
            let at = format!("{at}/children/{position}");
            let mut operation = self.operation(child, &at, below);
            operation.depends_on = self.dependencies(child, &at, &positions);
            children.push(operation);
        }
        let edges: Vec<_> = children.iter().map(|child| child.depends_on.as_slice()).collect();
        if let Some(cycle) = cycle::find(&edges) {
            let names =
                cycle.iter().chain(cycle.first()).filter_map(|at| given[*at].name.as_deref());
            let path: Vec<_> = names.take(50).map(name::excerpt).collect();
            let message = format!("the dependencies form a cycle: {}", path.join(" -> "));
            self.fault(at, &format!("/children/{}/depends_on", cycle[0]), message);
        }
        children
    }

    fn dependencies(
        &mut self,
        child: &Submission,
        at: &str,
        siblings: &HashMap<&str, usize>,
    ) -> Vec<usize> {
        /// Looking further for the nearest name would make a large, wrong graph slow to refuse.
        const SUGGESTED_FROM: usize = 500;
        let mut found = BTreeSet::new();
        for (index, wanted) in child.depends_on.iter().enumerate() {
            if let Some(position) = siblings.get(wanted.as_str()) {
                found.insert(*position);
            } else if !self.has_seen_enough() {
                let mut known: Vec<_> = siblings.keys().copied().take(SUGGESTED_FROM).collect();
                known.sort_unstable();
                self.fault(
                    at,
                    &format!("/depends_on/{index}"),
                    name::unknown("sibling", wanted, known),
                );
            }
        }
        found.into_iter().collect()
    }
}

fn is_short_text(text: &str) -> bool {
    (1..=LONGEST_TEXT).contains(&text.len()) && !text.contains(char::is_control)
}
