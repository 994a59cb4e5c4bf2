//! Routes gRPC calls to the provider.

use std::{convert::Infallible, sync::Arc};

use hyper::{Request, Response, body::Incoming, server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo};
use keelson_tfplugin::messages::{
    ApplyResponse, Empty, ImportResponse, PROVIDER_SERVICE, PlanResponse, ReadResponse,
    StateResponse, ValidateProviderResponse, Verdict,
};
use prost::Message;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::sync::CancellationToken;
use tonic::{Status, body::Body, server::Grpc};
use tonic_prost::ProstCodec;

use crate::provider::Provider;

/// A call holds a resource up to three times, and the API takes 16 MiB.
const LARGEST_MESSAGE: usize = 256 << 20;

/// What every connection shares.
#[derive(Default)]
pub struct Server {
    provider: Provider,
    /// Cancelled when the host has finished with this process.
    pub stop: CancellationToken,
}

impl Server {
    /// Answers the calls on one connection.
    pub async fn converse(
        self: Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    ) {
        let service = service_fn(move |request| {
            let server = self.clone();
            async move { Ok::<_, Infallible>(server.route(request).await) }
        });
        let connection = http2::Builder::new(TokioExecutor::new());
        // The host reports a broken connection itself.
        let _ = connection.serve_connection(TokioIo::new(stream), service).await;
    }

    async fn route(&self, request: Request<Incoming>) -> Response<Body> {
        // A failure travels as a diagnostic in the reply, and not as a gRPC status.
        macro_rules! call {
            ($method:ident, $reply:ident) => {
                unary(request, |message| async move {
                    self.provider.$method(message).await.unwrap_or_else(|error| {
                        let mut reply = $reply::default();
                        reply.diagnostics.push(error);
                        reply
                    })
                })
                .await
            };
        }
        let path = request.uri().path().to_owned();
        match path.trim_start_matches('/').split_once('/').unwrap_or_default() {
            (PROVIDER_SERVICE, "GetProviderSchema") => answer(request, Provider::schema()).await,
            (PROVIDER_SERVICE, "ValidateProviderConfig") => {
                answer(request, ValidateProviderResponse::default()).await
            }
            (PROVIDER_SERVICE, "ConfigureProvider") => call!(configure, Verdict),
            (PROVIDER_SERVICE, "ValidateResourceConfig") => call!(validate_resource, Verdict),
            (PROVIDER_SERVICE, "ValidateDataResourceConfig") => call!(validate_data, Verdict),
            (PROVIDER_SERVICE, "ReadDataSource") => call!(read_data, StateResponse),
            (PROVIDER_SERVICE, "UpgradeResourceState") => call!(upgrade, StateResponse),
            (PROVIDER_SERVICE, "ReadResource") => call!(read, ReadResponse),
            (PROVIDER_SERVICE, "PlanResourceChange") => call!(plan, PlanResponse),
            (PROVIDER_SERVICE, "ApplyResourceChange") => call!(apply, ApplyResponse),
            (PROVIDER_SERVICE, "ImportResourceState") => call!(import, ImportResponse),
            // Requests under way are left to end, since an abandoned create would be in no state.
            (PROVIDER_SERVICE, "StopProvider") => answer(request, Empty {}).await,
            ("plugin.GRPCController", "Shutdown") => {
                self.stop.cancel();
                answer(request, Empty {}).await
            }
            _ => Status::unimplemented("the provider does not have this call").into_http(),
        }
    }
}

/// Gives `reply`, whatever the request holds.
async fn answer<R>(request: Request<Incoming>, reply: R) -> Response<Body>
where
    R: Message + Clone + 'static,
{
    unary(request, |_: Empty| std::future::ready(reply.clone())).await
}

async fn unary<Q, R, F>(request: Request<Incoming>, handle: impl Fn(Q) -> F) -> Response<Body>
where
    Q: Message + Default + 'static,
    R: Message + 'static,
    F: Future<Output = R>,
{
    let service = tower::service_fn(|call: tonic::Request<Q>| {
        let reply = handle(call.into_inner());
        async { Ok::<_, Status>(tonic::Response::new(reply.await)) }
    });
    let mut grpc =
        Grpc::new(ProstCodec::<R, Q>::default()).max_decoding_message_size(LARGEST_MESSAGE);
    grpc.unary(service, request).await
}
