//! A review packet, as its reviewer reads it.

use keelson_model::plan::{Change, FieldChange};
use keelson_model::review::{Packet, PacketType, Requirements};
use serde_json::{Map, Value, json};

use super::text::{bold, clean, red};
use super::{facts, plan};

/// What is asked, by whom, all that is under review, and what executing it will do. The content
/// is that of `requirements`, which is what their fingerprint covers.
pub(crate) fn packet(packet: &Packet, requirements: &Requirements) -> String {
    let preparers: Vec<_> = packet.prepared_by.iter().map(|actor| &actor.name).collect();
    let evidence = packet.operator_evidence.as_ref();
    let heading = facts::sheet(&json!({
        "packet": packet.id,
        "type": packet.packet_type,
        "account": packet.record.account_id,
        "prepared_by": preparers,
        "status": packet.status,
        "decided_by": evidence.map(|evidence| &evidence.reviewer.name),
        "notes": evidence.map(|evidence| &evidence.operator_notes),
        "execution": packet.execution_status,
        "fingerprint": evidence.is_none().then_some(&requirements.decision_requirements_fingerprint),
    }));
    let mut blocks = vec![bold(clean(&packet.summary)), heading];
    let mut details = requirements.details.as_object().cloned().unwrap_or_default();
    let diff = Some(&mut details).filter(|_| {
        matches!(packet.packet_type, PacketType::BlueprintApply | PacketType::LiveApply)
    });
    let diff = diff.and_then(take_diff);
    blocks.push(format!("{}\n{}", bold("Under review"), facts::outline(&details, "  ")));
    blocks.extend(diff);
    let actions = clean(&requirements.blocked_external_actions.join(", "));
    blocks.push(format!("{} {actions}", bold("Held back until execution:")));
    if packet.execution_operation_id.is_none() {
        let unready = requirements.readiness.blockers.iter();
        blocks.extend(unready.map(|why| format!("{} {}", red("Not ready:"), clean(&why.message))));
    }
    blocks.join("\n\n")
}

/// Moves a plan's changes out of `details`, into the form that `keelson plan` prints.
fn take_diff(details: &mut Map<String, Value>) -> Option<String> {
    let changes: Vec<Change> = serde_json::from_value(details.get("changes")?.clone()).ok()?;
    let outputs = details.get("output_changes").cloned().unwrap_or(json!([]));
    let outputs: Vec<FieldChange> = serde_json::from_value(outputs).ok()?;
    details.retain(|name, _| !matches!(name.as_str(), "changes" | "output_changes" | "summary"));
    Some(plan::diff(&changes, &outputs, &[]).join("\n\n"))
}
