//! The finder against real folders and a registry on loopback.

#![allow(clippy::unwrap_used)]

mod interop;
mod mirror;
mod registry;

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use keelson_tfregistry::{FindError, Finder, Plugin};

async fn resolve(finder: &Finder, source: &str, constraint: &str) -> Result<Plugin, FindError> {
    finder.resolve(&source.parse().unwrap(), &constraint.parse().unwrap()).await
}

fn content(plugin: &Plugin) -> String {
    assert_ne!(plugin.executable.metadata().unwrap().permissions().mode() & 0o100, 0);
    fs::read_to_string(&plugin.executable).unwrap()
}

fn put(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[track_caller]
fn assert_fails(result: Result<Plugin, FindError>, code: &str, words: &str) {
    let error = result.unwrap_err();
    assert!(error.code() == code && error.to_string().contains(words), "{error:?}");
    assert_eq!(error.is_retryable(), code == "registry_unavailable");
}
