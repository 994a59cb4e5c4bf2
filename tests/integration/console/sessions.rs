//! Signing in and out.

use keelson_testkit::eventually;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::printed_link;
use crate::{
    harness::{Api, Reply, Stack, text},
    tenancy::with_catalog,
};

const SESSION: &str = "/console/session";
const WHO: &str = "/v1/auth/diagnostics";

/// What a browser keeps.
struct Session {
    cookie: String,
    proof: String,
}

fn sign_in(api: &Api, authorization: &str) -> RequestBuilder {
    api.anonymous(Method::POST, SESSION).header("authorization", authorization)
}

impl Session {
    async fn of(api: &Api) -> Self {
        Self::from(Reply::to(api.request(Method::POST, SESSION)).await)
    }

    fn from(reply: Reply) -> Self {
        let cookie = reply.header("set-cookie").unwrap().split(';').next().unwrap().to_owned();
        Self { cookie, proof: text(&reply.expect(201)["csrf"]).into() }
    }

    fn request(&self, api: &Api, method: Method, path: &str) -> RequestBuilder {
        let cookies = format!("theme=é; {}; last=1", self.cookie).into_bytes();
        api.anonymous(method, path).header("cookie", cookies).header("keelson-csrf", &self.proof)
    }

    async fn get(&self, api: &Api, path: &str) -> Reply {
        Reply::to(self.request(api, Method::GET, path)).await
    }

    async fn ends(&self, api: &Api) {
        let ended = async || (self.get(api, WHO).await.status == 401).then_some(());
        eventually("the session to end", ended).await;
    }
}

#[tokio::test]
async fn a_session_has_its_tokens_rights_at_every_process_until_it_signs_out() {
    let stack = Stack::with("api", &[]).await;
    let (reader, other) =
        (stack.caller("r", &["operations:read"]).await, stack.spawn("api", &[]).await);
    let (session, elsewhere) = (Session::of(&reader).await, reader.at(&other.url));
    assert_eq!(session.get(&elsewhere, WHO).await.expect(200)["actor"]["id"], reader.token_id);
    session.get(&elsewhere, "/v1/secrets").await.refused(403, "forbidden");
    // A key would outlive the session.
    let key = session.request(&reader, Method::POST, "/v1/access-keys");
    Reply::to(key).await.refused(401, "unauthenticated");

    let (kept, stored) = (Session::of(&reader).await, stack.dump(&[]).await);
    for secret in [session.cookie.split_once('=').unwrap().1, &session.proof] {
        let everything = [&*stored, &stack.server.log(), &other.log()].concat();
        assert!(!everything.contains(secret) && !everything.contains(&hex::encode(secret)));
    }

    let out = Reply::to(session.request(&elsewhere, Method::DELETE, SESSION)).await;
    assert!(out.status == 204 && out.header("set-cookie").unwrap().contains("Max-Age=0"));
    session.get(&reader, WHO).await.refused(401, "unauthenticated");
    kept.get(&reader, WHO).await.expect(200);
    for (action, times) in [("session.begin", 2), ("session.end", 1)] {
        let events = stack.api.all(&format!("/v1/audit-events?action={action}")).await;
        assert_eq!(events.iter().filter(|event| event["actor"] == "r").count(), times);
    }
}

