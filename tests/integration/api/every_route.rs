//! Walks the OpenAPI document, so that a route which leaves out a convention fails the build.

use keelson_testkit::{RecordingServer, Reply as Canned, eventually, unique};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::{
    engine::call,
    harness::{Api, Blueprint, Reply, Stack, text},
    schedules::yearly,
    tenancy::{
        samples::{COLLECTIONS, Filling, Tenancy},
        with_catalog,
    },
    webhooks::Endpoint,
};

/// A request that would succeed.
struct Sample {
    path: String,
    body: Value,
    /// Who may send it, if not the account's own token.
    sender: Option<Api>,
}

/// The routes that any valid token may use.
const OPEN: [&str; 8] = [
    "/v1/access-keys",
    "/v1/accounts/{account_id}/auth/token-policy",
    "/v1/audit-events",
    "/v1/auth/diagnostics",
    "/v1/auth/token-policy",
    "/v1/resource-kinds",
    "/v1/services",
    "/v1/services/{name}",
];

fn fill(route: &str, ids: &[(&str, Value)]) -> String {
    ids.iter()
        .fold(route.to_owned(), |path, (slot, id)| path.replace(slot, id.as_str().unwrap_or(slot)))
}

/// `text`, with each ID in it changed to one that names nothing.
fn with_unknown_ids(text: &str) -> String {
    text.replace("_01", "_00")
}

/// Makes what `method route` needs, in the stack's own account.
async fn sample(
    (stack, operator): (&Stack, &Api),
    server: &RecordingServer,
    method: &Method,
    route: &str,
) -> Sample {
    let (api, name) = (&stack.api, unique("x"));
    let values = json!({"resources": {"v": {"kind": "core.value", "spec": {"input": 1}}}, "outputs": {"o": "${v.output}"}});
    let config = json!({"base_url": server.url()});
    let export = json!({"dataset": "operations", "format": "csv"});
    let mut ids: Vec<(&str, Value)> = Vec::new();
    let collection = route.split('/').nth(2).unwrap();
    let subject = match (collection, route.rsplit('/').next().unwrap()) {
        _ if !route.contains('{') => Value::Null,
        ("workers", _) => {
            eventually("a worker", async || operator.all("/v1/workers").await.pop()).await
        }
        ("queues" | "tasks", last) => {
            api.put(&format!("/v1/queues/{name}"), json!({"lease_seconds": 3600}))
                .await
                .expect(200);
            ids.push(("{name}", json!(name)));
            if last == "claim" || collection == "tasks" {
                api.submit(json!({"kind": "task", "queue": name, "retry": {"max_attempts": 1}}))
                    .await;
            }
            if collection == "tasks" {
                api.claim(&name, 1, 60).await.remove(0)
            } else {
                Value::Null
            }
        }
        ("operations", "approve" | "reject") => api.submit(json!({"kind": "approval"})).await,
        ("exports", _) => api.post("/v1/exports?wait=60", export.clone()).await.expect(202),
        ("webhook-endpoints", last) => {
            let endpoint = Endpoint::new(api, server, &name, &["operation.cancelled"]).await;
            ids.push(("{delivery}", endpoint.test().await["id"].clone()));
            if last == "enable" {
                endpoint.post("disable", json!({})).await.expect(200);
            }
            endpoint.created
        }
        ("schedules", last) => {
            let schedule = api.post("/v1/schedules", yearly(&name)).await.expect(201);
            if last == "resume" {
                api.steer(&schedule, "pause", json!({})).await.expect(200);
            }
            schedule
        }
        ("access-keys", _) => api.post("/v1/access-keys", json!({})).await.expect(201),
        ("secrets", _) => api.secret(&name, "value").await,
        ("connections", _) => api.connection(&name, "http", config.clone()).await,
        ("operations", "cancel") => {
            api.submit(json!({"kind": "sleep", "input": {"seconds": 3600}})).await
        }
        ("operations", "recover") => {
            server.on("POST", "/lost").drop_after();
            api.connection(&name, "http", config.clone()).await;
            let lost = json!({"kind": "http.resource", "connection": name, "spec": {"path": "/lost", "body": {}}});
            let apply = Blueprint::new(api, &name, json!({"resources": {"lost": lost}}))
                .await
                .start()
                .await;
            api.child(&api.ends(&apply, "needs_attention").await, "lost").await
        }
        ("operations", _) => {
            server.on("POST", "/fails").reply(Canned::status(400));
            api.run(call(server, "fails")).await
        }
        _ => {
            let blueprint = Blueprint::new(api, &name, values.clone()).await;
            if method != Method::DELETE {
                blueprint.converge().await;
            }
            let stored = api.get(&blueprint.path).await.expect(200);
            ids.push(("{plan}", blueprint.plan().await["id"].clone()));
            ids.extend([
                ("{revision}", stored["definition_revision_id"].clone()),
                ("{state_revision}", json!(stored["state"]["revision"].to_string())),
                ("{key}", json!("o")),
            ]);
            let resource = json!({"id": stored["state"]["resources"]["v"]["resource_id"]});
            if collection == "resources" { resource } else { stored }
        }
    };
    ids.push(("{id}", subject["id"].clone()));
    let path = fill(route, &ids);
    let body = match (method.as_str(), route) {
        ("POST", "/v1/operations") => json!({"kind": "echo"}),
        ("POST", "/v1/operations/{id}/recover") => json!({"action": "abandon"}),
        ("POST", "/v1/blueprints") => json!({"name": name, "definition": values}),
        ("POST", "/v1/blueprints/{id}/revisions") => json!({"definition": values}),
        ("POST", "/v1/exports") => export,
        ("POST", "/v1/queues") => json!({"name": name}),
        _ if collection == "tasks" => json!({"lease_token": subject["lease_token"]}),
        ("POST", "/v1/schedules") => yearly(&name),
        ("POST", "/v1/schedules/preview") => json!({"cron": "@daily"}),
        ("POST", "/v1/secrets") => json!({"name": name, "value": "v"}),
        ("POST", "/v1/secrets/{id}/rotate") => json!({"value": "w"}),
        ("POST", "/v1/connections") => json!({"name": name, "type": "http", "config": config}),
        ("PUT", "/v1/connections/{id}") => json!({"config": config}),
        ("POST", "/v1/webhook-endpoints") => {
            json!({"url": server.url(), "event_types": ["operation.cancelled"]})
        }
        _ => json!({}),
    };
    Sample { path, body, sender: (collection == "workers").then(|| operator.clone()) }
}

