//! What a visitor gets.

use reqwest::Method;
use serde_json::json;

use super::{Hosting, archives::zip, deploy};
use crate::harness::{Reply, text};

#[tokio::test]
async fn a_preview_is_served_on_an_origin_of_its_own_as_a_static_host_would() {
    let hosting = Hosting::with(&[("KEELSON_SITES_URL", "https://Sites.example")]).await;
    let site = hosting.new_site("my__docs").await;
    assert!(text(&site["url"]).starts_with("https://my-docs-"), "{site}");
    let files = json!({
        "index.html": "home", "404.html": "lost", "about.html": "about", "guide/index.html": "guide",
        "app.js": "script", "a b.svg": "picture", "empty.txt": "",
    });
    let made = hosting.upload(&site, json!({"files": files})).await.expect(201);
    let preview = &made["preview_url"];
    let html = "text/html; charset=utf-8";
    for (path, status, page, content_type) in [
        ("/", 200, "home", html),
        ("/about?x=1", 200, "about", html),
        ("/guide/", 200, "guide", html),
        ("/app.js", 200, "script", "text/javascript; charset=utf-8"),
        ("/a%20b.svg", 200, "picture", "image/svg+xml"),
        ("/empty.txt", 200, "", "text/plain; charset=utf-8"),
        ("/nowhere", 404, "lost", html),
        ("//guide", 404, "lost", html),
        ("/%00", 404, "lost", html),
        ("/%ff", 404, "lost", html),
        ("/v1/openapi.json", 404, "lost", html),
        ("/metrics", 404, "lost", html),
    ] {
        let got = hosting.visit(preview, path).await;
        let seen = (got.status, got.text.as_str(), got.header("content-type"));
        assert_eq!(seen, (status, page, Some(content_type)), "{path}");
        assert_eq!(got.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(got.header("x-robots-tag"), Some("noindex"));
    }
    let folder = hosting.visit(preview, "/guide?x=1").await;
    assert_eq!((folder.status, folder.header("location")), (307, Some("/guide/?x=1")));
    let head = Reply::to(hosting.request(Method::HEAD, preview, "/app.js")).await;
    assert_eq!((head.status, head.header("content-length"), &*head.text), (200, Some("6"), ""));
    assert_eq!(Reply::to(hosting.request(Method::POST, preview, "/v1/sites")).await.status, 405);

    let tag = head.header("etag").unwrap();
    for (path, status) in [("/app.js", 304), ("/about", 200)] {
        let again = hosting.request(Method::GET, preview, path);
        let again = Reply::to(again.header("if-none-match", format!("\"x\", W/{tag}"))).await;
        assert_eq!((again.status, again.text.is_empty()), (status, status == 304));
        assert_eq!(again.header("cache-control"), Some("no-cache"));
    }

    let shouted = json!(format!("{}.:443", text(preview).to_uppercase()));
    assert_eq!(hosting.front(&shouted).await, "home");
    for elsewhere in [&site["url"], &json!("sites.example"), &json!("other.sites.example")] {
        assert_eq!(hosting.front(elsewhere).await, "404");
    }
    let at_the_api = hosting.tenant.anonymous(Method::GET, "/app.js");
    let host = text(preview).trim_start_matches("https://");
    Reply::to(at_the_api.header("host", host)).await.refused(404, "not_found");

    let other = deploy(&hosting.tenant, &site, "other").await;
    assert_eq!(hosting.visit(&other["preview_url"], "/about").await.status, 404);
    let app = json!({"files": {"index.html": "app"}, "single_page": true});
    let app = &hosting.upload(&site, app).await.expect(201)["preview_url"];
    assert_eq!(hosting.visit(app, "/users/7").await.text, "app");
    assert_eq!(hosting.visit(app, "/gone.js").await.status, 404);
    hosting.tenant.delete(text(&made["import_path"])).await.expect(204);
    assert_eq!(hosting.front(preview).await, "404");
}

#[tokio::test]
async fn a_large_file_arrives_whole_or_by_range_and_an_old_page_keeps_its_charset() {
    let hosting = Hosting::start().await;
    let film = Vec::from_iter((0..700_000u32).map(|n| (n % 251) as u8));
    let archive = zip(&[("film.mp4", &film), ("old.html", b"caf\xe9")]);
    let made = hosting.upload_archive(&hosting.new_site("docs").await, &archive).await.expect(201);
    let preview = &made["preview_url"];
    assert_eq!(hosting.visit(preview, "/old").await.header("content-type"), Some("text/html"));

    for (range, status, part) in [
        ("bytes=0-1", 206, &film[..2]),
        ("bytes=100-600000", 206, &film[100..=600_000]),
        ("bytes=699990-99999999999", 206, &film[699_990..]),
        ("bytes=-5", 206, &film[699_995..]),
        ("bytes=700000-", 416, &[][..]),
        ("bytes=0-1,5-6", 200, &film[..]),
    ] {
        let request = hosting.request(Method::GET, preview, "/film.mp4").header("range", range);
        let got = request.send().await.unwrap();
        assert_eq!(got.status(), status, "{range}");
        assert!(got.bytes().await.unwrap() == part, "{range}");
    }
    let resumed = hosting.request(Method::GET, preview, "/film.mp4").header("range", "bytes=5-");
    assert_eq!(resumed.header("if-range", "\"other\"").send().await.unwrap().status(), 200);
}
