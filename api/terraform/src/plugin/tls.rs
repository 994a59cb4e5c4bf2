//! go-plugin's automatic mutual TLS. Each side makes a certificate for this one process, and
//! trusts only the other's.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use p521::ecdsa::{Signature, VerifyingKey, signature::Verifier};
use rustls::{
    CertificateError, DigitallySignedStruct, DistinguishedName, Error, ServerConfig,
    SignatureScheme,
    client::danger::HandshakeSignatureValid,
    crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature},
    pki_types::{
        AlgorithmIdentifier, CertificateDer, InvalidSignature, PrivatePkcs8KeyDer,
        SignatureVerificationAlgorithm, UnixTime, alg_id, pem::PemObject,
    },
    server::danger::{ClientCertVerified, ClientCertVerifier},
};
use tokio_rustls::TlsAcceptor;

/// Our side of the connection.
pub struct Tls {
    pub acceptor: TlsAcceptor,
    /// Our certificate, as the greeting spells it.
    pub certificate: String,
}

impl Tls {
    /// Admits only the holder of the key of `host`, a certificate in PEM.
    pub fn new(host: &str) -> anyhow::Result<Self> {
        #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
        let provider = rustls::crypto::ring::default_provider();
        let host = OnlyHost {
            certificate: CertificateDer::from_pem_slice(host.as_bytes())?,
            usual: provider.signature_verification_algorithms,
        };
        let own = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
        let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        let mut config = ServerConfig::builder_with_provider(provider.into())
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_client_cert_verifier(Arc::new(host))
            .with_single_cert(vec![own.cert.der().clone()], key.into())?;
        config.alpn_protocols = vec![b"h2".into()];
        let certificate = STANDARD_NO_PAD.encode(own.cert.der());
        Ok(Self { acceptor: Arc::new(config).into(), certificate })
    }
}

#[derive(Debug)]
struct OnlyHost {
    certificate: CertificateDer<'static>,
    usual: WebPkiSupportedAlgorithms,
}

impl ClientCertVerifier for OnlyHost {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        match presented.as_ref() == self.certificate.as_ref() {
            true => Ok(ClientCertVerified::assertion()),
            false => Err(CertificateError::UnknownIssuer.into()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.usual)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = if signed.scheme == P521_SCHEME { &P521_ALONE } else { &self.usual };
        verify_tls13_signature(message, certificate, signed, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        [vec![P521_SCHEME], self.usual.supported_schemes()].concat()
    }
}

const P521_SCHEME: SignatureScheme = SignatureScheme::ECDSA_NISTP521_SHA512;
static P521_ALONE: WebPkiSupportedAlgorithms =
    WebPkiSupportedAlgorithms { all: &[&P521], mapping: &[(P521_SCHEME, &[&P521])] };

/// go-plugin's keys are on the curve P-521, which ring does not have.
#[derive(Debug)]
struct P521;

impl SignatureVerificationAlgorithm for P521 {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        VerifyingKey::from_sec1_bytes(key)
            .and_then(|key| key.verify(message, &Signature::from_der(signature)?))
            .map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_P521
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_SHA512
    }
}

#[cfg(test)]
mod tests {
    use base64::engine::general_purpose::STANDARD;
    use p521::ecdsa::{SigningKey, signature::Signer};
    use rcgen::{CertifiedKey, KeyPair};
    use rustls::{ClientConfig, RootCertStore};
    use tokio_rustls::TlsConnector;

    use super::*;

    async fn admits(tls: &Tls, client: Option<&CertifiedKey<KeyPair>>) -> bool {
        let mut roots = RootCertStore::empty();
        roots.add(STANDARD_NO_PAD.decode(&tls.certificate).unwrap().into()).unwrap();
        #[allow(deprecated, reason = "ring lacks only post-quantum key exchange")]
        let config =
            ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config =
            config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
        let config = match client {
            Some(client) => {
                let key = PrivatePkcs8KeyDer::from(client.signing_key.serialize_der());
                config.with_client_auth_cert(vec![client.cert.der().clone()], key.into()).unwrap()
            }
            None => config.with_no_client_auth(),
        };
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let connector = TlsConnector::from(Arc::new(config));
        let connecting = connector.connect("localhost".try_into().unwrap(), theirs);
        tokio::join!(tls.acceptor.accept(ours), connecting).0.is_ok()
    }

    #[tokio::test]
    async fn only_the_host_is_admitted() {
        let [host, other] =
            [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
        let der = STANDARD.encode(host.cert.der());
        let tls =
            Tls::new(&format!("-----BEGIN CERTIFICATE-----\n{der}\n-----END CERTIFICATE-----\n"));
        let tls = tls.unwrap();
        assert!(admits(&tls, Some(&host)).await);
        assert!(!admits(&tls, Some(&other)).await);
        assert!(!admits(&tls, None).await);
    }

    #[test]
    fn a_p521_signature_holds_for_its_own_message_alone() {
        let key = SigningKey::from_slice(&[1; 66]).unwrap();
        let signature: Signature = key.sign(b"signed");
        let (public, signature) = (key.verifying_key().to_sec1_point(false), signature.to_der());
        let holds =
            |message| P521.verify_signature(public.as_bytes(), message, signature.as_bytes());
        assert!(holds(b"signed").is_ok() && holds(b"forged").is_err());
    }
}
