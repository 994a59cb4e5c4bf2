//! Requests that would succeed, for the tests that walk the OpenAPI document.

use keelson_testkit::unique;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Platform, approve, decision, pass, path_of};
use crate::harness::{Api, Process, text};

/// The first segments of the routes that [`Tenancy::sample`] knows.
pub const COLLECTIONS: [&str; 7] = [
    "accounts",
    "auth",
    "invites",
    "operator-approvals",
    "provisioning-runs",
    "review-packets",
    "services",
];

/// Callers who can make anything in one account.
pub struct Tenancy<'a> {
    /// The URL path of the account.
    pub account: &'a str,
    pub owner: &'a Api,
    pub operator: &'a Api,
    /// A `keelson dev`, whose log shows the mail.
    pub server: &'a Process,
}

/// What fills a route's slots, its body, and who sends it if not the owner.
#[derive(Default)]
pub struct Filling {
    pub ids: Vec<(&'static str, Value)>,
    pub body: Value,
    pub sender: Option<Api>,
}

/// A body that makes something in `collection`.
fn new(collection: &str) -> Value {
    let name = unique("x");
    match collection {
        "accounts" => json!({"name": name}),
        "invites" => json!({"email": format!("{name}@example.com"), "role": "viewer"}),
        "memberships" => json!({"principal": name, "principal_type": "agent", "role": "viewer"}),
        "service-tokens" => json!({"name": name, "scopes": ["queues:read"]}),
        "services" => json!({"service": "plain", "name": name}),
        "support-cases" => json!({"subject": name}),
        "usage" => json!({"meter": "operations", "quantity": 1}),
        _ => json!({}),
    }
}

/// The service that samples subscribe to. It has no limit for them to run into.
pub const PLAIN: &str = "{name: plain, plans: [{name: only}], blueprint: {resources: {}}}";

impl Tenancy<'_> {
    async fn make(&self, by: &Api, parent: &str, collection: &str) -> Value {
        by.post(&format!("{parent}/{collection}"), new(collection)).await.expect(201)
    }

    async fn plain_subscription(&self, is_active: bool) -> Value {
        let subscription = self.make(self.owner, self.account, "services").await;
        if is_active {
            let activation =
                self.make(self.owner, path_of(&subscription), "activation-packets").await;
            pass(self.operator, &activation).await;
        }
        subscription
    }

    async fn rehearse(&self, subscription: &Value) -> Value {
        let run = json!({"account_service_id": subscription["id"]});
        self.owner.post("/v1/provisioning-runs?wait=60", run).await.expect(202)
    }

    pub async fn sample(&self, method: &Method, route: &str) -> Filling {
        let words: Vec<_> = route.split('/').skip(2).collect();
        let mut filling = Filling { body: json!({}), ..Filling::default() };
        filling.ids.push(("{account_id}", json!(self.account.rsplit('/').next())));
        let subject = match words[..] {
            ["accounts"] if method == Method::POST => {
                (filling.body, filling.sender) = (new("accounts"), Some(self.operator.clone()));
                Value::Null
            }
            ["services", _] => {
                filling.ids.push(("{name}", json!("plain")));
                Value::Null
            }
            ["invites", "accept"] => {
                let invite = self.make(self.owner, self.account, "invites").await;
                pass(self.operator, &invite).await;
                let mut invitee = super::invites::invitee(&self.owner.url, &self.server.log());
                invitee.token_id =
                    text(&invitee.get("/v1/auth/diagnostics").await["actor"]["id"]).into();
                filling.sender = Some(invitee);
                Value::Null
            }
            ["provisioning-runs", ..] => {
                let subscription = self.plain_subscription(false).await;
                filling.body = json!({"account_service_id": subscription["id"]});
                self.rehearse(&subscription).await
            }
            ["review-packets" | "operator-approvals", _, ..] => {
                self.packet(&words, &mut filling).await
            }
            ["accounts", _, "services", _, ref rest @ ..] => {
                let is_active = matches!(rest, ["usage" | "credentials", ..]);
                let subscription = self.plain_subscription(is_active).await;
                filling.ids.push(("{account_service_id}", subscription["id"].clone()));
                filling.body = json!({"plan": "only"});
                if method == Method::DELETE {
                    filling.body = json!({});
                }
                self.item(path_of(&subscription), rest, &mut filling).await
            }
            ["accounts", _, ref rest @ ..] if rest.first() != Some(&"auth") => {
                let item = self.item(self.account, rest, &mut filling).await;
                if method == Method::DELETE
                    || (method == Method::PUT && rest.first() == Some(&"memberships"))
                {
                    filling.body = json!({});
                }
                item
            }
            _ => Value::Null,
        };
        filling.ids.push(("{id}", subject["id"].clone()));
        filling
    }

