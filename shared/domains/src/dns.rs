//! Asks DNS for TXT records.

use std::net::{IpAddr, SocketAddr};

use hickory_resolver::{
    Resolver, TokioResolver,
    config::{NameServerConfig, ResolveHosts, ResolverConfig},
    net::{NetError, runtime::TokioRuntimeProvider},
    proto::rr::RData,
};

const PORT: u16 = 53;

/// The resolvers to ask. With none, the system's are.
#[derive(Clone, Debug, Default)]
pub struct Dns(Vec<SocketAddr>);

impl std::str::FromStr for Dns {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let server = |text: &str| {
            let bare = |_| text.parse::<IpAddr>().map(|address| SocketAddr::new(address, PORT));
            let advice =
                |_| format!("`{text}` is not an address such as 192.0.2.1 or 192.0.2.1:53");
            text.parse().or_else(bare).map_err(advice)
        };
        let servers = list.split(',').map(str::trim).filter(|text| !text.is_empty());
        servers.map(server).collect::<Result<_, _>>().map(Self)
    }
}

impl Dns {
    /// A new one for each look, so that no miss is remembered.
    fn resolver(&self) -> Result<TokioResolver, NetError> {
        let server = |address: &SocketAddr| {
            let mut server = NameServerConfig::udp_and_tcp(address.ip());
            server.connections.iter_mut().for_each(|connection| connection.port = address.port());
            server
        };
        let mut builder = if self.0.is_empty() {
            Resolver::builder_tokio()?
        } else {
            let config = ResolverConfig::from_name_servers(self.0.iter().map(server).collect());
            Resolver::builder_with_config(config, TokioRuntimeProvider::default())
        };
        builder.options_mut().use_hosts_file = ResolveHosts::Never;
        builder.build()
    }

    /// The text of each TXT record at `name`, or where its CNAME leads.
    pub(crate) async fn texts(&self, name: &str) -> Result<Vec<String>, NetError> {
        // The last dot keeps the search domains out of it.
        let found = match self.resolver()?.txt_lookup(format!("{name}.")).await {
            Err(error) if error.is_no_records_found() => return Ok(Vec::new()),
            found => found?,
        };
        let texts = found.answers().iter().filter_map(|record| match &record.data {
            RData::TXT(txt) => Some(String::from_utf8_lossy(&txt.txt_data.concat()).into_owned()),
            _ => None,
        });
        Ok(texts.collect())
    }
}
