//! The command line for tenants and reviewers.

use std::{env, fs, path::Path, process::Stdio};

use keelson_testkit::{eventually, postgres};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, process::Command};

use super::{Platform, invites::invitee, path_of};
use crate::harness::{Api, Database, Process, keelson, text};

const BINARY: &str = env!("CARGO_BIN_EXE_keelson");

/// What `command` prints as `caller` when it is given `stdin`, having exited with `code`.
async fn finish(command: &mut Command, caller: &Api, stdin: &str, code: i32) -> String {
    command.envs([("KEELSON_URL", &caller.url), ("KEELSON_TOKEN", &caller.token)]);
    let streams = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = streams.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).await.unwrap();
    let output = child.wait_with_output().await.unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{stdout}{stderr}");
    stdout
}

async fn run(caller: &Api, line: &str) -> String {
    finish(keelson().args(line.split(' ')), caller, "", 0).await
}

async fn ask(caller: &Api, line: &str, code: i32) -> Value {
    let mut command = keelson();
    serde_json::from_str(
        &finish(command.args(line.split(' ')).arg("--json"), caller, "", code).await,
    )
    .unwrap()
}

#[tokio::test]
async fn the_documented_walk_ends_with_a_login_and_a_bill() {
    let (database, folder) = (Database::new().await, TempDir::new().unwrap());
    let data = folder.path().join("data");
    let dev = ["dev", "--listen", "127.0.0.1:0", "--database-url", &database.url()];
    let _dev = Process::of(keelson().args(dev).env("KEELSON_DATA_DIR", &data));
    eventually("the env file", async || data.join("env").exists().then_some(())).await;

    let programs = [Path::new(BINARY).parent().unwrap().into(), postgres().bin_dir().into()];
    let path = env::join_paths(
        programs.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
    );
    let mut walk = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tenant-walk.sh"));
    walk.env_clear().env("PATH", path.unwrap()).env("KEELSON_DATA_DIR", &data);
    let output = walk.current_dir(folder.path()).output().await.unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{printed}{}", String::from_utf8_lossy(&output.stderr));

    let bill = fs::read_to_string(folder.path().join("bill.csv")).unwrap();
    let row: Vec<_> = bill.lines().nth(1).unwrap().split(',').collect();
    assert_eq!((bill.lines().count(), &row[3..6]), (2, &["postgres", "operations", "3"][..]));
    let mut theirs = postgres().connect(row[2]).await;
    let owner =
        sqlx::query_scalar("SELECT tableowner::text FROM pg_tables WHERE tablename = 'orders'");
    assert_eq!(owner.fetch_one(&mut theirs).await.ok(), Some(row[2].to_owned()));
    assert_eq!(database.count("operator_approvals").await, 3);
}

#[tokio::test]
async fn a_held_apply_is_shown_as_a_diff_and_decided_only_as_it_was_shown() {
    let platform = Platform::start().await;
    let (tenant, reviewer) = (&platform.tenant, &platform.reviewer);
    let file = "name: a\nresources: {v: {kind: core.value, spec: {input: 1}}}";
    let held = finish(keelson().args(["apply", "-", "--yes", "--json"]), tenant, file, 1).await;
    let held: Value = serde_json::from_str(&held).unwrap();
    let id = text(&held["details"]["review_packet_id"]);
    assert_eq!(held["code"], "held_for_review");
    assert!(run(reviewer, "review").await.lines().nth(1).unwrap().starts_with(id));

    // With no terminal and no flag, it only shows.
    assert!(run(reviewer, &format!("review {id}")).await.contains("+ v (core.value)"));
    let shown = ask(reviewer, &format!("review {id}"), 0).await;
    let refusal = ask(reviewer, &format!("review {id} --approve --fingerprint sha256:0"), 1).await;
    assert_eq!(refusal["code"], "decision_requirements_stale");
    assert_eq!(ask(tenant, &format!("review {id} --approve"), 1).await["code"], "forbidden");

    let fingerprint = text(&shown["decision_requirements_fingerprint"]);
    let done =
        ask(reviewer, &format!("review {id} --approve --execute --fingerprint {fingerprint}"), 0)
            .await;
    assert_eq!(done["execution_status"], "succeeded");
    assert!(run(reviewer, "approvals").await.contains("approve_local_only  operator"));
    assert!(run(reviewer, "state a --account acme").await.contains("core.value"));
}

