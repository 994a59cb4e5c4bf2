//! What a grant is on, and which privileges each such thing has.

use keelson_planner::kind::Fields;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{postgres::names::identifier, spec};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum On {
    Database,
    Schema,
    Table,
    Tables,
    Sequences,
    Functions,
}

impl On {
    pub(super) const ALL: [Self; 6] =
        [Self::Database, Self::Schema, Self::Table, Self::Tables, Self::Sequences, Self::Functions];

    /// The field `on`, if the spec has it.
    pub(super) fn stated(spec: &Fields) -> Option<Self> {
        Self::deserialize(spec.get("on")?).ok()
    }

    /// The narrowest thing that is named.
    fn inferred(schema: Option<&str>, table: Option<&str>) -> Self {
        match (schema, table) {
            (_, Some(_)) => Self::Table,
            (Some(_), None) => Self::Schema,
            (None, None) => Self::Database,
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Database => "database",
            Self::Schema => "schema",
            Self::Table => "table",
            Self::Tables => "tables",
            Self::Sequences => "sequences",
            Self::Functions => "functions",
        }
    }

    /// What `GRANT … ON` calls one such object.
    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::Database => "DATABASE",
            Self::Schema => "SCHEMA",
            Self::Table | Self::Tables => "TABLE",
            Self::Sequences => "SEQUENCE",
            Self::Functions => "ROUTINE",
        }
    }

    /// Every privilege that the newest PostgreSQL has for it, sorted.
    pub(super) fn privileges(self) -> &'static [&'static str] {
        match self {
            Self::Database => &["connect", "create", "temporary"],
            Self::Schema => &["create", "usage"],
            Self::Table | Self::Tables => &[
                "delete",
                "insert",
                "maintain",
                "references",
                "select",
                "trigger",
                "truncate",
                "update",
            ],
            Self::Sequences => &["select", "update", "usage"],
            Self::Functions => &["execute"],
        }
    }

    /// Whether it stands for every such object in a schema.
    pub(super) fn is_plural(self) -> bool {
        matches!(self, Self::Tables | Self::Sequences | Self::Functions)
    }

    /// Whether privileges beyond the listed ones are drift. Inside a schema they are not, because
    /// a grant on all tables and a grant on one of them would keep undoing each other.
    pub(super) fn is_exact(self) -> bool {
        matches!(self, Self::Database | Self::Schema)
    }
}

/// A role, and the objects that it is given privileges on.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub(super) role: &'a str,
    pub(super) database: &'a str,
    pub(super) on: On,
    pub(super) schema: &'a str,
    pub(super) table: Option<&'a str>,
    pub(super) future_objects_of: Option<&'a str>,
}

impl<'a> Target<'a> {
    pub(super) fn new(
        role: &'a str,
        database: &'a str,
        on: Option<On>,
        schema: Option<&'a str>,
        table: Option<&'a str>,
    ) -> Self {
        let on = on.unwrap_or_else(|| On::inferred(schema, table));
        let schema = schema.unwrap_or("public");
        Self { role, database, on, schema, table, future_objects_of: None }
    }

    pub(super) fn of(spec: &'a Fields) -> Option<Self> {
        let text = |field| spec::text(spec, field);
        let (role, database) = (text("role")?, text("database")?);
        let target = Self::new(role, database, On::stated(spec), text("schema"), text("table"));
        Some(Self { future_objects_of: text("future_objects_of"), ..target })
    }

    /// The parts of the external ID.
    pub(super) fn address(self) -> Option<Vec<&'a str>> {
        let mut parts = vec![self.role, self.database];
        match self.on {
            On::Database => {}
            On::Schema => parts.push(self.schema),
            On::Table => parts.extend([self.schema, self.on.word(), self.table?]),
            _ => parts.extend([self.schema, self.on.word()]),
        }
        Some(parts)
    }

    /// The objects in words.
    pub(super) fn describe(self) -> String {
        let database = format!("database {}", identifier(self.database));
        let schema = format!("schema {} in {database}", identifier(self.schema));
        match self.on {
            On::Database => database,
            On::Schema => schema,
            On::Table => {
                format!("table {} in {schema}", identifier(self.table.unwrap_or_default()))
            }
            _ => format!("{} in {schema}", self.on.word()),
        }
    }

    /// Whose turn a change takes: the same one as changes to the database or schema itself.
    pub(super) fn subject(self) -> String {
        match self.on {
            On::Database => format!("database {}", self.database),
            _ => format!("schema {}", self.schema),
        }
    }
}
