//! SCRAM-SHA-256 verifiers (RFC 5802), so that no password reaches a server or its log.

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::ProviderError;

/// PostgreSQL's default.
const ITERATIONS: u32 = 4096;

/// What PostgreSQL stores for `password`, with a fresh salt.
pub(super) async fn verifier(password: &str) -> Result<String, ProviderError> {
    let password = password.to_owned();
    let hashing =
        tokio::task::spawn_blocking(move || salted(&password, &rand::random::<[u8; 16]>()));
    hashing.await.map_err(|_| ProviderError::transient("interrupted", "the worker is stopping"))
}

fn salted(password: &str, salt: &[u8]) -> String {
    // As PostgreSQL does, use the password as it is where SASLprep has nothing to offer.
    let prepared = stringprep::saslprep(password).ok().filter(|prepared| !prepared.is_empty());
    let password = keyed(prepared.as_deref().unwrap_or(password).as_bytes());

    let mut round = sign(&password, &[salt, &1u32.to_be_bytes()].concat());
    let mut salted = round;
    for _ in 1..ITERATIONS {
        round = sign(&password, &round);
        salted.iter_mut().zip(round).for_each(|(byte, next)| *byte ^= next);
    }
    let salted = keyed(&salted);
    format!(
        "SCRAM-SHA-256${ITERATIONS}:{}${}:{}",
        BASE64_STANDARD.encode(salt),
        BASE64_STANDARD.encode(Sha256::digest(sign(&salted, b"Client Key"))),
        BASE64_STANDARD.encode(sign(&salted, b"Server Key")),
    )
}

fn keyed(key: &[u8]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

fn sign(key: &Hmac<Sha256>, message: &[u8]) -> [u8; 32] {
    key.clone().chain_update(message).finalize().into_bytes().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_that_saslprep_folds_give_one_verifier() {
        assert_eq!(salted("I\u{ad}X", b"salt"), salted("\u{2168}", b"salt"));
        assert_ne!(salted("a\u{7}", b"salt"), salted("a", b"salt"));
    }
}
