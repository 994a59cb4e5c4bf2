//! The parts of a bucket that a spec can manage: versioning, lifecycle and policy.

use std::{collections::HashSet, time::Duration};

use keelson_model::Fault;
use keelson_planner::kind::Fields;
use keelson_s3::{Bucket, LifecycleRule};
use serde::Deserialize;
use serde_json::{Value, json};

use super::policy;
use crate::{ProviderError, spec};

const SETTINGS: [&str; 3] = ["versioning", "lifecycle", "policy"];
/// Amazon may take a while to show a bucket or a setting that it has accepted.
pub(super) const PAUSES: [Duration; 4] = [
    Duration::from_millis(200),
    Duration::from_secs(1),
    Duration::from_secs(4),
    Duration::from_secs(10),
];

fn rules(spec: &Fields) -> Option<Vec<LifecycleRule>> {
    Vec::deserialize(spec.get("lifecycle")?).ok()
}

pub(super) fn check(spec: &Fields) -> Vec<Fault> {
    let policy = spec.get("policy").and_then(Value::as_object);
    let (mut faults, mut ids) = (policy.map(policy::check).unwrap_or_default(), HashSet::new());
    for (index, rule) in rules(spec).unwrap_or_default().into_iter().enumerate() {
        let mut fault =
            |message: &str| faults.push(Fault::new(format!("/lifecycle/{index}"), message));
        let days = rule.expire_after_days.or(rule.expire_old_versions_after_days);
        if days.or(rule.abort_uploads_after_days).is_none() {
            fault(
                "the rule does nothing; give `expire_after_days`, \
                 `expire_old_versions_after_days` or `abort_uploads_after_days`",
            );
        }
        if rule.id.chars().chain(rule.prefix.chars()).any(char::is_control) {
            fault("a rule's `id` and `prefix` cannot hold a control character");
        }
        if !ids.insert(rule.id) {
            fault("an earlier rule has the same `id`; give each its own");
        }
    }
    faults
}

pub(super) fn normalize(spec: &mut Fields) {
    if let Some(mut rules) = rules(spec) {
        rules.sort_by(|one, other| one.id.cmp(&other.id));
        spec["lifecycle"] = json!(rules);
    }
    spec.get_mut("policy").and_then(Value::as_object_mut).into_iter().for_each(policy::normalize);
}

/// `spec` with each setting that it has as the store has it. `None` if there is no such bucket.
pub(super) async fn observe(
    bucket: &Bucket,
    spec: &Fields,
) -> Result<Option<Fields>, ProviderError> {
    let Some(versioning) = bucket.versioning().await? else { return Ok(None) };
    let mut seen = spec.clone();
    if let Some(field) = seen.get_mut("versioning") {
        *field = versioning.into();
    }
    if let Some(field) = seen.get_mut("lifecycle") {
        *field = json!(bucket.lifecycle().await?);
    }
    if let Some(field) = seen.get_mut("policy") {
        let text = bucket.policy().await?.unwrap_or_else(|| "{}".into());
        *field = serde_json::from_slice(&text).map_err(|_| {
            ProviderError::fatal("invalid_response", "the bucket's policy is not JSON")
        })?;
    }
    normalize(&mut seen);
    Ok(Some(seen))
}

/// Writes the settings that differ from `spec`, and waits until they read back.
pub(super) async fn apply(bucket: &Bucket, spec: &Fields) -> Result<(), ProviderError> {
    let mut differing = differences(bucket, spec).await?;
    if differing.is_empty() {
        return Ok(());
    }
    for &setting in &differing {
        match setting {
            "versioning" => bucket.set_versioning(spec::flag(spec, setting)).await?,
            "lifecycle" => bucket.set_lifecycle(&writable_rules(spec)?).await?,
            _ => {
                let policy = Some(&spec[setting]).filter(|policy| **policy != json!({}));
                bucket.set_policy(policy.map(|policy| policy.to_string().into())).await?;
            }
        }
    }
    for pause in [Duration::ZERO].into_iter().chain(PAUSES) {
        tokio::time::sleep(pause).await;
        differing = differences(bucket, spec).await?;
        if differing.is_empty() {
            return Ok(());
        }
    }
    let message = format!(
        "the store accepted `{}`, but reads it back differently; leave out what it does not \
         support, such as `abort_uploads_after_days` on MinIO",
        differing.join("` and `")
    );
    Err(ProviderError::fatal("not_supported", message))
}

/// A rule that was read may be narrowed by a tag, say. Written without that, it would delete more.
fn writable_rules(spec: &Fields) -> Result<Vec<LifecycleRule>, ProviderError> {
    let whole = |rules: &Vec<LifecycleRule>| rules.iter().all(|rule| rule.unsupported.is_empty());
    rules(spec).filter(whole).ok_or_else(spec::misfit)
}

async fn differences(bucket: &Bucket, spec: &Fields) -> Result<Vec<&'static str>, ProviderError> {
    let seen = observe(bucket, spec).await?.ok_or_else(|| {
        let message = format!("the bucket `{}` is gone; plan again to restore it", bucket.name());
        ProviderError::fatal("not_found", message)
    })?;
    Ok(SETTINGS.into_iter().filter(|&setting| seen.get(setting) != spec.get(setting)).collect())
}
