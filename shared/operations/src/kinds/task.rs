//! `task` is done by a caller's own worker, through the commands in `tasks`.

use keelson_engine::Work;

use super::{Kind, Reach};

pub(crate) const KIND: Kind = Kind::plain("task", Work::Task, Reach::Workers);
