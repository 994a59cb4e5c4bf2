//! Seven real providers. Each plan has the actions of OpenTofu's, and leaves an empty one.

use std::fs;

use keelson_testkit::{RecordingServer, postgres, unique};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    assert_has, failure, starts,
    twin::{SIDES, Twin},
};
use crate::harness::text;

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn random() {
    let mut twin = Twin::new("random", json!({})).await;
    let pet = |length: u8| json!(["random_pet", {"length": length}]);
    let resources = json!({
        "pet": pet(2),
        "tag": ["random_id", {"byte_length": 4, "keepers": {"pet": "${pet.id}"}}],
        "word": ["random_password", {"length": 12, "special": false}],
    });
    twin.change(resources, &["create pet", "create tag", "create word"]).await;
    let word = twin.attributes("word").await;
    assert_eq!((&word["result"], &word["length"]), (&json!("(sensitive)"), &json!(12)));

    // A default that is written out changes nothing.
    twin.change(json!({"pet": ["random_pet", {"length": 2, "separator": "-"}]}), &[]).await;
    twin.change(json!({"pet": pet(3)}), &["replace pet", "replace tag"]).await;
    assert_eq!(twin.attributes("tag").await["keepers"]["pet"], twin.attributes("pet").await["id"]);

    twin.write(json!({"die": ["random_integer", {"min": 1, "max": 6}]})).await;
    twin.import("die", ["4,1,6"; 2]).await;
    twin.converge(&[]).await;
    assert_eq!(twin.attributes("die").await["result"], 4);
    assert_eq!(starts(&twin.stack.server)[0]["protocol"], 5);
    twin.destroy().await;
}

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn local() {
    let (mut twin, folder) = (Twin::new("local", json!({})).await, TempDir::new().unwrap());
    let path = |name: &str| folder.path().join(name);
    let file =
        |content: &str| json!(["local_file", {"filename": path("SIDE"), "content": content}]);
    let sum = json!({"filename": path("SIDE.sum"), "content": "${file.content_sha1}"});
    let resources = json!({"file": file("one"), "sum": ["local_sensitive_file", sum]});
    twin.change(resources, &["create file", "create sum"]).await;
    twin.change(json!({"file": file("two")}), &["replace file", "replace sum"]).await;

    SIDES.iter().for_each(|side| fs::write(path(side), "by hand").unwrap());
    let plan = twin.converge(&["create file", "replace sum"]).await;
    let changes = plan["changes"].as_array().unwrap();
    assert!(changes.iter().any(|change| change["drift"] == true), "{plan:#}");
    for ending in ["", ".sum"] {
        let [ours, theirs] = SIDES.map(|side| fs::read(path(&format!("{side}{ending}"))).unwrap());
        assert_eq!(ours, theirs);
    }
    twin.destroy().await;
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn null() {
    let mut twin = Twin::new("null", json!({})).await;
    let on = |trigger: &str| json!(["null_resource", {"triggers": {"on": trigger}}]);
    let resources = json!({"a": on("1"), "b": on("after ${a.id}"), "c": on("${a.triggers.on}")});
    twin.change(resources, &["create a", "create b", "create c"]).await;
    // `c` refers to a part that the successor is known to share.
    let more = json!({"a": ["null_resource", {"triggers": {"on": "1", "more": true}}]});
    twin.change(more, &["replace a", "replace b"]).await;

    twin.write(json!({"d": on("1")})).await;
    let import = json!({"mode": "import", "logical_name": "d", "resource_id": "1"});
    assert_has(failure(&twin.blueprint.plan_with(import).await), &["does not support import"]);
    twin.converge(&["create d"]).await;
    twin.destroy().await;
}

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn tls() {
    let mut twin = Twin::new("tls", json!({})).await;
    let key =
        |curve: &str| json!(["tls_private_key", {"algorithm": "ECDSA", "ecdsa_curve": curve}]);
    let certificate = |name: &str, renewal: u8| {
        json!(["tls_self_signed_cert", {
            "private_key_pem": "${key.private_key_pem}",
            "subject": {"common_name": name, "street_address": ["1 Main Street"]},
            "validity_period_hours": 100,
            "early_renewal_hours": renewal,
            "allowed_uses": ["server_auth"],
        }])
    };
    let resources = json!({"key": key("P256"), "cert": certificate("a.test", 1)});
    twin.change(resources, &["create cert", "create key"]).await;
    let made = twin.attributes("cert").await;
    assert_has(text(&made["cert_pem"]), &["BEGIN CERTIFICATE"]);
    assert_eq!(made["subject"][0]["common_name"], "a.test");

    twin.change(json!({"cert": certificate("a.test", 2)}), &["update cert"]).await;
    assert_eq!(twin.attributes("cert").await["cert_pem"], made["cert_pem"]);
    twin.change(json!({"cert": certificate("b.test", 2)}), &["replace cert"]).await;
    twin.change(json!({"key": key("P384")}), &["replace cert", "replace key"]).await;
    assert!(!twin.stack.dump(&[]).await.contains("PRIVATE KEY-----"));
    twin.destroy().await;
}

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn time() {
    const THEN: &str = "2020-02-12T06:36:13Z";
    let mut twin = Twin::new("time", json!({})).await;
    let later = |days: u8, trigger: &str| json!(["time_offset", {"base_rfc3339": THEN, "offset_days": days, "triggers": {"on": trigger}}]);
    let resources =
        json!({"later": later(1, "a"), "then": ["time_static", {"rfc3339": THEN, "triggers": {}}]});
    twin.change(resources, &["create later", "create then"]).await;
    twin.change(json!({"later": later(2, "a")}), &["update later"]).await;
    assert_eq!(twin.attributes("later").await["rfc3339"], "2020-02-14T06:36:13Z");
    twin.change(json!({"later": later(2, "b")}), &["replace later"]).await;
    twin.reimport("then", [THEN; 2]).await;
    twin.converge(&[]).await;
    twin.destroy().await;
}

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn postgresql() {
    let (server, prefix) = (postgres(), unique("p"));
    let settings = json!({
        "host": "127.0.0.1", "port": server.port(), "username": "postgres",
        "password": server.password(), "sslmode": "disable",
    });
    let mut twin = Twin::new("postgresql", settings).await;
    let role = |limit: u8| {
        json!(["postgresql_role", {
            "name": format!("{prefix}_SIDE"), "login": true, "connection_limit": limit,
            "password_wo": "hunter2hunter2", "password_wo_version": "1", "skip_reassign_owned": true,
        }])
    };
    let database = |encoding: &str| {
        json!(["postgresql_database", {
            "name": "${role.name}", "owner": "${role.name}", "encoding": encoding,
            "lc_collate": "C", "lc_ctype": "C",
        }])
    };
    let plan = twin
        .change(json!({"role": role(5), "db": database("UTF8")}), &["create db", "create role"])
        .await;
    assert!(!plan.to_string().contains("hunter2"), "{plan:#}");
    let ours = format!("pg_authid WHERE rolname = '{prefix}_ours' AND rolpassword IS NOT NULL");
    twin.change(json!({"role": role(6)}), &["update role"]).await;
    assert_eq!(twin.stack.count(&format!("{ours} AND rolconnlimit = 6")).await, 1);
    twin.change(json!({"db": database("LATIN1")}), &["replace db"]).await;

    // One field that the spec sets, and one that it leaves at its default.
    for side in SIDES {
        twin.stack
            .execute(&format!("ALTER ROLE {prefix}_{side} CONNECTION LIMIT 9 CREATEDB"))
            .await;
    }
    assert_eq!(twin.converge(&["update role"]).await["changes"][0]["drift"], true);
    assert_eq!(
        twin.stack.count(&format!("{ours} AND rolconnlimit = 6 AND NOT rolcreatedb")).await,
        1
    );

    let names = SIDES.map(|side| format!("{prefix}_{side}"));
    twin.reimport("db", [&names[0], &names[1]]).await;
    twin.converge(&[]).await;
    twin.destroy().await;
    assert_eq!(twin.stack.count(&ours).await, 0);
}

#[tokio::test]
#[ignore = "needs OpenTofu and its providers"]
async fn restapi() {
    let server = RecordingServer::start().await;
    let settings = json!({"uri": server.url(), "write_returns_object": true});
    let mut twin = Twin::new("restapi", settings).await;
    let item = |size: u8, colour: &str| {
        json!({"item": ["restapi_object", {
            "path": "/SIDE",
            "data": json!({"colour": colour, "size": size}).to_string(),
            "force_new": ["colour"],
            "ignore_changes_to": ["id", "server_version"],
        }]})
    };
    let only = |side: &str| -> Value {
        let mut all = server.objects(&format!("/{side}"));
        assert_eq!(all.len(), 1);
        all.remove(0)
    };
    twin.change(item(1, "red"), &["create item"]).await;
    twin.change(item(2, "red"), &["update item"]).await;
    twin.change(item(2, "blue"), &["replace item"]).await;

    for side in SIDES {
        server.edit(&format!("/{side}"), text(&only(side)["id"]), |it| it["size"] = json!(9));
    }
    assert_eq!(twin.converge(&["update item"]).await["changes"][0]["drift"], true);
    assert_eq!(only("ours")["size"], 2);
    for side in SIDES {
        server.remove(&format!("/{side}"), text(&only(side)["id"]));
    }
    twin.converge(&["create item"]).await;

    let ids = SIDES.map(|side| format!("/{side}/{}", text(&only(side)["id"])));
    twin.reimport("item", [&ids[0], &ids[1]]).await;
    twin.converge(&["update item"]).await;
    assert_eq!(starts(&twin.stack.server)[0]["protocol"], 6);
    twin.destroy().await;
    assert!(server.objects("/ours").is_empty());
}
