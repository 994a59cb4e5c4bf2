//! A file that the user named, kept so that faults can be shown in it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use keelson_model::{Code, Problem, limits};
use keelson_planner::document::{self, Document};
use serde_json::Value;

use crate::failure::Failure;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: Arc<str>,
    /// A blueprint's module files, by their paths from its folder.
    pub modules: BTreeMap<String, Self>,
}

impl Source {
    /// Reads and decodes a file, or stdin if `path` is `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = display_name(path);
        match document::decode(&read_bytes(path)?) {
            Ok(text) => Ok(Self::from_flag(&name, &text)),
            Err(fault) => Err(Failure::faults(&Self::from_flag(&name, ""), vec![fault])),
        }
    }

    /// Text that was given as the value of `flag`.
    pub fn from_flag(flag: &str, text: &str) -> Self {
        Self { name: flag.to_owned(), text: text.into(), modules: BTreeMap::new() }
    }

    pub fn document(&self) -> Result<Document, Failure> {
        Document::parse(&self.text).map_err(|faults| Failure::faults(self, faults))
    }

    /// The YAML or JSON in the file.
    pub fn json(&self) -> Result<Value, Failure> {
        Ok(self.document()?.to_json())
    }

    /// As [`Self::json`], for a file that may hold credentials: a fault does not show its line.
    pub fn confidential_json(&self) -> Result<Value, Failure> {
        let unshown = Self::from_flag(&self.name, "");
        self.json().map_err(|failure| failure.in_file(&unshown, ""))
    }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn display_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// Stops at the size of the largest request, so an endless input ends too.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let name = display_name(path);
    let most = limits::BODY_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    let read = if is_stdin(path) {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    if read.map_err(|error| Failure::unreadable(&name, &error))? > limits::BODY_BYTES {
        let message = format!("{name} is larger than {} MiB", limits::BODY_BYTES >> 20);
        return Err(Problem::new(Code::PayloadTooLarge, message).into());
    }
    Ok(bytes)
}
