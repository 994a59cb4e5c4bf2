//! `validate`, `schema` and `kinds`: help with writing blueprints, which needs no server.

use std::path::PathBuf;

use keelson_model::name;
use keelson_planner::definition::Definition;
use keelson_planner::document::Document;
use keelson_planner::kind::Catalog;
use keelson_planner::schema::blueprint_schema;
use serde_json::json;

use super::{Context, Run};
use crate::failure::{Failure, Outcome};
use crate::render::kinds;
use crate::render::text::{clean, counted, green};
use crate::source::Source;
use crate::terminal::print_json;

#[derive(clap::Args)]
pub struct Validate {
    /// The blueprint file, or - for stdin
    file: PathBuf,
}

impl Run for Validate {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let source = Source::with_modules(&self.file)?;
        let definition = definition(&source, context.catalog)?;
        let resources = definition.resource_count();
        let result = json!({
            "valid": true,
            "name": definition.name(),
            "namespace": definition.namespace(),
            "resources": resources,
        });
        context.terminal.result(&result, || {
            format!(
                "{} {} is valid: {}.",
                green("✓"),
                clean(&source.name),
                counted(resources, "resource")
            )
        })?;
        Ok(Outcome::Done)
    }
}

fn definition(source: &Source, catalog: &Catalog) -> Result<Definition, Failure> {
    let document = Document::from_sent(&source.definition());
    document
        .and_then(|document| Definition::new(&document, catalog))
        .map_err(|faults| Failure::faults(source, faults))
}

#[derive(clap::Args)]
pub struct Schema {}

impl Run for Schema {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        print_json(&blueprint_schema(context.catalog))?;
        Ok(Outcome::Done)
    }
}

#[derive(clap::Args)]
pub struct Kinds {
    /// Describe this kind's fields and attributes
    kind: Option<String>,
}

impl Run for Kinds {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        // `keelson dev` is this same program, so the only other kinds that it knows are plugins'.
        let known = self.kind.as_deref().and_then(|kind| context.catalog.get(kind));
        let is_plugins = known.is_some_and(|rules| rules.info().is_family());
        let all = match is_plugins || context.settings.chosen_url().is_some() {
            true => context.settings.client().await?.resource_kinds().await?,
            false => context.catalog.kinds().cloned().collect(),
        };
        let Some(wanted) = self.kind else {
            context.terminal.list(&all, || kinds::list(&all))?;
            return Ok(Outcome::Done);
        };
        let kind = all.iter().find(|kind| kind.name == wanted).ok_or_else(|| {
            let message = name::unknown("kind", &wanted, all.iter().map(|kind| kind.name.as_str()));
            Failure::not_found(message, "`keelson kinds` lists them.")
        })?;
        context.terminal.result(kind, || kinds::show(kind))?;
        Ok(Outcome::Done)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use keelson_model::resource::KindInfo;
    use keelson_planner::kind::KindRules;

    use super::*;
    use crate::fixtures::role_kind;
    use crate::render::failure::failure;

    struct Role(KindInfo);

    impl KindRules for Role {
        fn info(&self) -> &KindInfo {
            &self.0
        }
    }

    #[test]
    fn a_password_typed_into_a_file_is_not_repeated_by_any_fault() {
        let catalog = Catalog::from_iter([Arc::new(Role(role_kind())) as Arc<dyn KindRules>]);
        for spec in [
            "{name: a, password: hunter2}",
            "{nmae: a, password: hunter2, b: 1}",
            "{name: a, password: {secret: hunter2!}}",
        ] {
            let text = format!("resources:\n  role:\n    kind: test.role\n    spec: {spec}\n");
            let refused = definition(&Source::from_flag("f", &text), &catalog).err().unwrap();
            let shown = failure(&refused);
            assert!(shown.contains("(hidden)") && !shown.contains("hunter2"), "{shown}");
        }
    }
}
