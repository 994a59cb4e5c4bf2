//! Names, and who owns them.

use keelson_testkit::eventually;
use serde_json::json;

use super::{claim, fresh_name, publish_record, verify};
use crate::{
    harness::{dns, text},
    hosted::sites::Hosting,
    tenancy::{path_of, samples::Tenancy},
};

#[tokio::test]
async fn a_name_has_one_spelling_and_the_installations_own_are_refused() {
    let hosting = Hosting::with(&[
        ("KEELSON_SITES_URL", "https://sites.example.net"),
        ("KEELSON_PUBLIC_URL", "https://api.example.org"),
    ])
    .await;
    let add = async |name: &str| hosting.tenant.post("/v1/domains", json!({"name": name})).await;
    add("www.example.com").await.refused(409, "not_entitled");
    hosting.active("domains").await;
    let made = add(" B\u{dc}cher.Example.COM. ").await.expect(201);
    assert_eq!(made["txt_name"], "_keelson-challenge.xn--bcher-kva.example.com");
    assert_eq!(made["url"], "https://xn--bcher-kva.example.com");
    add("xn--bcher-kva.example.com").await.refused(409, "already_exists");
    assert_eq!(hosting.tenant.all("/v1/domains?name=b%C3%BCcher.example.com").await.len(), 1);
    assert!(hosting.tenant.all("/v1/domains?name=%2F").await.is_empty());

    for (name, cause) in [
        ("example.com:8443", "leave out the scheme, the port"),
        ("https://example.com/", "leave out the scheme"),
        ("*.example.com", "wildcard"),
        ("192.0.2.1", "IP address"),
        ("intranet", "not a host name"),
        ("a..example.com", "not a host name"),
        ("a_b.example.com", "not a host name"),
        ("", "not a host name"),
        (&format!("{}example.com", "abcdefghi.".repeat(23)), "longer than 234"),
        ("Sites.Example.net.", "installation's own"),
        ("docs.sites.example.net", "installation's own"),
        ("api.example.org", "installation's own"),
        ("x.localhost", "installation's own"),
    ] {
        let refusal = add(name).await.refused(422, "validation_failed");
        assert!(text(&refusal["message"]).contains(cause), "{name}: {refusal}");
    }
    for name in ["mysites.example.net", "a.example.com", "b.example.com", "c.example.com"] {
        add(name).await.expect(201);
    }
    add("d.example.com").await.refused(409, "quota_exceeded");
}

#[tokio::test]
async fn an_unverified_claim_holds_nothing_and_a_verified_one_keeps_others_out() {
    let hosting = Hosting::start().await;
    let subscription = hosting.active("domains").await;
    let (owner, (id, rival)) = (&hosting.tenant, hosting.tenant("rival").await);
    let account = format!("/v1/accounts/{id}");
    let (operator, server) = (&hosting.reviewer, &hosting.server);
    Tenancy { account: &account, owner: &rival, operator, server }.subscription("domains").await;
    let site = hosting.new_site("docs").await;
    hosting.release(&site, "home").await;
    let theft = json!({"name": fresh_name(), "site_id": site["id"]});
    rival.post("/v1/domains", theft).await.refused(404, "not_found");

    let squatter = claim(&rival, json!({})).await;
    let name = &squatter["name"];
    let ours = owner.post("/v1/domains", json!({"name": name, "site_id": site["id"]})).await;
    let ours = ours.expect(201);
    let missed = verify(owner, &ours).await;
    assert!(text(&missed["blockers"][0]["message"]).contains("has no TXT record"), "{missed}");
    assert_eq!(hosting.front(name).await, "404");

    dns::add_txt(text(&ours["txt_name"]), "something else");
    publish_record(&ours);
    assert_eq!(verify(&rival, &squatter).await["status"], "unverified");
    for _ in 0..2 {
        assert_eq!(verify(owner, &ours).await["status"], "active");
    }
    assert_eq!(hosting.front(name).await, "home");
    assert_eq!(hosting.used(&subscription, "verified_domains").await, 1);

    publish_record(&squatter);
    let late = verify(&rival, &squatter).await;
    assert!(text(&late["blockers"][0]["message"]).contains("another account"), "{late}");
    rival.delete(path_of(&squatter)).await.expect(204);
    let anew = json!({"name": text(name).to_uppercase(), "verify": true});
    rival.post("/v1/domains", anew.clone()).await.refused(409, "already_exists");

    // Once it is given up, a patient claim finds its record without being asked again.
    owner.delete(path_of(&ours)).await.expect(204);
    assert_eq!(hosting.front(name).await, "404");
    let heir = rival.post("/v1/domains", anew).await.expect(201);
    eventually("a miss", async || {
        let now = rival.refresh(&heir).await;
        text(&now["blockers"][0]["message"]).contains("no TXT record of").then_some(())
    })
    .await;
    publish_record(&heir);
    assert_eq!(rival.get(&format!("{}?wait=60", path_of(&heir))).await["status"], "verified");
}
