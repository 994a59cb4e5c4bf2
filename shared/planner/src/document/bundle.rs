//! A blueprint together with the files of its modules.

use std::sync::Arc;

use keelson_model::{Fault, json, name::excerpt};
use serde_json::Value as Json;

use super::{Content, Document, Member, Members, Node};
use crate::{
    definition::Mention,
    limits::{DOCUMENT_BYTES, DOCUMENT_NODES, KEY_BYTES, MODULE_FILES},
};

/// Where the faults of module files point.
pub(crate) const FILES: &str = "/files";

/// What a map of variables, resources and outputs stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Level {
    Blueprint,
    ModuleFile,
    InlineModule,
}

/// The blueprint, or one module.
#[derive(Clone)]
pub(crate) struct Unit<'a> {
    pub level: Level,
    pub pointer: String,
    /// The path of the file that it is in; empty for the blueprint's own.
    pub file: &'a str,
    pub node: &'a Node,
}

impl Document {
    /// Reads a definition as the API takes it: text, an object, or `{"source", "files"}`, where
    /// `files` holds the module files by their paths from the source's folder.
    pub fn from_sent(sent: &Json) -> Result<Self, Vec<Fault>> {
        let Some(bundle) = sent.as_object().filter(|fields| fields.contains_key("source")) else {
            return Self::of_one(sent);
        };
        let refuse = |pointer: &str, message: String| vec![Fault::new(pointer, message)];
        let files = match bundle.get("files") {
            Some(Json::Object(files)) if bundle.len() == 2 => files,
            _ => {
                let message = "with `source`, expected just `files`: a map from paths to text";
                return Err(refuse("", message.into()));
            }
        };
        if files.len() > MODULE_FILES {
            let message = format!("has {} files; the limit is {MODULE_FILES}", files.len());
            return Err(refuse(FILES, message));
        }
        let document = Self::of_one(&bundle["source"])?;
        let (mut members, mut size) = (Members::new(), (0, 0));
        weigh(&document.root, &mut size);
        for (path, sent) in files {
            let path = module_path("", path).map_err(|message| refuse(FILES, message))?;
            let pointer = file_pointer(&path);
            let place = |faults: Vec<Fault>| -> Vec<Fault> {
                faults.into_iter().map(|fault| fault.under(&pointer)).collect()
            };
            let file = Self::of_one(sent).map_err(place)?;
            if let Some(refusal) = file.refusal {
                return Err(place(vec![refusal]));
            }
            weigh(&file.root, &mut size);
            if size.0 > DOCUMENT_NODES || size.1 > DOCUMENT_BYTES {
                let message = format!(
                    "the files together pass {DOCUMENT_NODES} keys and values or {} MiB, counting \
                     each alias as a copy",
                    DOCUMENT_BYTES >> 20
                );
                return Err(refuse(&pointer, message));
            }
            let member = Member { key_position: file.root.position, node: file.root };
            if members.insert(path.into(), member).is_some() {
                return Err(refuse(&pointer, "this file is given twice; keep one".into()));
            }
        }
        let files = Node { content: Content::Map(Arc::new(members)), position: None };
        Ok(Self { files, ..document })
    }

    fn of_one(sent: &Json) -> Result<Self, Vec<Fault>> {
        match sent {
            Json::String(text) => Self::parse(text),
            Json::Object(_) => Ok(Self::from_json(sent)),
            _ => {
                let message = "expected a JSON object, or a string that holds YAML or JSON";
                Err(vec![Fault::new("", message)])
            }
        }
    }

    /// The module files that this file names, given its own path, which is empty for a blueprint.
    /// Each name is a path from the blueprint's folder. Ill-formed ones are left to validation.
    pub fn module_files(&self, own_path: &str) -> Vec<Mention> {
        let mention = |(pointer, block): (String, &Node)| {
            let node = block.member("module")?;
            let name = module_path(own_path, node.text()?).ok()?;
            let pointer = pointer + "/module";
            Some(Mention { name, connection_type: None, pointer, position: node.position })
        };
        self.blocks().filter_map(mention).collect()
    }

    /// Each entry of every `resources`, the modules' too, with its pointer.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (String, &Node)> {
        self.units().flat_map(|unit| {
            let base = unit.pointer + "/resources";
            let blocks = unit.node.member("resources").into_iter().flat_map(Node::members);
            blocks.map(move |(name, block)| (json::pointer(&base, name), block))
        })
    }

    /// The blueprint, and then every module.
    pub(crate) fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        let own =
            Unit { level: Level::Blueprint, pointer: String::new(), file: "", node: &self.root };
        let files = self.files.members().map(|(file, node)| Unit {
            level: Level::ModuleFile,
            pointer: file_pointer(file),
            file,
            node,
        });
        std::iter::once(own).chain(files).flat_map(|unit| {
            let (file, modules) = (unit.file, unit.node.member("modules"));
            let inline = modules.into_iter().flat_map(Node::members).map(move |(name, node)| {
                Unit { level: Level::InlineModule, pointer: inline_pointer(file, name), file, node }
            });
            std::iter::once(unit).chain(inline)
        })
    }
}

/// The pointer under which the faults of the module file at `path` are.
pub fn file_pointer(path: &str) -> String {
    if path.is_empty() { String::new() } else { json::pointer(FILES, path) }
}

/// The pointer of the module `name` that is written in `file`.
pub(crate) fn inline_pointer(file: &str, name: &str) -> String {
    json::pointer(&(file_pointer(file) + "/modules"), name)
}

/// Where `written` leads from the file `from`, as a path from the blueprint's folder.
pub(crate) fn module_path(from: &str, written: &str) -> Result<String, String> {
    let shown = excerpt(written);
    if written.starts_with(['/', '~']) || written.contains(['\\', ':']) {
        return Err(format!(
            "`{shown}` is not a relative path with forward slashes, such as `./modules/team.yaml`"
        ));
    }
    if written.contains("${") {
        return Err("a module must be written out; use `when` to choose between two".into());
    }
    let lower = written.to_ascii_lowercase();
    if ![".yaml", ".yml", ".json"].iter().any(|extension| lower.ends_with(extension)) {
        return Err(format!("`{shown}` does not name a file that ends in .yaml, .yml or .json"));
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in written.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    if path.len() > KEY_BYTES || path.contains(char::is_control) {
        return Err(format!("a path has at most {KEY_BYTES} bytes, and no control characters"));
    }
    Ok(path)
}

/// Adds the nodes and the bytes under `node`, which parsing has bounded for one file.
fn weigh(node: &Node, size: &mut (usize, usize)) {
    size.0 += 1;
    size.1 += node.text().map_or(0, str::len);
    if let Content::List(items) = &node.content {
        items.iter().for_each(|item| weigh(item, size));
    }
    for (key, member) in node.members() {
        *size = (size.0 + 1, size.1 + key.len());
        weigh(member, size);
    }
}