impl Sample {
    fn by(&self, caller: &Api, method: &Method, query: &str) -> RequestBuilder {
        let request = caller.request(method.clone(), &format!("{}{query}", self.path));
        match *method {
            Method::GET => request,
            _ => request
                .json(&self.body)
                .header("if-match", "*")
                .header("idempotency-key", &self.path),
        }
    }
}

/// What is stored, apart from heartbeats and ticks, once the webhooks for earlier work have gone out.
async fn stored(stack: &Stack) -> String {
    for unsent in [
        "git_sources WHERE polled_at IS NULL",
        "settlements",
        "operations WHERE kind LIKE 'webhook.%' AND status IN ('queued', 'running')",
    ] {
        eventually("webhooks", async || (stack.count(unsent).await == 0).then_some(())).await;
    }
    stack.dump(&["--exclude-table=workers", "--exclude-table=fleet", "--exclude-table=lanes"]).await
}

/// The writes that a prepare-only token may send, cancelling and its own token's upkeep aside.
const PREPARING: &[&str] = &[
    "apply_plan",
    "create_account_service",
    "create_activation",
    "create_billing_export_request",
    "create_blueprint",
    "create_bucket",
    "create_deployment",
    "create_domain",
    "create_plan",
    "create_provisioning_run",
    "create_qr_campaign",
    "create_qr_code",
    "create_qr_fixture_scan",
    "create_qr_import",
    "create_qr_mutation",
    "create_qr_workspace",
    "create_revision",
    "create_site",
    "create_support_case",
    "create_workflow",
    "delete_bucket",
    "invoke_function",
    "promote_deployment",
    "rehearse_qr_mutation",
    "roll_back_site",
    "start_workflow_run",
    "submit_operation",
    "test_workflow_state",
    "update_account_service",
    "update_bucket",
    "update_domain",
];

