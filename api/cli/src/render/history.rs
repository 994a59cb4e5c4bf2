//! The states that earlier applies left.

use keelson_model::Timestamp;
use keelson_model::history::StateVersion;

use super::plan::counts;
use super::state::{mappings, output_lines, outputs_from};
use super::table::table;
use super::text::{self, ago, bold, clean, counted};

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

fn planned(version: &StateVersion) -> String {
    let parts = version.summary.into_iter().flat_map(counts);
    let parts: Vec<_> = parts.map(|(action, count)| format!("{count} to {action}")).collect();
    or_dash(Some(parts.join(", ")).filter(|text| !text.is_empty()))
}

pub(crate) fn list(versions: &[StateVersion], now: Timestamp) -> String {
    let row = |version: &StateVersion| {
        [
            version.revision.to_string(),
            ago(version.created_at, now),
            or_dash(version.mode),
            planned(version),
            or_dash(version.definition_revision_id),
            or_dash(version.operation_id),
        ]
    };
    table(
        ["REVISION", "APPLIED", "MODE", "PLANNED", "DEFINITION", "APPLY"],
        versions.iter().map(row),
    )
}

pub(crate) fn version(version: &StateVersion, blueprint: &str, now: Timestamp) -> String {
    let Some(contents) = &version.contents else { return String::new() };
    let mut blocks = vec![format!(
        "{}: {} at state revision {}, applied {}",
        bold(clean(blueprint)),
        counted(contents.resources.len(), "resource"),
        version.revision,
        ago(version.created_at, now)
    )];
    blocks.extend(mappings(&contents.resources));
    if !contents.variables.is_empty() {
        let lines = (contents.variables.iter())
            .map(|(name, value)| format!("  {} = {}", clean(name), text::value(value, "  ")));
        blocks.push(format!("{}\n{}", bold("Variables:"), Vec::from_iter(lines).join("\n")));
    }
    if !contents.outputs.is_empty() {
        let outputs = outputs_from(&contents.outputs, &contents.sensitive_outputs);
        blocks.push(format!("{}\n{}", bold("Outputs:"), output_lines(&outputs, "  ")));
    }
    blocks.join("\n\n")
}
