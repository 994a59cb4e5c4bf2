//! Tenants, the catalog, reviews and provisioning.

mod billing;
mod catalog;
mod commands;
mod decisions;
mod gates;
mod interop;
mod invites;
mod members;
mod prepare_only;
mod provisioning;
mod quiet;
mod quotas;
pub mod samples;
mod tokens;

use std::{fs, ops::Deref};

use keelson_testkit::RecordingServer;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Api, Reply, Stack, text};

/// A platform with one tenant, `acme`, whose account is a draft.
pub struct Platform {
    stack: Stack,
    /// An operator who prepares nothing.
    pub reviewer: Api,
    /// It may do anything in `acme`.
    pub tenant: Api,
    /// The URL path of `acme`.
    pub account: String,
    _folder: TempDir,
}

impl Deref for Platform {
    type Target = Stack;

    fn deref(&self) -> &Stack {
        &self.stack
    }
}

/// A service that makes one item on a recording server, through the connection `site`.
const SITE: &str = "
name: site
meters: [visits]
plans:
  - name: small
    limits: {memberships: 3, service_tokens: 3, blueprints: 3, support_cases: 3, visits: 100}
    variables: {size: 1}
  - name: large
    limits: {memberships: 6}
    variables: {size: 2}
blueprint:
  variables: {account_name: {type: string}, enabled: {type: bool}, size: {type: integer}}
  resources:
    site:
      kind: http.resource
      connection: site
      spec:
        path: /sites
        idempotent: true
        body:
          owner: ${var.account_name}
          enabled: ${var.enabled}
          size: ${var.size}
";

/// A stack that offers the services `site` and `plain`, and the folder that it needs.
pub async fn with_catalog(role: &str, settings: &[(&str, &str)]) -> (Stack, TempDir) {
    let folder = TempDir::new().unwrap();
    for (name, service) in [("site.yaml", SITE), ("plain.yaml", samples::PLAIN)] {
        fs::write(folder.path().join(name), service).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let data = format!("{path}/data");
    let own = [
        ("KEELSON_CATALOG_DIR", path),
        ("KEELSON_DATA_DIR", &data),
        ("KEELSON_LOG_FORMAT", "json"),
    ];
    let stack = Stack::with(role, &[&own, settings].concat()).await;
    (stack, folder)
}

impl Platform {
    pub async fn start() -> Self {
        Self::with("serve", &[]).await
    }

    pub async fn with(role: &str, settings: &[(&str, &str)]) -> Self {
        let (stack, folder) = with_catalog(role, settings).await;
        let reviewer = stack.operator().await;
        let account = reviewer.post("/v1/accounts", json!({"name": "acme"})).await.expect(201);
        let tenant = Api::new(&stack.server.url, stack.token("acme", Some("acme"), &["*"]).await);
        Self { stack, reviewer, tenant, account: path_of(&account).into(), _folder: folder }
    }

    /// Starts the server that the service `site` provisions on.
    pub async fn site(&self) -> RecordingServer {
        let server = RecordingServer::start().await;
        server.honour_idempotency_keys();
        self.api.connection("site", "http", json!({"base_url": server.url()})).await;
        server
    }

    /// Another caller in `acme`.
    pub async fn colleague(&self, name: &str, scopes: &[&str]) -> Api {
        Api::new(&self.server.url, self.token(name, Some("acme"), scopes).await)
    }

    /// The tenant's `POST` to a collection of the account.
    pub async fn create(&self, collection: &str, body: Value) -> Reply {
        self.tenant.post(&format!("{}/{collection}", self.account), body).await
    }

    pub async fn subscribe(&self, service: &str) -> Value {
        self.create("services", json!({"service": service})).await.expect(201)
    }

    /// The tenant's `POST` to a collection of a subscription, which must make something.
    pub async fn prepare(&self, subscription: &Value, collection: &str, body: Value) -> Value {
        self.tenant.steer(subscription, collection, body).await.expect(201)
    }

    /// A subscription that has been activated and provisioned.
    pub async fn active(&self, service: &str) -> Value {
        let subscription = self.subscribe(service).await;
        let activation = self.prepare(&subscription, "activation-packets", json!({})).await;
        pass(&self.reviewer, &activation).await;
        self.tenant.refresh(&subscription).await
    }

    pub async fn request_token(&self, by: &Api, request: Value) -> Reply {
        by.post(&format!("{}/service-tokens", self.account), request).await
    }

    /// A token that `by` has requested and collected.
    pub async fn issue(&self, by: &Api, request: Value) -> Api {
        let requested = self.request_token(by, request).await.expect(201);
        pass(&self.reviewer, &requested).await;
        let collected = by.steer(&requested, "collect", json!({})).await.expect(200);
        Api::new(&by.url, (text(&collected["id"]).into(), text(&collected["token"]).into()))
    }

    /// All that is stored, apart from heartbeats.
    pub async fn stored(&self) -> String {
        self.dump(&["--exclude-table=workers", "--exclude-table=fleet"]).await
    }
}

pub fn path_of(resource: &Value) -> &str {
    text(&resource["import_path"])
}

/// The URL path of the packet for `work`.
pub fn packet(work: &Value) -> String {
    format!("/v1/review-packets/{}", text(&work["review_packet_id"]))
}

pub async fn requirements(by: &Api, work: &Value) -> Value {
    by.get(&format!("{}/decision-requirements", packet(work))).await.expect(200)
}

/// A decision with the right fingerprint, whether or not it is on offer.
pub async fn decision(by: &Api, work: &Value, verdict: &str) -> Value {
    let needs = requirements(by, work).await;
    json!({
        "decision": verdict,
        "decision_requirements_fingerprint": needs["decision_requirements_fingerprint"],
        "external_effects_acknowledged": true,
        "blocked_external_actions_acknowledged": needs["blocked_external_actions"],
    })
}

pub async fn decide(by: &Api, work: &Value, verdict: &str) -> Reply {
    by.post(&format!("{}/decision", packet(work)), decision(by, work, verdict).await).await
}

pub async fn approve(by: &Api, work: &Value) -> Value {
    decide(by, work, "approve_local_only").await.expect(200)
}

/// Executes, and waits for the end.
pub async fn execute(by: &Api, work: &Value) -> Reply {
    by.post(&format!("{}/execution?wait=60", packet(work)), json!({})).await
}

/// Approves and executes work, which must succeed.
pub async fn pass(by: &Api, work: &Value) -> Value {
    approve(by, work).await;
    let executed = execute(by, work).await.expect(202);
    assert_eq!(executed["execution_status"], "succeeded", "{executed:#}");
    executed
}

/// How many of `replies` have each status, in order of status.
pub fn tally(replies: &[Reply]) -> Vec<(u16, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    replies.iter().for_each(|reply| *counts.entry(reply.status).or_default() += 1);
    counts.into_iter().collect()
}
