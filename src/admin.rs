//! `keelson admin`: bootstrap and upkeep, straight against the database and audited.

use anyhow::{Result, anyhow};
use clap::{Args, Subcommand};
use keelson_access::{
    Access, Command, Keyring, Request, SealedColumn, WriteOptions,
    admin::{CreateAccount, CreateToken, RevokeToken, RotateKey},
};
use keelson_blueprints::DoubtApplies;
use keelson_model::{
    Code,
    account::{DEFAULT_ACCOUNT, NewToken},
    id::TokenId,
    scope::Scope,
};
use keelson_operations::SetPaused;
use keelson_store::Error;
use serde_json::json;

use crate::{
    database, dev,
    settings::{DatabaseArgs, KeyArgs},
    wrong_usage,
};

#[derive(Args)]
pub struct Admin {
    #[command(subcommand)]
    action: Action,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(Subcommand)]
enum Action {
    /// Make an account, and print its ID
    CreateAccount {
        /// Its name
        name: String,
    },
    /// Make a token, and print it; it cannot be shown again
    CreateToken {
        /// An account that it may act on; the first is its home [default: default]
        #[arg(long = "account", value_name = "NAME")]
        accounts: Vec<String>,
        /// Let it act on every account
        #[arg(long, conflicts_with = "accounts")]
        operator: bool,
        /// What it may do, such as `blueprints:write` or `*`
        #[arg(long = "scope", required = true, num_args = 1.., value_name = "SCOPE")]
        scopes: Vec<Scope>,
        /// Hold all its outside effects for review, whatever the account requires
        #[arg(long)]
        prepare_only: bool,
        /// A name for audit events and lock errors to show
        #[arg(long)]
        name: Option<String>,
    },
    /// Revoke a token
    RevokeToken {
        /// Its ID
        id: TokenId,
    },
    /// Move the database to the first key in KEELSON_MASTER_KEY, and encrypt its data anew
    RotateKey(KeyArgs),
    /// Stop all dispatch
    Pause {
        /// The database was just restored from a backup, so applies may be further on than it says
        #[arg(long)]
        restored: bool,
    },
    /// Resume dispatch
    Resume,
}

/// Runs `command` as the administrator.
pub async fn write<C: Command>(access: &Access, command: C) -> keelson_store::Result<C::Output> {
    Ok(access.write(&Request::by_admin(), &WriteOptions::default(), &command).await?.result)
}

/// Rotates the keys. Returns the new data key's version, and how many values were moved to it.
async fn rotate(access: &Access, keyring: Keyring) -> keelson_store::Result<(i16, u64)> {
    let columns = [
        keelson_access::access_keys::SEALED,
        keelson_access::secrets::SEALED,
        keelson_connections::SEALED,
        keelson_blueprints::SEALED,
        keelson_buckets::SEALED,
        keelson_live::SEALED,
        keelson_schedules::SEALED,
        keelson_tenancy::SEALED,
        keelson_webhooks::SEALED,
    ];
    let access = Access::open(access.db.clone(), &keyring).await?;
    let version = write(&access, RotateKey(keyring)).await?;
    eprintln!("Moving to data key {version}. If this is interrupted, run it again.");
    let report = |SealedColumn { table, column, .. }: &SealedColumn, values| {
        eprintln!("{table}.{column}: {values} encrypted anew");
    };
    Ok((version, access.reseal(version, &columns.concat(), report).await?))
}

impl Admin {
    pub async fn run(mut self) -> Result<()> {
        self.database.database_url = self.database.database_url.or_else(dev::running_database_url);
        let (db, _) = database::open(&self.database.options()).await?;
        match self.action.run(&Access::without_keys(db)).await {
            Ok((json, _)) if self.json => println!("{json}"),
            Ok((_, text)) => println!("{text}"),
            Err(Error::Refused(problem)) if problem.is(Code::ValidationFailed) => {
                wrong_usage(problem)
            }
            Err(Error::Refused(problem)) => {
                return Err(anyhow!("{problem}\n{}", problem.remediation));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

impl Action {
    /// Returns the result for programs, and for people.
    async fn run(self, access: &Access) -> keelson_store::Result<(serde_json::Value, String)> {
        Ok(match self {
            Self::CreateAccount { name } => {
                let id = write(access, CreateAccount(name)).await?.id;
                (json!({"id": id}), id.to_string())
            }
            Self::CreateToken { mut accounts, operator, scopes, prepare_only, name } => {
                if accounts.is_empty() && !operator {
                    accounts.push(DEFAULT_ACCOUNT.into());
                }
                let issued = write(
                    access,
                    CreateToken(NewToken {
                        name,
                        accounts,
                        operator,
                        scopes,
                        prepare_only,
                        dev_default: false,
                    }),
                )
                .await?;
                eprintln!("Made the token {}. Keep it now; only its hash is stored.", issued.id);
                (json!(issued), issued.token)
            }
            Self::RevokeToken { id } => {
                write(access, RevokeToken(id)).await?;
                (json!({"id": id, "revoked": true}), format!("Revoked {id}."))
            }
            Self::RotateKey(key) => {
                let (version, resealed) = rotate(access, key.keyring()).await?;
                (
                    json!({"rotated": true, "data_key": version, "resealed": resealed}),
                    "The database now needs only the first key.".into(),
                )
            }
            Self::Pause { restored: true } => {
                write(access, SetPaused(true)).await?;
                let steps = write(access, DoubtApplies).await?;
                (
                    json!({"paused": true, "steps_in_doubt": steps}),
                    format!("Paused. Steps of applies that will look before they act: {steps}."),
                )
            }
            Self::Pause { restored: false } => {
                write(access, SetPaused(true)).await?;
                (
                    json!({"paused": true}),
                    "Paused. What is running will finish; nothing more starts.".into(),
                )
            }
            Self::Resume => {
                write(access, SetPaused(false)).await?;
                (json!({"paused": false}), "Resumed.".into())
            }
        })
    }
}
