//! The example estate, and faults in module files, from the command line.

use std::fs;

use keelson_testkit::unique;
use serde_json::Value;
use sqlx::{Connection, PgConnection};

use crate::harness::Stack;

#[track_caller]
fn assert_says(output: &str, words: &[&str]) {
    for words in words {
        assert!(output.contains(words), "expected `{words}` in:\n{output}");
    }
}

#[tokio::test]
async fn the_example_estate_is_applied_changed_and_rolled_back() {
    let stack = Stack::start().await;
    stack.connect_postgres().await;
    let (run, database) = (async |line: &str| stack.api.command(line, 0).await, unique("e"));
    let billing_user = async || -> String {
        let url = run("output teams billing_url --reveal").await;
        let mut conn = PgConnection::connect(url.trim()).await.unwrap();
        let query = sqlx::query_scalar("SELECT current_user::text");
        let user = query.fetch_one(&mut conn).await.unwrap();
        conn.close().await.unwrap();
        user
    };
    let teams = "examples/estate/teams.yaml";
    assert_says(&run(&format!("validate {teams}")).await, &["is valid"]);
    let early = stack.api.command(&format!("plan {teams}"), 1).await;
    assert_says(&early, &["there is no blueprint default/platform", "teams.yaml:19:13"]);
    run(&format!("apply examples/estate/platform.yaml --var database={database} --yes")).await;
    let made = run(&format!("apply {teams} --var env=test --yes")).await;
    assert_says(&made, &["+ teams[billing].app.role (postgres.role)", "6 created"]);
    assert_eq!(billing_user().await, format!("{database}_billing_test"));

    let forced =
        format!("apply {teams} --var env=test --yes --replace teams[billing].app.password");
    assert_says(&run(&forced).await, &["# its replacement was asked for", "1 updated, 1 replaced"]);
    assert_eq!(run("revisions teams").await.lines().count(), 2, "the same files are stored once");
    let state: Value = serde_json::from_str(&run("state teams --json").await).unwrap();
    let good = &state["revision"];

    // A role that owns a schema cannot be dropped, so only creating first lets this succeed.
    let changed = run(&format!("apply {teams} --var env=prod --yes")).await;
    assert_says(&changed, &["+/- teams[billing].app.role", "+ teams[billing].analyst.role"]);
    assert_eq!(billing_user().await, format!("{database}_billing_prod"));
    assert_says(&run("history teams").await, &["2 to create, 2 to update, 2 to replace"]);
    let then = run(&format!("history teams {good}")).await;
    assert_says(&then, &["6 resources", "_billing_test", "env = \"test\"", "(sensitive)"]);

    let plan = run(&format!("rollback teams --to {good} --plan-only")).await;
    assert_says(&plan, &["the `when` of `teams[billing].analyst` is false", "apply --plan"]);
    assert_eq!(billing_user().await, format!("{database}_billing_prod"));
    run(&format!("rollback teams --to {good} --yes")).await;
    assert_eq!(billing_user().await, format!("{database}_billing_test"));
    assert_says(&run(&format!("plan {teams} --var env=test")).await, &["no changes"]);
}

#[tokio::test]
async fn a_fault_is_shown_in_the_module_file_that_has_it_and_an_old_definition_keeps_its_files() {
    let (stack, folder) = (Stack::start().await, tempfile::tempdir().unwrap());
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let run = async |line: &str, code| {
        stack
            .api
            .command(&line.replace("FILE", &folder.path().join("a.yaml").to_string_lossy()), code)
            .await
    };
    write("a.yaml", "resources:\n  m: {module: m.yaml}\n");
    assert_says(&run("validate FILE", 1).await, &["cannot read", "a.yaml:2:15"]);
    write("m.yaml", "resources:\n  v:\n    kind: core.valu\n");
    for command in ["validate FILE", "plan FILE"] {
        assert_says(&run(command, 1).await, &["m.yaml:3:11", "3 |     kind: core.valu"]);
    }

    for input in [1, 2] {
        write(
            "m.yaml",
            &format!("resources: {{v: {{kind: core.value, spec: {{input: {input}}}}}}}"),
        );
        run("apply FILE --yes", 0).await;
    }
    let revisions: Value = serde_json::from_str(&run("revisions a --json", 0).await).unwrap();
    let first = revisions["items"][1]["id"].as_str().unwrap();
    let undone = run(&format!("rollback a --definition {first} --yes"), 0).await;
    assert_says(&undone, &["~ m.v (core.value)", "input = 2 -> 1"]);
}
