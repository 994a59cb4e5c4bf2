//! The files that `keelson dev` keeps in its data folder, all readable by their owner alone.

use std::{
    fs::{self, DirBuilder, OpenOptions},
    io::{ErrorKind, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use keelson_access::Keyring;
use keelson_cli::{default_data_dir, env_file_path, read_env_file, write_env_file};

const MASTER_KEY: &str = "master-key";
const TOKEN: &str = "token";
const OWN_DATABASE: &str = "database-url";
const DATABASE_VARIABLE: &str = "KEELSON_DATABASE_URL";

/// The database of the `keelson dev` that uses the default folder.
pub fn running_database_url() -> Option<String> {
    read_env_file(&default_data_dir()).ok()?.remove(DATABASE_VARIABLE)
}

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: PathBuf) -> Result<Self> {
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&path);
        made.with_context(|| {
            format!("cannot make {}; choose another with --data-dir", path.display())
        })?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    fn read(&self, name: &str) -> Result<Option<String>> {
        let path = self.0.join(name);
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            text => Ok(Some(
                text.with_context(|| format!("cannot read {}", path.display()))?.trim().into(),
            )),
        }
    }

    /// Writes a file whole and durably, or not at all.
    fn write(&self, name: &str, text: &str) -> Result<()> {
        let (draft, path) = (self.0.join(format!("{name}.draft")), self.0.join(name));
        let write = || {
            let mut file = OpenOptions::new()
                .write(true)
                .create(true)
                .truncate(true)
                .mode(0o600)
                .open(&draft)?;
            writeln!(file, "{text}")?;
            file.sync_all()?;
            fs::rename(&draft, &path)?;
            fs::File::open(&self.0)?.sync_all()
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// The master key, which is made and stored before anything is encrypted with it.
    pub fn master_key(&self) -> Result<String> {
        if let Some(key) = self.read(MASTER_KEY)? {
            return Ok(key);
        }
        let key = Keyring::generate();
        self.write(MASTER_KEY, &key)?;
        Ok(key)
    }

    pub fn token(&self) -> Result<Option<String>> {
        self.read(TOKEN)
    }

    pub fn keep_token(&self, token: &str) -> Result<()> {
        self.write(TOKEN, token)
    }

    pub fn note_own_database(&self, url: &str) -> Result<()> {
        self.write(OWN_DATABASE, url)
    }

    pub fn is_own_database(&self, url: &str) -> bool {
        self.read(OWN_DATABASE).is_ok_and(|own| own.as_deref() == Some(url))
    }

    /// Removes the `env` file of an earlier run: scripts take its presence to mean "ready".
    pub fn withdraw_env(&self) -> Result<()> {
        match fs::remove_file(env_file_path(&self.0)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(error).context("cannot replace the env file")
            }
            _ => Ok(()),
        }
    }

    pub fn publish_env(&self, [url, token, database_url, master_key]: [&str; 4]) -> Result<()> {
        let variables = [
            ("KEELSON_URL", url),
            ("KEELSON_TOKEN", token),
            (DATABASE_VARIABLE, database_url),
            ("KEELSON_MASTER_KEY", master_key),
        ];
        write_env_file(&self.0, &variables).context("cannot write the env file")?;
        Ok(())
    }

    pub fn say_ready(&self, url: Option<&str>) {
        let place = url.map(|url| format!(" on {url}")).unwrap_or_default();
        eprintln!("\nKeelson is ready{place}. Ctrl-C stops it.");
        let env = env_file_path(&self.0);
        if self.0 == default_data_dir() {
            eprintln!("Other `keelson` commands find it through {}.", env.display());
        } else {
            eprintln!(
                "For other `keelson` commands, first run: set -a; . '{}'; set +a",
                env.display()
            );
        }
    }
}
