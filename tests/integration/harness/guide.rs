//! Runs the commands of `docs/operations.md`, as its reader would.

use std::{env, path::Path};

use keelson_testkit::postgres;
use tokio::process::Command;

/// The whole page.
pub const GUIDE: &str = include_str!("../../../docs/operations.md");

/// The code blocks in `language` between `heading` and the next one.
pub fn blocks(heading: &str, language: &str) -> Vec<String> {
    blocks_of(GUIDE, heading, language)
}

/// The same, from another `page` of the manual.
pub fn blocks_of(page: &str, heading: &str, language: &str) -> Vec<String> {
    let (_, section) = page.split_once(&format!("# {heading}\n")).expect(heading);
    let section = section.split("\n##").next().unwrap();
    let fenced = section.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.to_owned())).collect()
}

/// A shell in `folder` that stops at the first failure. It has PostgreSQL's programs, the
/// `keelson` in `bin`, and none of the developer's settings.
pub fn shell(script: &str, bin: &Path, folder: &Path) -> Command {
    let path = env::var("PATH").unwrap();
    let path = format!("{}:{}:{path}", bin.display(), postgres().bin_dir().display());
    let mut command = Command::new("bash");
    command.args(["-euo", "pipefail", "-c", script]).current_dir(folder).kill_on_drop(true);
    command.env_clear().env("PATH", path).env("HOME", folder);
    command
}

/// What `command` printed. It must succeed.
pub async fn stdout(command: &mut Command) -> String {
    let output = command.output().await.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|out| String::from_utf8_lossy(out));
    assert!(output.status.success(), "{command:?}\n{stdout}\n{stderr}");
    stdout.into()
}
