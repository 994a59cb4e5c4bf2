//! `/v1/storage/buckets`.

use axum::http::StatusCode;
use keelson_access::Command;
use keelson_buckets::{CreateBucket, DeleteBucket, NAME, UpdateBucket, read, urls};
use keelson_model::{
    audit::Audited,
    bucket::{Bucket, BucketSettings, NewBucket, NewPresignedUrl, PresignedUrl},
    page::Page,
};
use utoipa_axum::routes;

use super::{Routes, Wait};
use crate::{
    call::Call,
    reply::Reply,
    writing::{Writer, Writing},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_bucket, list_buckets))
        .routes(routes!(get_bucket, update_bucket, delete_bucket))
        .routes(routes!(presign_bucket_url))
}

/// Runs `command`, and waits for its operation as `?wait=` asks.
async fn change(
    call: &Writer,
    status: StatusCode,
    command: impl Command<Output = Bucket>,
) -> Reply {
    let longest = call.query.wait(0.0)?;
    let mut written = call.write(command).await?;
    if !call.is_dry_run() {
        written.result =
            read::settled(call.db(), written.result, longest, call.api.stop.cancelled()).await?;
    }
    call.reply(status, written)
}

/// Make a bucket.
#[utoipa::path(
    post, path = "/v1/storage/buckets", tag = "storage", request_body = NewBucket, params(Wait),
    responses((status = 201, description = "Being made, or held for review.", body = Audited<Bucket>)),
)]
async fn create_bucket(Writing(call, new): Writing<NewBucket>) -> Reply {
    change(&call, StatusCode::CREATED, CreateBucket(new)).await
}

/// List buckets, oldest first.
#[utoipa::path(
    get, path = "/v1/storage/buckets", tag = "storage",
    params(("name" = Option<String>, Query, description = "Only the one with this name.")),
    responses((status = 200, description = "A page.", body = Page<Bucket>)),
)]
async fn list_buckets(call: Call) -> Reply {
    let (name, paging) = (call.query.text("name")?, call.query.paging()?);
    call.answer(NAME, read::list(call.db(), &call.request, name, &paging).await).await
}

/// Read a bucket.
#[utoipa::path(
    get, path = "/v1/storage/buckets/{id}", tag = "storage", params(Wait),
    responses((status = 200, description = "The bucket.", body = Bucket)),
)]
async fn get_bucket(call: Call) -> Reply {
    let (id, longest) = (call.id("id")?, call.query.wait(0.0)?);
    let bucket = async {
        let bucket = read::get(call.db(), &call.request, id).await?;
        read::settled(call.db(), bucket, longest, call.api.stop.cancelled()).await
    };
    call.answer(NAME, bucket.await).await
}

/// Change a bucket's settings. It also makes a bucket that failed, or that the store has lost.
#[utoipa::path(
    put, path = "/v1/storage/buckets/{id}", tag = "storage", request_body = BucketSettings,
    params(Wait),
    responses((status = 200, description = "Being changed, or held for review.", body = Audited<Bucket>)),
)]
async fn update_bucket(Writing(call, settings): Writing<BucketSettings>) -> Reply {
    change(&call, StatusCode::OK, UpdateBucket(call.id("id")?, settings)).await
}

/// Delete a bucket. One that holds objects stays, with the blocker `bucket_not_empty`.
#[utoipa::path(
    delete, path = "/v1/storage/buckets/{id}", tag = "storage",
    params(
        Wait,
        ("force" = Option<String>, Query, description = "The bucket's name, to delete its objects too."),
    ),
    responses((status = 202, description = "Accepted. It is gone once its `status` is `deleted`.", body = Audited<Bucket>)),
)]
async fn delete_bucket(Writing(call, _): Writing) -> Reply {
    let command = DeleteBucket(call.id("id")?, call.query.text("force")?);
    change(&call, StatusCode::ACCEPTED, command).await
}

/// Get a URL that uploads, downloads, deletes or lists objects, with no other credential.
#[utoipa::path(
    post, path = "/v1/storage/buckets/{id}/presigned-urls", tag = "storage",
    request_body = NewPresignedUrl,
    responses((status = 200, description = "Signed. The reply is never stored.", body = Audited<PresignedUrl>)),
)]
async fn presign_bucket_url(Writing(call, new): Writing<NewPresignedUrl>) -> Reply {
    let (asker, wanted) = ((&call.request, &call.options), (call.id("id")?, &new));
    let written = urls::presign(&call.api.access, asker, wanted, &call.api.stop).await?;
    call.reply(StatusCode::OK, written)
}
