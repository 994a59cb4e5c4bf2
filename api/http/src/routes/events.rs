//! `/v1/operations/{id}/events`: a page, or a live stream.

use axum::response::{
    IntoResponse, Sse,
    sse::{self, KeepAlive},
};
use futures_util::{StreamExt, stream};
use keelson_model::{limits, operation::Event, page::Page};
use keelson_operations::read::{self, Follower};
use keelson_store::paging::Paging;
use utoipa_axum::routes;

use super::Routes;
use crate::{call::Call, reply::Reply};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_events))
}

/// Read the events of an operation and its descendants, oldest first.
///
/// With `Accept: text/event-stream` they arrive as they happen, and the stream closes once the
/// operation has ended or needs attention.
#[utoipa::path(
    get, path = "/v1/operations/{id}/events", tag = "operations",
    params(("Last-Event-ID" = Option<String>, Header, description = "Where a stream resumes.")),
    responses((
        status = 200, description = "A page, or a stream.",
        content((Page<Event> = "application/json"), (String = "text/event-stream")),
    )),
)]
async fn list_events(call: Call) -> Reply {
    let (id, paging) = (call.id("id")?, call.query.paging()?);
    if !call.header("accept")?.is_some_and(|accept| accept.contains("text/event-stream")) {
        return call
            .answer("operations", read::events(call.db(), &call.request, id, &paging).await)
            .await;
    }
    let cursor = call.header("last-event-id")?.map(Into::into).or(paging.cursor);
    let paging = Paging { cursor, limit: limits::LARGEST_PAGE };
    let started = Follower::start(call.db(), &call.request, id, paging).await;
    let (follower, first) = call.audited("operations", started).await?;

    // On an outage, a shutdown or a revoked token the stream just ends; a client resumes from its
    // last ID, and is told the cause then.
    let rest = stream::unfold((call, follower), async |(call, mut follower)| {
        call.reauthenticate().await.ok()?;
        let events = call.api.stop.run_until_cancelled(follower.next()).await?.ok()??;
        Some((stream::iter(events), (call, follower)))
    });
    let messages = stream::iter(first).chain(rest.flatten()).map(|event| {
        sse::Event::default().id(&event.cursor).event(event.event_type.as_str()).json_data(&event)
    });
    Ok(Sse::new(messages).keep_alive(KeepAlive::default()).into_response())
}
