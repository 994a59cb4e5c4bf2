//! Git sources, with the real `git` program. `interop` has one over HTTPS.

use std::{fs, path::Path};

use keelson_testkit::{RecordingServer, Reply, eventually};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::{Live, QUICK, item, running_set, signal, stack, until};
use crate::harness::{Api, Stack, text};

pub struct Repository(pub TempDir);

impl Repository {
    pub async fn new() -> Self {
        let repository = Self(TempDir::new().unwrap());
        repository.git(&["init", "--initial-branch=main"]).await;
        fs::create_dir(repository.0.path().join("live")).unwrap();
        repository
    }

    async fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(self.0.path());
        let output = git.output().await.expect("git is needed");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Writes each file in `live/`, or deletes it if it is null, and returns the commit.
    pub async fn commit(&self, files: Value) -> String {
        for (file, content) in files.as_object().unwrap() {
            let path = self.0.path().join("live").join(file);
            match content {
                Value::Null => fs::remove_file(path).unwrap(),
                Value::String(text) => fs::write(path, text).unwrap(),
                _ => fs::write(path, content.to_string()).unwrap(),
            }
        }
        self.git(&["add", "--all"]).await;
        self.git(&["commit", "--message=Change"]).await;
        self.git(&["rev-parse", "HEAD"]).await
    }

    fn source(&self, names: &[&str]) -> Value {
        let url = format!("file://{}", self.0.path().display());
        json!({"url": url, "ref": "main", "path": "live/", "names": names, "poll_seconds": 1})
    }
}

pub fn gauge(value: u32) -> Value {
    json!({"resources": {"g": signal("g", "gauge", value)}})
}

/// An operator, whose requests are on the account `default`.
async fn add(stack: &Stack, mut source: Value) -> Value {
    source["account_id"] = stack.api.all("/v1/accounts").await[0]["id"].clone();
    stack.operator().await.post("/v1/git-sources", source).await.expect(201)
}

pub async fn error_of(api: &Api, source: &Value) -> String {
    text(&api.until(source, "an error", |now| now["error"].is_string()).await["error"]).into()
}

pub async fn runs(api: &Api, expected: &[&str]) {
    eventually(&format!("{expected:?}"), async || {
        (running_set(api).await == expected).then_some(())
    })
    .await;
}

#[tokio::test]
async fn the_running_set_follows_good_commits_and_a_broken_one_changes_nothing() {
    let (stack, repository) = (stack().await, Repository::new().await);
    let _second = stack.spawn("worker", &[QUICK]).await;
    std::os::unix::fs::symlink(
        Path::new("web-a.yaml"),
        repository.0.path().join("live/web-link.yaml"),
    )
    .unwrap();
    let good = repository
        .commit(json!({"web-a.yaml": gauge(1), "web-b.yaml": gauge(1), "idle.yaml": gauge(1)}))
        .await;
    let source = add(&stack, repository.source(&["web-*"])).await;
    runs(&stack.api, &["web-a=running/git", "web-b=running/git"]).await;
    assert_eq!(stack.api.all("/v1/staged-blueprints").await.len(), 3);
    let a = Live::named(&stack.api, "web-a");

    let broken =
        repository.commit(json!({"web-a.yaml": gauge(2), "web-b.yaml": "resources: ["})).await;
    let error = error_of(&stack.api, &source).await;
    assert!(error.contains(&broken) && error.contains("live/web-b.yaml"), "{error}");
    assert_eq!(stack.api.refresh(&source).await["commit"], good);
    assert_eq!(a.get().await["revision"], 1);

    // Only the server can tell that this one is broken.
    let typo = json!({"resources": {"made": item(json!({}))}});
    let broken = repository.commit(json!({"web-b.yaml": typo})).await;
    let names_it = |now: &Value| now["error"].as_str().is_some_and(|error| error.contains(&broken));
    let error = stack.api.until(&source, "the next error", names_it).await["error"].clone();
    assert!(text(&error).contains("no connection `api`"), "{error}");
    assert_eq!(a.get().await["revision"], 1);

    repository.commit(json!({"web-b.yaml": null, "web-c.yaml": gauge(1)})).await;
    runs(&stack.api, &["web-a=running/git", "web-c=running/git"]).await;
    until(&stack.api, &a.series("g", ""), |now| now == 2.0).await;
    assert_eq!(stack.api.refresh(&source).await["error"], Value::Null);
    stack.api.delete(text(&source["import_path"])).await.refused(409, "in_use");

    a.replace(gauge(9)["resources"].clone()).await.expect(200);
    Live::named(&stack.api, "web-c").remove().await;
    repository
        .commit(json!({"web-a.yaml": gauge(3), "web-c.yaml": gauge(3), "web-d.yaml": gauge(3)}))
        .await;
    runs(&stack.api, &["web-a=running/api", "web-d=running/git"]).await;
    until(&stack.api, &a.series("g", ""), |now| now == 9.0).await;
}

