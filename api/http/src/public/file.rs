//! Answers a request with one of a deployment's files.

use std::ops::Range;

use axum::{
    body::Body,
    http::{HeaderName, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use futures_util::{StreamExt, stream};
use keelson_sites::serving::{Address, File, Files, Match};
use keelson_store::{Error, Result};

use super::{nothing_here, plain};
use crate::reply::set_header;

pub(super) async fn answer(
    files: &Files,
    address: Address<'_>,
    request: &Parts,
) -> Result<Response> {
    let is_wanted =
        request.method == Method::GET && !request.headers.contains_key(header::IF_NONE_MATCH);
    let Some(found) = files.find(address, request.uri.path(), is_wanted).await? else {
        return Ok(nothing_here());
    };
    let mut response = match found.file {
        _ if found.is_over_limit => {
            plain(StatusCode::TOO_MANY_REQUESTS, "This site has used up its traffic for the month.")
        }
        None => plain(StatusCode::NOT_FOUND, "This site has no such page."),
        Some(file) if file.matched == Match::Folder => {
            // Relative links in a folder's index need the slash.
            let query = request.uri.query().map(|query| format!("?{query}")).unwrap_or_default();
            Redirect::temporary(&format!("{}/{query}", request.uri.path())).into_response()
        }
        Some(file) => send(files, file, request).await?,
    };
    // A cache may keep it, and must ask each time, so that a promotion shows at once.
    set_header(&mut response, "cache-control", "no-cache");
    set_header(&mut response, "keelson-deployment", found.deployment);
    if found.is_preview {
        set_header(&mut response, "x-robots-tag", "noindex");
        // Its address is all that keeps it private.
        set_header(&mut response, "referrer-policy", "same-origin");
    }
    Ok(response)
}

async fn send(files: &Files, file: File, request: &Parts) -> Result<Response> {
    let (tag, size) = (format!("\"{}\"", file.sha256), file.bytes);
    let given = |name: HeaderName| request.headers.get(name)?.to_str().ok();
    let names_it = |one: &str| one == "*" || one.trim_start_matches("W/") == tag;
    let is_cached = |tags: &str| tags.split(',').map(str::trim).any(names_it);
    // A part of another version must never be joined to what the reader has.
    let is_same = given(header::IF_RANGE).is_none_or(|held| held == tag);
    let asked = given(header::RANGE).filter(|_| is_same).and_then(|text| range(text, size));

    let mut response = Response::default();
    let (status, range) = match asked {
        _ if file.matched == Match::Missing => (StatusCode::NOT_FOUND, 0..size),
        _ if given(header::IF_NONE_MATCH).is_some_and(is_cached) => {
            return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response());
        }
        Some(part) if part.is_empty() => {
            let whole = [(header::CONTENT_RANGE, format!("bytes */{size}"))];
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, whole).into_response());
        }
        Some(part) => {
            let place = format!("bytes {}-{}/{size}", part.start, part.end - 1);
            set_header(&mut response, "content-range", place);
            (StatusCode::PARTIAL_CONTENT, part)
        }
        None => (StatusCode::OK, 0..size),
    };
    *response.status_mut() = status;
    set_header(&mut response, "content-type", &file.content_type);
    set_header(&mut response, "content-length", range.len());
    if status.is_success() {
        set_header(&mut response, "etag", tag);
        set_header(&mut response, "accept-ranges", "bytes");
    }
    if request.method == Method::GET {
        *response.body_mut() = body(files.clone(), file, range).await?;
    }
    Ok(response)
}

/// The first part is read now, while a failure can still be answered as one.
async fn body(files: Files, file: File, range: Range<u32>) -> Result<Body> {
    let first = files.read(&file, range.clone()).await?;
    let rest = range.start + first.len() as u32..range.end;
    if rest.is_empty() {
        return Ok(first.into());
    }
    let others = stream::try_unfold((files, file, rest), |(files, file, rest)| async move {
        if rest.is_empty() {
            return Ok::<_, Error>(None);
        }
        let part = files.read(&file, rest.clone()).await?;
        let rest = rest.start + part.len() as u32..rest.end;
        Ok(Some((part, (files, file, rest))))
    });
    Ok(Body::from_stream(stream::iter([Ok(first)]).chain(others)))
}

/// The part of `size` bytes that a `Range` header names; empty if that lies past the end. Several
/// ranges, like a header that cannot be read, get the whole file.
fn range(header: &str, size: u32) -> Option<Range<u32>> {
    let number = |text: &str| text.parse::<u64>().ok();
    let within = |place: u64| place.min(size.into()) as u32;
    match header.strip_prefix("bytes=")?.trim().split_once('-')? {
        ("", last) => Some(size - within(number(last)?)..size),
        (first, "") => Some(within(number(first)?)..size),
        (first, last) => {
            let (first, last) = (number(first)?, number(last)?);
            (first <= last).then(|| within(first)..within(last.saturating_add(1)))
        }
    }
}
