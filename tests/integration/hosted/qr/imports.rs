//! What an import plans, and when it happens.

use serde_json::{Value, json};

use super::{DINNER, MENU, Shop, each, menu};
use crate::{
    harness::text,
    tenancy::{approve, execute, packet, path_of},
};

const JOBS: &str = "import-jobs";

fn counts(job: &Value) -> [i64; 4] {
    ["examined", "planned", "unchanged", "rejected"]
        .map(|what| job[format!("records_{what}")].as_i64().unwrap())
}

#[tokio::test]
async fn each_rejected_record_has_its_reason_and_the_rest_are_imported_after_review() {
    let shop = Shop::start().await;
    let (rival, theirs) = shop.rival().await;
    rival.steer(&theirs, "codes", json!({"slug": "theirs", "destination": MENU})).await.expect(201);
    shop.publish(menu()).await;
    shop.publish(json!({"slug": "moved", "destination": MENU})).await;
    shop.create("codes", json!({"slug": "draft", "destination": MENU})).await.expect(201);
    let campaign = shop.create("campaigns", json!({"name": "old"})).await.expect(201);
    let faulty = [
        (json!({"slug": "script", "destination": "javascript:alert(1)"}), "http:// or https://"),
        (json!({"slug": "a b\0", "destination": MENU}), "not a valid slug"),
        (json!({"slug": "nowhere"}), "no destination"),
        (json!({"slug": "SUPPER", "destination": MENU}), "in record 1 already"),
        (json!({"slug": "mine", "destination": MENU, "aliases": ["theirs"]}), "`theirs` is taken"),
        (json!({"slug": "moved", "destination": DINNER}), "another destination"),
        (json!({"slug": "moved", "destination": MENU, "alias": "m"}), "without the alias `m`"),
        (json!({"slug": "moved", "destination": MENU, "enabled": false}), "active; pause it"),
        (json!({"slug": "draft", "destination": MENU}), "unpublished"),
        (json!({"slug": "odd", "destination": MENU, "status": "soon"}), "neither active nor"),
        (json!({"slug": "deep", "destination": {"url": MENU}}), "must be text"),
        (json!(7), "expected a record"),
    ];
    let mut links =
        vec![json!({"slug": "dinner", "url": DINNER, "aliases": ["supper"], "hits": 7})];
    links.extend(faulty.iter().map(|(record, _)| record.clone()));
    links.extend([menu(), json!({"slug": "off", "destination": MENU, "enabled": false})]);
    let new =
        json!({"source": "open_qr_links_json", "content": links, "campaign_id": campaign["id"]});

    let job = shop.create(JOBS, new.clone()).await.expect(201);
    assert_eq!(counts(&job), [15, 2, 1, 12]);
    assert_eq!(job["plan"]["ignored_fields"], json!(["hits"]));
    for (place, (_, reason)) in faulty.iter().enumerate() {
        let rejected = &job["plan"]["rejected"][place];
        assert!(
            rejected["record"] == place + 2 && text(&rejected["reason"]).contains(reason),
            "{rejected}"
        );
    }
    let reviewed = approve(&shop.reviewer, &job).await;
    assert_eq!(
        each(reviewed["details"]["links"].as_array().unwrap(), "slug"),
        json!(["dinner", "off"])
    );
    assert_eq!((shop.scan("dinner").await, shop.count("qr_codes").await), (None, 4));

    assert_eq!(execute(&shop.reviewer, &job).await["execution_status"], "succeeded");
    assert_eq!([shop.scan("supper").await, shop.scan("off").await], [Some(DINNER.into()), None]);
    let made =
        shop.api.all(&shop.path(&format!("codes?campaign_id={}", text(&campaign["id"])))).await;
    assert_eq!(each(&made, "status"), json!(["paused", "active"]));
    assert_eq!(each(&made, "aliases"), json!([[], ["supper"]]));
    let moved = json!({"destination": MENU, "aliases": ["supper"]});
    shop.api.put(path_of(&made[1]), moved).await.refused(409, "invalid_state");

    let again = shop.create(JOBS, new).await.expect(201);
    assert_eq!((counts(&again), text(&again["status"])), ([15, 0, 3, 12], "completed"));
    assert_eq!(shop.api.get(&packet(&again)).await["status"], "voided");
    assert_eq!(each(&shop.api.all(&shop.path(JOBS)).await, "plan"), json!([null, null]));
}

#[tokio::test]
async fn an_import_whose_slug_is_taken_meanwhile_makes_no_code_until_it_is_retried() {
    let shop = Shop::start().await;
    let job =
        shop.create(JOBS, json!({"content": {"dinner": DINNER, "menu": MENU}})).await.expect(201);
    approve(&shop.reviewer, &job).await;
    shop.api.post("/v1/queues/default/pause", json!({})).await.expect(200);
    shop.reviewer.post(&format!("{}/execution", packet(&job)), json!({})).await.expect(202);
    let squatter = shop.create("codes", menu()).await.expect(201);
    shop.api.post("/v1/queues/default/resume", json!({})).await.expect(200);

    let failed = shop.api.until(&job, "its end", |now| now["status"] != "executing").await;
    assert_eq!(failed["blockers"][0]["message"], "the slug `menu` is taken");
    assert_eq!(shop.count("qr_codes").await, 1);

    shop.api.delete(path_of(&squatter)).await.expect(204);
    shop.api.post(text(&failed["next_allowed_actions"][0]["href"]), json!({})).await;
    shop.api.until(&job, "the retry", |now| now["status"] == "completed").await;
    assert_eq!(shop.scan("dinner").await.unwrap(), DINNER);
}
