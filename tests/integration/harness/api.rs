//! Plain HTTP, so that tests see what any client would.

use std::ops::Index;

use keelson_testkit::eventually;
use reqwest::{Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

/// The string in `value`.
#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub body: Value,
}

impl Index<&str> for Reply {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        &self.body[key]
    }
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await.unwrap();
        Self { status, headers, body: serde_json::from_str(&text).unwrap_or_default(), text }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// The body, which must have come with `status`.
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.body
    }

    /// The problem, which must have this status and code.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        assert_eq!((self.status, self["code"].as_str()), (status, Some(code)), "{}", self.text);
        self.body
    }
}

/// One caller.
#[derive(Clone)]
pub struct Api {
    client: reqwest::Client,
    pub url: String,
    pub token_id: String,
    pub token: String,
}

impl Api {
    pub fn new(url: &str, (token_id, token): (String, String)) -> Self {
        keelson_outbound::install_tls();
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { client, url: url.into(), token_id, token }
    }

    /// The same caller at another process.
    pub fn at(&self, url: &str) -> Self {
        Self { url: url.into(), ..self.clone() }
    }

    pub fn anonymous(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.url))
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.anonymous(method, path).bearer_auth(&self.token)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::DELETE, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.post_with(path, &[], body).await
    }

    pub async fn post_with(&self, path: &str, headers: &[(&str, &str)], body: Value) -> Reply {
        let request = self.request(Method::POST, path).json(&body);
        Reply::to(
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value)),
        )
        .await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::PUT, path).json(&body)).await
    }

    /// What `keelson LINE` printed as this caller, to stdout and then stderr, having exited with
    /// `code`. The arguments are separated by spaces.
    pub async fn command(&self, line: &str, code: i32) -> String {
        let mut command = super::keelson();
        command
            .args(line.split(' '))
            .envs([("KEELSON_URL", &self.url), ("KEELSON_TOKEN", &self.token)]);
        let output = command.output().await.unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    /// Claims up to `max` tasks, waiting up to `wait` seconds for one.
    pub async fn claim(&self, queue: &str, max: u32, wait: u32) -> Vec<Value> {
        let claimed =
            self.post(&format!("/v1/queues/{queue}/claim?wait={wait}"), json!({"max": max})).await;
        claimed.expect(200)["items"].as_array().unwrap().clone()
    }

    /// Heartbeats, completes or fails a claimed task.
    pub async fn report(&self, task: &Value, action: &str, mut body: Value) -> Reply {
        body["lease_token"] = task["lease_token"].clone();
        self.post(&format!("/v1/tasks/{}/{action}", text(&task["id"])), body).await
    }

    pub async fn post_text(&self, path: &str, body: impl Into<reqwest::Body>) -> Reply {
        Reply::to(self.request(Method::POST, path).body(body)).await
    }

    /// Every item of a list, page by page.
    pub async fn all(&self, path: &str) -> Vec<Value> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        let separator = if path.contains('?') { '&' } else { '?' };
        loop {
            let page = self.get(&format!("{path}{separator}cursor={cursor}")).await.expect(200);
            items.extend(page["items"].as_array().unwrap().iter().cloned());
            let Some(next) = page["next_cursor"].as_str() else { return items };
            cursor = next.into();
        }
    }

    /// Reads a resource again.
    pub async fn refresh(&self, resource: &Value) -> Value {
        self.get(text(&resource["import_path"])).await.expect(200)
    }

    pub async fn submit(&self, operation: Value) -> Value {
        self.post("/v1/operations", operation).await.expect(202)
    }

    /// The operation once `done` holds for it.
    pub async fn until(
        &self,
        operation: &Value,
        what: &str,
        done: impl Fn(&Value) -> bool,
    ) -> Value {
        let path = text(&operation["import_path"]);
        eventually(what, async || {
            Some(self.get(path).await).filter(|now| now.status == 200 && done(&now.body))
        })
        .await
        .body
    }

    /// The operation once it has ended or needs attention.
    pub async fn settled(&self, operation: &Value) -> Value {
        let moving = ["waiting", "queued", "running"];
        self.until(operation, "the operation to settle", |now| {
            !moving.contains(&text(&now["status"]))
        })
        .await
    }

    /// The operation once it has settled, which must be as `status`.
    pub async fn ends(&self, operation: &Value, status: &str) -> Value {
        let ended = self.settled(operation).await;
        if ended["status"] != status {
            let errors: Vec<_> =
                self.children(&ended).await.iter().map(|child| child["error"].clone()).collect();
            panic!("expected {status}: {ended:#}\nits children's errors: {errors:?}");
        }
        ended
    }

    pub async fn run(&self, operation: Value) -> Value {
        self.settled(&self.submit(operation).await).await
    }

    /// Posts to one of an operation's actions.
    pub async fn steer(&self, operation: &Value, action: &str, body: Value) -> Reply {
        self.post(&format!("{}/{action}", text(&operation["import_path"])), body).await
    }

    pub async fn children(&self, operation: &Value) -> Vec<Value> {
        self.all(&format!("{}/children?limit=500", text(&operation["import_path"]))).await
    }

    pub async fn child(&self, operation: &Value, name: &str) -> Value {
        self.children(operation).await.into_iter().find(|child| child["name"] == name).unwrap()
    }

    /// Each child as `name=status`.
    pub async fn statuses(&self, operation: &Value) -> Vec<String> {
        let line = |child: &Value| format!("{}={}", text(&child["name"]), text(&child["status"]));
        self.children(operation).await.iter().map(line).collect()
    }

    pub async fn events(&self, operation: &Value) -> Vec<Value> {
        self.all(&format!("{}/events?limit=500", text(&operation["import_path"]))).await
    }

    pub async fn event_types(&self, operation: &Value) -> Vec<String> {
        self.events(operation).await.iter().map(|event| text(&event["type"]).into()).collect()
    }

    /// Replaces the config of the connection called `name`.
    pub async fn reconnect(&self, name: &str, config: Value) {
        let connection = self.all(&format!("/v1/connections?name={name}")).await.remove(0);
        let update =
            self.request(Method::PUT, text(&connection["import_path"])).header("if-match", "*");
        Reply::to(update.json(&json!({"config": config}))).await.expect(200);
    }

    pub async fn secret(&self, name: &str, value: &str) -> Value {
        self.post("/v1/secrets", json!({"name": name, "value": value})).await.expect(201)
    }

    pub async fn connection(&self, name: &str, kind: &str, config: Value) -> Value {
        self.post("/v1/connections", json!({"name": name, "type": kind, "config": config}))
            .await
            .expect(201)
    }
}
