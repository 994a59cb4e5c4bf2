//! Reads a caller's JSON into one of our types, listing every fault instead of the first.

use std::{
    any::TypeId,
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use serde_path_to_error::Segment;
use utoipa::ToSchema;

use crate::{Fault, json::pointer, name::excerpt, shape};

/// Checks `value` against the schema that the OpenAPI document shows for `T`, and reads it.
pub fn read<T: ToSchema + DeserializeOwned + 'static>(value: Value) -> Result<T, Vec<Fault>> {
    let faults = shape::check(&schema::<T>(), &value);
    if !faults.is_empty() {
        return Err(faults);
    }
    // What is left is what a schema does not say, such as the form of an ID.
    serde_path_to_error::deserialize(value).map_err(|error| {
        let place = error.path().iter().fold(String::new(), |parent, segment| match segment {
            Segment::Seq { index } => format!("{parent}/{index}"),
            Segment::Map { key } => pointer(&parent, &excerpt(key)),
            Segment::Enum { .. } | Segment::Unknown => parent,
        });
        vec![Fault::new(place, error.into_inner().to_string())]
    })
}

/// The schema of `T`: a `$ref` into the `components` beside it.
pub fn schema<T: ToSchema + 'static>() -> Arc<Value> {
    static SCHEMAS: LazyLock<Mutex<HashMap<TypeId, Arc<Value>>>> = LazyLock::new(Mutex::default);
    let mut schemas = SCHEMAS.lock().unwrap_or_else(PoisonError::into_inner);
    let schema = schemas.entry(TypeId::of::<T>()).or_insert_with(|| {
        let mut named = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut named);
        let named: Map<_, _> =
            named.into_iter().map(|(name, schema)| (name, json!(schema))).collect();
        let own = format!("#/components/schemas/{}", T::name());
        Arc::new(json!({"$ref": own, "components": {"schemas": named}}))
    });
    schema.clone()
}
