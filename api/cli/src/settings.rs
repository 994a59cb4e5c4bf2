//! The flags that every command takes, and the server and token that they lead to.

use std::collections::BTreeMap;

use keelson_client::Client;
use keelson_model::Problem;
use keelson_model::id::AccountId;

use crate::data_dir::{default_data_dir, env_file_path, read_env_file};
use crate::failure::Failure;

const DEFAULT_URL: &str = "http://127.0.0.1:7070";

/// The flags that every command takes.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Common options", about = None, long_about = None)]
pub struct Settings {
    /// Print one JSON document on stdout, for errors too
    #[arg(long, global = true)]
    pub json: bool,
    /// The API's URL [default: that of the local `keelson dev`]
    #[arg(long, global = true, env = "KEELSON_URL")]
    pub url: Option<String>,
    /// The token to send [default: that of the local `keelson dev`]
    #[arg(long, global = true, env = "KEELSON_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// Act in this account instead of the token's own
    #[arg(long, global = true, env = "KEELSON_ACCOUNT", value_name = "NAME|ID")]
    pub account: Option<String>,
}

impl Settings {
    /// The URL from a flag or variable. An empty one counts as none.
    pub(crate) fn chosen_url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    fn chosen_token(&self) -> Option<&str> {
        self.token.as_deref().filter(|token| !token.is_empty())
    }

    pub(crate) async fn client(&self) -> Result<Client, Failure> {
        let client = self.connect()?;
        let Some(account) = self.account.as_deref().filter(|account| !account.is_empty()) else {
            return Ok(client);
        };
        let id = match account.parse::<AccountId>() {
            Ok(id) => Some(id),
            Err(_) => client.find_account(account).await?.map(|found| found.id),
        };
        Ok(client.in_account(id.ok_or_else(|| {
            let message = format!("this token has no account `{account}`");
            Failure::not_found(message, "`keelson accounts list` shows those that it has.")
        })?))
    }

    /// A client of the same server, with another token and in that token's own account.
    pub(crate) fn client_as(&self, token: &str) -> Result<Client, Failure> {
        Self { token: Some(token.into()), ..self.clone() }.connect()
    }

    fn connect(&self) -> Result<Client, Failure> {
        let saved = match (self.chosen_url(), self.chosen_token()) {
            (Some(_), Some(_)) => BTreeMap::new(),
            _ => saved_settings()?,
        };
        let (url, token) = self.resolve(&saved)?;
        Ok(Client::new(url, token)?)
    }

    /// The saved token is an operator's, so it goes only to the URL that it was saved with.
    fn resolve<'a>(
        &'a self,
        saved: &'a BTreeMap<String, String>,
    ) -> Result<(&'a str, &'a str), Failure> {
        let saved_url = saved.get("KEELSON_URL").map(String::as_str);
        let url = self.chosen_url().or(saved_url).unwrap_or(DEFAULT_URL);
        let is_saved_url =
            saved_url.map(|saved| saved.trim_end_matches('/')) == Some(url.trim_end_matches('/'));
        let saved_token = saved.get("KEELSON_TOKEN").filter(|_| is_saved_url);
        match self.chosen_token().or(saved_token.map(String::as_str)) {
            Some(token) => Ok((url, token)),
            None if self.chosen_url().is_some() => Err(Failure::usage(
                "there is no token for this server",
                "Set KEELSON_TOKEN. `keelson admin create-token` makes a token.",
            )),
            None => Err(Failure::new(
                "not_configured",
                "no server is configured",
                "Start one with `keelson dev`, or set KEELSON_URL and KEELSON_TOKEN. If `keelson dev` \
                 runs with --data-dir, set KEELSON_DATA_DIR to that folder.",
            )),
        }
    }
}

/// A client of the server that a command would use, given `--url`, `--token` and `--account`.
pub async fn connect(
    url: Option<String>,
    token: Option<String>,
    account: Option<String>,
) -> Result<Client, Box<Problem>> {
    let settings = Settings { json: false, url, token, account };
    settings.client().await.map_err(|failure| failure.problem)
}

fn saved_settings() -> Result<BTreeMap<String, String>, Failure> {
    let data_dir = default_data_dir();
    read_env_file(&data_dir)
        .map_err(|error| Failure::unreadable(&env_file_path(&data_dir).to_string_lossy(), &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(url: &str, token: &str) -> Option<String> {
        let saved = [("KEELSON_URL", "http://127.0.0.1:1"), ("KEELSON_TOKEN", "saved")];
        let saved = saved.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        let settings =
            Settings { url: Some(url.into()), token: Some(token.into()), ..Settings::default() };
        settings.resolve(&saved).ok().map(|(url, token)| format!("{url} {token}"))
    }

    #[test]
    fn the_saved_token_goes_only_to_the_saved_url() {
        assert_eq!(resolve("", "").unwrap(), "http://127.0.0.1:1 saved");
        assert_eq!(resolve("http://127.0.0.1:1/", "").unwrap(), "http://127.0.0.1:1/ saved");
        assert_eq!(resolve("", "mine").unwrap(), "http://127.0.0.1:1 mine");
        assert_eq!(resolve("http://127.0.0.1:2", "mine").unwrap(), "http://127.0.0.1:2 mine");
        assert_eq!(resolve("http://127.0.0.1:2", ""), None);
    }
}
