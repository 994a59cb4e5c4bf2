//! The result of one check, and how it is shown.

use std::fmt;

use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Ok,
    Warn,
    Fail,
}

impl Status {
    fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warn => "warn",
            Self::Fail => "fail",
        }
    }
}

pub struct Finding {
    pub status: Status,
    message: String,
    /// What to do. Only a finding that is fine has none.
    advice: Option<&'static str>,
}

impl Finding {
    pub fn ok(message: impl Into<String>) -> Self {
        Self { status: Status::Ok, message: message.into(), advice: None }
    }

    pub fn warn(message: impl Into<String>, advice: &'static str) -> Self {
        Self { status: Status::Warn, message: message.into(), advice: Some(advice) }
    }

    pub fn fail(message: impl Into<String>, advice: &'static str) -> Self {
        Self { status: Status::Fail, message: message.into(), advice: Some(advice) }
    }
}

/// Findings, each under the name of its check.
#[derive(Default)]
pub struct Report(Vec<(&'static str, Finding)>);

impl Report {
    pub fn add(&mut self, name: &'static str, finding: Finding) {
        self.0.push((name, finding));
    }

    pub fn is_healthy(&self) -> bool {
        self.0.iter().all(|(_, finding)| finding.status != Status::Fail)
    }

    pub fn to_json(&self) -> Value {
        let checks = self.0.iter().map(|(name, Finding { status, message, advice })| {
            json!({"name": name, "status": status.as_str(), "message": message, "advice": advice})
        });
        json!({"ok": self.is_healthy(), "checks": Vec::from_iter(checks)})
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, Finding { status, message, advice }) in &self.0 {
            writeln!(f, "{:<5} {name:<12} {message}", status.as_str())?;
            if let Some(advice) = advice {
                writeln!(f, "{:<18} {advice}", "")?;
            }
        }
        Ok(())
    }
}
