//! The pages and what they load.

use reqwest::Method;

use crate::harness::{Reply, Stack};

#[tokio::test]
async fn every_page_is_one_document_that_may_load_only_the_consoles_own_files() {
    let stack = Stack::with("api", &[]).await;
    let get = async |path: &str| Reply::to(stack.api.anonymous(Method::GET, path)).await;
    let home = get("/console").await;
    assert_eq!(home.header("content-type"), Some("text/html; charset=utf-8"));
    assert_eq!(get("/console/operations/op_1?view=list").await.text, home.text);

    let policy = home.header("content-security-policy").unwrap();
    for rule in ["default-src 'none'", "script-src 'self';", "frame-ancestors 'none'"] {
        assert!(policy.contains(rule) && !policy.contains("unsafe"), "{policy}");
    }
    assert_eq!(home.header("referrer-policy"), Some("no-referrer"));

    let named: Vec<_> = home.text.split('"').filter(|part| part.starts_with("/console/")).collect();
    assert!(named.len() > 2);
    for path in named {
        let file = get(path).await;
        assert!(file.status == 200 && file.text != home.text, "{path}");
        let again = stack.api.anonymous(Method::GET, path);
        let again = again.header("if-none-match", file.header("etag").unwrap());
        assert_eq!(Reply::to(again).await.status, 304);
    }
    assert_eq!(get("/console/assets/none.js").await.status, 404);
}
