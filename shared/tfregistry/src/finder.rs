//! Chooses a version, and fetches and checks its package.

use std::path::{Path, PathBuf};

use keelson_outbound::Dialer;

use crate::{
    Constraint, FindError, Pin, Source,
    cache::Cache,
    checksum,
    error::Cause,
    mirror::{self, Layout},
    package::{self, Package, platform},
    registry::Registry,
};

/// Where plugins come from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// This folder and nowhere else. It is the setting `KEELSON_PLUGIN_DIR`.
    Mirror(PathBuf),
    /// The registry that each source names, or OpenTofu's for a source that names none.
    Registries(Dialer),
}

/// A plugin that is ready to run.
#[derive(Clone, Debug)]
pub struct Plugin {
    /// The absolute path of its executable.
    pub executable: PathBuf,
    /// What to keep, in order to get the same plugin again.
    pub pin: Pin,
}

/// Finds plugins. Each call hashes a whole package, so call it once for each start of a plugin.
#[derive(Clone, Debug)]
pub struct Finder {
    origin: Origin,
    cache: Cache,
}

impl Finder {
    /// A finder that unpacks archives under `cache`, which it makes when it first needs it.
    /// Whoever can write to that folder can choose what runs.
    pub fn new(origin: Origin, cache: PathBuf) -> Self {
        Self { origin, cache: Cache::new(cache) }
    }

    /// The newest version that `constraint` allows on this platform, with a new pin.
    pub async fn resolve(
        &self,
        source: &Source,
        constraint: &Constraint,
    ) -> Result<Plugin, FindError> {
        let (source, constraint, cache) = (source.clone(), constraint.clone(), self.cache.clone());
        match self.origin.clone() {
            Origin::Mirror(root) => {
                off_runtime(move || resolve_in_mirror(&root, &cache, &source, &constraint)).await
            }
            Origin::Registries(dialer) => download(&dialer, cache, source, &constraint, None).await,
        }
    }

    /// The plugin that `pin` names. One that is in the cache needs no registry.
    pub async fn find(&self, pin: &Pin) -> Result<Plugin, FindError> {
        let (cache, pinned) = (self.cache.clone(), pin.clone());
        let exact = Constraint::exactly(&pin.version)?;
        match self.origin.clone() {
            Origin::Mirror(root) => {
                off_runtime(move || find_in_mirror(&root, &cache, pinned, &exact)).await
            }
            Origin::Registries(dialer) => {
                let cached = off_runtime(move || cache.any_of(&pinned.checksums)).await?;
                match cached {
                    Some(package) => checked(&package, pin.clone()),
                    None => {
                        let source = pin.source.clone();
                        download(&dialer, self.cache.clone(), source, &exact, Some(pin)).await
                    }
                }
            }
        }
    }
}

fn resolve_in_mirror(
    root: &Path,
    cache: &Cache,
    source: &Source,
    constraint: &Constraint,
) -> Result<Plugin, FindError> {
    let release = mirror::choose(root, source, constraint)?;
    let package = open(cache, &release.own)?;
    let mut checksums = package.checksums();
    for layout in &release.other_platforms {
        checksums.insert(match layout {
            Layout::Unpacked(folder) => checksum::of_folder(folder)?,
            Layout::Packed(file) => checksum::of_archive(&read(file)?),
        });
    }
    checked(&package, Pin { source: release.source, version: release.version, checksums })
}

fn find_in_mirror(
    root: &Path,
    cache: &Cache,
    pin: Pin,
    exact: &Constraint,
) -> Result<Plugin, FindError> {
    let release = mirror::choose(root, &pin.source, exact)?;
    checked(&open(cache, &release.own)?, pin)
}

fn open(cache: &Cache, layout: &Layout) -> Result<Package, FindError> {
    match layout {
        Layout::Unpacked(folder) => Package::read(folder, None),
        Layout::Packed(file) => cache.unpack(&read(file)?).map_err(|e| e.about(file.display())),
    }
}

fn read(file: &Path) -> Result<Vec<u8>, FindError> {
    std::fs::read(file).map_err(FindError::reading(file))
}

async fn download(
    dialer: &Dialer,
    cache: Cache,
    source: Source,
    constraint: &Constraint,
    pin: Option<&Pin>,
) -> Result<Plugin, FindError> {
    let source = source.on_default_host();
    let registry = Registry::discover(dialer, &source).await?;
    let version = registry.choose(constraint).await?;
    let offer = registry.offer(&version).await?;
    let (lookup, wanted) = (cache.clone(), offer.checksum.clone());
    let package = match off_runtime(move || lookup.get(&wanted)).await? {
        Some(package) => package,
        None => {
            let archive = registry.download(&offer).await?;
            let (name, promised) = (format!("{source} {version}"), offer.checksum.clone());
            off_runtime(move || {
                let actual = checksum::of_archive(&archive);
                if actual != promised {
                    let message = format!(
                        "the download of {name} has the checksum {actual}, but its registry \
                         gives {promised}; tell whoever runs the registry"
                    );
                    return Err(FindError::new(Cause::Mismatch, message));
                }
                cache.unpack(&archive).map_err(|error| error.about(name))
            })
            .await?
        }
    };
    let pin = pin.cloned().unwrap_or_else(|| {
        let checksums = package.checksums().into_iter().chain(offer.all_platforms).collect();
        Pin { source, version, checksums }
    });
    checked(&package, pin)
}

/// The one way to a [`Plugin`].
fn checked(package: &Package, pin: Pin) -> Result<Plugin, FindError> {
    if package.checksums().is_disjoint(&pin.checksums) {
        let message = format!(
            "{} {} for {} is not the package that was pinned: its checksum is {}; restore the \
             original, or pin the provider again if you trust this one",
            pin.source,
            pin.version,
            platform(),
            package.files
        );
        return Err(FindError::new(Cause::Mismatch, message));
    }
    Ok(Plugin { executable: package::executable(&package.folder, pin.source.name())?, pin })
}

async fn off_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, FindError> + Send + 'static,
) -> Result<T, FindError> {
    tokio::task::spawn_blocking(work).await.map_err(|cause| {
        FindError::new(Cause::Unavailable, format!("looking for a plugin was cut short: {cause}"))
    })?
}
