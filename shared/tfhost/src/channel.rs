//! gRPC over one HTTP/2 connection to a Unix socket.

use std::{
    io,
    path::Path,
    pin::Pin,
    task::{Context, Poll},
};

use hyper::{
    Request, Response, Uri,
    body::Incoming,
    client::conn::http2::{self, SendRequest},
    http::uri::PathAndQuery,
};
use hyper_util::rt::{TokioExecutor, TokioIo};
use keelson_tfplugin::messages::Empty;
use prost::Message;
use tokio::net::UnixStream;
use tonic::{Status, body::Body, client::Grpc};
use tonic_prost::ProstCodec;

/// The schemas of the largest providers come to tens of megabytes.
const LARGEST_MESSAGE: usize = 256 << 20;

/// Clones share the connection, and their calls run side by side.
#[derive(Clone)]
pub(crate) struct Channel(SendRequest<Body>);

impl Channel {
    pub async fn connect(socket: &Path) -> io::Result<Self> {
        let stream = TokioIo::new(UnixStream::connect(socket).await?);
        let (sender, connection) =
            http2::handshake(TokioExecutor::new(), stream).await.map_err(io::Error::other)?;
        tokio::spawn(connection);
        let channel = Self(sender);
        tokio::spawn(channel.clone().discard_output());
        Ok(channel)
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    pub async fn call<Q, R>(&self, path: String, request: Q) -> Result<R, Status>
    where
        Q: Message + 'static,
        R: Message + Default + 'static,
    {
        let path = PathAndQuery::try_from(path).map_err(|_| Status::internal("no such call"))?;
        let mut grpc = self.grpc();
        let reply = grpc.unary(tonic::Request::new(request), path, ProstCodec::<Q, R>::default());
        Ok(reply.await?.into_inner())
    }

    /// Once it has greeted, a Go plugin sends what it prints here, and blocks if nobody reads.
    async fn discard_output(self) -> Result<(), Status> {
        let path = PathAndQuery::from_static("/plugin.GRPCStdio/StreamStdio");
        let (mut grpc, codec) = (self.grpc(), ProstCodec::<Empty, Empty>::default());
        let reply = grpc.server_streaming(tonic::Request::new(Empty {}), path, codec).await?;
        let mut output = reply.into_inner();
        while output.message().await?.is_some() {}
        Ok(())
    }

    fn grpc(&self) -> Grpc<Self> {
        Grpc::with_origin(self.clone(), Uri::from_static("http://plugin"))
            .max_decoding_message_size(LARGEST_MESSAGE)
    }
}

impl tower::Service<Request<Body>> for Channel {
    type Response = Response<Incoming>;
    type Error = hyper::Error;
    type Future = Pin<Box<dyn Future<Output = hyper::Result<Self::Response>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        Box::pin(self.0.send_request(request))
    }
}
