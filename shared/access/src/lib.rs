//! Accounts, tokens, scopes, the write path, audit and secrets.
