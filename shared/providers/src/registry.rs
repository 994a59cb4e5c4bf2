//! Every resource kind and connection type, by name.

use std::sync::{Arc, LazyLock};

use keelson_planner::kind::{Catalog, KindRules};

use crate::{
    ConnectionType, ResourceKind, builtin, hosted, http, lanes,
    postgres::{self, Managed},
    s3, terraform,
};

static KINDS: LazyLock<Vec<Arc<dyn ResourceKind>>> = LazyLock::new(|| {
    let mut kinds: Vec<Arc<dyn ResourceKind>> = vec![
        Arc::new(builtin::password::kind()),
        Arc::new(builtin::value::kind()),
        Arc::new(http::resource::HttpResource::new()),
        Arc::new(lanes::probe::kind()),
        Arc::new(lanes::schedule::kind()),
        Arc::new(lanes::signal::kind()),
        Arc::new(Managed::<postgres::database::Database>::new()),
        Arc::new(Managed::<postgres::extension::Extension>::new()),
        Arc::new(Managed::<postgres::grant::Grant>::new()),
        Arc::new(Managed::<postgres::role::Role>::new()),
        Arc::new(Managed::<postgres::schema::Schema>::new()),
        Arc::new(s3::bucket::BucketKind::new()),
        Arc::new(terraform::Hosted::new()),
    ];
    kinds.extend(hosted::kinds::all().map(|kind| Arc::new(kind) as _));
    kinds
});

static CONNECTION_TYPES: [&dyn ConnectionType; 6] = [
    &hosted::connection::Keelson,
    &http::connection::HTTP,
    &postgres::connection::Postgres,
    &http::remote_write::REMOTE_WRITE,
    &s3::connection::S3,
    &terraform::Terraform,
];

/// The pure half of every kind, for the planner.
pub fn catalog() -> Catalog {
    KINDS.iter().map(|kind| Arc::clone(kind) as Arc<dyn KindRules>).collect()
}

/// The kind called `name`, or the family that it belongs to.
pub fn kind(name: &str) -> Option<&'static dyn ResourceKind> {
    KINDS.iter().find(|kind| kind.info().covers(name)).map(AsRef::as_ref)
}

/// The connection type called `name`.
pub fn connection_type(name: &str) -> Option<&'static dyn ConnectionType> {
    CONNECTION_TYPES.iter().find(|known| known.name() == name).copied()
}

/// The name of every connection type.
pub fn connection_type_names() -> Vec<&'static str> {
    CONNECTION_TYPES.iter().map(|known| known.name()).collect()
}