#[tokio::test]
async fn the_cookie_is_hidden_from_scripts_and_secure_behind_https() {
    let stack = Stack::with("api", &[]).await;
    for (header, value, is_secure) in [
        ("origin", "http://127.0.0.1:7070", false),
        ("origin", "https://keelson.example", true),
        ("x-forwarded-proto", "https", true),
    ] {
        let reply = Reply::to(stack.api.request(Method::POST, SESSION).header(header, value)).await;
        let cookie = reply.header("set-cookie").unwrap();
        assert!(cookie.contains("; HttpOnly; SameSite=Strict"), "{cookie}");
        assert_eq!(cookie.ends_with("; Secure"), is_secure, "{cookie}");
    }
    Reply::to(sign_in(&stack.api, "Bearer klsn_wrong")).await.refused(401, "unauthenticated");
    Reply::to(stack.api.anonymous(Method::POST, SESSION)).await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn no_route_takes_the_cookie_without_its_own_proof() {
    let stack = Stack::with("api", &[]).await;
    let (api, session, other) =
        (&stack.api, Session::of(&stack.api).await, Session::of(&stack.api).await);
    let document = keelson_http::document();
    let routes = document["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        let methods = methods.as_object().unwrap().keys();
        methods.map(|method| (method.to_uppercase().parse().unwrap(), path.as_str()))
    });
    for (method, path) in routes.chain([(Method::DELETE, SESSION)]) {
        let bare = || api.anonymous(method.clone(), path).header("cookie", &session.cookie);
        for request in [bare(), bare().header("keelson-csrf", &other.proof)] {
            Reply::to(request).await.refused(401, "unauthenticated");
        }
    }
    let submit = session.request(api, Method::POST, "/v1/operations");
    Reply::to(submit.json(&json!({"kind": "echo"}))).await.expect(202);

    // Nor is a page of another origin given leave to send the header.
    let preflight = api.anonymous(Method::OPTIONS, "/v1/operations");
    let preflight = Reply::to(preflight.header("origin", "http://127.0.0.1:1")).await;
    assert_eq!(preflight.header("access-control-allow-origin"), None);
}

#[tokio::test]
async fn a_session_ends_when_it_expires_or_its_token_is_revoked_or_rotated() {
    let stack = Stack::with("api", &[]).await;
    let (revoked, rotated) = (stack.caller("a", &["*"]).await, stack.caller("b", &["*"]).await);
    let expired = Session::of(&stack.api).await;
    stack.execute("UPDATE console_sessions SET expires_at = now()").await;
    expired.get(&stack.api, WHO).await.refused(401, "unauthenticated");

    let sessions = [Session::of(&revoked).await, Session::of(&rotated).await];
    assert_eq!(stack.count("console_sessions").await, 2, "the expired one was not cleared away");
    stack.revoke(&revoked).await;
    let secret = keelson_access::issue::Bearer::generate();
    let (mut conn, id) = (stack.connect().await, rotated.token_id.parse().unwrap());
    keelson_access::issue::rotate(&mut conn, id, &secret, 0).await.unwrap();
    for session in sessions {
        session.ends(&stack.api).await;
    }
}

#[tokio::test]
async fn a_tokens_oldest_sessions_make_way_for_new_ones() {
    let stack = Stack::with("api", &[]).await;
    let (first, second) = (Session::of(&stack.api).await, Session::of(&stack.api).await);
    for _ in 0..99 {
        Session::of(&stack.api).await;
    }
    first.get(&stack.api, WHO).await.refused(401, "unauthenticated");
    second.get(&stack.api, WHO).await.expect(200);
}

#[tokio::test]
async fn the_link_that_dev_prints_signs_in_exactly_once() {
    let (stack, _folder) = with_catalog("dev", &[]).await;
    let link = printed_link(&stack.server).await;
    let (page, code) = link.split_once("#code=").unwrap();
    assert_eq!(page, format!("{}/console/", stack.server.url));
    Reply::to(sign_in(&stack.api, &format!("Bearer {code}"))).await.refused(401, "unauthenticated");

    let tries = (0..8).map(|_| Reply::to(sign_in(&stack.api, &format!("Link {code}"))));
    let (mut won, lost): (Vec<_>, Vec<_>) = futures_util::future::join_all(tries)
        .await
        .into_iter()
        .partition(|reply| reply.status == 201);
    assert_eq!(won.len(), 1);
    let refusals: Vec<Value> =
        lost.into_iter().map(|reply| reply.refused(401, "unauthenticated")).collect();
    assert!(text(&refusals[0]["message"]).contains("has been used"));
    let session = Session::from(won.remove(0));
    assert_eq!(session.get(&stack.api, WHO).await.expect(200)["actor"]["name"], "dev");
    assert_eq!(stack.server.log().matches(code).count(), 1, "the code was logged");
}
