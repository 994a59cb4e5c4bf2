//! Name resolution that yields only addresses which the policy allows.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};

use crate::{EgressPolicy, SendError, error::Cause};

#[derive(Clone, Debug)]
pub(crate) struct Resolver(pub(crate) Arc<EgressPolicy>);

impl Resolver {
    pub(crate) async fn allowed(
        &self,
        host: &str,
        port: u16,
    ) -> Result<Vec<SocketAddr>, SendError> {
        if let Some(address) = self.literal(host)? {
            return Ok(vec![SocketAddr::new(address, port)]);
        }
        let found = tokio::net::lookup_host((host, port)).await.map_err(|cause| {
            SendError::new(Cause::DnsFailed, format!("cannot resolve {host}: {cause}"))
        })?;
        let listed = self.0.lists_host(host);
        let mut allowed = Vec::new();
        let mut refusal = None;
        for address in found {
            match self.0.check(address.ip()) {
                Err(refused) if !listed => refusal = refusal.or(Some(refused)),
                _ => allowed.push(address),
            }
        }
        match refusal {
            _ if !allowed.is_empty() => Ok(allowed),
            Some(refusal) => {
                Err(SendError::new(Cause::EgressRefused, format!("{host}: {refusal}")))
            }
            None => Err(SendError::new(Cause::DnsFailed, format!("{host} has no address"))),
        }
    }

    /// The checked address, if `host` is one rather than a name.
    pub(crate) fn literal(&self, host: &str) -> Result<Option<IpAddr>, SendError> {
        let Ok(address) = host.trim_matches(['[', ']']).parse() else { return Ok(None) };
        match self.0.check(address) {
            Ok(()) => Ok(Some(address)),
            Err(refusal) => Err(SendError::new(Cause::EgressRefused, refusal.to_string())),
        }
    }
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let resolver = self.clone();
        Box::pin(async move {
            // The client puts the URL's port in place of 0.
            let addresses = resolver.allowed(name.as_str(), 0).await?;
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}
