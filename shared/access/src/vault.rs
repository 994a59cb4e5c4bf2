//! Encryption at rest.
//!
//! Data is encrypted under a data key, which is stored encrypted under a master key. Rotating the
//! master key therefore rewrites one row, and a wrong one is found out at start.

use std::str::FromStr;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use keelson_model::id::AccountId;
use keelson_store::{Db, Error, Result, Tx};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;
use uuid::Uuid;

/// The data key's version, which is the first byte of everything sealed.
const VERSION: u8 = 1;
const NONCE_BYTES: usize = 24;
const SHORTEST_MASTER_KEY: usize = 32;

/// What sealed bytes are for. They open only for the same purpose and account, so a value cannot
/// be moved to a column or an account that would reveal it.
#[derive(Clone, Copy)]
pub struct Purpose(pub &'static str);

/// The master keys, newest first.
#[derive(Clone)]
pub struct Keyring(Vec<XChaCha20Poly1305>);

impl Keyring {
    /// The text of a new master key.
    pub fn generate() -> String {
        URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
    }

    fn wrap(&self, data_key: &[u8]) -> Result<Vec<u8>> {
        encrypt(&self.0[0], b"data key", data_key)
    }

    fn unwrap(&self, sealed: &[u8]) -> Result<Vec<u8>> {
        let opened = self.0.iter().find_map(|master| decrypt(master, b"data key", sealed));
        let message = "KEELSON_MASTER_KEY does not open this database; set the key that it was \
                       first started with or last rotated to";
        opened.ok_or_else(|| Error::Internal(message.into()))
    }

    /// Encrypts the data key under the newest master key, after which the others can be dropped.
    pub(crate) async fn rotate(&self, tx: &mut Tx) -> Result<()> {
        let sealed: Vec<u8> =
            sqlx::query_scalar("SELECT sealed_key FROM data_keys WHERE version = $1 FOR UPDATE")
                .bind(i16::from(VERSION))
                .fetch_one(&mut **tx)
                .await?;
        sqlx::query("UPDATE data_keys SET sealed_key = $2 WHERE version = $1")
            .bind(i16::from(VERSION))
            .bind(self.wrap(&self.unwrap(&sealed)?)?)
            .execute(&mut **tx)
            .await?;
        Ok(())
    }
}

impl FromStr for Keyring {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let keys = text.split(',').map(str::trim).map(|key| {
            if key.len() < SHORTEST_MASTER_KEY {
                return Err(format!(
                    "each master key needs at least {SHORTEST_MASTER_KEY} random characters; \
                     `openssl rand -base64 32` makes one"
                ));
            }
            Ok(cipher(key.as_bytes(), "master key"))
        });
        keys.collect::<Result<_, _>>().map(Self)
    }
}

/// Seals and opens data.
pub struct Vault(Option<Keys>);

struct Keys {
    cipher: XChaCha20Poly1305,
    signing_key: [u8; 32],
}

impl Vault {
    pub(crate) async fn open(db: &Db, keyring: &Keyring) -> Result<Self> {
        let stored = async || -> Result<Option<Vec<u8>>> {
            let query = sqlx::query_scalar("SELECT sealed_key FROM data_keys WHERE version = $1");
            Ok(query.bind(i16::from(VERSION)).fetch_optional(&mut *db.read().await?).await?)
        };
        loop {
            if let Some(sealed) = stored().await? {
                return Ok(Self::new(&keyring.unwrap(&sealed)?));
            }
            let mut tx = db.begin().await?;
            sqlx::query("INSERT INTO data_keys (version, sealed_key) VALUES ($1, $2) ON CONFLICT DO NOTHING")
                .bind(i16::from(VERSION))
                .bind(keyring.wrap(&rand::random::<[u8; 32]>())?)
                .execute(&mut *tx)
                .await?;
            tx.commit().await?;
        }
    }

