//! Reaching a server by other means than the network.

use std::{fmt::Debug, pin::Pin};

/// A response that is on its way.
pub type Answering<'a> = Pin<Box<dyn Future<Output = reqwest::Response> + Send + 'a>>;

/// What carries requests in place of a socket, such as a router in the same process.
pub trait Transport: Debug + Send + Sync {
    /// Answers `request`. It has no `Authorization` yet: the transport says who is asking.
    fn send(&self, request: reqwest::Request) -> Answering<'_>;
}