#[tokio::test]
async fn every_route_keeps_every_convention() {
    let ((stack, _folder), server) =
        (with_catalog("dev", &[]).await, RecordingServer::start().await);
    let ((elsewhere, stranger), operator) =
        (stack.tenant("stranger").await, stack.operator().await);
    let powerless = stack.caller("powerless", &["audit:read:nothing"]).await;
    let preparer = stack.preparer().await;
    let home = stack.api.secret("any", "value").await["account_id"].clone();
    let account = format!("/v1/accounts/{}", text(&home));
    let tenancy = Tenancy {
        account: &account,
        owner: &stack.api,
        operator: &operator,
        server: &stack.server,
    };
    let document =
        Reply::to(stack.api.anonymous(Method::GET, "/v1/openapi.json")).await.expect(200);

    for (route, methods) in document["paths"].as_object().unwrap() {
        for (method, described) in methods.as_object().unwrap() {
            let method: Method = method.to_uppercase().parse().unwrap();
            eprintln!("{method} {route}");
            let sample = if COLLECTIONS.contains(&route.split('/').nth(2).unwrap()) {
                let Filling { ids, body, sender } = tenancy.sample(&method, route).await;
                Sample { path: fill(route, &ids), body, sender }
            } else if let Some(filling) = crate::hosted::sample(&tenancy, &method, route).await {
                Sample {
                    path: fill(route, &filling.ids),
                    body: filling.body,
                    sender: filling.sender,
                }
            } else if route.starts_with("/v1/workflows") {
                let (ids, body) = crate::workflows::sample(&stack.api, &method, route).await;
                Sample { path: fill(route, &ids), body, sender: None }
            } else if described["tags"][0] == "live" {
                let (ids, body) = crate::live::sample(&stack.api, &method, route).await;
                Sample { path: fill(route, &ids), body, sender: None }
            } else {
                sample((&stack, &operator), &server, &method, route).await
            };
            // Workers are the installation's, and a queue's name means something in each account.
            let for_operators = route.starts_with("/v1/workers");
            let owner = sample.sender.as_ref().unwrap_or(&stack.api);
            let send = async |caller: &Api, query: &str| {
                Reply::to(sample.by(caller, &method, query)).await
            };

            Reply::to(stack.api.anonymous(method.clone(), &sample.path))
                .await
                .refused(401, "unauthenticated");
            send(&stranger, &format!("?account_id={}", text(&home)))
                .await
                .refused(404, "not_found");
            if for_operators {
                send(&stranger, "").await.refused(403, "forbidden");
            } else if route.contains("{name}") {
                let theirs = send(&stranger, "").await;
                assert!(
                    [404, 412].contains(&theirs.status)
                        || (!theirs.text.contains(text(&home)) && !theirs.text.contains("op_"))
                );
            } else if route.contains('{') {
                // Under its own account's path, too, it learns no more than of a row that is missing.
                let own = sample.path.replace(text(&home), &elsewhere);
                let paths =
                    [Some(sample.path.clone()), (route.matches('{').count() > 1).then_some(own)];
                for path in paths.into_iter().flatten() {
                    let missing =
                        with_unknown_ids(&path).replace(&with_unknown_ids(&elsewhere), &elsewhere);
                    let mut answers = Vec::new();
                    for path in [path, missing] {
                        let theirs = Sample { path, body: sample.body.clone(), sender: None };
                        let refusal = Reply::to(theirs.by(&stranger, &method, "")).await;
                        answers.push(with_unknown_ids(text(
                            &refusal.refused(404, "not_found")["message"],
                        )));
                    }
                    assert_eq!(answers[0], answers[1]);
                }
            } else if method == Method::GET {
                let theirs = send(&stranger, "").await;
                assert!(theirs.status == 200 && !theirs.text.contains(text(&home)), "{theirs:?}");
            }
            if !OPEN.contains(&route.as_str()) {
                let request =
                    send(&powerless, "").await.refused(403, "forbidden")["request_id"].clone();
                let denials = stack
                    .api
                    .all(&format!("/v1/audit-events?target={method}%20{}", sample.path))
                    .await;
                assert_eq!(denials.last().unwrap()["request_id"], request);
            }
            send(owner, "?dryrun=true").await.refused(422, "validation_failed");
            if method == Method::GET || route.ends_with("/preview") {
                send(owner, "").await.expect(200);
                continue;
            }

            let prepared = send(&preparer, "?dry_run=true").await;
            assert_eq!(
                prepared.text.contains("is prepare-only"),
                !PREPARING.contains(&text(&described["operationId"])),
                "{prepared:?}"
            );

            let before = stored(&stack).await;
            assert_eq!(send(owner, "?dry_run=true").await.expect(200)["dry_run"], true);
            let after = stored(&stack).await;
            let change = before.lines().zip(after.lines()).find(|(was, is)| was != is);
            assert_eq!(change, None, "a dry run stored something");

            let waits =
                described["parameters"].as_array().unwrap().iter().any(|one| one["name"] == "wait");
            let query = if waits { "?wait=60" } else { "" };
            let (mut first, mut again) = (send(owner, query).await, send(owner, query).await);
            // A new secret is in the first answer alone.
            for field in ["secret", "token"] {
                assert!(again[field].is_null());
                for body in [&mut first.body, &mut again.body] {
                    body.as_object_mut().map(|body| body.shift_remove(field));
                }
            }
            assert!(
                first.status < 300
                    && described["responses"].get(first.status.to_string()).is_some(),
                "{first:?}"
            );
            assert_eq!(
                (first.header("idempotent-replayed"), again.header("idempotent-replayed")),
                (None, Some("true"))
            );
            assert_eq!(again.status, first.status);
            // A reveal is never stored, so each is an event of its own.
            assert!(
                again.body == first.body
                    || route.ends_with("/reveal")
                    || route.ends_with("/presigned-urls")
                    || route.ends_with("/credentials"),
                "{first:?}\n{again:?}"
            );
            let feed = match route.as_str() {
                _ if for_operators => "installation=true".into(),
                "/v1/accounts" => format!("account_id={}", text(&first["id"])),
                _ => String::new(),
            };
            let audited = operator.all(&format!("/v1/audit-events?limit=500&{feed}")).await;
            let event = audited
                .iter()
                .find(|event| event["id"] == first.header("audit-event-id").unwrap())
                .unwrap();
            assert_eq!(event["request_id"], first.header("request-id").unwrap());
            assert_eq!(event["actor_id"], owner.token_id);
            // An abandoned child's parent still has its own step to run.
            let busy = "operations WHERE status IN ('queued', 'running') AND kind <> 'task'
                AND stage NOT IN ('following', 'children')";
            eventually("rest", async || (stack.count(busy).await == 0).then_some(())).await;
        }
    }
}

#[test]
fn the_published_document_is_the_one_that_is_served() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/openapi.json");
    let current = format!("{:#}\n", keelson_http::document());
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == current,
        "rerun with UPDATE_SNAPSHOTS=1, and review the diff"
    );
}
