//! Exports.

use keelson_model::Timestamp;
use keelson_model::export::Export;
use keelson_model::operation::Status;

use super::operation::{mark, status};
use super::table::{columns, table};
use super::text::{ago, clean, counted, dim};

pub(crate) fn list(exports: &[Export], now: Timestamp) -> String {
    let row = |export: &Export| {
        [
            export.id.to_string(),
            clean(&export.dataset),
            export.format.to_string(),
            status(export.status),
            export.row_count.to_string(),
            size(export.byte_size),
            ago(export.record.created_at, now),
        ]
    };
    table(["ID", "DATASET", "FORMAT", "STATUS", "ROWS", "SIZE", "CREATED"], exports.iter().map(row))
}

pub(crate) fn show(export: &Export) -> String {
    let (id, operation) = (export.id, export.operation_id);
    let next = match export.status {
        Status::Failed | Status::Cancelled => format!("keelson ops retry {operation}"),
        Status::NeedsAttention | Status::Skipped => format!("keelson ops why {operation}"),
        _ => format!("keelson exports download {id}"),
    };
    let error = export.error.as_ref().filter(|_| export.status != Status::Succeeded);
    let facts = [
        ("Export", Some(id.to_string())),
        ("Dataset", Some(format!("{} as {}", clean(&export.dataset), export.format))),
        ("Since", export.since.map(|time| time.to_string())),
        ("Until", export.until.map(|time| time.to_string())),
        ("Status", Some(status(export.status))),
        ("Waits", export.blockers.first().map(|blocker| clean(&blocker.message))),
        ("Error", error.map(|error| clean(&error.message))),
        ("Written", Some(written(export))),
        ("SHA-256", export.sha256.as_deref().map(clean)),
        ("Object", export.delivery.as_ref().map(|delivery| clean(&delivery.uri()))),
        ("Needs", Some(clean(&export.required_scopes.join(" ")))),
        ("Operation", Some(operation.to_string())),
        ("Next", Some(next)),
    ];
    columns(facts.into_iter().filter_map(|(name, fact)| Some([dim(name), fact?])))
}

/// One line on an export that is under way.
pub(crate) fn progress(export: &Export) -> String {
    match export.blockers.first() {
        Some(blocker) => clean(&blocker.message),
        None if export.status == Status::Running => written(export),
        None => export.status.to_string(),
    }
}

pub(crate) fn saved(export: &Export, file: &str) -> String {
    format!(
        "{} Saved {}: {}, checksum verified.",
        mark(export.status),
        clean(file),
        written(export)
    )
}

fn written(export: &Export) -> String {
    format!("{}, {}", counted(export.row_count as usize, "row"), size(export.byte_size))
}

pub(crate) fn size(bytes: i64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    match units.into_iter().find(|(_, unit)| bytes >= *unit) {
        Some((name, unit)) => format!("{:.1} {name}", bytes as f64 / unit as f64),
        None => format!("{bytes} B"),
    }
}
