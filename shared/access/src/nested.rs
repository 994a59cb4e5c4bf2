//! Runs one command as a part of another change.

use std::sync::LazyLock;

use keelson_store::Result;

use crate::{Command, Write, WriteOptions, audit};

/// The outer request's `If-Match` is about another resource, and its key and dry run cover the whole.
static UNCONDITIONAL: LazyLock<WriteOptions> =
    LazyLock::new(|| WriteOptions { if_match: Some("*".into()), ..WriteOptions::default() });

impl Write<'_> {
    /// Runs `command` in this transaction, authorized and audited as if the caller had sent it.
    pub async fn nest<C: Command>(&mut self, command: &C) -> Result<C::Output> {
        self.caller.admit(C::ACTION, C::PREPARES)?;
        if let Some(right) = C::RIGHT {
            self.caller.patterns(right)?;
        }
        let outer = std::mem::replace(&mut self.options, &UNCONDITIONAL);
        let change = command.run(self).await;
        self.options = outer;
        let (written, entry) = change?.conclude(C::SERVICE, C::ACTION);
        if let Some(entry) = entry {
            audit::record(&mut self.tx, &[(self.request, entry)]).await?;
        }
        Ok(written.result)
    }
}
