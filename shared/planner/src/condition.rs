//! `when`: whether a resource or a module is wanted.

use keelson_model::name;

use crate::Value;

const OPERATORS: [&str; 4] = ["not", "equals", "all", "any"];

/// Whether `condition` holds. `None` if a part of it is not known yet.
pub(crate) fn holds(condition: &Value) -> Result<Option<bool>, String> {
    if condition.has_sensitive() {
        return Err("`when` cannot be sensitive, since a plan shows whether it holds".into());
    }
    evaluate(condition)
}

fn evaluate(condition: &Value) -> Result<Option<bool>, String> {
    let mut entries = condition.entries();
    match (condition, condition.text(), entries.next(), entries.next()) {
        (Value::Unknown, ..) => Ok(None),
        // A variable with no type keeps the text that `--var` gave it.
        (_, Some("true"), ..) => Ok(Some(true)),
        (_, Some("false"), ..) => Ok(Some(false)),
        (_, _, Some((operator, operand)), None) => operate(operator, operand),
        _ => Err(format!(
            "expected true, false, or a map with one of `not`, `equals`, `all` and `any`, found {}",
            condition.type_name()
        )),
    }
}

fn operate(operator: &str, operand: &Value) -> Result<Option<bool>, String> {
    match (operator, operand) {
        ("not", _) => Ok(evaluate(operand)?.map(|holds| !holds)),
        (_, _) if !OPERATORS.contains(&operator) => {
            Err(name::unknown("operator", operator, OPERATORS))
        }
        (_, Value::Unknown) => Ok(None),
        ("equals", Value::List(pair)) if pair.len() == 2 => {
            let (a, b) = (&pair[0], &pair[1]);
            let equal = a.same(b) || (a.text().is_some() && a.text() == b.text());
            Ok((!operand.has_unknown()).then_some(equal))
        }
        ("equals", _) => Err("`equals` takes a list of two values".into()),
        (_, Value::List(conditions)) => {
            let results: Vec<_> = conditions.iter().map(evaluate).collect::<Result<_, _>>()?;
            let known: Option<Vec<bool>> = results.into_iter().collect();
            Ok(known.map(|known| match operator {
                "all" => !known.contains(&false),
                _ => known.contains(&true),
            }))
        }
        _ => Err(format!("`{operator}` takes a list of conditions")),
    }
}
