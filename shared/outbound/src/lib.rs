//! The one dialer for addresses that callers supply.
//!
//! Invariants: every address is checked against the [`EgressPolicy`] after name resolution, and
//! the connection goes to the address that was checked. A request is sent at most once to each
//! URL. No error or `Debug` output holds a URL's userinfo or query, a header value or a body.

mod check;
mod dialer;
mod error;
mod message;
mod policy;
mod redirect;
mod resolver;

pub use check::{check_header, check_url};
pub use dialer::{Dialer, install_tls};
pub use error::SendError;
pub use message::{HttpRequest, HttpResponse};
pub use policy::{EgressPolicy, Refusal};
pub use reqwest::{
    Method,
    header::{self, HeaderMap, HeaderName, HeaderValue},
};
pub use url::Url;
