//! An import of QR links.

use keelson_model::qr::{QrImport, QrLink, QrRejection};

use super::table::table;
use super::text::{bold, clean, red};

/// What becomes of each record, with the counts last, where a long list leaves them in sight.
pub(crate) fn import(job: &QrImport) -> String {
    let (plan, mut blocks) = (job.plan.clone().unwrap_or_default(), Vec::new());
    if !plan.planned.is_empty() {
        let row = |link: &QrLink| {
            let status = if link.paused { "paused" } else { "active" };
            [&link.slug, status, &link.destination, &link.aliases.join(","), &link.label].map(clean)
        };
        let header = ["SLUG", "STATUS", "DESTINATION", "ALIASES", "LABEL"];
        blocks.push(format!(
            "{}\n{}",
            bold("Planned"),
            table(header, plan.planned.iter().map(row))
        ));
    }
    if !plan.rejected.is_empty() {
        let row = |one: &QrRejection| {
            let place = one.line.map_or(format!("record {}", one.record), |n| format!("line {n}"));
            [place, clean(&one.slug), clean(&one.reason)]
        };
        let rows = table(["WHERE", "SLUG", "REASON"], plan.rejected.iter().map(row));
        blocks.push(format!("{}\n{rows}", red("Rejected")));
    }
    if !plan.ignored_fields.is_empty() {
        blocks.push(format!("Not read: {}", clean(&plan.ignored_fields.join(", "))));
    }
    blocks.push(format!(
        "{} examined: {} planned, {} unchanged, {} rejected.",
        job.records_examined, job.records_planned, job.records_unchanged, job.records_rejected
    ));
    blocks.join("\n\n")
}
