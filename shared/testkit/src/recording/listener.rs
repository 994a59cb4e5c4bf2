//! Serves connections in a way that lets a handler cut one without answering.

use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::{Arc, Mutex};

use axum::extract::Request;
use axum::extract::connect_info::{ConnectInfo, Connected};
use axum::response::Response;
use axum::serve::IncomingStream;
use axum::{Router, body};
use tokio::net::TcpListener;

use super::message::{RecordedRequest, Reply};
use super::script::Fault;
use super::{State, lock};

/// A second handle on a connection's socket.
#[derive(Clone)]
struct Socket(Arc<TcpStream>);

impl Connected<IncomingStream<'_, TcpListener>> for Socket {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        let descriptor = std::os::fd::AsFd::as_fd(stream.io()).try_clone_to_owned();
        Self(Arc::new(descriptor.expect("a descriptor is free").into()))
    }
}

/// Binds a free port, and returns it with the future that serves it.
pub(super) async fn bind(state: Arc<Mutex<State>>) -> (SocketAddr, impl Future<Output = ()>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("loopback has a free port");
    let address = listener.local_addr().expect("a bound socket has an address");
    let router = Router::new().fallback(move |socket, request| handle(state, socket, request));
    let service = router.into_make_service_with_connect_info::<Socket>();
    (address, async { axum::serve(listener, service).await.expect("serving does not fail") })
}

async fn handle(
    state: Arc<Mutex<State>>,
    ConnectInfo(socket): ConnectInfo<Socket>,
    request: Request,
) -> Response {
    let (head, body) = request.into_parts();
    let Ok(body) = body::to_bytes(body, usize::MAX).await else {
        return Reply::status(400).into_response();
    };
    let request = RecordedRequest {
        method: head.method.to_string(),
        path: head.uri.path_and_query().map(ToString::to_string).unwrap_or_default(),
        headers: head.headers,
        body: body.to_vec(),
    };
    // A task of its own: like a real server, this one carries on when the sender goes away.
    let reply = tokio::spawn(answer(state, request)).await.ok().flatten();
    if reply.is_none() {
        let _ = socket.0.shutdown(Shutdown::Both);
    }
    reply.unwrap_or(Reply::status(500)).into_response()
}

/// `None` cuts the connection.
async fn answer(state: Arc<Mutex<State>>, request: RecordedRequest) -> Option<Reply> {
    let perform = |state: &mut State| state.store.perform(&request);
    // One critical section, so a test that sees a request also sees its effect.
    let (hold, reply) = {
        let mut state = lock(&state);
        match state.record(&request) {
            None => return Some(perform(&mut state)),
            Some(Fault::Reply(reply)) => return Some(reply),
            Some(Fault::DropBefore) => return None,
            Some(Fault::DropAfter) => {
                perform(&mut state);
                return None;
            }
            Some(Fault::HoldBefore(hold)) => (hold, None),
            Some(Fault::HoldAfter(hold)) => (hold, Some(perform(&mut state))),
        }
    };
    hold.pass().await;
    reply.or_else(|| Some(perform(&mut lock(&state))))
}
