//! The dialer against scripted servers on loopback.

#![allow(clippy::unwrap_used)]

use std::sync::{Arc, Mutex};

use keelson_outbound::{Dialer, HeaderMap, HeaderValue, HttpRequest, Method};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpSocket, TcpStream},
};

/// Answers every request with the same bytes, and keeps what it was sent.
struct Server {
    port: u16,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    async fn answering(reply: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let (requests, reply) = (server.requests.clone(), reply.to_owned());
        tokio::spawn(async move {
            while let Ok((mut stream, _)) = listener.accept().await {
                let request = read_request(&mut stream).await;
                requests.lock().unwrap().push(request);
                stream.write_all(reply.as_bytes()).await.unwrap();
            }
        });
        server
    }

    async fn ok() -> Self {
        Self::answering("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\nhello").await
    }

    async fn redirecting(status: u16, location: &str) -> Self {
        let head = format!("HTTP/1.1 {status} Moved\r\nlocation: {location}\r\n");
        Self::answering(&format!("{head}connection: close\r\n\r\n")).await
    }

    fn url(&self, host: &str) -> String {
        format!("http://{host}:{}/", self.port)
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

async fn read_request(stream: &mut TcpStream) -> String {
    let mut reader = BufReader::new(stream);
    let mut text = String::new();
    while reader.read_line(&mut text).await.unwrap() > 2 {}
    let length = text.lines().find_map(|line| line.strip_prefix("content-length: "));
    let length = length.map_or(0, |length| length.parse().unwrap());
    reader.take(length).read_to_string(&mut text).await.unwrap();
    text
}

fn dialer(policy: &str) -> Dialer {
    Dialer::new(policy.parse().unwrap()).unwrap()
}

fn post(url: &str) -> HttpRequest {
    let mut headers = HeaderMap::new();
    headers.insert("x-api-key", HeaderValue::from_static("hunter2"));
    headers.insert("idempotency-key", HeaderValue::from_static("once"));
    let body = Some(b"payload".to_vec());
    HttpRequest {
        method: Method::POST,
        url: url.parse().unwrap(),
        headers,
        body,
        max_response_bytes: 5,
    }
}

#[tokio::test]
async fn loopback_is_refused_however_it_is_spelled_and_nothing_is_sent() {
    let server = Server::ok().await;
    for host in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        let error = dialer("").send(post(&server.url(host))).await.unwrap_err();
        assert_eq!(error.code(), "egress_refused", "{host}: {error}");
        assert!(!error.is_retryable() && !error.may_have_arrived());
    }
    assert_eq!(server.requests(), [""; 0]);
}

#[tokio::test]
async fn a_listed_address_or_host_name_is_called() {
    let server = Server::ok().await;
    for policy in ["loopback", "127.0.0.1", "localhost"] {
        let response = dialer(policy).send(post(&server.url("localhost"))).await.unwrap();
        assert_eq!((response.status, response.body.as_slice()), (200, b"hello".as_slice()));
    }
    let addresses = dialer("127.0.0.1").resolve("localhost", server.port).await.unwrap();
    assert!(addresses.iter().all(|address| *address == ([127, 0, 0, 1], server.port).into()));
}

#[tokio::test]
async fn a_redirect_to_an_unlisted_address_is_refused() {
    let target = Server::ok().await;
    let first = Server::redirecting(303, &target.url("127.0.0.1")).await;
    let error = dialer("localhost").send(post(&first.url("localhost"))).await.unwrap_err();
    assert_eq!(error.code(), "egress_refused");
    assert!(error.may_have_arrived(), "the first server saw the request");
    assert_eq!(target.requests(), [""; 0]);
}

#[tokio::test]
async fn another_origin_gets_the_body_but_no_credentials() {
    let target = Server::ok().await;
    let first = Server::redirecting(307, &target.url("127.0.0.1")).await;
    dialer("loopback").send(post(&first.url("user:pw@127.0.0.1"))).await.unwrap();
    let (before, after) = (&first.requests()[0], &target.requests()[0]);
    assert!(before.contains("hunter2") && before.contains("authorization"), "{before}");
    assert!(!after.contains("hunter2") && !after.contains("authorization"), "{after}");
    assert!(after.starts_with("POST") && after.contains("once") && after.ends_with("payload"));
}

#[tokio::test]
async fn a_sensitive_body_never_reaches_another_origin() {
    let target = Server::ok().await;
    let first = Server::redirecting(307, &target.url("127.0.0.1")).await;
    let error = dialer("loopback").send_sensitive(post(&first.url("127.0.0.1"))).await.unwrap_err();
    assert_eq!((error.code(), error.may_have_arrived()), ("redirect_refused", false));
    assert_eq!(target.requests(), [""; 0]);
}

#[tokio::test]
async fn see_other_turns_a_post_into_a_get() {
    let target = Server::ok().await;
    let first = Server::redirecting(303, &target.url("127.0.0.1")).await;
    let response = dialer("loopback").send_sensitive(post(&first.url("127.0.0.1"))).await.unwrap();
    assert!(response.method_changed);
    let request = &target.requests()[0];
    assert!(request.starts_with("GET") && !request.contains("payload"), "{request}");
}

#[tokio::test]
async fn a_redirect_loop_ends_after_five_hops_with_credentials_kept_on_the_origin() {
    let server = Server::redirecting(308, "/again").await;
    let error = dialer("loopback").send(post(&server.url("127.0.0.1"))).await.unwrap_err();
    assert_eq!(error.code(), "redirect_refused");
    assert_eq!(server.requests().iter().filter(|text| text.contains("hunter2")).count(), 6);
}

#[tokio::test]
async fn a_post_whose_answer_is_lost_is_sent_once_and_may_have_arrived() {
    let server = Server::answering("").await;
    let error = dialer("loopback").send(post(&server.url("127.0.0.1"))).await.unwrap_err();
    assert_eq!(error.code(), "connection_lost");
    assert!(error.is_retryable() && error.may_have_arrived());
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn a_failed_connect_gives_the_cause_without_userinfo_or_query() {
    let bound_but_not_listening = TcpSocket::new_v4().unwrap();
    bound_but_not_listening.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = bound_but_not_listening.local_addr().unwrap();
    let request = post(&format!("http://me:hunter2@{address}/?key=hunter2"));
    let error = dialer("loopback").send(request.clone()).await.unwrap_err();
    assert_eq!(error.code(), "connect_failed");
    assert!(error.is_retryable() && !error.may_have_arrived());
    assert!(error.to_string().contains("refused"), "{error}");
    assert!(!format!("{error} {error:?} {request:?}").contains("hunter2"));
}

#[tokio::test]
async fn an_answer_over_the_limit_fails_for_good() {
    let server = Server::ok().await;
    let request = HttpRequest { max_response_bytes: 4, ..post(&server.url("127.0.0.1")) };
    let error = dialer("loopback").send(request).await.unwrap_err();
    assert_eq!((error.code(), error.is_retryable()), ("response_too_large", false));
}
