//! The attributes of one block, as the host is told of them and sends them.

use keelson_tfplugin::{
    Type, Value,
    messages::{self, Attribute, Block, Diagnostic, DynamicValue},
};

use crate::{
    diagnostics::{self, Result},
    field::{Field, Role},
};

/// The attributes of the provider, a resource or a data source.
pub struct Schema(pub Vec<Field>);

impl Schema {
    /// The type of the whole block.
    pub fn cty(&self) -> Type {
        Type::Object(self.0.iter().map(|field| (field.name.into(), field.kind.cty())).collect())
    }

    /// What the host is told.
    pub fn describe(&self, about: &str) -> messages::Schema {
        let attributes = self.0.iter().map(|field| Attribute {
            name: field.name.into(),
            type_json: field.kind.cty().to_json().to_string().into_bytes(),
            description: field.about.into(),
            required: field.role == Role::Required,
            optional: matches!(field.role, Role::Optional | Role::Defaulted),
            computed: matches!(field.role, Role::Defaulted | Role::Computed),
            sensitive: field.sensitive,
            nested_type: None,
            write_only: field.write_only,
        });
        let block = Block {
            attributes: attributes.collect(),
            description: about.into(),
            ..Block::default()
        };
        messages::Schema { version: 0, block: Some(block) }
    }

    pub fn decode(&self, sent: Option<DynamicValue>) -> Result<Value> {
        sent.unwrap_or_default().read(&self.cty()).map_err(diagnostics::misfit)
    }

    pub fn encode(&self, value: &Value) -> Result<Option<DynamicValue>> {
        DynamicValue::new(value, &self.cty()).map(Some).map_err(diagnostics::misfit)
    }

    /// A block with `value` for each attribute.
    pub fn build(&self, value: impl Fn(&Field) -> Value) -> Value {
        Value::Mapping(self.0.iter().map(|field| (field.name.into(), value(field))).collect())
    }

    /// The attributes that a configuration may set.
    pub fn arguments(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().filter(|field| field.is_argument())
    }

    /// The arguments that could not be put in a request. All other faults are the server's to find.
    pub fn check(&self, config: &Value) -> Vec<Diagnostic> {
        let is_set =
            |field: &&Field| config.get(field.name).is_known() && !config.get(field.name).is_null();
        let set: Vec<_> = self.arguments().filter(is_set).collect();
        let faults = set.iter().enumerate().filter_map(|(place, field)| {
            let why = match set[..place].iter().find(|twin| twin.pointer() == field.pointer()) {
                Some(twin) => format!("set either this or `{}`, not both", twin.name),
                None => field.kind.write(config.get(field.name)).err()?,
            };
            Some(diagnostics::invalid(field, &why))
        });
        faults.collect()
    }
}
