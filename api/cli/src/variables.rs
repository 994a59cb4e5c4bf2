//! Values for a blueprint's variables, from flags and files.

use std::path::PathBuf;

use keelson_model::{Fault, json, name};
use serde_json::{Map, Value};

use crate::data_dir::assignment;
use crate::failure::Failure;
use crate::source::Source;

#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct Variables {
    /// Set a variable; overrides any --var-file. Repeatable
    #[arg(long = "var", value_name = "KEY=VALUE")]
    pub vars: Vec<String>,
    /// Read variables from YAML, JSON or KEY=VALUE lines; later files win. Repeatable
    #[arg(long = "var-file", value_name = "FILE")]
    pub var_files: Vec<PathBuf>,
}

impl Variables {
    pub fn read(&self) -> Result<Map<String, Value>, Failure> {
        let mut values = Map::new();
        for path in &self.var_files {
            values.extend(in_file(&Source::read(path)?)?);
        }
        for var in &self.vars {
            let (key, value) = pair("--var", var)?;
            values.insert(key.to_owned(), value.into());
        }
        Ok(values)
    }
}

/// Splits the value of a flag that takes `KEY=VALUE`.
pub(crate) fn pair<'a>(flag: &str, text: &'a str) -> Result<(&'a str, &'a str), Failure> {
    text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(|| {
        let start = name::excerpt(text.split([':', ' ']).next().unwrap_or(text));
        let message = format!("{flag} takes KEY=VALUE, which the one starting `{start}` is not");
        Failure::usage(message, "")
    })
}

fn in_file(source: &Source) -> Result<Map<String, Value>, Failure> {
    let lines = source.text.lines().map(str::trim);
    let assignments: Option<Map<String, Value>> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| assignment(line).map(|(key, value)| (key, value.into())))
        .collect();
    if let Some(values) = assignments {
        return Ok(values);
    }
    match source.confidential_json()? {
        Value::Object(values) => Ok(values),
        other => {
            let found = json::type_name(&other);
            let message = format!("expected a map of variables or KEY=VALUE lines, found {found}");
            Err(Failure::faults(source, vec![Fault::new("", message)]))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn later_files_and_then_flags_win() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("a.yaml", "env: dev\nteams: [a, b]\nurl: http://h/?a=1\n"),
            ("b.env", "# staging\r\nexport env=\"stage one\"\r\nsize=3\r\n"),
            ("empty", ""),
        ];
        let var_files = files.map(|(name, text)| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        });
        let variables = Variables { vars: vec!["size=a=b".into()], var_files: var_files.into() };
        assert_eq!(
            Value::Object(variables.read().unwrap()),
            json!({"env": "stage one", "teams": ["a", "b"], "url": "http://h/?a=1", "size": "a=b"})
        );
    }

    #[test]
    fn what_is_not_a_set_of_variables_is_refused() {
        let failure = in_file(&Source::from_flag("vars", "- a\n")).unwrap_err();
        assert_eq!(
            failure.problem.message,
            "expected a map of variables or KEY=VALUE lines, found a list"
        );
        let failure = pair("--header", "Authorization: hunter2").unwrap_err();
        assert_eq!(
            failure.problem.message,
            "--header takes KEY=VALUE, which the one starting `Authorization` is not"
        );
    }
}
