//! The data folder of `keelson dev`, and the `env` file through which clients find it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// `KEELSON_DATA_DIR`, or else the place where this system keeps a user's application data.
pub fn default_data_dir() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(chosen) = variable("KEELSON_DATA_DIR") {
        return chosen;
    }
    let in_home =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    variable("XDG_DATA_HOME")
        .filter(|path| path.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(in_home)))
        .map_or_else(|| ".keelson".into(), |data| data.join("keelson"))
}

/// Where the `env` file of a data folder is.
pub fn env_file_path(data_dir: &Path) -> PathBuf {
    data_dir.join("env")
}

/// The settings in a data folder's `env` file; none if it has no such file.
pub fn read_env_file(data_dir: &Path) -> io::Result<BTreeMap<String, String>> {
    match fs::read_to_string(env_file_path(data_dir)) {
        Ok(text) => Ok(text.lines().filter_map(assignment).collect()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(BTreeMap::new()),
        Err(error) => Err(error),
    }
}

/// Replaces a data folder's `env` file in one step, with mode 0600. A shell can source it.
pub fn write_env_file(data_dir: &Path, settings: &[(&str, &str)]) -> io::Result<()> {
    let mut draft = tempfile::Builder::new().prefix("env.").tempfile_in(data_dir)?;
    for (name, value) in settings {
        if value.contains(['\n', '\r']) {
            return Err(io::Error::new(
                ErrorKind::InvalidInput,
                format!("{name} has a line break"),
            ));
        }
        writeln!(draft, "{name}={}", quoted(value))?;
    }
    draft.as_file().sync_all()?;
    draft.persist(env_file_path(data_dir))?;
    Ok(())
}

/// Quotes only where a shell needs it, since some readers of such files know no quoting.
fn quoted(value: &str) -> String {
    if value.chars().all(|c| c.is_ascii_alphanumeric() || "_-.,:/@%+=?[]".contains(c)) {
        return value.to_owned();
    }
    format!("'{}'", value.replace('\'', r"'\''"))
}

/// Reads a line of the form `NAME=value`, with an optional `export` and quotes.
pub(crate) fn assignment(line: &str) -> Option<(String, String)> {
    let line = line.trim();
    let (name, value) = line.strip_prefix("export ").unwrap_or(line).split_once('=')?;
    let (name, value) = (name.trim(), value.trim());
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
        return None;
    }
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    let value = match inside('\'') {
        Some(text) => text.replace(r"'\''", "'"),
        None => inside('"').unwrap_or(value).to_owned(),
    };
    Some((name.to_owned(), value))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn the_file_is_private_and_means_the_same_to_us_and_to_a_shell() {
        let folder = tempfile::tempdir().unwrap();
        let path = env_file_path(folder.path());
        assert!(read_env_file(folder.path()).unwrap().is_empty());
        fs::write(&path, "OLD=1\n").unwrap();

        let awkward = "postgres://h/db?a=1&b=it's $HOME";
        write_env_file(folder.path(), &[("A", "http://127.0.0.1:7070"), ("B", awkward)]).unwrap();
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(fs::read_to_string(&path).unwrap().starts_with("A=http://127.0.0.1:7070\nB='"));
        assert_eq!(read_env_file(folder.path()).unwrap()["B"], awkward);

        let script = r#". "$0"; printf %s "$B""#;
        let shell = Command::new("sh").args(["-c", script]).arg(&path).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&shell.stdout), awkward);
    }
}
