//! The storage service.

use keelson_model::{bucket, id::BucketId};

use crate::{
    field::{computed, constant, defaulted, required},
    kind::Kind::{Flag, Text},
    resource::{BLOCKERS, Resource},
};

pub const BUCKET: Resource = Resource {
    name: "keelson_bucket",
    about: "A private bucket on the platform's store. Only an empty one can be destroyed.",
    fields: &[
        required("name", Text, "Its name, unique in the account.").fixed(),
        defaulted("versioning", Flag, "Whether it keeps old versions of objects."),
        constant("store_name", Text, "What the store calls it."),
        computed("status", Text, "`active` once it can be used."),
        computed("review_packet_id", Text, "The packet of a change that waits for review."),
        computed("blockers", BLOCKERS, "What its latest change waits for, or why that failed."),
    ],
    settles: true,
    ..Resource::at::<BucketId>(bucket::COLLECTION)
};
