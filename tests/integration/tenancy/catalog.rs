//! Service files, as operators write and save them.

use std::fs;

use keelson_store::paging::Paging;
use keelson_tenancy::catalog::{Catalog, Shipped};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Platform, SITE, approve, execute};
use crate::harness::{keelson, text};

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn load(files: &[(&str, &[u8])]) -> Result<Value, String> {
    let catalog = Catalog::load(&[Shipped::POSTGRES], Some(folder(files).path()));
    catalog.map(|catalog| json!(catalog.list(&Paging::default())))
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_whatever_lies_beside_it() {
    let clean = load(&[("site.yaml", SITE.as_bytes())]).unwrap();
    assert_eq!(clean["items"].as_array().unwrap().len(), 2);
    let windows = format!("\u{feff}---{}", SITE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16, SITE.trim().as_bytes()] {
        let beside = [("._site.yaml", &b"\0\x05"[..]), ("site.yaml~", b"{"), ("README.md", b"#")];
        assert_eq!(load(&[&[("Site.YML", bytes)], &beside[..]].concat()).unwrap(), clean);
    }
}

#[test]
fn a_fault_names_its_file_its_line_and_the_fix() {
    for (from, to, words) in [
        ("meters:", "meter:", "line 3, column 1: unknown field `meter`; did you mean `meters`?"),
        (
            "{memberships: 6}",
            "{membership: 6}",
            "line 9, column 26: unknown limit `membership`; did you",
        ),
        ("{memberships: 6}", "{memberships: -6}", "line 9, column 27:"),
        ("name: large", "name: small", "line 8, column 11: `small` is defined already"),
        ("{size: 2}", "{size: two}", "line 10, column 23:"),
        ("kind: http.resource", "kind: http.resorce", "line 15, column 13: unknown kind"),
        ("meters: [visits]", "meters: [visits", "line "),
    ] {
        let error = load(&[("site.yaml", SITE.replace(from, to).as_bytes())]).unwrap_err();
        assert!(error.contains(&format!("site.yaml: {words}")), "{to}: {error}");
    }
    let twice = load(&[("a.yaml", SITE.as_bytes()), ("b.yaml", SITE.as_bytes())]).unwrap_err();
    assert!(twice.contains("a.yaml also defines `site`"), "{twice}");
    assert!(load(&[("empty.yaml", b"")]).unwrap_err().contains("empty.yaml"));
}

#[tokio::test]
async fn a_wrong_setting_stops_the_start_and_is_not_quoted() {
    for (name, value) in [
        ("KEELSON_CATALOG_DIR", "/nonexistent"),
        ("KEELSON_SMTP_URL", "mail://user:hunter2@localhost"),
        ("KEELSON_SUPPORT_URL", "ftp://user:hunter2@localhost"),
        ("KEELSON_MAIL_FROM", "nobody"),
    ] {
        let output = keelson().arg("serve").env(name, value).output().await.unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && stderr.contains(name) && !stderr.contains("hunter2"),
            "{stderr}"
        );
    }
}

#[tokio::test]
async fn an_edit_of_the_catalog_voids_an_approval_and_does_not_reach_an_active_subscription() {
    let platform = Platform::start().await;
    let (site, active) = (platform.site().await, platform.active("site").await);
    let draft =
        platform.create("services", json!({"service": "site", "name": "b"})).await.expect(201);
    let activation = platform.prepare(&draft, "activation-packets", json!({})).await;
    approve(&platform.reviewer, &activation).await;

    let edited = SITE.replace("{size: 1}", "{size: 9}") + "lifecycle: deprecated\n";
    let edited = folder(&[("site.yaml", edited.as_bytes())]);
    let next =
        platform.spawn("api", &[("KEELSON_CATALOG_DIR", edited.path().to_str().unwrap())]).await;
    execute(&platform.reviewer.at(&next.url), &activation).await.refused(409, "approval_void");
    let tenant = platform.tenant.at(&next.url);
    let repair = json!({"account_service_id": active["id"], "mode": "real"});
    assert_eq!(tenant.post("/v1/provisioning-runs?wait=60", repair).await["status"], "succeeded");
    assert_eq!(site.objects("/sites")[0]["size"], 1);

    let another = json!({"service": "site", "name": "c"});
    let refusal = tenant.post(&format!("{}/services", platform.account), another).await;
    assert!(text(&refusal.refused(422, "validation_failed")["message"]).contains("deprecated"));
}
