//! `keelson doctor` finds what is wrong, says what to do, and changes nothing.

use keelson_operations::SetPaused;
use keelson_testkit::{eventually, postgres};
use serde_json::{Value, json};

use crate::{
    engine::{echo, with},
    harness::{MASTER_KEY, Stack, keelson, text},
};

struct Verdict {
    code: Option<i32>,
    checks: Vec<Value>,
}

impl Verdict {
    async fn on(url: &str, key: &str) -> Self {
        let settings = [("KEELSON_DATABASE_URL", url), ("KEELSON_MASTER_KEY", key)];
        let output = keelson().args(["doctor", "--json"]).envs(settings).output().await.unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let checks = report["checks"].as_array().unwrap().clone();
        for check in &checks {
            assert_eq!(check["advice"].is_null(), check["status"] == "ok", "{check}");
            assert!(!text(&check["message"]).contains("could not be checked"), "{check}");
        }
        Self { code: output.status.code(), checks }
    }

    fn failed(&self) -> Vec<&str> {
        let failed = self.checks.iter().filter(|check| check["status"] == "fail");
        failed.map(|check| text(&check["name"])).collect()
    }

    #[track_caller]
    fn found(&self, name: &str, status: &str, words: &str) {
        let check = self.checks.iter().find(|check| check["name"] == name).unwrap();
        assert!(check["status"] == status && text(&check["message"]).contains(words), "{check}");
    }
}

#[tokio::test]
async fn it_fails_until_there_is_a_worker_a_scheduler_and_the_right_key() {
    let stack = Stack::with("api", &[]).await;
    let verdict = Verdict::on(&stack.url(), "another key that is long enough to be one").await;
    assert_eq!(verdict.failed(), ["master_key", "workers", "scheduler"]);
    assert_eq!(verdict.code, Some(1));

    let _fleet = stack.spawn("serve", &[]).await;
    eventually("a clean bill", async || {
        (Verdict::on(&stack.url(), MASTER_KEY).await.code == Some(0)).then_some(())
    })
    .await;
}

#[tokio::test]
async fn it_warns_of_a_pause_stuck_work_a_due_rotation_and_a_newer_schema() {
    let stack = Stack::with("api", &[]).await;
    stack.admin(SetPaused(true)).await;
    stack.api.submit(with(echo("late"), json!({"queue": "unserved"}))).await;
    stack.execute("UPDATE queue SET queued_at = now() - interval '1 hour'").await;
    let stuck = stack.api.submit(echo("stuck")).await;
    stack.execute("UPDATE operations SET stage = 'attention' WHERE name = 'stuck'").await;
    stack.execute("INSERT INTO keelson_migrations VALUES ('9999_future', '')").await;

    let keyring = format!("a newer key that is long enough to be one,{MASTER_KEY}");
    let verdict = Verdict::on(&stack.url(), &keyring).await;
    verdict.found("dispatch", "warn", "paused");
    verdict.found("queues", "warn", "1 of kind echo in the queue unserved");
    verdict.found("attention", "warn", text(&stuck["id"]));
    verdict.found("master_key", "warn", "older key");
    verdict.found("migrations", "warn", "9999_future");

    stack.execute("UPDATE keelson_migrations SET checksum = '' WHERE name = '0001_access'").await;
    Verdict::on(&stack.url(), MASTER_KEY).await.found("migrations", "fail", "other contents");
}

#[tokio::test]
async fn it_reports_a_missing_empty_or_read_only_database_and_does_not_migrate() {
    let missing = Verdict::on(&postgres().url("no_such_database"), MASTER_KEY).await;
    assert_eq!((missing.code, missing.failed()), (Some(1), vec!["database"]));

    let name = postgres().create_database(None).await;
    let url = postgres().url(&name);
    assert_eq!(Verdict::on(&url, MASTER_KEY).await.failed(), ["migrations"]);
    let mut conn = postgres().connect(&name).await;
    let tables = sqlx::query("SELECT FROM pg_tables WHERE schemaname = 'public'");
    assert!(tables.fetch_all(&mut conn).await.unwrap().is_empty());

    let demote = format!(r#"ALTER DATABASE "{name}" SET default_transaction_read_only = on"#);
    sqlx::raw_sql(sqlx::AssertSqlSafe(demote)).execute(&mut conn).await.unwrap();
    assert_eq!(Verdict::on(&url, MASTER_KEY).await.failed(), ["writable", "migrations"]);
}
