//! Which addresses Keelson may dial on a caller's behalf.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    str::FromStr,
};

use ipnet::IpNet;
use url::Host;

/// The setting `KEELSON_EGRESS_ALLOW`. The default allows public addresses only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EgressPolicy {
    loopback: bool,
    private: bool,
    networks: Vec<IpNet>,
    hosts: Vec<String>,
}

/// An address that the policy does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{address} is {} address, which Keelson does not call; \
     to allow it, list it in KEELSON_EGRESS_ALLOW",
    class.words()
)]
pub struct Refusal {
    address: IpAddr,
    class: Class,
}

impl EgressPolicy {
    /// Whether `address` may be dialled.
    pub fn check(&self, address: IpAddr) -> Result<(), Refusal> {
        if let IpAddr::V6(outer) = address
            && let Some(inner) = embedded(outer)
        {
            // Listing a translation prefix must not open every IPv4 address behind it.
            self.check(inner.into())?;
        }
        match Class::of(address) {
            Some(class) if !self.lists(address.to_canonical()) && !self.lists(address) => {
                Err(Refusal { address, class })
            }
            _ => Ok(()),
        }
    }

    /// Whether `host` is listed by name, which allows whatever it resolves to.
    pub(crate) fn lists_host(&self, host: &str) -> bool {
        self.hosts.iter().any(|listed| listed.eq_ignore_ascii_case(host.trim_end_matches('.')))
    }

    fn lists(&self, address: IpAddr) -> bool {
        match Class::of(address) {
            Some(Class::Loopback) if self.loopback => true,
            Some(Class::Private) if self.private => true,
            _ => self.networks.iter().any(|network| network.contains(&address)),
        }
    }
}

impl FromStr for EgressPolicy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut policy = Self::default();
        for entry in text.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            if entry.eq_ignore_ascii_case("loopback") {
                policy.loopback = true;
            } else if entry.eq_ignore_ascii_case("private") {
                policy.private = true;
            } else if let Ok(network) = entry.parse::<IpNet>() {
                policy.networks.push(network);
            } else if let Ok(address) = entry.trim_matches(['[', ']']).parse::<IpAddr>() {
                policy.networks.push(address.into());
            } else {
                policy.hosts.push(host_name(entry).ok_or_else(|| {
                    format!(
                        "`{entry}` is not an IP address, a CIDR range, a host name, `loopback` or \
                         `private`; leave out schemes, ports and wildcards"
                    )
                })?);
            }
        }
        Ok(policy)
    }
}

fn host_name(entry: &str) -> Option<String> {
    let Ok(Host::Domain(name)) = Host::parse(entry) else { return None };
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    plain.then(|| name.trim_end_matches('.').to_owned())
}

/// Why an address is not public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Loopback,
    Private,
    LinkLocal,
    Metadata,
    Unspecified,
    Shared,
    Multicast,
    Broadcast,
    Reserved,
    Embedded,
}

impl Class {
    fn of(address: IpAddr) -> Option<Self> {
        match address {
            IpAddr::V4(address) => Self::of_v4(address),
            IpAddr::V6(address) => Self::of_v6(address),
        }
    }

    fn of_v4(address: Ipv4Addr) -> Option<Self> {
        Some(match address.octets() {
            [0, ..] => Self::Unspecified,
            [127, ..] => Self::Loopback,
            [10, ..] | [172, 16..=31, ..] | [192, 168, ..] => Self::Private,
            [169, 254, ..] => Self::LinkLocal,
            // Azure's host agent sits on an address that looks public.
            [168, 63, 129, 16] => Self::Metadata,
            [100, 64..=127, ..] => Self::Shared,
            [224..=239, ..] => Self::Multicast,
            [255, 255, 255, 255] => Self::Broadcast,
            [192, 0, 0 | 2, _]
            | [192, 88, 99, _]
            | [198, 18..=19, ..]
            | [198, 51, 100, _]
            | [203, 0, 113, _]
            | [240..=255, ..] => Self::Reserved,
            _ => return None,
        })
    }