#[tokio::test]
async fn a_source_may_name_a_tag_a_commit_or_one_file_and_a_wrong_one_says_so() {
    let (stack, repository) = (stack().await, Repository::new().await);
    let first = repository.commit(json!({"a.yaml": gauge(1), "b.yaml": gauge(1)})).await;
    repository.git(&["tag", "--annotate", "v1", "--message=First"]).await;
    repository.commit(json!({"c.yaml": gauge(1)})).await;
    let with = async |change: Value| {
        let mut source = repository.source(&["*"]);
        source.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        add(&stack, source).await
    };
    for (change, count) in [
        (json!({"ref": "v1", "namespace": "tag"}), 2),
        (json!({"ref": first, "namespace": "commit"}), 2),
        (json!({"ref": null, "path": "./live/c.yaml", "namespace": "file"}), 1),
    ] {
        let source = with(change).await;
        let polled = stack.api.until(&source, "a poll", |now| now["polled_at"].is_string()).await;
        let staged =
            format!("staged_blueprints WHERE namespace = '{}'", text(&source["namespace"]));
        assert_eq!((stack.count(&staged).await, &polled["error"]), (count, &Value::Null));
    }
    assert!(
        error_of(&stack.api, &with(json!({"path": "lve"})).await)
            .await
            .contains("nothing at `lve`")
    );
    assert!(error_of(&stack.api, &with(json!({"ref": "mian"})).await).await.contains("mian"));
}

#[tokio::test]
async fn a_tenant_may_use_only_https_and_no_field_can_become_an_option() {
    let stack = Stack::with("api", &[]).await;
    for url in ["file:///srv/repository", "http://example.com/a.git"] {
        stack.api.post("/v1/git-sources", json!({"url": url})).await.refused(403, "forbidden");
    }
    let url = "https://example.com/a.git";
    for (body, pointer) in [
        (json!({"url": "ext::true"}), "/url"),
        (json!({"url": "git@example.com:a.git"}), "/url"),
        (json!({"url": "https://me:hunter2@example.com/a.git"}), "/url"),
        (json!({"url": url, "ref": "--upload-pack=true"}), "/ref"),
        (json!({"url": url, "ref": "a:refs/heads/b"}), "/ref"),
        (json!({"url": url, "path": "../up"}), "/path"),
        (json!({"url": url, "names": ["Shop"]}), "/names/0"),
        (json!({"url": url, "secret": "missing"}), "/secret"),
    ] {
        let refusal =
            stack.api.post("/v1/git-sources", body).await.refused(422, "validation_failed");
        assert!(
            refusal["errors"][0]["pointer"] == pointer && !refusal.to_string().contains("hunter2"),
            "{refusal}"
        );
    }
}

#[tokio::test]
async fn git_obeys_the_outbound_guard_and_follows_no_redirect() {
    let (server, elsewhere) = (RecordingServer::start().await, RecordingServer::start().await);
    let source = json!({"url": server.url() + "/a.git"});
    let guarded = Stack::with("serve", &[("KEELSON_EGRESS_ALLOW", "")]).await;
    let error = error_of(&guarded.api, &add(&guarded, source.clone()).await).await;
    assert!(error.contains("KEELSON_EGRESS_ALLOW") && server.requests().is_empty(), "{error}");

    let away = Reply::status(302).header("location", &(elsewhere.url() + "/a.git/info/refs"));
    server.on("GET", "/a.git").times(usize::MAX).reply(away);
    let stack = stack().await;
    let error = error_of(&stack.api, &add(&stack, source).await).await;
    assert!(error.contains("302") && elsewhere.requests().is_empty(), "{error}");
}
