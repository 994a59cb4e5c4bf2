//! A blueprint's state and outputs.

use std::collections::BTreeMap;

use console::{Alignment, measure_text_width, pad_str};
use keelson_model::blueprint::{Mapping, State};
use keelson_model::secret::REDACTED;
use serde::Serialize;
use serde_json::Value;

use super::table::table;
use super::text::{self, bold, clean, counted, dim, shorten, yellow};

/// An output as commands print it. A hidden one has no `value`, so that a script cannot mistake a
/// placeholder for the real thing.
#[derive(Serialize)]
pub(crate) struct Output {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    pub sensitive: bool,
}

pub(crate) type Outputs = BTreeMap<String, Output>;

pub(crate) fn outputs_of(state: &State) -> Outputs {
    outputs_from(&state.outputs, &state.sensitive_outputs)
}

pub(super) fn outputs_from(values: &BTreeMap<String, Value>, sensitive: &[String]) -> Outputs {
    let output = |(key, value): (&String, &Value)| {
        let sensitive = sensitive.contains(key);
        (key.clone(), Output { value: (!sensitive).then(|| value.clone()), sensitive })
    };
    values.iter().map(output).collect()
}

/// One `key = value` for each output.
pub(crate) fn output_lines(outputs: &Outputs, indent: &str) -> String {
    let width = outputs.keys().map(|key| measure_text_width(&clean(key))).max().unwrap_or_default();
    let line = |(key, output): (&String, &Output)| {
        let value = output.value.as_ref().map_or(dim(REDACTED), |value| text::value(value, indent));
        format!("{indent}{} = {value}", pad_str(&clean(key), width, Alignment::Left, None))
    };
    outputs.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The outputs under a heading, with the command that shows a hidden one.
pub(crate) fn outputs_block(outputs: &Outputs, blueprint: &str) -> Option<String> {
    let mut block = format!("{}\n{}", bold("Outputs:"), output_lines(outputs, "  "));
    if let Some((key, _)) = outputs.iter().find(|(_, output)| output.value.is_none()) {
        let hint = format!("To see a sensitive one: keelson output {blueprint} {key} --reveal");
        block = format!("{block}\n{}", dim(clean(&hint)));
    }
    (!outputs.is_empty()).then_some(block)
}

/// A table of the resources, if there are any.
pub(super) fn mappings(resources: &BTreeMap<String, Mapping>) -> Option<String> {
    let rows = resources.iter().map(|(name, mapping)| {
        [
            clean(name),
            clean(&mapping.kind),
            shorten(&clean(&mapping.external_id), 60),
            mapping.resource_id.to_string(),
            if mapping.protect { "yes" } else { "no" }.to_owned(),
        ]
    });
    (!resources.is_empty()).then(|| table(["NAME", "KIND", "EXTERNAL ID", "ID", "PROTECTED"], rows))
}

pub(crate) fn state(state: &State, blueprint: &str) -> String {
    let resources = counted(state.resources.len(), "resource");
    let mut blocks =
        vec![format!("{}: {resources}, state revision {}", bold(clean(blueprint)), state.revision)];
    if let Some(operation) = state.active_operation_id {
        blocks.push(yellow(format!("An apply holds the blueprint: keelson ops why {operation}")));
    }
    blocks.extend(mappings(&state.resources));
    blocks.extend(outputs_block(&outputs_of(state), blueprint));
    if !state.possible_orphans.is_empty() {
        let rows = state.possible_orphans.iter().map(|orphan| {
            [clean(&orphan.logical_name), clean(&orphan.kind), orphan.operation_id.to_string()]
        });
        let heading = yellow("These creates were abandoned, and may have left something behind:");
        blocks.push(format!("{heading}\n{}", table(["NAME", "KIND", "OPERATION"], rows)));
    }
    blocks.join("\n\n")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixtures::{self, assert_text};

    #[test]
    fn state_lists_resources_and_hides_sensitive_outputs() {
        assert_text(
            &state(&fixtures::state(), "web/shop"),
            &[
                "web/shop: 1 resource, state revision 2",
                "",
                "NAME  KIND               EXTERNAL ID  ID                              PROTECTED",
                "db    postgres.database  shop_dev     res_00000000000000000000000001  yes",
                "",
                "Outputs:",
                r#"  database = "shop_dev""#,
                "  pw       = (sensitive)",
                "To see a sensitive one: keelson output web/shop pw --reveal",
            ],
        );
    }

    #[test]
    fn a_hidden_output_has_no_value_in_json() {
        assert_eq!(
            json!(outputs_of(&fixtures::state())),
            json!({"database": {"value": "shop_dev", "sensitive": false}, "pw": {"sensitive": true}})
        );
    }
}
