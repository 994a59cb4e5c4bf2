//! Verification against a real DNS server.

use std::net::{TcpListener, UdpSocket};

use serde_json::json;
use tokio::process::Command;

use super::{claim, verify};
use crate::{
    harness::{Process, text},
    hosted::sites::Hosting,
};

/// dnsmasq on loopback, with no upstream, as the authority for `example.com`.
async fn dnsmasq(port: u16, records: &[String]) -> Process {
    let mut command = Command::new("dnsmasq");
    command.args(["--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts"]);
    command.args(["--bind-interfaces", "--listen-address=127.0.0.1", "--local=/example.com/"]);
    command.arg(format!("--port={port}")).args(records).kill_on_drop(true);
    let server = Process::of(&mut command);
    server.logged("started").await;
    server
}

#[tokio::test]
#[ignore = "needs dnsmasq"]
async fn a_domain_is_verified_against_dnsmasq_and_then_routed_by_host() {
    let reserved = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = reserved.local_addr().unwrap();
    let reserved = (reserved, UdpSocket::bind(address).unwrap());
    let hosting = Hosting::with(&[("KEELSON_DNS_SERVERS", &address.to_string())]).await;
    hosting.active("domains").await;
    let (tenant, site) = (&hosting.tenant, hosting.new_site("docs").await);
    hosting.release(&site, "home").await;
    let target = json!({"site_id": site["id"]});
    let (direct, aliased) = (claim(tenant, target.clone()).await, claim(tenant, target).await);

    drop(reserved);
    let mut empty = dnsmasq(address.port(), &[]).await;
    let missed = verify(tenant, &direct).await;
    assert!(text(&missed["blockers"][0]["message"]).contains("has no TXT record"), "{missed}");
    assert_eq!(hosting.front(&direct["url"]).await, "404");
    empty.kill().await;

    // One value is split in two strings, among more records than a datagram holds.
    let (name, (start, end)) = (text(&direct["txt_name"]), text(&direct["txt_value"]).split_at(10));
    let mut records = vec![
        format!("--txt-record={name},{start},{end}"),
        format!("--txt-record=proofs.example.com,{}", text(&aliased["txt_value"])),
        format!("--cname={},proofs.example.com", text(&aliased["txt_name"])),
    ];
    records.extend((0..8).map(|n| format!("--txt-record={name},{}", n.to_string().repeat(250))));
    let _server = dnsmasq(address.port(), &records).await;
    for domain in [&direct, &aliased] {
        let now = verify(tenant, domain).await;
        assert_eq!(now["status"], "active", "{now}");
        assert_eq!(hosting.front(&domain["url"]).await, "home");
    }
}
