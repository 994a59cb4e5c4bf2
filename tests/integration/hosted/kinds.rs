//! The hosted services as blueprint kinds.

use keelson_testkit::eventually;
use serde_json::{Value, json};

use crate::{
    harness::{Api, Blueprint, actions, text},
    tenancy::{Platform, decide, pass},
};

async fn platform(services: &[&str]) -> Platform {
    let platform = Platform::with("serve", &[("KEELSON_SITES_LISTEN", "127.0.0.1:0")]).await;
    for service in services {
        platform.active(service).await;
    }
    platform.tenant.connection("hosted", "keelson", json!({})).await;
    platform
}

pub fn hosted(kind: &str, spec: Value) -> Value {
    json!({"kind": kind, "connection": "hosted", "spec": spec})
}

fn estate(word: &str) -> Value {
    let style = json!({"foreground": "#0A0B0C"});
    json!({
        "links": hosted("qr.workspace", json!({"name": "links", "description": word})),
        "spring": hosted("qr.campaign", json!({"workspace_id": "${links.id}", "name": word})),
        "poster": hosted("qr.code", json!({
            "workspace_id": "${links.id}", "campaign_id": "${spring.id}", "label": word,
            "destination": "https://Example.com", "aliases": ["zz", "aa"], "style": style,
        })),
        "greet": hosted("functions.function", json!({
            "name": "greet", "source": format!("export default () => '{word}'"),
        })),
        "site": hosted("sites.site", json!({"name": "home", "description": word})),
        "page": hosted("sites.deployment", json!({
            "site_id": "${site.id}", "files": {"index.html": word}, "promote": true,
        })),
        "www": hosted("domains.domain", json!({"name": "Bücher.example.", "site_id": "${site.id}"})),
    })
}

async fn only(api: &Api, collection: &str) -> Value {
    let mut all = api.all(collection).await;
    assert_eq!(all.len(), 1, "{all:#?}");
    all.remove(0)
}

/// Applies what is planned, which must fail, and gives the error of the step `name`.
pub async fn failure(blueprint: &Blueprint, name: &str) -> Value {
    let apply = blueprint.api.ends(&blueprint.start().await, "failed").await;
    blueprint.api.child(&apply, name).await["error"].clone()
}

#[tokio::test]
async fn a_blueprint_makes_changes_repairs_and_destroys_them() {
    let platform = platform(&["qr", "functions", "sites", "domains"]).await;
    let api = &platform.tenant;
    let blueprint = Blueprint::applied(api, "launch", estate("one")).await;

    // What is reviewed stays reviewed, and going live is no drift.
    let workspace = only(api, "/v1/qr/workspaces").await;
    let code = only(api, &format!("{}/codes", text(&workspace["import_path"]))).await;
    let page = only(api, "/v1/deployments").await;
    assert_eq!((text(&code["status"]), text(&page["status"])), ("draft", "preview"));
    for work in [&code, &page] {
        pass(&platform.reviewer, work).await;
    }
    blueprint.assert_converged().await;
    let events = api.all(&format!("/v1/audit-events?target={}", text(&code["id"]))).await;
    assert_eq!(events[0]["actor_id"], api.token_id);

    blueprint.revise(estate("two")).await;
    let changed =
        ["greet", "links", "poster", "site", "spring"].map(|name| format!("update {name}"));
    assert_eq!(
        actions(&blueprint.converge().await),
        [&["replace page".into()], &changed[..]].concat()
    );
    assert_eq!(api.refresh(&page).await["status"], "production");

    let function = only(api, "/v1/functions").await;
    api.steer(&function, "rollback", json!({})).await.expect(200);
    assert_eq!(actions(&blueprint.converge().await), ["update greet"]);
    api.delete(text(&function["import_path"])).await.expect(204);
    assert_eq!(actions(&blueprint.converge().await), ["create greet"]);

    let mut redirected = estate("two");
    redirected["poster"]["spec"]["destination"] = json!("https://example.org/");
    blueprint.revise(redirected).await;
    assert!(text(&failure(&blueprint, "poster").await["message"]).contains("mutation request"));

    blueprint.apply(&blueprint.plan_with(json!({"mode": "destroy"})).await).await;
    for collection in ["qr/workspaces", "functions", "sites", "deployments", "domains"] {
        assert_eq!(api.all(&format!("/v1/{collection}")).await, [] as [Value; 0]);
    }
}

