//! What code may look like, and what becomes of code that misbehaves.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{ECHO, LOOP, deploy, deploy_with, invoke, messages, subscribed};
use crate::harness::text;

#[tokio::test]
async fn a_handler_runs_however_it_is_exported_and_saved() {
    let (stack, _) = subscribed().await;
    for source in [
        "export default (event) => event.n + 1",
        "export default async function (event) { return event.n + await 1 }",
        "export const handler = async ({ n }, context) => n + Number(context.functionVersion)",
        "const one = await Promise.resolve(1);\nexport function handler(event) { return event.n + one }",
        "export default { step: 1, handler(event) { return event.n + this.step } }",
        "exports.handler = async (event) => { undeclared = 1; return event.n + undeclared }",
        "module.exports = { handler: (event) => event.n + 1 }",
        "module.exports = (event) => event.n + 1",
        "exports.handler = (event, context, callback) => { setTimeout(callback, 1, null, event.n + 1) }",
        "exports.handler = (event, context, done) => setTimeout(() => done(null, event.n + 1), 1)",
        "exports.handler = (event, context, unused) => event.n + 1",
        "export default (event) => new Promise((resolve) => setTimeout(() => resolve(event.n + 1), 2))",
        "\u{feff}#!/usr/bin/env node\r\n// é\r\nexport const handler = (event) =>\r\n  event.n + 1;\r\n",
        "\u{feff}'use strict';\r\nexports.handler = function (event) {\r\n  return event.n + 1; // end\r\n}",
    ] {
        let function = deploy(&stack.api, source).await;
        assert_eq!(function["source"], source);
        let ended = invoke(&stack.api, &function, json!({"n": 1})).await;
        assert_eq!(ended["output"], 2, "{source}: {ended:#}");
    }

    let echo = deploy(&stack.api, ECHO).await;
    for event in [json!(null), json!("\0 é 😀 \u{2028} '\"\\"), json!({"z": [1.5], "a": {}})] {
        let ended = invoke(&stack.api, &echo, event.clone()).await;
        assert_eq!((&ended["event"], &ended["output"]), (&event, &event), "{ended:#}");
    }
}

#[tokio::test]
async fn the_log_keeps_what_the_console_was_given_up_to_its_limit() {
    let (stack, _) = subscribed().await;
    let source = r"export default ({ lines, width }) => {
        console.log('%s has %d', 'tea', 3, { a: [1n] }, undefined);
        console.error('nul \0');
        for (let n = 0; n < lines; n++) console.debug('é'.repeat(width));
    }";
    let function = deploy_with(&stack.api, source, json!({"timeout_seconds": 60})).await;
    let short = invoke(&stack.api, &function, json!({"lines": 0})).await;
    assert_eq!(messages(&short), [r#"tea has 3 {"a":["1"]} undefined"#, "nul \0"]);
    assert_eq!(
        (&short["logs"][0]["level"], &short["logs"][1]["level"]),
        (&json!("info"), &json!("error"))
    );

    for (event, lines) in
        [(json!({"lines": 5_000, "width": 1}), 1_001), (json!({"lines": 3, "width": 1 << 20}), 4)]
    {
        let long = invoke(&stack.api, &function, event).await;
        let kept = messages(&long);
        assert_eq!((text(&long["status"]), kept.len()), ("succeeded", lines));
        assert!(kept.concat().len() < 65 << 10 && kept[lines - 1].starts_with("The log is cut"));
    }
}

#[tokio::test]
async fn code_that_misbehaves_fails_its_own_invocation_and_nothing_else() {
    let (stack, _) = subscribed().await;
    let (threw, memory) = ("function_error", "function_out_of_memory");
    let cases = [
        ("for (;;) try { for (;;); } catch {}", "function_timeout", "Sandbox.Timedout"),
        ("/^(a+)+$/.test('a'.repeat(64) + 'b')", "function_timeout", "Sandbox.Timedout"),
        ("await new Promise((go) => setTimeout(go, 1e9))", "function_timeout", "Sandbox.Timedout"),
        ("const all = []; for (;;) all.push('x'.repeat(1e5))", memory, "Runtime.OutOfMemory"),
        ("for (globalThis.all = null; ; ) all = { all }", memory, "Runtime.OutOfMemory"),
        ("const all = []; for (;;) all.push(await {})", memory, "Runtime.OutOfMemory"),
        ("new Uint8Array(1 << 30)", memory, "Runtime.OutOfMemory"),
        ("const down = (n) => down(n + 1) + 1; down(0)", threw, "RangeError"),
        ("await new Promise(() => {})", threw, "Runtime.NodeJsExit"),
        ("return 'x'.repeat(1 << 20)", "output_too_large", "Function.ResponseSizeTooLarge"),
        ("const a = []; a.push(a); return a", threw, "Runtime.MarshalError"),
        (
            "let a = []; for (let n = 0; n < 99; n++) a = [a]; return a",
            threw,
            "Runtime.MarshalError",
        ),
        (r"return '\ud800'", threw, "Runtime.MarshalError"),
        ("throw 'words'", threw, "string"),
        ("await import('os')", threw, "ReferenceError"),
        ("fetch", threw, "ReferenceError"),
    ];
    let fail = async |(body, code, name): (&str, &str, &str)| {
        let source = format!("export default async () => {{ {body} }}");
        let seconds = if code == "function_timeout" { 1 } else { 60 };
        let limits = json!({"timeout_seconds": seconds, "memory_mb": 8});
        let function = deploy_with(&stack.api, &source, limits).await;
        let ended = invoke(&stack.api, &function, json!({})).await;
        let found = json!([
            ended["status"],
            ended["attempt"],
            ended["error"]["code"],
            ended["thrown"]["name"]
        ]);
        assert_eq!(found, json!(["failed", 1, code, name]), "{body}: {ended:#}");
    };
    let echo = deploy(&stack.api, ECHO).await;
    let meanwhile = join_all((0..8).map(|n| invoke(&stack.api, &echo, json!(n))));
    let (_, answers) = tokio::join!(join_all(cases.map(fail)), meanwhile);
    let answers: Value = answers.iter().map(|ended| ended["output"].clone()).collect();
    assert_eq!(answers, json!([0, 1, 2, 3, 4, 5, 6, 7]));

    let looping = deploy_with(&stack.api, LOOP, json!({"timeout_seconds": 1})).await;
    assert_eq!(messages(&invoke(&stack.api, &looping, json!({})).await), ["looping"]);
    for (source, name) in [
        ("export const other = 1", "Runtime.HandlerNotFound"),
        ("const fs = require('fs'); exports.handler = () => 1", "Runtime.ImportModuleError"),
    ] {
        let ended = invoke(&stack.api, &deploy(&stack.api, source).await, json!({})).await;
        assert_eq!(ended["thrown"]["name"], name, "{ended:#}");
    }
    stack.assert_at_rest().await;
}
