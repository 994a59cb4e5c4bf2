//! A folder in the layouts of Terraform's filesystem mirror. Under `<host>/<namespace>/<type>`:
//!
//! - unpacked: `<version>/<platform>/`
//! - packed: `terraform-provider-<type>_<version>_<platform>.zip`

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Constraint, FindError, Source,
    error::Cause,
    package::{PREFIX, platform},
};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layout {
    Unpacked(PathBuf),
    Packed(PathBuf),
}

/// One version's packages.
pub(crate) struct Release {
    pub(crate) source: Source,
    pub(crate) version: String,
    pub(crate) own: Layout,
    pub(crate) other_platforms: Vec<Layout>,
}

struct Entry {
    source: Source,
    version: String,
    platform: String,
    layout: Layout,
}

pub(crate) fn choose(
    root: &Path,
    source: &Source,
    constraint: &Constraint,
) -> Result<Release, FindError> {
    fs::read_dir(root).map_err(|e| FindError::reading(root)(e).about("KEELSON_PLUGIN_DIR"))?;
    let mut entries = Vec::new();
    for candidate in source.candidates() {
        entries.extend(list(root, &candidate)?);
    }
    let platform = platform();
    let (own, others): (Vec<_>, Vec<_>) = entries.iter().partition(|e| e.platform == platform);
    let place = format!("{source} for {platform} in {}", root.display());
    let missing = || {
        let folder = root.join(source.clone().on_default_host().to_string());
        let message = format!(
            "there is no {place}; put its executable in {}/<version>/{platform}, or fill the \
             mirror with `tofu providers mirror`",
            folder.display()
        );
        FindError::new(Cause::NotFound, message)
    };
    if own.is_empty() {
        return Err(missing());
    }
    let version = constraint.newest(own.iter().map(|entry| entry.version.as_str()), &place)?;
    let chosen = own.iter().find(|entry| entry.version == version).ok_or_else(missing)?;
    let others = others.iter().filter(|e| e.version == version && e.source == chosen.source);
    Ok(Release {
        source: chosen.source.clone(),
        version: version.into(),
        own: chosen.layout.clone(),
        other_platforms: others.map(|entry| entry.layout.clone()).collect(),
    })
}

/// Unpacked packages come first, since they need no cache.
fn list(root: &Path, source: &Source) -> Result<Vec<Entry>, FindError> {
    let mut entries = Vec::new();
    let mut add = |version: &str, platform: &str, layout| {
        let (source, version, platform) = (source.clone(), version.into(), platform.into());
        entries.push(Entry { source, version, platform, layout });
    };
    let packed = format!("{PREFIX}{}_", source.name());
    for (name, path) in children(&root.join(source.to_string()))? {
        let stem = name.strip_prefix(&packed).and_then(|rest| rest.strip_suffix(".zip"));
        if let Some((version, platform)) = stem.and_then(|stem| stem.split_once('_')) {
            add(version, platform, Layout::Packed(path));
            continue;
        }
        for (platform, folder) in children(&path)?.into_iter().filter(|(_, path)| path.is_dir()) {
            add(&name, &platform, Layout::Unpacked(folder));
        }
    }
    entries.sort_by(|a, b| a.layout.cmp(&b.layout));
    Ok(entries)
}

/// Nothing, if `folder` is not one.
fn children(folder: &Path) -> Result<Vec<(String, PathBuf)>, FindError> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into(), entry.path());
    fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| entry.map(named)).collect())
        .map_err(FindError::reading(folder))
}