#[tokio::test]
async fn a_blueprint_can_do_no_more_than_the_token_that_applies_it() {
    let platform = platform(&["qr"]).await;
    let scopes = ["blueprints:write", "resources:write", "connections:use", "qr:write:mine"];
    let limited = platform.colleague("limited", &scopes).await;
    let resources = json!({
        "mine": hosted("qr.workspace", json!({"name": "mine"})),
        "theirs": hosted("qr.workspace", json!({"name": "theirs"})),
    });
    let blueprint = Blueprint::new(&limited, "links", json!({"resources": resources})).await;
    assert_eq!(failure(&blueprint, "theirs").await["code"], "forbidden");
    let mine = only(&platform.tenant, "/v1/qr/workspaces").await;

    // An operator reaches every account, but a blueprint stays within its own.
    platform.api.connection("hosted", "keelson", json!({})).await;
    let operator = platform.operator().await;
    for (name, workspace, code) in
        [("a", text(&mine["id"]), "not_found"), ("b", "../../accounts", "invalid_external_id")]
    {
        let campaign = hosted("qr.campaign", json!({"workspace_id": workspace, "name": "c"}));
        let stray =
            Blueprint::new(&platform.api, name, json!({"resources": {"c": campaign}})).await;
        assert_eq!(failure(&stray.by(&operator), "c").await["code"], code);
    }
}

#[tokio::test]
async fn the_author_of_a_blueprint_cannot_review_what_another_token_applies() {
    let platform = platform(&["qr"]).await;
    let workspace = platform.tenant.post("/v1/qr/workspaces", json!({"name": "w"})).await;
    let workspace = workspace.expect(201);
    let author = platform.colleague("author", &["*"]).await;
    let code = json!({"workspace_id": workspace["id"], "destination": "https://example.com/"});
    let definition = json!({"resources": {"code": hosted("qr.code", code)}});
    let job = platform.colleague("job", &["*"]).await;
    Blueprint::new(&author, "links", definition).await.by(&job).converge().await;
    let code = only(&job, &format!("{}/codes", text(&workspace["import_path"]))).await;
    decide(&author, &code, "approve_local_only").await.refused(403, "forbidden");
    pass(&platform.reviewer, &code).await;
}

#[tokio::test]
async fn a_replace_keeps_the_old_one_if_the_new_one_cannot_be_made() {
    let platform = platform(&["qr"]).await;
    let api = &platform.tenant;
    let workspace = api.post("/v1/qr/workspaces", json!({"name": "w"})).await.expect(201);
    let destination = "https://example.com/";
    let taken = json!({"slug": "taken", "destination": destination});
    api.steer(&workspace, "codes", taken).await.expect(201);
    let at = |slug: &str| {
        let spec = json!({
            "workspace_id": workspace["id"], "slug": slug, "aliases": ["kept"],
            "destination": destination,
        });
        json!({"code": hosted("qr.code", spec)})
    };
    let blueprint = Blueprint::applied(api, "links", at("first")).await;
    for (slug, code) in [("taken", "already_exists"), ("not a slug", "validation_failed")] {
        blueprint.revise(at(slug)).await;
        assert_eq!(failure(&blueprint, "code").await["code"], code);
        assert_eq!(platform.count("qr_codes WHERE slug = 'first'").await, 1);
    }
    blueprint.revise(at("second")).await;
    assert_eq!(actions(&blueprint.converge().await), ["replace code"]);
}

#[tokio::test]
async fn one_that_exists_is_imported_and_never_taken_over() {
    let platform = platform(&["sites"]).await;
    let site = platform.tenant.post("/v1/sites", json!({"name": "home"})).await.expect(201);
    let resources = json!({"site": hosted("sites.site", json!({"name": "home"}))});
    let blueprint = Blueprint::new(&platform.tenant, "home", json!({"resources": resources})).await;
    assert_eq!(failure(&blueprint, "site").await["code"], "already_exists");

    let import = json!({"mode": "import", "logical_name": "site", "resource_id": site["id"]});
    blueprint.apply(&blueprint.plan_with(import).await).await;
    blueprint.assert_converged().await;
}

#[tokio::test]
async fn a_worker_that_is_killed_among_creates_makes_each_once() {
    let platform = Platform::with("api", &[]).await;
    let (_scheduler, mut worker) =
        (platform.spawn("scheduler", &[]).await, platform.spawn("worker", &[]).await);
    platform.active("qr").await;
    let api = &platform.tenant;
    api.connection("hosted", "keelson", json!({})).await;
    let workspace = api.post("/v1/qr/workspaces", json!({"name": "links"})).await.expect(201);
    // With random slugs, only the idempotency key tells a repeat from a new code.
    let spec = json!({"workspace_id": workspace["id"], "destination": "https://example.com/"});
    let codes = (0..40).map(|n| (format!("c{n}"), hosted("qr.code", spec.clone())));
    let definition = json!({"resources": Value::from_iter(codes)});
    let blueprint = Blueprint::new(api, "codes", definition).await;
    let plan = blueprint.plan().await;

    // No result can be recorded, so each code that is made is one that the worker loses.
    let mut holder = platform.connect().await;
    sqlx::raw_sql("BEGIN; LOCK resources IN SHARE MODE").execute(&mut holder).await.unwrap();
    let apply = blueprint.try_apply(&plan).await.expect(202);
    eventually("a code", async || (platform.count("qr_codes").await > 0).then_some(())).await;
    worker.kill().await;
    drop(holder);

    let _next = platform.spawn("worker", &[]).await;
    api.ends(&apply, "succeeded").await;
    assert_eq!(platform.count("qr_codes").await, 40);
    blueprint.assert_converged().await;
}
