//! `keelson live` and `keelson inventory`.

use serde_json::{Value, json};

use super::{Live, connect, item, page, stack};
use crate::harness::text;

#[tokio::test]
async fn a_live_blueprints_whole_life_can_be_led_from_the_command_line() {
    let stack = stack().await;
    let server = connect(&stack.api).await;
    let run = async |line: &str, code| stack.api.command(line, code).await;
    let apply =
        format!("live apply examples/live/edge.yaml --var site={}{}", server.url(), page(&server));
    assert!(run(&format!("{apply} --dry-run"), 0).await.contains("+ requests[eu] (signal.series)"));
    assert!(run("inventory", 0).await.starts_with("Nothing is live."));
    assert_eq!(
        run(&format!("{apply} --owner web"), 0).await,
        "default/edge is running, with 6 lanes.\n"
    );
    assert!(run(&apply, 1).await.contains("--replace"));
    run(&format!("{apply} --replace"), 0).await;
    assert!(
        run(&format!("{apply} --name twin"), 1).await.contains("cluster_nodes{cluster=\"edge-1\"}")
    );

    let words = |line: &str| Vec::from_iter(line.split_whitespace().take(5)).join(" ");
    Live::named(&stack.api, "edge").lane("site", |lane| lane["up"] == true).await;
    assert_eq!(
        words(run("inventory", 0).await.lines().nth(1).unwrap()),
        "default/edge running web api 6"
    );
    assert_eq!(
        words(run("inventory edge", 0).await.lines().last().unwrap()),
        "site probe.http workload blueprint up"
    );
    assert!(run("live disable edge", 0).await.contains("is disabled"));
    assert!(run("live enable default/edge", 0).await.contains("is running"));
    assert_eq!(run("live remove edge", 0).await, "Removed default/edge, with 6 lanes.\n");
    assert!(run("live remove edge", 1).await.contains("is not live"));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        json!({"name": "made", "resources": {"one": item(json!({}))}}).to_string(),
    )
    .unwrap();
    let staged: Value = serde_json::from_str(
        &run(&format!("live stage {} --json", file.path().display()), 0).await,
    )
    .unwrap();
    assert!(run("live start made", 0).await.starts_with("default/made is running, with 1 lane."));
    assert!(run("live staged", 0).await.contains("upload"));
    assert!(run("live remove made", 0).await.contains("http.resource"));
    run("live start made", 0).await;
    assert!(run("live remove made --destroy", 2).await.contains("--yes"));
    run("live remove made --destroy --yes", 0).await;
    assert!(server.objects("/items").is_empty());
    run(&format!("live unstage {}", text(&staged["id"])), 0).await;

    run(
        &format!("connections create metrics --type remote_write --address {}/write", server.url()),
        0,
    )
    .await;
    let added = run("live git add https://127.0.0.1:0/a.git --names a,b --json", 0).await;
    let id = serde_json::from_str::<Value>(&added).unwrap()["id"].clone();
    run(&format!("live git update {} https://127.0.0.1:0/b.git --ref main", text(&id)), 0).await;
    assert!(run("live git list", 0).await.contains("b.git"));
    run(&format!("live git delete {}", text(&id)), 0).await;
}
