//! The REST store that answers when no fault is scripted.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::message::{RecordedRequest, Reply};

#[derive(Default)]
pub(super) struct Store {
    /// Each object with its own path, oldest first.
    objects: Vec<(String, Value)>,
    created: u64,
    /// The first reply to each path and key, once keys are honoured.
    pub replies: Option<HashMap<(String, String), Reply>>,
}

impl Store {
    pub fn perform(&mut self, request: &RecordedRequest) -> Reply {
        let path = request.path.split('?').next().unwrap_or_default().trim_end_matches('/');
        let fields = || serde_json::from_slice::<Map<String, Value>>(&request.body).ok();
        match (request.method.as_str(), self.get_mut(path)) {
            ("POST", _) => {
                self.create(path, fields().unwrap_or_default(), request.header("idempotency-key"))
            }
            ("GET", Some(object)) => Reply::status(200).json(object),
            ("PUT" | "PATCH", Some(object)) => match (fields(), object.as_object_mut()) {
                (Some(fields), Some(stored)) => {
                    update(stored, fields, request.method == "PUT");
                    Reply::status(200).json(object)
                }
                _ => Reply::status(400).json(&json!({"error": "expected a JSON object"})),
            },
            ("DELETE", Some(_)) => {
                self.remove(path);
                Reply::status(204)
            }
            (_, Some(_)) => Reply::status(405),
            (_, None) => Reply::status(404).json(&json!({"error": "not found"})),
        }
    }

    fn create(&mut self, collection: &str, fields: Map<String, Value>, key: Option<&str>) -> Reply {
        let key = key.map(|key| (collection.to_owned(), key.to_owned()));
        if let (Some(replies), Some(key)) = (&self.replies, &key)
            && let Some(first) = replies.get(key)
        {
            return first.clone();
        }
        let (id, object) = self.insert(collection, fields);
        let location = format!("{collection}/{id}");
        let reply = Reply::status(201).header("location", &location).json(&object);
        if let (Some(replies), Some(key)) = (&mut self.replies, key) {
            replies.insert(key, reply.clone());
        }
        reply
    }

    pub fn insert(&mut self, collection: &str, mut fields: Map<String, Value>) -> (String, Value) {
        self.created += 1;
        let id = format!("obj-{}", self.created);
        fields.insert("id".to_owned(), json!(id));
        fields.insert("server_version".to_owned(), json!(1));
        let object = Value::Object(fields);
        self.objects.push((format!("{collection}/{id}"), object.clone()));
        (id, object)
    }

    pub fn list(&self, collection: &str) -> Vec<Value> {
        let inside = |path: &str| path.rsplit_once('/').is_some_and(|(of, _)| of == collection);
        self.objects.iter().filter(|(path, _)| inside(path)).map(|(_, o)| o.clone()).collect()
    }

    pub fn get_mut(&mut self, path: &str) -> Option<&mut Value> {
        self.objects.iter_mut().find(|(own, _)| own == path).map(|(_, object)| object)
    }

    pub fn remove(&mut self, path: &str) -> Option<Value> {
        let index = self.objects.iter().position(|(own, _)| own == path)?;
        Some(self.objects.remove(index).1)
    }
}

fn update(stored: &mut Map<String, Value>, mut fields: Map<String, Value>, replace: bool) {
    let version = stored.get("server_version").and_then(Value::as_u64).unwrap_or_default();
    if replace {
        stored.retain(|name, _| name == "id");
    }
    fields.remove("id");
    stored.extend(fields);
    stored.insert("server_version".to_owned(), json!(version + 1));
}
