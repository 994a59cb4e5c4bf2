//! Query parameters. A route takes only those that the OpenAPI document shows for it, so that a
//! misspelt `dry_run` is refused rather than carried out.

use std::{collections::HashMap, str::FromStr, time::Duration};

use keelson_model::{Fault, Problem, limits, name};
use keelson_store::{Result, paging::Paging};
use serde_json::Value;

/// The query parameters of each method and route.
pub struct Documented(HashMap<(String, String), Vec<String>>);

impl Documented {
    pub fn in_document(document: &Value) -> Self {
        let mut known = HashMap::new();
        for (route, methods) in document["paths"].as_object().into_iter().flatten() {
            for (method, operation) in methods.as_object().into_iter().flatten() {
                let names = (operation["parameters"].as_array().into_iter().flatten())
                    .filter(|parameter| parameter["in"] == "query")
                    .filter_map(|parameter| Some(parameter["name"].as_str()?.to_owned()));
                known.insert((method.to_uppercase(), route.clone()), names.collect());
            }
        }
        Self(known)
    }

    pub fn parse(&self, method: &str, route: &str, query: &str) -> Result<Query> {
        let method = if method == "HEAD" { "GET" } else { method };
        let known = self.0.get(&(method.into(), route.into())).map_or(&[][..], Vec::as_slice);
        let pairs: Vec<_> = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        let fault = |(key, value): &(String, String)| {
            let message = if !known.contains(key) {
                name::unknown("query parameter", key, known.iter().map(String::as_str))
            } else if value.contains('\0') {
                "cannot hold the character U+0000".into()
            } else {
                return None;
            };
            Some(Fault::new(keelson_model::json::pointer("", &name::excerpt(key)), message))
        };
        let faults: Vec<_> = pairs.iter().filter_map(fault).collect();
        if faults.is_empty() { Ok(Query(pairs)) } else { Err(Problem::invalid(faults).into()) }
    }
}

/// One request's query parameters.
pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn text(&self, key: &'static str) -> Result<Option<&str>> {
        let mut values = self.all(key);
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(refusal(key, "is given twice; keep one")),
        }
    }

    pub fn get<T: FromStr<Err: ToString>>(&self, key: &'static str) -> Result<Option<T>> {
        self.text(key)?
            .map(str::parse)
            .transpose()
            .map_err(|error: T::Err| refusal(key, error.to_string()))
    }

    pub fn flag(&self, key: &'static str) -> Result<bool> {
        match self.text(key)?.map(str::to_ascii_lowercase).as_deref() {
            None | Some("false" | "0") => Ok(false),
            Some("" | "true" | "1") => Ok(true),
            Some(_) => Err(refusal(key, "expected true or false")),
        }
    }

    /// The parameters that make a write a different request, rather than say how to answer it.
    pub fn meaning(&self) -> String {
        let is_own = |key: &str| !["account_id", "dry_run", "wait"].contains(&key);
        let own = self.0.iter().filter(|(key, _)| is_own(key));
        own.map(|(key, value)| format!(" {key}={value}")).collect()
    }

    pub fn paging(&self) -> Result<Paging> {
        let limit =
            self.text("limit")?.map_or(Some(limits::DEFAULT_PAGE), |text| text.parse().ok());
        let Some(limit) = limit.filter(|limit| (1..=limits::LARGEST_PAGE).contains(limit)) else {
            return Err(refusal(
                "limit",
                format!("expected a number from 1 to {}", limits::LARGEST_PAGE),
            ));
        };
        let cursor = self.text("cursor")?.filter(|cursor| !cursor.is_empty());
        Ok(Paging { cursor: cursor.map(Into::into), limit })
    }

    pub fn wait(&self, default_seconds: f64) -> Result<Duration> {
        let seconds = self.text("wait")?.map_or(Some(default_seconds), |text| text.parse().ok());
        let seconds = seconds.filter(|seconds| (0.0..=limits::WAIT_SECONDS).contains(seconds));
        let message = || format!("expected seconds from 0 to {}", limits::WAIT_SECONDS);
        seconds.map(Duration::from_secs_f64).ok_or_else(|| refusal("wait", message()))
    }
}

fn refusal(key: &str, message: impl Into<String>) -> keelson_store::Error {
    Problem::fault(format!("/{key}"), message).into()
}
