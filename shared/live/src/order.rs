//! A wish that a definition run under a name, whoever it comes from.

use keelson_model::{id::StagedId, live::Source};
use keelson_planner::kind::Fields;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Place;

/// Its variables may be sensitive, so it is stored sealed.
#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    pub place: Place,
    pub definition: Value,
    pub terms: Terms,
}

/// All that stands beside the definition.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub variables: Fields,
    /// `None` keeps the one that the blueprint has.
    pub owner: Option<String>,
    pub source: Source,
    /// Whether a caller asked for it, rather than a list.
    pub chosen: bool,
    /// The staged blueprint that it is, with its revision.
    pub staged: Option<(StagedId, i64)>,
}
