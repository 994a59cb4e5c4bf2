//! Host names: their one spelling, and those that nobody may claim.

use keelson_model::name::excerpt;
use keelson_sites::Origins;
use url::{Host, Url};

const CHALLENGE: &str = "_keelson-challenge.";
/// The challenge's name must fit in DNS too.
const LONGEST: usize = 253 - CHALLENGE.len();

/// The name of the TXT record that verifies `name`.
pub(crate) fn txt_name(name: &str) -> String {
    format!("{CHALLENGE}{name}")
}

/// `given` as browsers send it: in lower-case ASCII, with no dot at the end.
pub(crate) fn spell(given: &str) -> Result<String, String> {
    let refusal = |why: &str| Err(format!("`{}` {why}", excerpt(given)));
    if given.contains(['/', ':', '@', '%']) {
        return refusal("is more than a host name; leave out the scheme, the port and the path");
    }
    if given.contains('*') {
        return refusal("is a wildcard; claim each name by itself");
    }
    let name = match Host::parse(given.trim()) {
        Ok(Host::Domain(name)) => name,
        Ok(_) => return refusal("is an IP address; give a name, such as www.example.com"),
        Err(_) => String::new(),
    };
    let name = name.strip_suffix('.').unwrap_or(&name);
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && !label.starts_with('-')
            && !label.ends_with('-')
    };
    if name.len() > LONGEST {
        return refusal(&format!("is longer than {LONGEST} characters"));
    }
    if !name.contains('.') || !name.split('.').all(is_label) {
        return refusal("is not a host name such as www.example.com");
    }
    Ok(name.into())
}

/// The installation's own hosts.
#[derive(Clone)]
pub struct Hosts {
    /// Where its sites are.
    pub origins: Origins,
    api: Option<String>,
}

impl Hosts {
    /// `api_url` is where the public reaches the API; empty if that is not known.
    pub fn new(origins: Origins, api_url: &str) -> Self {
        let url = Url::parse(api_url).ok();
        let api = url.as_ref().and_then(Url::domain).map(|host| host.trim_end_matches('.').into());
        Self { origins, api }
    }

    /// The spelling of a name that an account may claim.
    pub(crate) fn claimable(&self, given: &str) -> Result<String, String> {
        let name = spell(given)?;
        // A page under the API's host could set cookies for the console.
        let own = [Some(self.origins.domain()), self.api.as_deref(), Some("localhost")];
        let covers = |own: &&str| name == *own || name.ends_with(&format!(".{own}"));
        match own.into_iter().flatten().find(covers) {
            Some(own) => Err(format!("{own} and the names under it are this installation's own")),
            None => Ok(name),
        }
    }
}
