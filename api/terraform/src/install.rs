//! `keelson terraform install`: puts this binary where OpenTofu and Terraform look for providers.

use std::{
    env::{self, consts},
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{self, Path, PathBuf},
};

use anyhow::Context;

use crate::plugin::FILE_NAME;

/// `.internal` is reserved, so no public registry can ever answer for this address.
const SOURCE: &str = "keelson.internal/keelson/keelson";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The provider's commands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Copy this binary into a filesystem mirror, and print the CLI configuration that uses it
    Install {
        /// The mirror's folder [default: ~/.terraform.d/plugins]
        #[arg(long, value_name = "FOLDER")]
        mirror: Option<PathBuf>,
    },
}

impl Command {
    /// Runs the command. The CLI configuration goes to stdout, and advice to stderr.
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Install { mirror } = self;
        let mirror = mirror.or_else(|| Some(env::home_dir()?.join(".terraform.d/plugins")));
        let mirror = path::absolute(mirror.context("there is no home folder; give --mirror")?)?;
        let quoted = quote(mirror.to_str().context("the mirror's path must be UTF-8")?);
        let file = install(&mirror).with_context(|| {
            format!("cannot install into {}; choose another with --mirror", mirror.display())
        })?;

        eprintln!("Installed {}\n", file.display());
        eprintln!("Put this in ~/.tofurc, ~/.terraformrc or the file in TF_CLI_CONFIG_FILE:\n");
        writeln!(
            io::stdout(),
            r#"provider_installation {{
  filesystem_mirror {{
    path    = {quoted}
    include = ["{SOURCE}"]
  }}
  direct {{
    exclude = ["{SOURCE}"]
  }}
}}"#
        )?;
        eprintln!(
            r#"
Then put this in your module, and run `tofu init` or `terraform init`:

terraform {{
  required_providers {{
    keelson = {{ source = "{SOURCE}" }}
  }}
}}"#
        );
        Ok(())
    }
}

/// Copies this binary into the mirror's unpacked layout.
fn install(mirror: &Path) -> io::Result<PathBuf> {
    let folder = mirror.join(SOURCE).join(VERSION).join(platform());
    fs::create_dir_all(&folder)?;
    // A rename, so that a copy that is running is not disturbed, and none is seen half written.
    // The draft lies outside the folder, since a host's checksum covers every file in that.
    let mut draft = tempfile::NamedTempFile::new_in(mirror)?;
    io::copy(&mut File::open(env::current_exe()?)?, draft.as_file_mut())?;
    draft.as_file().set_permissions(Permissions::from_mode(0o755))?;
    let file = folder.join(format!("{FILE_NAME}_v{VERSION}"));
    draft.persist(&file)?;
    Ok(file)
}

/// This system, as Go names it.
fn platform() -> String {
    let system = if consts::OS == "macos" { "darwin" } else { consts::OS };
    let processor = match consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    };
    format!("{system}_{processor}")
}

/// A string in the CLI configuration, whose escapes are JSON's.
fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
