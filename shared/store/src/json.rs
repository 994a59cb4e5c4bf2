//! Columns of type `json`.
//!
//! Payloads are stored as `json`, not `jsonb`, which would refuse `\u0000`, reorder keys and
//! respell numbers. They are bound as text with a `::json` cast.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{
    Decode, Postgres, Type,
    error::BoxDynError,
    postgres::{PgTypeInfo, PgValueRef, types::Oid},
};

use crate::Result;

/// The text to bind for a `json` column.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// A `json` column, read as a `T`.
#[derive(Debug)]
pub struct JsonText<T>(pub T);

impl<T> Type<Postgres> for JsonText<T> {
    fn type_info() -> PgTypeInfo {
        const JSON: Oid = Oid(114);
        PgTypeInfo::with_oid(JSON)
    }
}

impl<T: DeserializeOwned> Decode<'_, Postgres> for JsonText<T> {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(serde_json::from_slice(value.as_bytes()?)?))
    }
}