#[tokio::test]
#[ignore = "needs python3, for a terminal"]
async fn interop_review_asks_on_a_terminal() {
    const IN_A_TERMINAL: &str = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)";
    let platform = Platform::start().await;
    for (typed, status) in [
        ("\n", "draft"),
        ("r\n", "rejected"),
        ("a\nn\n", "ready_for_review"),
        ("A\ny\n", "collectable"),
    ] {
        let request = json!({"name": "ci", "scopes": ["queues:read"]});
        let token = platform.request_token(&platform.tenant, request).await.expect(201);
        let mut python = Command::new("python3");
        python.args(["-c", IN_A_TERMINAL, BINARY, "review", text(&token["review_packet_id"])]);
        let screen = finish(&mut python, &platform.reviewer, typed, 0).await;
        assert!(screen.contains("queues:read") && screen.contains("Approve, reject"), "{screen}");
        assert_eq!(platform.tenant.refresh(&token).await["status"], status);
    }
}

#[tokio::test]
async fn members_invites_and_tokens_are_managed_by_command() {
    let platform = Platform::with("dev", &[]).await;
    let (tenant, reviewer) = (&platform.tenant, &platform.reviewer);
    assert_eq!(ask(tenant, "accounts update --display-name Acme", 0).await["display_name"], "Acme");
    assert_eq!(ask(tenant, "accounts show --account default", 1).await["code"], "not_found");
    let bot = ask(tenant, "members add bot --agent --role viewer --service qr", 0).await;
    let id = text(&bot["id"]);
    assert_eq!(
        ask(tenant, &format!("members update {id} --service"), 0).await["service_scope"],
        json!([])
    );
    run(tenant, &format!("members remove {id}")).await;

    let invite = ask(tenant, "invites create bob@example.com --role admin", 0).await;
    run(
        tenant,
        &format!("invites create ada@example.com --role admin --replace {}", text(&invite["id"])),
    )
    .await;
    run(reviewer, &format!("review {} --approve --execute", text(&invite["review_packet_id"])))
        .await;
    let code = format!("{}\r\n", invitee(&tenant.url, &platform.server.log()).token);
    let token = finish(keelson().args(["invites", "accept"]), tenant, &code, 0).await;
    let ada = Api::new(&tenant.url, (String::new(), token.trim().into()));
    assert!(run(&ada, "members list").await.contains("ada@example.com  user"));
    assert!(run(&ada, "invites list").await.contains("accepted"));

    let id = ask(&ada, "whoami", 0).await["actor"]["id"].take();
    let rotated = run(&ada, &format!("tokens rotate {}", text(&id))).await;
    let ada = Api::new(&tenant.url, (String::new(), rotated.trim().into()));
    assert_eq!(ask(&ada, "tokens policy", 0).await["approval_required"], true);
    assert_eq!(ask(&ada, &format!("tokens revoke {}", text(&id)), 0).await["status"], "revoked");
    assert!(run(tenant, "audit --action service_token.revoke").await.contains(text(&id)));
}

#[tokio::test]
async fn a_service_its_bills_and_its_cases_are_managed_by_command() {
    let platform = Platform::start().await;
    let (tenant, reviewer) = (&platform.tenant, &platform.reviewer);
    let (site, subscription) = (platform.site().await, platform.active("site").await);
    assert!(run(tenant, "catalog").await.contains("postgres   available"));
    assert!(text(&ask(tenant, "catalog siet", 1).await["message"]).contains("did you mean `site`"));
    assert_eq!(ask(tenant, "services entitlements site", 0).await["effective"], true);
    run(tenant, "services set-plan site large").await;
    let activation = ask(tenant, "services activate site", 0).await;
    run(tenant, &format!("services withdraw site {}", text(&activation["id"]))).await;
    assert!(run(tenant, "services activations site").await.contains("revoked"));

    run(reviewer, "billing record site visits 5 --account acme").await;
    let bill = ask(tenant, "billing request site", 0).await;
    assert_eq!(bill["totals"]["visits"], 5);
    assert_eq!(
        ask(tenant, &format!("billing withdraw site {}", text(&bill["id"])), 0).await["status"],
        "revoked"
    );
    let case = ask(tenant, "support open site Slow --severity high", 0).await;
    run(tenant, &format!("support close site {}", text(&case["id"]))).await;
    assert!(run(tenant, "support list site").await.contains("closed  high"));

    assert!(run(reviewer, "services suspend site --account acme").await.contains("update site"));
    run(reviewer, "services resume site --account acme").await;
    assert_eq!(ask(reviewer, "services remove site --account acme", 2).await["code"], "usage");
    run(reviewer, "services remove site --account acme --yes").await;
    assert_eq!(tenant.get(path_of(&subscription)).await["status"], "removed");
    assert_eq!(
        (site.objects("/sites").len(), run(tenant, "services runs site").await.lines().count()),
        (0, 5)
    );
}