    /// For `collection`, `collection/{id}` and `collection/{id}/action` under `parent`.
    async fn item(&self, parent: &str, words: &[&str], filling: &mut Filling) -> Value {
        let [collection, ref rest @ ..] = *words else { return Value::Null };
        let maker = if collection == "usage" { self.operator } else { self.owner };
        filling.body = if rest.len() < 2 { new(collection) } else { json!({}) };
        if rest.is_empty() {
            filling.sender = Some(maker.clone());
            return Value::Null;
        }
        let item = self.make(maker, parent, collection).await;
        if let [_, "collect" | "rotate"] = rest {
            pass(self.operator, &item).await;
        }
        if let [_, "rotate"] = rest {
            self.owner.steer(&item, "collect", json!({})).await.expect(200);
        }
        item
    }

    async fn packet(&self, words: &[&str], filling: &mut Filling) -> Value {
        let work = self.make(self.operator, self.account, "service-tokens").await;
        match words {
            ["operator-approvals", ..] => {
                return json!({"id": approve(self.owner, &work).await["operator_approval_id"]});
            }
            [.., "execution"] => drop(approve(self.owner, &work).await),
            [.., "decision"] => filling.body = decision(self.owner, &work, "reject").await,
            _ => {}
        }
        json!({"id": work["review_packet_id"]})
    }
}

/// Makes one of everything, and returns the IDs.
pub(super) async fn one_of_each(platform: &Platform) -> Value {
    let (account, owner, operator) =
        (platform.account.as_str(), &platform.tenant, &platform.reviewer);
    let tenancy = Tenancy { account, owner, operator, server: &platform.server };
    let subscription = tenancy.plain_subscription(true).await;
    let mut ids = json!({"provisioning-runs": tenancy.rehearse(&subscription).await["id"]});
    for (parent, collections) in [
        (account, &["memberships", "invites", "service-tokens"][..]),
        (
            path_of(&subscription),
            &["activation-packets", "billing-export-requests", "support-cases"],
        ),
    ] {
        for collection in collections {
            let made = tenancy.make(owner, parent, collection).await;
            ids[collection] = made["id"].clone();
            ids["review-packets"] = made["review_packet_id"].clone();
        }
    }
    ids["usage"] = tenancy.make(operator, path_of(&subscription), "usage").await["id"].take();
    ids["operator-approvals"] = operator.all("/v1/operator-approvals").await[0]["id"].take();
    ids["operations"] = owner.run(json!({"kind": "echo"})).await["id"].take();
    ids["secrets"] = owner.secret("any", "value").await["id"].take();
    let export = json!({"dataset": "operations", "format": "csv"});
    ids["exports"] = owner.post("/v1/exports?wait=60", export).await["id"].clone();
    let blueprint = json!({"name": "any", "definition": "resources: {}"});
    ids["blueprints"] = owner.post("/v1/blueprints", blueprint).await["id"].clone();
    json!({"account_id": subscription["account_id"], "account_service_id": subscription["id"], "collections": ids})
}
