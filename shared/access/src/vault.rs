//! Encryption at rest.
//!
//! Data is encrypted under a data key, which is stored encrypted under a master key, so a wrong
//! master key is found out at start. Everything sealed begins with its data key's version.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    str::FromStr,
    sync::{Arc, PoisonError, RwLock, Weak},
    time::Duration,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use keelson_model::id::AccountId;
use keelson_store::{Db, Error, Result, within};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;
use uuid::Uuid;

use crate::data_keys::{self, FIRST};

/// Stands before a version that does not fit in one byte.
const LONG_VERSION: u8 = u8::MAX;
/// A refresh that takes longer is on a connection that has gone silent.
const SILENT: Duration = Duration::from_secs(10);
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

    pub(crate) fn wrap(&self, data_key: &[u8]) -> Result<Vec<u8>> {
        encrypt(&self.0[0], FIRST, b"data key", data_key)
    }

    pub(crate) fn unwrap(&self, sealed: &[u8]) -> Result<Vec<u8>> {
        let opened = self.0.iter().find_map(|master| decrypt(master, b"data key", sealed));
        let message = "KEELSON_MASTER_KEY does not open this database; set the key that it was \
                       first started with or last rotated to";
        opened.ok_or_else(|| Error::Internal(message.into()))
    }

    pub(crate) fn newest_opens(&self, sealed: &[u8]) -> bool {
        decrypt(&self.0[0], b"data key", sealed).is_some()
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
    keyring: Keyring,
    ciphers: RwLock<Ciphers>,
    /// Always from the first data key, so that a fingerprint still matches after a rotation.
    signing_key: [u8; 32],
}

struct Ciphers {
    by_version: BTreeMap<i16, XChaCha20Poly1305>,
    sealing: i16,
}

impl Vault {
    /// Opens the vault, which learns of new data keys for as long as it lives.
    pub(crate) async fn open(db: &Db, keyring: &Keyring) -> Result<Arc<Self>> {
        let first = loop {
            let stored = data_keys::load(&mut *db.read().await?).await?;
            match stored.first() {
                Some(first) => break keyring.unwrap(&first.sealed_key)?,
                None => data_keys::create_first(db, keyring).await?,
            }
        };
        let vault = Arc::new(Self::new(keyring.clone(), &first));
        vault.refresh(db).await?;
        tokio::spawn(follow_keys(Arc::downgrade(&vault), db.clone()));
        Ok(vault)
    }

    fn new(keyring: Keyring, first_key: &[u8]) -> Self {
        let by_version = BTreeMap::from([(FIRST, cipher(first_key, "data"))]);
        Self(Some(Keys {
            keyring,
            ciphers: RwLock::new(Ciphers { by_version, sealing: FIRST }),
            signing_key: hmac(first_key, b"signing"),
        }))
    }

    /// Learns the keys that were added, and moves to the newest that may seal.
    pub(crate) async fn refresh(&self, db: &Db) -> Result<()> {
        let stored = data_keys::load(&mut *db.read().await?).await?;
        let keys = self.keys()?;
        let mut ciphers = keys.ciphers.write().unwrap_or_else(PoisonError::into_inner);
        for key in stored {
            if let Entry::Vacant(unknown) = ciphers.by_version.entry(key.version) {
                unknown.insert(cipher(&keys.keyring.unwrap(&key.sealed_key)?, "data"));
            }
            if key.seals {
                ciphers.sealing = ciphers.sealing.max(key.version);
            }
        }
        Ok(())
    }

    pub(crate) fn locked() -> Self {
        Self(None)
    }

    fn keys(&self) -> Result<&Keys> {
        self.0.as_ref().ok_or_else(|| Error::Internal("this needs the master key".into()))
    }

    pub(crate) fn sealing_version(&self) -> Result<i16> {
        Ok(self.keys()?.ciphers.read().unwrap_or_else(PoisonError::into_inner).sealing)
    }

    fn cipher(&self, version: i16) -> Result<XChaCha20Poly1305> {
        let ciphers = self.keys()?.ciphers.read().unwrap_or_else(PoisonError::into_inner);
        // The next refresh brings it, so this must not fail an operation for good.
        let unknown = || Error::outage(format!("this process has yet to learn data key {version}"));
        ciphers.by_version.get(&version).cloned().ok_or_else(unknown)
    }

    fn seal_bytes(&self, purpose: Purpose, account: AccountId, plain: &[u8]) -> Result<Vec<u8>> {
        let version = self.sealing_version()?;
        encrypt(&self.cipher(version)?, version, &context(purpose, account), plain)
    }

    fn unseal_bytes(
        &self,
        purpose: Purpose,
        account: AccountId,
        sealed: &[u8],
    ) -> Result<Option<Vec<u8>>> {
        let Some((version, _)) = split_header(sealed) else { return Ok(None) };
        Ok(decrypt(&self.cipher(version)?, &context(purpose, account), sealed))
    }

