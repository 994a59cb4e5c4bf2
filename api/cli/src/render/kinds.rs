//! Resource kinds, as a list and one at a time.

use keelson_model::resource::KindInfo;
use serde_json::Value;

use super::table::table;
use super::text::{bold, clean, clean_lines};

pub(crate) fn list(kinds: &[KindInfo]) -> String {
    let row = |kind: &KindInfo| {
        let connection = kind.connection_type.as_deref().unwrap_or("-");
        [clean(&kind.name), clean(connection), first_sentence(&kind.description)]
    };
    table(["KIND", "CONNECTION", "DESCRIPTION"], kinds.iter().map(row))
}

pub(crate) fn show(kind: &KindInfo) -> String {
    let mut blocks =
        vec![format!("{}\n{}", bold(clean(&kind.name)), clean_lines(&kind.description, ""))];
    if let Some(connection) = &kind.connection_type {
        blocks.push(format!("Needs a connection of type {}.", clean(connection)));
    }
    let fields = kind.schema["properties"].as_object().into_iter().flatten();
    let rows = fields.map(|(name, schema)| {
        let description = one_line(schema["description"].as_str().unwrap_or_default());
        [clean(name), field_notes(kind, name, schema), description]
    });
    blocks.push(table(["FIELD", "NOTES", "DESCRIPTION"], rows));
    let rows = kind.attributes.iter().map(|attribute| {
        let notes = if attribute.sensitive { "sensitive" } else { "-" };
        [clean(&attribute.name), notes.to_owned(), one_line(&attribute.description)]
    });
    blocks.push(table(["ATTRIBUTE", "NOTES", "DESCRIPTION"], rows));
    blocks.join("\n\n")
}

fn field_notes(kind: &KindInfo, name: &String, schema: &Value) -> String {
    let required =
        kind.schema["required"].as_array().is_some_and(|all| all.iter().any(|n| n == name));
    let default = Some(&schema["default"]).filter(|default| !default.is_null());
    let notes = [
        schema["type"].as_str().map(str::to_owned),
        required.then(|| "required".to_owned()),
        default.map(|default| format!("default {default}")),
        kind.secret_fields.contains(name).then(|| "secret".to_owned()),
        kind.replace_on.contains(name).then(|| "forces replacement".to_owned()),
    ];
    clean(&notes.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn one_line(text: &str) -> String {
    clean(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn first_sentence(text: &str) -> String {
    let text = one_line(text);
    text.split_once(". ").map(|(first, _)| format!("{first}.")).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{assert_text, role_kind};

    #[test]
    fn a_kind_shows_what_each_field_takes() {
        assert_text(
            &show(&role_kind()),
            &[
                "test.role",
                "A role.",
                "",
                "FIELD     NOTES                                 DESCRIPTION",
                "name      string, required, forces replacement  Its name.",
                "password  string, secret",
                "",
                "ATTRIBUTE  NOTES  DESCRIPTION",
            ],
        );
    }
}
