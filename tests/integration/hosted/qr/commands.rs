//! `keelson qr`.

use serde_json::Value;

use super::{DINNER, MENU, Shop};
use crate::{
    harness::text,
    tenancy::{approve, execute, pass},
};

#[tokio::test]
async fn the_commands_take_a_code_from_its_draft_to_its_end() {
    let shop = Shop::start().await;
    let qr = async |line: &str, code| shop.api.command(&format!("qr {line}"), code).await;
    let json = async |line: &str| {
        let printed = qr(&format!("{line} --json"), 0).await;
        serde_json::Deserializer::from_str(&printed).into_iter::<Value>().next().unwrap().unwrap()
    };
    assert!(qr("list shpo", 1).await.contains("keelson qr workspaces list"));
    qr("workspaces create cafe", 0).await;
    qr("campaigns create cafe spring", 0).await;
    let made =
        qr(&format!("create cafe {MENU} --slug lunch --alias l --campaign spring --margin 2"), 0)
            .await;
    assert!(made.contains("keelson review rpk_"), "{made}");
    pass(&shop.reviewer, &json("show cafe l").await).await;

    let updated = json("update cafe lunch --label Lunch").await;
    assert!(updated["label"] == "Lunch" && updated["style"]["margin"] == 2, "{updated}");
    assert!(updated["campaign_id"].is_string() && updated["aliases"][0] == "l", "{updated}");
    let refusal = qr(&format!("update cafe lunch --destination {DINNER}"), 1).await;
    assert!(refusal.contains("keelson qr mutations request"), "{refusal}");
    let request = json(&format!("mutations request cafe lunch {DINNER}")).await;
    let rehearse = format!("mutations rehearse cafe {}", text(&request["id"]));
    assert!(qr(&rehearse, 1).await.contains("pending_review"));
    approve(&shop.reviewer, &request).await;
    assert!(qr(&rehearse, 0).await.contains(DINNER));
    execute(&shop.reviewer, &request).await.expect(202);
    assert_eq!(shop.scan("l").await.unwrap(), DINNER);

    qr("fixture-scan cafe lunch", 0).await;
    assert_eq!(json("scans cafe --code lunch").await["items"].as_array().unwrap().len(), 2);
    qr("pause cafe lunch", 0).await;
    assert!(qr("routes cafe", 0).await.contains("paused"));
    assert!(qr("image cafe lunch lunch.gif", 2).await.contains(".svg or .png"));

    let import = concat!("import cafe ", env!("CARGO_MANIFEST_DIR"), "/examples/qr/links.csv");
    let planned = qr(&format!("{import} --dry-run"), 0).await;
    assert!(planned.contains("3 examined: 3 planned, 0 unchanged, 0 rejected."), "{planned}");
    assert_eq!(shop.count("qr_imports").await, 0);
    assert!(qr(import, 0).await.contains("keelson review rpk_"));

    let broken = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    std::fs::write(&broken, "[Our links]\nslug,url\na,\"b").unwrap();
    let refusal = qr(&format!("import cafe {}", broken.path().display()), 1).await;
    assert!(refusal.contains("never closed") && refusal.contains(".csv:3:1"), "{refusal}");

    qr("workspaces delete cafe", 1).await;
    for line in ["delete cafe lunch", "campaigns delete cafe spring", "workspaces delete cafe"] {
        qr(line, 0).await;
    }
    assert_eq!(shop.count("qr_workspaces").await, 1);
}
