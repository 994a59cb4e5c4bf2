//! One attribute of a resource or a data source: who sets it, and where the API has it.

use keelson_tfplugin::Value;
use serde_json::Value as Json;

use crate::kind::Kind;

/// Who gives an attribute its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Required,
    Optional,
    /// The configuration, or else the server.
    Defaulted,
    Computed,
}

/// An attribute.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
    pub role: Role,
    /// Changing it replaces the resource.
    pub fixed: bool,
    /// The server may choose it anew at each update.
    pub varies: bool,
    pub sensitive: bool,
    /// A read does not return it.
    pub unread: bool,
    /// It stays out of plans and state.
    pub write_only: bool,
    /// It is never sent.
    pub local: bool,
    /// The JSON that unsets it, where an update keeps what it leaves out.
    pub cleared_by: Option<&'static str>,
    /// Its JSON pointer in requests and replies, if that is not its name.
    at: Option<&'static str>,
}

/// An argument that must be set.
pub const fn required(name: &'static str, kind: Kind, about: &'static str) -> Field {
    Field {
        name,
        kind,
        about,
        role: Role::Required,
        fixed: false,
        varies: false,
        sensitive: false,
        unread: false,
        write_only: false,
        local: false,
        cleared_by: None,
        at: None,
    }
}

/// An argument that is null unless it is set.
pub const fn optional(name: &'static str, kind: Kind, about: &'static str) -> Field {
    Field { role: Role::Optional, ..required(name, kind, about) }
}

/// An argument that the server chooses at first, and that stays as it is while it is not set.
pub const fn defaulted(name: &'static str, kind: Kind, about: &'static str) -> Field {
    Field { role: Role::Defaulted, ..required(name, kind, about) }
}

/// A result that an update leaves alone.
pub const fn constant(name: &'static str, kind: Kind, about: &'static str) -> Field {
    Field { role: Role::Computed, ..required(name, kind, about) }
}

/// A result that an update may change.
pub const fn computed(name: &'static str, kind: Kind, about: &'static str) -> Field {
    constant(name, kind, about).varies()
}

impl Field {
    pub const fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    pub const fn varies(self) -> Self {
        Self { varies: true, ..self }
    }

    pub const fn unread(self) -> Self {
        Self { unread: true, ..self }
    }

    /// Hidden by the host, and never returned by a read.
    pub const fn secret(self) -> Self {
        Self { sensitive: true, ..self.unread() }
    }

    pub const fn sensitive(self) -> Self {
        Self { sensitive: true, ..self }
    }

    pub const fn write_only(self) -> Self {
        Self { write_only: true, ..self.secret() }
    }

    pub const fn local(self) -> Self {
        Self { local: true, ..self.unread() }
    }

    pub const fn cleared_by(self, json: &'static str) -> Self {
        Self { cleared_by: Some(json), ..self }
    }

    pub const fn at(self, pointer: &'static str) -> Self {
        Self { at: Some(pointer), ..self }
    }

    /// Whether a configuration may set it.
    pub fn is_argument(&self) -> bool {
        self.role != Role::Computed
    }

    /// Where requests and replies have it.
    pub fn pointer(&self) -> String {
        self.at.map_or_else(|| format!("/{}", self.name), Into::into)
    }

    /// Its part of a reply.
    pub fn find<'a>(&self, reply: &'a Json) -> &'a Json {
        reply.pointer(&self.pointer()).unwrap_or(&Json::Null)
    }

    /// Its value in a reply. The API spells an optional argument that is not set as an empty one.
    pub fn read(&self, reply: &Json) -> Value {
        match (self.role, self.find(reply)) {
            (Role::Optional, Json::String(text)) if text.is_empty() => Value::Null,
            (Role::Optional, Json::Array(all)) if all.is_empty() => Value::Null,
            (Role::Optional, Json::Object(all)) if all.is_empty() => Value::Null,
            (_, json) => self.kind.read(json),
        }
    }
}
