//! A blueprint file that has passed every check that needs no variables.

mod links;
mod read;

use std::{fmt, sync::Arc};

use indexmap::IndexMap;
use keelson_model::{Fault, json};

use crate::{
    Document, Expansion,
    document::{Content, Node},
    faults::Faults,
    ignore::Ignored,
    kind::{Catalog, Fields},
    reference::Reference,
    template::Template,
    variable::Variables,
};

/// A valid blueprint definition. Cloning is cheap.
#[derive(Clone)]
pub struct Definition {
    pub(crate) document: Document,
    pub(crate) catalog: Catalog,
    pub(crate) contents: Arc<Contents>,
    /// The indices of the blocks, dependencies first.
    pub(crate) order: Arc<[usize]>,
}

#[derive(Default)]
pub(crate) struct Contents {
    pub name: Option<String>,
    pub namespace: Option<String>,
    pub description: Option<String>,
    pub repair_drift: bool,
    pub variables: Variables,
    pub blocks: IndexMap<Arc<str>, Block>,
    pub outputs: IndexMap<Arc<str>, Template>,
}

/// One entry of `resources`, before `for_each` expands it.
pub(crate) struct Block {
    pub pointer: String,
    pub kind: String,
    pub connection: Option<Template>,
    pub spec: Template,
    pub for_each: Option<Template>,
    /// Each with its index in the list.
    pub depends_on: IndexMap<Reference, usize>,
    pub protect: bool,
    pub ignored: Ignored,
    pub timeout_seconds: u32,
}

/// A place where a definition names a secret or a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The name or ID, as written.
    pub name: String,
    /// For a connection, the type that the resource's kind needs.
    pub connection_type: Option<String>,
    /// Where it is in the definition.
    pub pointer: String,
    /// Its line and column, if the definition came as text.
    pub position: Option<(u32, u32)>,
}

impl Mention {
    /// A fault at this place.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        let (line, column) = self.position.unzip();
        Fault { line, column, ..Fault::new(&self.pointer, message) }
    }
}

impl Document {
    /// Every `{secret: …}` in a resource's spec. The document need not be a valid definition, so
    /// that its faults and those of its secrets can be listed together.
    pub fn secrets(&self) -> Vec<Mention> {
        let mut mentions = Vec::new();
        let blocks = self.root.member("resources").into_iter().flat_map(Node::members);
        for (name, spec) in blocks.filter_map(|(name, block)| Some((name, block.member("spec")?))) {
            let pointer = json::pointer("/resources", name) + "/spec";
            find_secrets(spec, &pointer, &mut mentions);
        }
        mentions
    }
}

fn find_secrets(node: &Node, pointer: &str, mentions: &mut Vec<Mention>) {
    let reference = node.member("secret").filter(|_| node.members().count() == 1);
    if let Some((name, position)) = reference.and_then(|node| Some((node.text()?, node.position))) {
        let pointer = format!("{pointer}/secret");
        mentions.push(Mention { name: name.into(), connection_type: None, pointer, position });
    } else if let Content::List(items) = &node.content {
        for (index, item) in items.iter().enumerate().filter(|(_, item)| item.text().is_none()) {
            find_secrets(item, &format!("{pointer}/{index}"), mentions);
        }
    } else {
        for (key, member) in node.members().filter(|(_, member)| member.text().is_none()) {
            find_secrets(member, &json::pointer(pointer, key), mentions);
        }
    }
}

impl Definition {
    /// Checks `document`, and lists all of its faults if it has any.
    pub fn new(document: &Document, catalog: &Catalog) -> Result<Self, Vec<Fault>> {
        if let Some(refusal) = &document.refusal {
            return Err(vec![refusal.clone()]);
        }
        let mut faults = Faults::default();
        let mut contents = read::contents(&document.root, catalog, &mut faults);
        let order = links::check(&mut contents, catalog, &mut faults);
        faults.finish(document)?;
        Ok(Self {
            document: document.clone(),
            catalog: catalog.clone(),
            contents: Arc::new(contents),
            order: order.into(),
        })
    }

    /// The blueprint's name, if the file gives it.
    pub fn name(&self) -> Option<&str> {
        self.contents.name.as_deref()
    }

    /// The blueprint's namespace, if the file gives it.
    pub fn namespace(&self) -> Option<&str> {
        self.contents.namespace.as_deref()
    }

    /// What the file says that it is for.
    pub fn description(&self) -> Option<&str> {
        self.contents.description.as_deref()
    }

    /// Whether the file asks for drift to be repaired while it is live.
    pub fn repairs_drift(&self) -> bool {
        self.contents.repair_drift
    }

    /// The entries of `resources`. One with `for_each` counts once.
    pub fn resource_count(&self) -> usize {
        self.contents.blocks.len()
    }

    /// Every `connection` that is written out. [`Expansion::connections`] has the others too.
    pub fn connections(&self) -> Vec<Mention> {
        let written = |block: &Block| {
            let name = block.connection.as_ref()?.value.text()?;
            Some(self.connection_mention(block, name))
        };
        self.contents.blocks.values().filter_map(written).collect()
    }

    /// Binds the variables and expands each `for_each`. A fault in a supplied variable has the
    /// pointer `/variables/NAME` and no position.
    pub fn expand(&self, variables: &Fields) -> Result<Expansion, Vec<Fault>> {
        Expansion::new(self, variables)
    }

    pub(crate) fn connection_mention(&self, block: &Block, name: &str) -> Mention {
        let rules = self.catalog.get(&block.kind);
        Mention {
            connection_type: rules.and_then(|rules| rules.info().connection_type.clone()),
            ..self.mention(name, format!("{}/connection", block.pointer))
        }
    }

    fn mention(&self, name: &str, pointer: String) -> Mention {
        let position = self.document.position(&pointer, false);
        Mention { name: name.into(), connection_type: None, pointer, position }
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Definition").field("name", &self.name()))
            .field("resources", &self.resource_count())
            .finish_non_exhaustive()
    }
}

/// The name in the value of `connection`.
pub(crate) fn connection_name(value: &crate::Value) -> Result<&str, String> {
    if value.has_sensitive() {
        return Err("a connection's name cannot be sensitive".into());
    }
    let found = value.type_name();
    let name =
        value.text().ok_or_else(|| format!("expected a connection's name, found {found}"))?;
    // What stands there is not quoted: it may be a URL with a password in it.
    keelson_model::name::check(name).map_err(|_| {
        "expected the name of a stored connection: 1 to 63 of a-z, 0-9, - and _".to_owned()
    })?;
    Ok(name)
}
