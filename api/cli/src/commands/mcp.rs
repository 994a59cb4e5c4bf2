//! `mcp`.

use super::{Context, Run};
use crate::failure::{Failure, Outcome};
use crate::terminal::note;

#[derive(clap::Args)]
pub struct Mcp {}

impl Run for Mcp {
    async fn run(self, context: &Context<'_>) -> Result<Outcome, Failure> {
        let client = context.settings.client().await?;
        note(&format!("Serving MCP on stdin and stdout, for Keelson at {}.", client.url()));
        keelson_mcp::serve_stdio(client).await.map(|()| Outcome::Done).map_err(|why| {
            Failure::usage(why, "Have an MCP client start this command; see docs/mcp.md.")
        })
    }
}
