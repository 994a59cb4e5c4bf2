//! The hosts that sites are served on.

use url::Url;

const DEFAULT_DOMAIN: &str = "localhost";
/// Leaves room for the random part in a label of 63.
const LONGEST_STEM: usize = 40;

/// Where the public reaches this installation's sites, if anywhere.
#[derive(Clone, Debug, Default)]
pub struct Origins(Option<Url>);

impl std::str::FromStr for Origins {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_bare = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.domain().is_some_and(|domain| !domain.contains('*'))
                && url.as_str() == url.origin().ascii_serialization() + "/"
        };
        let url = Url::parse(text).ok().filter(is_bare);
        let advice = "expected a scheme and a domain, such as https://example-sites.com";
        url.map(|url| Self(Some(url))).ok_or_else(|| advice.into())
    }
}

impl Origins {
    /// Under `localhost`, whose subdomains browsers resolve by themselves.
    pub fn local(port: u16) -> Self {
        Self(Url::parse(&format!("http://{DEFAULT_DOMAIN}:{port}")).ok())
    }

    /// The domain that sites and previews are under.
    pub fn domain(&self) -> &str {
        self.0.as_ref().and_then(Url::domain).unwrap_or(DEFAULT_DOMAIN).trim_end_matches('.')
    }

    /// What `host` has before that domain, if it is under it.
    pub fn label_of<'a>(&self, host: &'a str) -> Option<&'a str> {
        host.strip_suffix(self.domain())?.strip_suffix('.')
    }

    /// The URL of any host that is served beside the sites.
    pub fn url_of_host(&self, host: &str) -> Option<String> {
        let base = self.0.as_ref()?;
        let port = base.port().map(|port| format!(":{port}")).unwrap_or_default();
        Some(format!("{}://{host}{port}", base.scheme()))
    }

    /// The URL of the site or preview with `label`.
    pub fn url(&self, label: &str) -> Option<String> {
        self.url_of_host(&format!("{label}.{}", self.domain()))
    }
}

/// A new label for a site. It has a hyphen, which no preview's has, and never two together, which
/// could make it read as Punycode.
pub(crate) fn site_label(name: &str) -> String {
    let stem = &name[..name.floor_char_boundary(LONGEST_STEM)];
    let words = Vec::from_iter(stem.split(['-', '_']).filter(|word| !word.is_empty()));
    format!("{}-{}", words.join("-"), hex::encode(rand::random::<[u8; 5]>()))
}

/// A new label for a preview: 128 random bits.
pub(crate) fn preview_label() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}