    fn new(data_key: &[u8]) -> Self {
        Self(Some(Keys {
            cipher: cipher(data_key, "data"),
            signing_key: hmac(data_key, b"signing"),
        }))
    }

    pub(crate) fn locked() -> Self {
        Self(None)
    }

    fn keys(&self) -> Result<&Keys> {
        self.0.as_ref().ok_or_else(|| Error::Internal("this needs the master key".into()))
    }

    /// Encrypts `value`.
    pub fn seal(
        &self,
        purpose: Purpose,
        account: AccountId,
        value: &impl Serialize,
    ) -> Result<Vec<u8>> {
        encrypt(&self.keys()?.cipher, &context(purpose, account), &serde_json::to_vec(value)?)
    }

    /// Decrypts what [`seal`](Self::seal) gave for the same purpose and account.
    pub fn unseal<T: DeserializeOwned>(
        &self,
        purpose: Purpose,
        account: AccountId,
        sealed: &[u8],
    ) -> Result<T> {
        let plain =
            decrypt(&self.keys()?.cipher, &context(purpose, account), sealed).ok_or_else(|| {
                Error::Internal(format!("a stored {} cannot be decrypted", purpose.0))
            })?;
        // What was sealed is within the nesting limit, but its tagged form may be deeper.
        let mut reader = serde_json::Deserializer::from_slice(&plain);
        reader.disable_recursion_limit();
        Ok(T::deserialize(&mut reader)?)
    }

    /// A digest of `bytes` that cannot be used to guess them.
    pub(crate) fn fingerprint(&self, bytes: &[u8]) -> Result<[u8; 32]> {
        Ok(hmac(&self.keys()?.signing_key, bytes))
    }
}

fn context(purpose: Purpose, account: AccountId) -> Vec<u8> {
    [Uuid::from(account).as_bytes(), purpose.0.as_bytes()].concat()
}

fn hmac(key: &[u8], bytes: &[u8]) -> [u8; 32] {
    let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.chain_update(bytes).finalize().into_bytes().into()
}

fn cipher(key: &[u8], label: &str) -> XChaCha20Poly1305 {
    XChaCha20Poly1305::new(&hmac(key, label.as_bytes()).into())
}

fn encrypt(cipher: &XChaCha20Poly1305, aad: &[u8], msg: &[u8]) -> Result<Vec<u8>> {
    let nonce: [u8; NONCE_BYTES] = rand::random();
    let encrypted = cipher
        .encrypt(&nonce.into(), Payload { msg, aad })
        .map_err(|_| Error::Internal("a value is too long to encrypt".into()))?;
    Ok([&[VERSION][..], &nonce, &encrypted].concat())
}

fn decrypt(cipher: &XChaCha20Poly1305, aad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (nonce, msg) = sealed.strip_prefix(&[VERSION])?.split_first_chunk::<NONCE_BYTES>()?;
    cipher.decrypt(&XNonce::from(*nonce), Payload { msg, aad }).ok()
}

#[cfg(test)]
mod tests {
    use keelson_store::new_id;

    use super::*;

    #[test]
    fn a_sealed_value_opens_only_for_its_own_purpose_and_account() {
        let (vault, account) = (Vault::new(b"key"), new_id());
        let sealed = vault.seal(Purpose("a"), account, &"hunter2").unwrap();
        assert!(!sealed.windows(7).any(|window| window == b"hunter2"));
        assert_eq!(vault.unseal::<String>(Purpose("a"), account, &sealed).unwrap(), "hunter2");
        assert!(vault.unseal::<String>(Purpose("b"), account, &sealed).is_err());
        assert!(vault.unseal::<String>(Purpose("a"), new_id(), &sealed).is_err());
        assert!(Vault::new(b"other").unseal::<String>(Purpose("a"), account, &sealed).is_err());
    }

    #[test]
    fn a_short_master_key_is_refused() {
        assert!(format!("{}, short", Keyring::generate()).parse::<Keyring>().is_err());
        assert!(Keyring::generate().parse::<Keyring>().is_ok());
    }
}
