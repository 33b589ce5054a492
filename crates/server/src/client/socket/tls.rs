//! Encrypting a connection, and deciding whether to believe the server's certificate.

use std::io;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::protocol::{Address, Channel, Farewell, Hex, Reason, Security};
use crate::stream::{Stream, tls_provider};

pub(super) async fn connect(
    tcp: TcpStream,
    address: &Address,
) -> Result<(Box<dyn Stream>, Channel), Farewell> {
    let connecting = async {
        let name = ServerName::try_from(address.host().to_owned()).map_err(io::Error::other)?;
        let config = config(address.security).map_err(io::Error::other)?;
        TlsConnector::from(Arc::new(config)).connect(name, tcp).await
    };
    let stream = connecting.await.map_err(|why| explain(&why, address))?;
    let certificate = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
    let channel = certificate.map_or(Channel::Plain, |it| Channel::Tls(Hex::sha256(it).0));
    Ok((Box::new(stream), channel))
}

fn config(security: Security) -> Result<ClientConfig, Error> {
    let provider = tls_provider();
    let algorithms = provider.signature_verification_algorithms;
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let builder = if let Security::Pinned(pin) = security {
        builder.dangerous().with_custom_certificate_verifier(Arc::new(Pinned { pin, algorithms }))
    } else {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        builder.with_root_certificates(roots)
    };
    Ok(builder.with_no_client_auth())
}

fn explain(error: &io::Error, address: &Address) -> Farewell {
    let at = address.url();
    let cause = error.get_ref().and_then(|it| it.downcast_ref::<Error>());
    let text = match (cause, address.security) {
        (Some(Error::InvalidCertificate(_)), Security::Pinned(_)) => format!(
            "What answers at {at} does not have the certificate of your invitation. \
             Ask the host whether the invitation has changed."
        ),
        (Some(Error::InvalidCertificate(why)), _) => format!(
            "This system does not trust the certificate of {at} ({why}). \
             Ask the host for the whole invitation that the server printed."
        ),
        _ => {
            // A proxy whose server is restarting hangs up in the same way.
            let reason = if cause.is_some() { Reason::Certificate } else { Reason::Unreachable };
            let text = format!(
                "No encrypted connection can be made to {at}: {error}. If its host has chosen to \
                 go without encryption, or runs version 0.1.0, begin the address with ws://."
            );
            return Farewell::new(reason, text);
        }
    };
    Farewell::new(Reason::Certificate, text)
}

/// Takes one certificate, whatever its names and dates, from whoever has its key.
#[derive(Debug)]
struct Pinned {
    pin: Hex,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match Hex::sha256(certificate) == self.pin {
            true => Ok(ServerCertVerified::assertion()),
            false => Err(CertificateError::ApplicationVerificationFailure.into()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