    /// `sealed` under the sealing key, or `None` if it opens for none of `purposes`.
    pub(crate) fn reseal(
        &self,
        purposes: &[Purpose],
        account: AccountId,
        sealed: &[u8],
    ) -> Result<Option<Vec<u8>>> {
        for &purpose in purposes {
            if let Some(plain) = self.unseal_bytes(purpose, account, sealed)? {
                return self.seal_bytes(purpose, account, &plain).map(Some);
            }
        }
        Ok(None)
    }

    /// Encrypts `value`.
    pub fn seal(
        &self,
        purpose: Purpose,
        account: AccountId,
        value: &impl Serialize,
    ) -> Result<Vec<u8>> {
        self.seal_bytes(purpose, account, &serde_json::to_vec(value)?)
    }

    /// Decrypts what [`seal`](Self::seal) gave for the same purpose and account.
    pub fn unseal<T: DeserializeOwned>(
        &self,
        purpose: Purpose,
        account: AccountId,
        sealed: &[u8],
    ) -> Result<T> {
        let plain = self.unseal_bytes(purpose, account, sealed)?.ok_or_else(|| {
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

async fn follow_keys(vault: Weak<Vault>, db: Db) {
    let mut reported = false;
    loop {
        tokio::time::sleep(data_keys::REFRESH).await;
        let Some(vault) = vault.upgrade() else { return };
        match within(SILENT, vault.refresh(&db)).await {
            Err(error) if !error.is_passing() && !reported => {
                tracing::error!(%error, "cannot learn a new data key; restart with the new master key");
                reported = true;
            }
            _ => {}
        }
    }
}

/// How a value sealed under `version` begins. Headers sort as their versions do.
pub(crate) fn header(version: i16) -> Vec<u8> {
    match u8::try_from(version) {
        Ok(short) if short != LONG_VERSION => vec![short],
        _ => [&[LONG_VERSION][..], &version.to_be_bytes()].concat(),
    }
}

fn split_header(sealed: &[u8]) -> Option<(i16, &[u8])> {
    match sealed {
        [LONG_VERSION, high, low, rest @ ..] => Some((i16::from_be_bytes([*high, *low]), rest)),
        [] | [0 | LONG_VERSION, ..] => None,
        [short, rest @ ..] => Some((i16::from(*short), rest)),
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

fn encrypt(cipher: &XChaCha20Poly1305, version: i16, aad: &[u8], msg: &[u8]) -> Result<Vec<u8>> {
    let nonce: [u8; NONCE_BYTES] = rand::random();
    let encrypted = cipher
        .encrypt(&nonce.into(), Payload { msg, aad })
        .map_err(|_| Error::Internal("a value is too long to encrypt".into()))?;
    Ok([&header(version)[..], &nonce, &encrypted].concat())
}

fn decrypt(cipher: &XChaCha20Poly1305, aad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (nonce, msg) = split_header(sealed)?.1.split_first_chunk::<NONCE_BYTES>()?;
    cipher.decrypt(&XNonce::from(*nonce), Payload { msg, aad }).ok()
}

#[cfg(test)]
mod tests {
    use keelson_store::new_id;

    use super::*;

    fn vault_of(key: &[u8]) -> Vault {
        Vault::new(Keyring::generate().parse().unwrap(), key)
    }

    #[test]
    fn a_value_under_a_key_not_yet_learned_is_a_passing_outage() {
        let sealed = encrypt(&cipher(b"newer", "data"), 2, b"", b"1").unwrap();
        let error = vault_of(b"key").unseal::<u8>(Purpose("a"), new_id(), &sealed).unwrap_err();
        assert!(error.is_passing());
    }

    #[test]
    fn headers_read_back_and_sort_as_their_versions_do() {
        for version in 1..600 {
            let sealed = [header(version), vec![0xff; 3]].concat();
            assert_eq!(split_header(&sealed), Some((version, &[0xff; 3][..])));
            assert!(header(version) <= sealed && sealed < header(version + 1));
        }
    }

    #[test]
    fn a_sealed_value_opens_only_for_its_own_purpose_and_account() {
        let (vault, account) = (vault_of(b"key"), new_id());
        let sealed = vault.seal(Purpose("a"), account, &"hunter2").unwrap();
        assert!(!sealed.windows(7).any(|window| window == b"hunter2"));
        assert_eq!(vault.unseal::<String>(Purpose("a"), account, &sealed).unwrap(), "hunter2");
        assert!(vault.unseal::<String>(Purpose("b"), account, &sealed).is_err());
        assert!(vault.unseal::<String>(Purpose("a"), new_id(), &sealed).is_err());
        assert!(vault_of(b"other").unseal::<String>(Purpose("a"), account, &sealed).is_err());
    }

    #[test]
    fn a_short_master_key_is_refused() {
        assert!(format!("{}, short", Keyring::generate()).parse::<Keyring>().is_err());
        assert!(Keyring::generate().parse::<Keyring>().is_ok());
    }
}
