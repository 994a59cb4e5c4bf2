use serde_json::json;

use crate::rig::{Rig, refused};

#[tokio::test]
async fn a_value_comes_out_as_it_went_in() {
    let rig = Rig::new(json!({})).await;
    let mut value = rig.made("core.value", json!({"input": {"a": [1, null]}})).await;
    assert_eq!(value.known().attributes["output"], json!({"a": [1, null]}));
    value.update(json!({"input": 2})).await.unwrap();
    assert_eq!(value.known().attributes["output"], 2);
    refused(value.fetch("anything").await, "not_importable");
}

#[tokio::test]
async fn a_password_is_random_fit_for_a_url_and_kept_through_an_update() {
    let rig = Rig::new(json!({})).await;
    let mut first = rig.made("core.password", json!({})).await;
    let second = rig.made("core.password", json!({})).await;
    let value = first.known().attributes["value"].as_str().unwrap().to_owned();
    assert!(value.len() == 32 && value.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    assert_ne!(second.known().attributes["value"], value);
    first.update(json!({})).await.unwrap();
    assert_eq!(first.known().attributes["value"], value);
}
