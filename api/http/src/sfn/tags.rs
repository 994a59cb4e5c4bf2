//! The tags of state machines.

use std::collections::BTreeMap;

use keelson_access::WriteOptions;
use keelson_model::{
    Code,
    record::etag,
    workflow::{Workflow, WorkflowUpdate},
};
use keelson_workflows::definitions::UpdateWorkflow;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{
    Answer, Exception, Result, Signed,
    activities::{self, NO_ACTIVITY},
    arn,
    call::NO_MACHINE,
    error,
};

/// How often a change is made afresh when somebody else's comes between its read and its write.
const TRIES: usize = 10;

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Tag {
    #[schema(min_length = 1, max_length = 128)]
    key: String,
    #[serde(default)]
    #[schema(max_length = 256)]
    value: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Add {
    resource_arn: String,
    tags: Vec<Tag>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Remove {
    resource_arn: String,
    tag_keys: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct List {
    resource_arn: String,
}

/// Each tag as its key and its value.
pub fn by_key(tags: Vec<Tag>) -> impl Iterator<Item = (String, String)> {
    tags.into_iter().map(|tag| (tag.key, tag.value))
}

/// The refusal to tag an activity.
pub fn not_on_activities() -> Exception {
    Exception::invalid("an activity is a queue, which has no tags; leave them out")
}

/// The state machine that `arn` names, or `None` if it names an activity.
async fn tagged(call: &Signed, arn: &str) -> Result<Option<Workflow>> {
    let found = match arn::activity(arn) {
        Ok(queue) => activities::find(call, &queue).await.map(|_| None),
        Err(_) => call.machine(arn).await.map(Some),
    };
    found.map_err(|exception| match exception.name {
        NO_ACTIVITY | NO_MACHINE => Exception { name: "ResourceNotFound", ..exception },
        _ => exception,
    })
}

async fn change(call: &Signed, arn: &str, edit: impl Fn(&mut BTreeMap<String, String>)) -> Answer {
    let mut tries = 1..TRIES;
    loop {
        let Workflow { id, mut tags, record, .. } =
            tagged(call, arn).await?.ok_or_else(not_on_activities)?;
        edit(&mut tags);
        let update = WorkflowUpdate { tags: Some(tags), ..WorkflowUpdate::default() };
        let options =
            WriteOptions { if_match: Some(etag(record.revision)), ..WriteOptions::default() };
        let updated = call.write_with(&options, UpdateWorkflow(id, update, call.api.host)).await;
        if !error::is(&updated, Code::PreconditionFailed) || tries.next().is_none() {
            return Ok(updated.map(|_| json!({}))?);
        }
    }
}

/// `TagResource`.
pub async fn add(call: &Signed, given: Add) -> Answer {
    change(call, &given.resource_arn, |tags| tags.extend(by_key(given.tags.clone()))).await
}

/// `UntagResource`.
pub async fn remove(call: &Signed, given: Remove) -> Answer {
    change(call, &given.resource_arn, |tags| tags.retain(|key, _| !given.tag_keys.contains(key)))
        .await
}

/// `ListTagsForResource`.
pub async fn list(call: &Signed, given: List) -> Answer {
    let tags = tagged(call, &given.resource_arn).await?.into_iter().flat_map(|found| found.tags);
    let tags: Vec<_> = tags.map(|(key, value)| json!({"key": key, "value": value})).collect();
    Ok(json!({"tags": tags}))
}
