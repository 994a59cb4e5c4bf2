//! References to other blueprints' outputs.

use serde_json::{Value, json};

use super::{fault, value};
use crate::harness::{Api, Blueprint, Stack, actions, blockers, text};

async fn base(api: &Api) -> Blueprint {
    let definition = json!({
        "variables": {"host": {"default": "one"}, "idle": {"default": 0}},
        "resources": {"pw": {"kind": "core.password"}, "idle": value("${var.idle}")},
        "outputs": {"host": "${var.host}", "password": "${pw.value}"},
    });
    let base = Blueprint::new(api, "base", definition).await;
    base.converge().await;
    base
}

fn reading(blueprint: &str, output: &str) -> Value {
    json!({
        "blueprints": {"up": blueprint},
        "resources": {"v": value(format!("at ${{blueprint.up.{output}}}"))},
        "outputs": {"o": "${v.output}"},
    })
}

#[tokio::test]
async fn a_plan_goes_stale_when_the_outputs_that_it_read_change_and_only_then() {
    let stack = Stack::start().await;
    let base = base(&stack.api).await;
    let app = Blueprint::new(&stack.api, "app", reading("base", "host")).await;
    let plan = app.plan().await;
    base.apply(&base.plan_with(json!({"variables": {"idle": 1}})).await).await;
    assert_eq!(stack.api.refresh(&plan).await["status"], "ready");

    base.apply(&base.plan_with(json!({"variables": {"host": "two"}})).await).await;
    assert_eq!(blockers(&stack.api.refresh(&plan).await), ["plan_stale"]);
    let problem = app.try_apply(&plan).await.refused(412, "plan_stale");
    assert!(text(&problem["message"]).contains("the outputs of default/base changed"));
    assert_eq!(actions(&app.converge().await), ["create v"]);
    assert_eq!(app.state().await["outputs"]["o"], "at two");

    base.apply(&base.plan_with(json!({"mode": "destroy"})).await).await;
    let problem = app.post("plans", json!({})).await.refused(422, "validation_failed");
    assert!(text(&fault(&problem)["message"]).contains("default/base has no outputs"));
}

#[tokio::test]
async fn a_sensitive_output_stays_sensitive_in_the_blueprint_that_reads_it() {
    let stack = Stack::start().await;
    let password = base(&stack.api).await.reveal("password").await.expect(200)["value"].clone();
    let app = Blueprint::new(&stack.api, "app", reading("default/base", "password")).await;
    assert_eq!(app.converge().await["changes"][0]["fields"][0]["after"], "(sensitive)");
    assert_eq!(app.state().await["sensitive_outputs"], json!(["o"]));
    assert_eq!(app.reveal("o").await.expect(200)["value"], format!("at {}", text(&password)));
    assert!(!stack.dump(&[]).await.contains(text(&password)));
}

#[tokio::test]
async fn planning_and_applying_both_need_the_right_to_read_and_for_a_sensitive_output_to_reveal() {
    let stack = Stack::start().await;
    base(&stack.api).await;
    let plain = Blueprint::new(&stack.api, "app-plain", reading("base", "host")).await;
    let hidden = Blueprint::new(&stack.api, "app-hidden", reading("base", "password")).await;
    let missing = Blueprint::new(&stack.api, "app-missing", reading("nothing", "host")).await;
    let scopes = [
        "blueprints:write:default/app-*",
        "resources:write",
        "operations:read",
        "blueprints:read:default/base",
        "outputs:reveal:default/base",
    ];
    let writer = stack.caller("writer", &scopes[..3]).await;
    let reader = stack.caller("reader", &scopes[..4]).await;
    let revealer = stack.caller("revealer", &scopes).await;

    for (blueprint, caller, scope) in [
        (&plain, &writer, "blueprints:read:default/base"),
        (&hidden, &reader, "outputs:reveal:default/base"),
    ] {
        let planned = blueprint.by(caller).post("plans", json!({})).await;
        let applied = blueprint.by(caller).try_apply(&blueprint.plan().await).await;
        for reply in [planned, applied] {
            assert!(reply.expect(403).to_string().contains(scope));
        }
    }
    missing.by(&writer).post("plans", json!({})).await.expect(403);
    plain.by(&reader).converge().await;
    hidden.by(&revealer).converge().await;
}

#[tokio::test]
async fn neither_another_accounts_blueprint_nor_the_blueprint_itself_can_be_read() {
    let stack = Stack::start().await;
    base(&stack.api).await;
    let (_, stranger) = stack.tenant("stranger").await;
    for (name, words) in
        [("app", "there is no blueprint default/base"), ("base", "its own outputs")]
    {
        let blueprint = Blueprint::new(&stranger, name, reading("base", "host")).await;
        let problem = blueprint.post("plans", json!({})).await.refused(422, "validation_failed");
        assert_eq!(fault(&problem)["pointer"], "/definition/blueprints/up");
        assert!(text(&fault(&problem)["message"]).contains(words), "{problem}");
    }
}
