//! `tokens`.

use keelson_model::Timestamp;
use keelson_model::id::{MembershipId, TokenId};
use keelson_model::token::{NewServiceToken, TokenRotation};

use super::remote::{Ended, Most, Remote};
use super::{Context, Run};

#[derive(clap::Args)]
pub struct Tokens {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Ask for a token, which can be collected after review
    Request {
        /// A label that audit events show
        name: String,
        /// What it may do: no more than you
        #[arg(long = "scope", value_name = "SCOPE", required = true, num_args = 1..)]
        scopes: Vec<String>,
        /// Hold all its outside effects for review, whatever the account requires
        #[arg(long)]
        prepare_only: bool,
        /// When it stops working [default: when your own token does]
        #[arg(long, value_name = "TIME")]
        expires_at: Option<Timestamp>,
        /// The membership that it belongs to [default: yours]
        #[arg(long, value_name = "ID")]
        member: Option<MembershipId>,
        /// Replace this request, which voids its approval
        #[arg(long, value_name = "ID")]
        replace: Option<TokenId>,
    },
    /// List the service tokens, newest first
    #[command(alias = "ls")]
    List(Most),
    /// Show one, without its secret
    Show(Token),
    /// Print the secret of a token that you asked for, this once
    Collect(Token),
    /// Give a token a new secret, and print it this once
    Rotate {
        #[command(flatten)]
        which: Token,
        /// For how long the old secret works too
        #[arg(long, value_name = "S", default_value_t = 0)]
        overlap_seconds: u32,
    },
    /// End a token, or withdraw the request for it
    Revoke(Token),
    /// Show the rules for tokens
    Policy,
}

#[derive(clap::Args)]
struct Token {
    /// The token's ID
    id: TokenId,
}

impl Run for Tokens {
    async fn run(self, context: &Context<'_>) -> Ended {
        let remote = Remote::new(context).await?;
        let (client, all) = (&remote.client, remote.path("service-tokens").await?);
        match self.action {
            Action::Request { name, scopes, prepare_only, expires_at, member, replace } => {
                let new = NewServiceToken {
                    name,
                    scopes,
                    prepare_only,
                    expires_at,
                    membership_id: member,
                };
                remote.prepare(all, replace, &new).await
            }
            Action::List(most) => {
                remote.list(all, most, &["id", "name", "status", "expires_at", "scopes"]).await
            }
            Action::Show(Token { id }) => remote.show(client.get(format!("{all}/{id}"))).await,
            Action::Collect(Token { id }) => {
                let collected = client.post(format!("{all}/{id}/collect")).send().await?;
                remote.print_secret(&collected, &format!("Run `keelson tokens rotate {id}`."))
            }
            Action::Rotate { which: Token { id }, overlap_seconds } => {
                let rotate = client.post(format!("{all}/{id}/rotate"));
                let rotated = rotate.json(&TokenRotation { overlap_seconds }).send().await?;
                remote.print_secret(&rotated, "Rotate it again.")
            }
            Action::Revoke(Token { id }) => {
                remote.show(client.post(format!("{all}/{id}/revoke"))).await
            }
            Action::Policy => {
                remote.show(client.get(remote.path("auth/token-policy").await?)).await
            }
        }
    }
}
