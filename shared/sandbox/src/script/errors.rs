//! Reads what QuickJS throws.

use rquickjs::{Coerced, Context, Error, Value};

use super::FILE;
use crate::wire::{Failure, Thrown};

const LONGEST_NAME: usize = 256;
const LONGEST_MESSAGE: usize = 4_096;
const MOST_CALLS: usize = 10;
/// What reading an error may take beyond the code's own heap.
const SPARE_BYTES: usize = 8 << 20;

/// Why a run in `context` ended with `error`.
pub(super) fn explain(context: &Context, error: Error, memory_bytes: usize) -> Failure {
    context.runtime().set_memory_limit(memory_bytes + SPARE_BYTES);
    let made_up = |name: &str, message: String| {
        Failure::Threw(Thrown { name: name.into(), message, trace: Vec::new() })
    };
    match error {
        Error::Exception => context.with(|ctx| failure(&ctx.catch())),
        Error::Allocation => Failure::OutOfMemory,
        // With no room to queue what follows a promise, QuickJS drops that and leaves its error lying.
        Error::WouldBlock if context.with(|ctx| ctx.has_exception()) => Failure::OutOfMemory,
        Error::WouldBlock => made_up(
            "Runtime.NodeJsExit",
            "it waits for a promise or a callback, and nothing is left to settle that".into(),
        ),
        error => made_up("Runtime.MarshalError", error.to_string()),
    }
}

/// What is wrong with code that compiles in neither form: the error that came further in.
pub(super) fn syntax(source: &str, as_script: &Value<'_>, as_module: &Value<'_>) -> Failure {
    let (Failure::Threw(script), Failure::Threw(module)) = (failure(as_script), failure(as_module))
    else {
        return Failure::OutOfMemory;
    };
    if module.message.starts_with("could not load module") {
        let message = format!("{}: nothing can be imported, so bundle it in", module.message);
        return Failure::Syntax { message, place: None };
    }
    // The script was compiled with one line before it.
    let in_script = place(&script).map(|(line, column)| (line.saturating_sub(1), column));
    let (message, place) = match place(&module) {
        Some(in_module) if Some(in_module) < in_script => (script.message, in_script),
        in_module => (module.message, in_module),
    };
    // QuickJS counts a column in bytes.
    let in_characters = |(line, column): (u32, u32)| {
        let text = source.lines().nth(line.saturating_sub(1) as usize).unwrap_or_default();
        let before = &text[..text.floor_char_boundary(column.saturating_sub(1) as usize)];
        (line, column - (before.len() - before.chars().count()) as u32)
    };
    Failure::Syntax { message, place: place.map(in_characters) }
}

fn place(thrown: &Thrown) -> Option<(u32, u32)> {
    let (_, numbers) = thrown.trace.first()?.split_once(&format!("{FILE}:"))?;
    let (line, column) = numbers.trim_end_matches(')').split_once(':')?;
    line.parse().ok().zip(column.parse().ok())
}

fn failure(value: &Value<'_>) -> Failure {
    let field = |name: &str| text(&value.as_object()?.get(name).ok()?);
    let whole = || match value.is_object() {
        true => value.ctx().json_stringify(value.clone()).ok()??.to_string_lossy().ok(),
        false => text(value),
    };
    let name = field("name").filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| if value.is_string() { "string" } else { "Error" }.into());
    let message = field("message").or_else(whole).unwrap_or_default();
    // QuickJS throws null when it has no room even for an error.
    if value.is_null() || (name == "InternalError" && message.starts_with("out of memory")) {
        return Failure::OutOfMemory;
    }
    let stack = field("stack").unwrap_or_default();
    let calls = stack.lines().filter(|call| call.contains(FILE)).take(MOST_CALLS);
    Failure::Threw(Thrown {
        name: cut(&name, LONGEST_NAME),
        message: cut(&message, LONGEST_MESSAGE),
        trace: calls.map(|call| cut(call.trim(), LONGEST_NAME)).collect(),
    })
}

fn text(value: &Value<'_>) -> Option<String> {
    let value = Some(value).filter(|value| !value.is_undefined() && !value.is_null())?;
    value.get::<Coerced<rquickjs::String>>().ok()?.0.to_string_lossy().ok()
}

fn cut(text: &str, bytes: usize) -> String {
    text[..text.floor_char_boundary(bytes)].into()
}