    fn of_v6(address: Ipv6Addr) -> Option<Self> {
        Some(match address.segments() {
            [0, 0, 0, 0, 0, 0, 0, 0] => Self::Unspecified,
            [0, 0, 0, 0, 0, 0, 0, 1] => Self::Loopback,
            _ if embedded(address).is_some() => Self::Embedded,
            // AWS and Google Cloud put theirs in the unique local range, which `private` opens.
            [0xfd00, 0xec2, ..] | [0xfd20, 0xce, 0, 0, 0, 0, 0, 0x254] => Self::Metadata,
            [0xfc00..=0xfdff, ..] => Self::Private,
            [0xfe80..=0xfebf, ..] => Self::LinkLocal,
            [0xff00..=0xffff, ..] => Self::Multicast,
            [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => Self::Reserved,
            [0x2000..=0x3fff, ..] => return None,
            _ => Self::Reserved,
        })
    }

    fn words(self) -> &'static str {
        match self {
            Self::Loopback => "a loopback",
            Self::Private => "a private",
            Self::LinkLocal => "a link-local",
            Self::Metadata => "a cloud metadata",
            Self::Unspecified => "an unspecified",
            Self::Shared => "a carrier-grade NAT",
            Self::Multicast => "a multicast",
            Self::Broadcast => "the broadcast",
            Self::Reserved => "a reserved",
            Self::Embedded => "an IPv4-in-IPv6",
        }
    }
}

/// The IPv4 address inside a mapped, compatible, NAT64 or 6to4 address.
fn embedded(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0, 0, 0 | 1] => None,
        [0, 0, 0, 0, 0, 0 | 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => Some((u32::from(high) << 16 | u32::from(low)).into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(policy: &str, address: &str) -> bool {
        policy.parse::<EgressPolicy>().unwrap().check(address.parse().unwrap()).is_ok()
    }

    #[test]
    fn by_default_only_public_addresses_are_allowed() {
        let refused = "0.0.0.0 0.1.2.3 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 172.31.255.255 \
            192.168.1.1 169.254.169.254 168.63.129.16 100.64.0.1 100.127.255.255 224.0.0.1 \
            255.255.255.255 240.0.0.1 192.0.0.192 198.18.0.1 203.0.113.5 :: ::1 fc00::1 fd12::1 \
            fe80::1 fec0::1 ff02::1 2001:db8::1 2001::1 ::ffff:127.0.0.1 ::ffff:1.1.1.1 \
            ::10.0.0.1 64:ff9b::7f00:1 64:ff9b:1::1 2002:a00:1::1";
        for address in refused.split_whitespace() {
            assert!(!allows("", address), "{address}");
        }
        for address in ["1.1.1.1", "172.15.0.1", "172.32.0.1", "100.128.0.1", "2606:4700::1"] {
            assert!(allows("", address), "{address}");
        }
    }

    #[test]
    fn the_words_open_their_own_ranges_and_never_a_metadata_address() {
        let both = "loopback, private";
        for address in ["127.0.0.1", "::1", "::ffff:127.0.0.1", "10.1.2.3", "fd12::1"] {
            assert!(allows(both, address), "{address}");
        }
        for address in ["169.254.169.254", "fe80::1", "fd00:ec2::254", "100.100.100.200", "::"] {
            assert!(!allows(both, address), "{address}");
        }
        assert!(!allows("private", "127.0.0.1"));
        assert!(!allows("loopback", "10.0.0.1"));
    }

    #[test]
    fn a_listed_address_or_range_opens_that_and_no_more() {
        let policy = "10.1.0.0/16,169.254.1.1,[fd12::1]";
        assert!(["10.1.2.3", "169.254.1.1", "fd12::1"].iter().all(|ip| allows(policy, ip)));
        assert!(!["10.2.0.1", "169.254.1.2", "fd12::2"].iter().any(|ip| allows(policy, ip)));
    }

    #[test]
    fn a_listed_nat64_prefix_reaches_only_what_ipv4_could() {
        assert!(allows("64:ff9b::/96", "64:ff9b::1.1.1.1"));
        assert!(!allows("64:ff9b::/96", "64:ff9b::169.254.169.254"));
    }

    #[test]
    fn a_host_name_matches_whole_and_in_any_case() {
        let policy: EgressPolicy = "DB.internal".parse().unwrap();
        assert!(policy.lists_host("db.INTERNAL."));
        assert!(!policy.lists_host("other.db.internal"));
    }

    #[test]
    fn a_mistyped_entry_is_refused() {
        for entry in ["10.0.0.0/33", "10.0.0", "http://db", "db:5432", "*.internal", "a b"] {
            assert!(entry.parse::<EgressPolicy>().unwrap_err().contains(entry), "{entry}");
        }
    }

    #[test]
    fn a_refusal_names_the_address_and_the_setting() {
        let refusal = EgressPolicy::default().check([10, 0, 0, 7].into()).unwrap_err().to_string();
        assert!(refusal.starts_with("10.0.0.7 is a private address"), "{refusal}");
        assert!(refusal.contains("KEELSON_EGRESS_ALLOW"));
    }
}
