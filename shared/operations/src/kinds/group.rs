//! `group` runs its children, and ends as they do.

use keelson_engine::Work;

use super::Kind;

pub(super) const KIND: Kind = Kind::plain("group", Work::Group);
