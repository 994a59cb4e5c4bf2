//! A blueprint, driven through the API.

use keelson_testkit::unique;
use serde_json::{Value, json};

use super::{Api, Reply, text};

/// A plan's changes, sorted, each as `action logical_name`.
pub fn actions(plan: &Value) -> Vec<String> {
    let line =
        |change: &Value| format!("{} {}", text(&change["action"]), text(&change["logical_name"]));
    let mut lines: Vec<_> = plan["changes"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

/// The codes of a plan's or an operation's blockers.
pub fn blockers(gated: &Value) -> Vec<&str> {
    gated["blockers"].as_array().unwrap().iter().map(|blocker| text(&blocker["code"])).collect()
}

pub struct Blueprint {
    pub api: Api,
    pub path: String,
}

impl Blueprint {
    pub async fn new(api: &Api, name: &str, definition: impl Into<Value>) -> Self {
        let body = json!({"name": name, "definition": definition.into()});
        let created = api.post("/v1/blueprints", body).await.expect(201);
        Self { api: api.clone(), path: text(&created["import_path"]).into() }
    }

    /// A blueprint of these resources, applied.
    pub async fn applied(api: &Api, name: &str, resources: Value) -> Self {
        let blueprint = Self::new(api, name, json!({"resources": resources})).await;
        blueprint.converge().await;
        blueprint
    }

    /// The same blueprint, driven by another caller.
    pub fn by(&self, api: &Api) -> Self {
        Self { api: api.clone(), path: self.path.clone() }
    }

    /// Posts to `route` with the blueprint's current ETag.
    pub async fn post(&self, route: &str, body: Value) -> Reply {
        let etag = self.api.get(&self.path).await.header("etag").unwrap().to_owned();
        self.api.post_with(&format!("{}/{route}", self.path), &[("if-match", &etag)], body).await
    }

    pub async fn revise(&self, resources: Value) {
        self.post("revisions", json!({"definition": {"resources": resources}})).await.expect(201);
    }

    pub async fn plan(&self) -> Value {
        self.plan_with(json!({})).await
    }

    pub async fn plan_with(&self, request: Value) -> Value {
        self.post("plans?wait=60", request).await.expect(201)
    }

    pub async fn try_apply(&self, plan: &Value) -> Reply {
        let (etag, key) = (format!("\"{}\"", plan["revision"]), unique("key"));
        let path = format!("{}/apply", text(&plan["import_path"]));
        self.api
            .post_with(&path, &[("if-match", &etag), ("idempotency-key", &key)], json!({}))
            .await
    }

    /// Plans, and starts the apply.
    pub async fn start(&self) -> Value {
        self.try_apply(&self.plan().await).await.expect(202)
    }

    /// Applies `plan`, which must succeed.
    pub async fn apply(&self, plan: &Value) -> Value {
        self.api.ends(&self.try_apply(plan).await.expect(202), "succeeded").await
    }

    /// Plans and applies, and checks that nothing is then left to do. Returns the plan.
    pub async fn converge(&self) -> Value {
        let plan = self.plan().await;
        self.apply(&plan).await;
        self.assert_converged().await;
        plan
    }

    pub async fn assert_converged(&self) {
        let plan = self.plan().await;
        assert_eq!((text(&plan["status"]), &plan["changes"]), ("ready", &json!([])), "{plan:#}");
    }

    pub async fn state(&self) -> Value {
        self.api.get(&format!("{}/state", self.path)).await.expect(200)
    }

    /// The logical names in state.
    pub async fn mapped(&self) -> Vec<String> {
        self.state().await["resources"].as_object().unwrap().keys().cloned().collect()
    }

    pub async fn reveal(&self, key: &str) -> Reply {
        self.api.post(&format!("{}/outputs/{key}/reveal", self.path), json!({})).await
    }
}
