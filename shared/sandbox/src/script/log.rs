//! Sends the code's log to the parent as it is written, so that a kill loses none of it.

use std::{cell::Cell, time::Instant};

use rquickjs::{Ctx, Function};

use crate::{
    child::send,
    wire::{Line, Message},
};

const MOST_LINES: usize = 1_000;
const MOST_BYTES: usize = 64 << 10;

/// A function of a level and a message, which returns whether there is room for more.
pub(super) fn writer<'js>(ctx: &Ctx<'js>) -> rquickjs::Result<Function<'js>> {
    let (began, room) = (Instant::now(), Cell::new(Some((MOST_LINES, MOST_BYTES))));
    let log = move |level: &str, message: &str| {
        let elapsed_ms = began.elapsed().as_millis() as u32;
        send(&Message::Logged(Line { level: level.into(), message: message.into(), elapsed_ms }));
    };
    let write = move |level: String, message: rquickjs::String<'js>| -> rquickjs::Result<bool> {
        let Some((lines, bytes)) = room.get() else { return Ok(false) };
        let message = message.to_string_lossy()?;
        if lines > 0 {
            log(&level, &message[..message.floor_char_boundary(bytes)]);
        }
        room.set(lines.checked_sub(1).zip(bytes.checked_sub(message.len())));
        if room.get().is_none() {
            let limit = format!("{MOST_LINES} lines or {} KiB", MOST_BYTES >> 10);
            log("warn", &format!("The log is cut here, at its limit of {limit}."));
        }
        Ok(room.get().is_some())
    };
    Function::new(ctx.clone(), write)
}
