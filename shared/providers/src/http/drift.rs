//! Tells changes to the fields that we sent from whatever else a server does to a body.

use serde_json::Value;

/// The body that describes the resource now, given that `sent` produced the reply `before`.
///
/// Whatever reads as it did before keeps the value that was sent. That covers a field which the
/// server never shows, masks, or rewrites in its own spelling.
pub(super) fn since(sent: &Value, before: &Value, now: &Value, id_pointer: &str) -> Value {
    let (before, now) = (unwrap(before, sent, id_pointer), unwrap(now, sent, id_pointer));
    project(sent, Baseline::Reply(Some(before)), Some(now)).unwrap_or_default()
}

/// The part of `reply` that corresponds to `wanted`, when no earlier reply is known.
pub(super) fn shown(wanted: &Value, reply: &Value, id_pointer: &str) -> Value {
    project(wanted, Baseline::Unknown, Some(unwrap(reply, wanted, id_pointer))).unwrap_or_default()
}

#[derive(Clone, Copy)]
enum Baseline<'a> {
    Unknown,
    Reply(Option<&'a Value>),
}

impl Baseline<'_> {
    fn at(self, index: impl serde_json::value::Index) -> Self {
        match self {
            Self::Unknown => Self::Unknown,
            Self::Reply(value) => Self::Reply(value.and_then(|value| value.get(index))),
        }
    }
}

fn project(sent: &Value, before: Baseline<'_>, now: Option<&Value>) -> Option<Value> {
    if matches!(before, Baseline::Reply(before) if before == now) {
        return Some(sent.clone());
    }
    match (sent, now) {
        (Value::Null, None) => Some(Value::Null),
        (Value::Object(sent), Some(Value::Object(now))) => {
            let field = |(key, value): (&String, _)| {
                Some((key.clone(), project(value, before.at(key), now.get(key))?))
            };
            Some(sent.iter().filter_map(field).collect())
        }
        (Value::Array(sent), Some(Value::Array(now))) => {
            let item = |(index, now): (usize, &Value)| match sent.get(index) {
                Some(sent) => project(sent, before.at(index), Some(now)),
                None => Some(now.clone()),
            };
            Some(now.iter().enumerate().filter_map(item).collect())
        }
        (_, now) => now.cloned(),
    }
}

/// The object that holds the ID, if the server wraps what it is sent, as in `{"data": {…}}`.
fn unwrap<'a>(reply: &'a Value, sent: &Value, id_pointer: &str) -> &'a Value {
    let mut keys = sent.as_object().into_iter().flat_map(|fields| fields.keys());
    if keys.any(|key| reply.get(key).is_some()) {
        return reply;
    }
    id_pointer.rsplit_once('/').and_then(|(holder, _)| reply.pointer(holder)).unwrap_or(reply)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn added_hidden_and_respelled_fields_are_not_drift() {
        let sent = json!({"mail": "A@x", "password": "p", "rules": [{"port": 1}]});
        let before = json!({"id": 1, "mail": "a@x", "rules": [{"port": 1, "hits": 0}]});
        let now = json!({"id": 1, "mail": "a@x", "rules": [{"port": 1, "hits": 9}], "seen": true});
        assert_eq!(since(&sent, &before, &now, "/id"), sent);
    }

    #[test]
    fn changed_and_removed_fields_and_items_are_drift() {
        let sent = json!({"size": 1, "note": "n", "tags": ["a"], "deep": {"on": true}});
        let now = json!({"size": 2, "tags": ["a", "b"], "deep": {"on": false}});
        assert_eq!(since(&sent, &sent, &now, "/id"), now);
    }

    #[test]
    fn drift_shows_through_an_envelope() {
        let reply = |size| json!({"data": {"id": 1, "size": size}});
        assert_eq!(
            since(&json!({"size": 1}), &reply(1), &reply(2), "/data/id"),
            json!({"size": 2})
        );
    }

    #[test]
    fn with_no_earlier_reply_a_hidden_field_is_left_out() {
        let wanted = json!({"size": 1, "password": "p"});
        assert_eq!(shown(&wanted, &json!({"id": 1, "size": 2}), "/id"), json!({"size": 2}));
    }
}
