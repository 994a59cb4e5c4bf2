//! Bucket policies. Each store gives one back in a spelling of its own.

use std::collections::BTreeSet;

use keelson_model::Fault;
use serde_json::{Map, Value, json};

/// The faults that would keep a policy from reading back as it was written. The store finds others.
pub(super) fn check(policy: &Map<String, Value>) -> Vec<Fault> {
    let mut faults = Vec::new();
    if policy.is_empty() {
        return faults;
    }
    if !policy.get("Version").is_some_and(Value::is_string) {
        faults.push(Fault::new("/policy", "needs a `Version`, which is usually \"2012-10-17\""));
    }
    let statements = policy.get("Statement").map(items).unwrap_or_default();
    if statements.is_empty() || !statements.iter().all(Value::is_object) {
        let message = "needs a `Statement` that is a list of maps; for no policy, write {}";
        faults.push(Fault::new("/policy", message));
    }
    faults
}

/// Rewrites `policy` so that two spellings of one meaning are equal.
pub(super) fn normalize(policy: &mut Map<String, Value>) {
    // MinIO's spelling.
    if let Some(id) = policy.remove("ID") {
        policy.insert("Id".into(), id);
    }
    policy.retain(|_, value| value != "" && !value.is_null());
    let Some(statements) = policy.get_mut("Statement") else { return };
    let mut distinct = Vec::new();
    for mut statement in items(statements).to_vec() {
        statement.as_object_mut().into_iter().for_each(normalize_statement);
        if !distinct.contains(&statement) {
            distinct.push(statement);
        }
    }
    *statements = distinct.into();
}

fn normalize_statement(statement: &mut Map<String, Value>) {
    statement.retain(|_, value| value != "" && !value.is_null() && *value != json!({}));
    for (name, value) in statement {
        match name.as_str() {
            "Action" | "NotAction" | "Resource" | "NotResource" => *value = set(value, |text| text),
            "Principal" | "NotPrincipal" => {
                values(value).for_each(|listed| *listed = set(listed, account_for_root));
                if *value == json!({"AWS": ["*"]}) {
                    *value = "*".into();
                }
            }
            "Condition" => {
                values(value)
                    .flat_map(values)
                    .for_each(|listed| *listed = set(listed, |text| text));
            }
            _ => {}
        }
    }
}

/// Amazon turns an account's number into the ARN of its root, which means the same.
fn account_for_root(principal: &str) -> &str {
    match principal.split(':').collect::<Vec<_>>()[..] {
        ["arn", _, "iam", "", account, "root"] if account.len() == 12 => account,
        _ => principal,
    }
}

/// One value or several, as a sorted list of distinct strings.
fn set(listed: &Value, respell: fn(&str) -> &str) -> Value {
    let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), |s| respell(s).into());
    items(listed).iter().map(text).collect::<BTreeSet<_>>().into_iter().collect()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn values(map: &mut Value) -> impl Iterator<Item = &mut Value> {
    map.as_object_mut().into_iter().flat_map(Map::values_mut)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normal(statement: Value) -> Value {
        let mut policy = Map::from_iter([("Statement".to_owned(), statement)]);
        normalize(&mut policy);
        policy.into()
    }

    #[test]
    fn spellings_of_one_statement_are_equal_and_other_statements_are_not() {
        let written = normal(json!({
            "Principal": {"AWS": "111122223333"},
            "Action": ["s3:PutObject", "s3:GetObject"],
            "Condition": {"Bool": {"aws:SecureTransport": true}},
        }));
        let read = |principal: &str| {
            normal(json!([{
                "Sid": "",
                "Action": ["s3:GetObject", "s3:PutObject"],
                "Principal": {"AWS": [principal]},
                "Condition": {"Bool": {"aws:SecureTransport": "true"}},
            }]))
        };
        assert_eq!(written, read("arn:aws:iam::111122223333:root"));
        assert_ne!(written, read("arn:aws:iam::111122223333:user/root"));
    }
}
