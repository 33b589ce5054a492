//! What a server encrypts with, and is known by.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::server::ParsedCertificate;
use tempfile::NamedTempFile;
use tokio_rustls::TlsAcceptor;
use undelve_replay::files::read_text;

use super::error::ServerError;
use crate::protocol::Hex;
use crate::stream::tls_provider;

/// A TLS certificate, with its key.
#[derive(Clone)]
pub struct Certificate {
    config: Arc<ServerConfig>,
    /// The server's own, without those of its issuers.
    leaf: CertificateDer<'static>,
}

impl Certificate {
    /// From PEM files: the server's certificate followed by its issuers', and its key. They may be
    /// one file.
    ///
    /// # Errors
    /// A file cannot be read or lacks its part, or the key is not that of the certificate.
    pub fn read(chain: impl AsRef<Path>, key: impl AsRef<Path>) -> Result<Self, ServerError> {
        let (chain_file, key_file) = (chain.as_ref(), key.as_ref());
        let read = |file: &Path| read_text(file).map_err(|why| faulty(file, why.kind()));
        let chain = CertificateDer::pem_slice_iter(read(chain_file)?.as_bytes())
            .collect::<Result<Vec<_>, _>>()
            .ok()
            .filter(|chain| !chain.is_empty())
            .ok_or_else(|| faulty(chain_file, "it holds no certificate in PEM form"))?;
        let key = PrivateKeyDer::from_pem_slice(read(key_file)?.as_bytes())
            .map_err(|_| faulty(key_file, "it holds no unencrypted private key in PEM form"))?;
        Self::new(chain, key).map_err(|why| match why {
            rustls::Error::InconsistentKeys(_) => {
                faulty(key_file, "it is another certificate's key")
            }
            why => faulty(chain_file, why),
        })
    }

    /// The one in this file, which is made for its owner's eyes alone if it is not there.
    pub(super) fn kept(file: &Path) -> Result<Self, ServerError> {
        if file.symlink_metadata().is_err() {
            let made = self_signed()?;
            let text = made.cert.pem() + &made.signing_key.serialize_pem();
            write_privately(file, &text).map_err(|why| faulty(file, why))?;
        }
        Self::read(file, file)
    }

    /// One that ends with the process.
    pub(super) fn temporary() -> io::Result<Self> {
        let made = self_signed()?;
        let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
        Self::new(vec![made.cert.der().clone()], key).map_err(io::Error::other)
    }

    pub(super) fn pin(&self) -> Hex {
        Hex::sha256(&self.leaf)
    }

    pub(super) fn is_for(&self, host: &str) -> bool {
        let parsed = ParsedCertificate::try_from(&self.leaf).ok();
        let both = parsed.zip(ServerName::try_from(host).ok());
        both.is_some_and(|(leaf, name)| rustls::client::verify_server_name(&leaf, &name).is_ok())
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.config.clone().into()
    }

    fn new(
        chain: Vec<CertificateDer<'static>>,
        key: PrivateKeyDer<'static>,
    ) -> Result<Self, rustls::Error> {
        let leaf = chain.first().ok_or(rustls::Error::NoCertificatesPresented)?.clone();
        let config = ServerConfig::builder_with_provider(tls_provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, key)?;
        Ok(Self { config: config.into(), leaf })
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Certificate({})", self.pin())
    }
}

/// It is known by its hash, so it names no host and does not expire.
fn self_signed() -> io::Result<rcgen::CertifiedKey<rcgen::KeyPair>> {
    rcgen::generate_simple_self_signed(["server.invalid".into()]).map_err(io::Error::other)
}

/// The file is whole before it takes its name, and replaces nothing.
fn write_privately(file: &Path, text: &str) -> io::Result<()> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file);
    std::fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist_noclobber(&file).map(drop)?)
}

fn faulty(file: &Path, cause: impl Display) -> ServerError {
    ServerError::Certificate { file: file.into(), cause: cause.to_string() }
}
