//! Lists the files under `assets`, so that a new one needs no registering.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
};

/// The files to serve, by extension. Anything else there, such as an editor's backup, is left out.
const TYPES: &[(&str, &str)] = &[
    ("css", "text/css; charset=utf-8"),
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("svg", "image/svg+xml"),
];

fn files(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files(&path, found)? } else { found.push(path) }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=assets");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("assets");
    let mut found = Vec::new();
    files(&root, &mut found)?;
    found.sort();

    let mut table = String::new();
    for path in found {
        let known = TYPES.iter().find(|(end, _)| path.extension().is_some_and(|own| own == *end));
        let Some((_, content_type)) = known else { continue };
        let mut hasher = DefaultHasher::new();
        fs::read(&path)?.hash(&mut hasher);
        let (name, etag) = (path.strip_prefix(&root)?, format!("\"{:x}\"", hasher.finish()));
        table += &format!(
            "Asset {{ name: {name:?}, content_type: {content_type:?}, etag: {etag:?}, \
             body: include_bytes!({path:?}) }},\n"
        );
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("assets.rs"), format!("&[{table}]"))?)
}
