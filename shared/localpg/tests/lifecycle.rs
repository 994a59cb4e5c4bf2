//! Starts, kills and restarts real servers.
#![cfg(test)]

use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use keelson_localpg::{Error, LocalPostgres, Options};
use rustix::process::{Pid, Signal, getpgid, kill_process_group};
use sqlx::{Connection, PgConnection};

/// A data folder that only its owner can enter, as a home folder often is.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let private = fs::Permissions::from_mode(0o700);
        Self(tempfile::Builder::new().permissions(private).tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn home(&self) -> PathBuf {
        match fs::read_to_string(self.path().join("postgres.location")) {
            Ok(location) => location.trim().into(),
            Err(_) => self.path().join("postgres"),
        }
    }

    async fn start(&self) -> Result<LocalPostgres, Error> {
        LocalPostgres::start(Options::new(self.path())).await
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.home());
    }
}

async fn query(url: &str, sql: &'static str) -> Option<String> {
    let mut connection = PgConnection::connect(url).await.unwrap();
    sqlx::query_scalar(sql).fetch_optional(&mut connection).await.unwrap()
}

async fn write_note(url: &str) {
    query(url, "CREATE TABLE notes AS SELECT 'kept'::text AS note").await;
}

async fn assert_note_kept(server: &LocalPostgres) {
    assert_eq!(query(&server.url("postgres"), "SELECT note FROM notes").await.unwrap(), "kept");
}

async fn wait_until(what: &str, condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    panic!("gave up waiting until {what}");
}

/// Runs `parent_process` in a process of its own.
fn spawn_parent(data_dir: &Path) -> Child {
    Command::new(env::current_exe().unwrap())
        .args(["--exact", "parent_process", "--ignored", "--nocapture"])
        .env("PARENT_DATA_DIR", data_dir)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The parent's URL and log file, once its server is up.
fn announcement(parent: &mut Child) -> (String, PathBuf) {
    let lines = BufReader::new(parent.stdout.as_mut().unwrap()).lines();
    let line = lines.map(Result::unwrap).find(|line| line.contains("serving ")).unwrap();
    let (url, log) = line.split_once("serving ").unwrap().1.split_once(' ').unwrap();
    (url.to_owned(), log.into())
}

fn kill(mut parent: Child) {
    parent.kill().unwrap();
    parent.wait().unwrap();
}

#[tokio::test]
#[ignore = "the process that other tests kill"]
async fn parent_process() {
    let Ok(data_dir) = env::var("PARENT_DATA_DIR") else { return };
    let server = match data_dir.as_str() {
        "" => LocalPostgres::throwaway().await.unwrap(),
        _ => LocalPostgres::start(Options::new(data_dir)).await.unwrap(),
    };
    println!("serving {} {}", server.url("postgres"), server.log_path().display());
    std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
}

#[tokio::test]
async fn the_server_is_private_and_durable() {
    let folder = Folder::new();
    let server = folder.start().await.unwrap();
    let settings = "SELECT string_agg(current_setting(name), '|') FROM unnest(ARRAY[
        'listen_addresses', 'unix_socket_directories', 'server_encoding', 'fsync']) AS name";
    assert_eq!(query(&server.url("postgres"), settings).await.unwrap(), "127.0.0.1||UTF8|on");

    let wrong_password = server.url("postgres").replace(server.password(), "wrong");
    let refusal = PgConnection::connect(&wrong_password).await.unwrap_err();
    assert!(refusal.to_string().contains("password authentication failed"), "{refusal}");

    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(&folder.path().join("postgres.password")), 0o600);
    assert_eq!(mode(folder.path()), 0o700);
    assert!(matches!(folder.start().await, Err(Error::InUse { .. })));
    server.stop().await.unwrap();
}

#[tokio::test]
async fn the_port_changes_only_when_it_is_taken() {
    let folder = Folder::new();
    let port = folder.start().await.unwrap().port();

    let second = folder.start().await.unwrap();
    assert_eq!((second.port(), second.previous_port()), (port, None));
    second.stop().await.unwrap();
    drop(second);

    let _squatter = TcpListener::bind(("127.0.0.1", port)).unwrap();
    let third = folder.start().await.unwrap();
    assert_ne!(third.port(), port);
    assert_eq!(third.previous_port(), Some(port));
    third.stop().await.unwrap();
}

#[tokio::test]
async fn a_crash_loses_nothing_that_was_committed() {
    let server = LocalPostgres::throwaway().await.unwrap();
    write_note(&server.url("postgres")).await;
    server.crash().await.unwrap();
    assert!(TcpStream::connect(("127.0.0.1", server.port())).is_err());
    server.restart().await.unwrap();
    assert_note_kept(&server).await;
    assert!(fs::read_to_string(server.log_path()).unwrap().contains("automatic recovery"));
}

#[tokio::test]
async fn a_start_straight_after_the_parent_is_killed_finds_the_data() {
    let folder = Folder::new();
    let mut parent = spawn_parent(folder.path());
    let (url, _) = announcement(&mut parent);
    write_note(&url).await;
    kill(parent);

    let server = folder.start().await.unwrap();
    assert_eq!(server.url("postgres"), url);
    assert_note_kept(&server).await;
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_start_recovers_when_the_server_was_killed_along_with_its_parent() {
    let folder = Folder::new();
    let mut parent = spawn_parent(folder.path());
    write_note(&announcement(&mut parent).0).await;
    let pid_file = fs::read_to_string(folder.home().join("data/postmaster.pid")).unwrap();
    let server = Pid::from_raw(pid_file.lines().next().unwrap().parse().unwrap()).unwrap();
    let group = getpgid(Some(server)).unwrap();
    assert_ne!(group, getpgid(None).unwrap(), "Ctrl-C would reach the server");
    kill_process_group(group, Signal::KILL).unwrap();
    kill(parent);

    let server = folder.start().await.unwrap();
    assert_note_kept(&server).await;
    server.stop().await.unwrap();
}

#[tokio::test]
async fn a_throwaway_server_and_its_files_go_with_a_killed_parent() {
    let mut parent = spawn_parent(Path::new(""));
    let (url, log) = announcement(&mut parent);
    assert!(log.exists());
    kill(parent);
    wait_until("the files are gone", || !log.parent().unwrap().exists()).await;
    assert!(PgConnection::connect(&url).await.is_err());
}

#[tokio::test]
async fn an_interrupted_first_start_does_not_wedge_the_folder() {
    let folder = Folder::new();
    let parent = spawn_parent(folder.path());
    wait_until("initdb is at work", || folder.home().join("data.new/PG_VERSION").exists()).await;
    kill(parent);

    let server = folder.start().await.unwrap();
    assert_eq!(query(&server.url("postgres"), "SELECT 'up'").await.unwrap(), "up");
    server.stop().await.unwrap();
}

#[tokio::test]
async fn failures_name_their_cause() {
    let folder = Folder::new();
    let server = folder.start().await.unwrap();
    server.stop().await.unwrap();
    let bin_dir = Some(server.bin_dir().to_owned());
    drop(server);

    fs::write(folder.home().join("data/postgresql.auto.conf"), "no_such_setting = 1\n").unwrap();
    let error = folder.start().await.unwrap_err().to_string();
    assert!(error.contains("unrecognized configuration parameter \"no_such_setting\""), "{error}");

    fs::write(folder.home().join("data/PG_VERSION"), "99\n").unwrap();
    let options = Options { bin_dir, ..Options::new(folder.path()) };
    let error = LocalPostgres::start(options).await.unwrap_err().to_string();
    assert!(error.contains("version 99 made the data folder"), "{error}");
}
