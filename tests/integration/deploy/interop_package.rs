//! The tarball, the `.deb` and its units.

use std::{
    fs,
    net::TcpListener,
    path::{Path, PathBuf},
};

use keelson_testkit::TestPostgres;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{Settings, files_under, starts, tool};
use crate::harness::{
    Database,
    guide::{self, stdout},
};

/// Stands in for what needs a real machine: the user `postgres`, and systemd.
const MACHINE: &str = r#"
runuser() { shift 3; "$@" "$SUPERUSER_URL"; }
systemctl() {
    (set -a; . "$ROOT/etc/keelson/keelson.env"; exec keelson serve) >serve.log 2>&1 &
    trap "kill $!; wait; cat serve.log >&2" EXIT
    until grep -q 'serving the API' serve.log; do kill -0 $!; sleep 0.1; done
}
"#;

/// Runs dpkg on the scratch `root`, which lacks the libraries that this machine lends it.
async fn dpkg(root: &Path, action: &str, package: &Path) {
    let forces = "--force-depends,not-root,script-chrootless,bad-path";
    let mut dpkg = tool("dpkg", &[forces, "--log=/dev/null"]);
    stdout(dpkg.arg(format!("--root={}", root.display())).arg(action).arg(package)).await;
}

/// Builds the packages in `folder`, checks them, and returns the `.deb`.
async fn build(folder: &Path) -> PathBuf {
    let mut script = tool("deploy/package/build.sh", &["--binary", env!("CARGO_BIN_EXE_keelson")]);
    let made = stdout(script.arg("--out").arg(folder).env("DPKG_DEB_COMPRESSOR_LEVEL", "0")).await;
    let [tarball, deb, sums] = Vec::from_iter(made.lines())[..] else { panic!("{made}") };
    stdout(tool("sha256sum", &["--check", sums]).current_dir(folder)).await;
    stdout(&mut tool("lintian", &["--fail-on=error,warning", deb])).await;

    stdout(tool("tar", &["-xf", tarball]).current_dir(folder)).await;
    let unpacked = tarball.strip_suffix(".tar.gz").unwrap();
    let mut validate =
        tool(&format!("{unpacked}/bin/keelson"), &["validate", "examples/shop.yaml"]);
    stdout(validate.current_dir(unpacked)).await;
    deb.into()
}

/// Follows the guide from the installed package to the applied example.
async fn first_hour(root: &Path, home: &Path) {
    let server = TestPostgres::private().await;
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let steps = ["With a package", "The first token and apply"].map(|it| guide::blocks(it, "sh"));
    let steps = (steps.concat().concat())
        .replace("/etc/keelson", "$ROOT/etc/keelson")
        .replace("/usr/share", "$ROOT/usr/share")
        .replace(":5432", &format!(":{}", server.port()))
        .replace("127.0.0.1:7070", &address);
    let script = format!("{MACHINE}{steps}keelson doctor\nkeelson output shop url --reveal");
    let mut shell = guide::shell(&script, &root.join("usr/bin"), home);
    shell.env("ROOT", root).env("SUPERUSER_URL", server.url("postgres"));
    let said = stdout(shell.env("KEELSON_LISTEN", address)).await;

    let mut shop = PgConnection::connect(said.lines().last().unwrap()).await.unwrap();
    sqlx::raw_sql("CREATE TABLE billing.invoices ()").execute(&mut shop).await.unwrap();
}

/// Checks the installed unit of `role`, and starts what it would.
async fn check_unit(root: &Path, database: &Database, role: &str) {
    let (file, name) = match role {
        "serve" => ("keelson.service", "keelson.service".into()),
        _ => ("keelson@.service", format!("keelson@{role}.service")),
    };
    let unit = fs::read_to_string(root.join("lib/systemd/system").join(file)).unwrap();
    let copy = root.join(name);
    fs::write(&copy, unit.replace("=/usr/bin/", &format!("={}/usr/bin/", root.display()))).unwrap();
    // It only warns of a key that it does not know.
    let verified = tool("systemd-analyze", &["verify"]).arg(&copy).output().await.unwrap();
    let said = String::from_utf8_lossy(&verified.stderr);
    assert!(verified.status.success() && !said.contains("keelson"), "{said}");
    let exposure = ["security", "--offline=true", "--threshold=20"];
    stdout(tool("systemd-analyze", &exposure).arg(&copy)).await;

    let unit = unit.replace("%i", role);
    let values = |key: &'static str| unit.lines().filter_map(move |line| line.strip_prefix(key));
    let files =
        values("EnvironmentFile=/").map(|file| fs::read_to_string(root.join(file)).unwrap());
    let lines =
        values("Environment=").map(String::from).chain(files).collect::<Vec<_>>().join("\n");
    let settings: Settings = (lines.lines().filter_map(|line| line.split_once('=')))
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let command = values("ExecStart=/usr/bin/keelson ").next().unwrap();
    starts(database, command, settings, &["/readyz", "/metrics"]).await;
}

#[tokio::test]
#[ignore = "needs dpkg-dev, lintian and systemd"]
async fn the_deb_installed_elsewhere_applies_the_example_and_a_purge_leaves_only_the_key() {
    let folder = TempDir::new().unwrap();
    let (deb, root) = (build(folder.path()).await, folder.path().join("root"));
    fs::create_dir_all(root.join("var/lib/dpkg/updates")).unwrap();
    fs::write(root.join("var/lib/dpkg/status"), "").unwrap();
    dpkg(&root, "--install", &deb).await;
    first_hour(&root, folder.path()).await;

    let database = Database::new().await;
    for role in ["serve", "api", "worker", "scheduler"] {
        check_unit(&root, &database, role).await;
    }

    dpkg(&root, "--purge", Path::new("keelson")).await;
    assert_eq!(files_under(&root.join("etc")), [root.join("etc/keelson/keelson.env")]);
    assert!(!root.join("usr").exists());
}
