//! Hosting one game.

// Each group of modules imports only from the groups above it.
mod error;

mod certificate;
mod origin;
mod site;

mod settings;

mod exposure;
pub(crate) mod party;

pub(crate) mod host;

mod net;

#[cfg(test)]
mod small_game;

use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::Notify;
use undelve_replay::{Log, Recorder, Resumed};

pub use certificate::Certificate;
pub use error::ServerError;
use host::Host;
use net::Endpoint;
use origin::Origin;
pub use party::new_game;
use party::{DamagedNote, Party};
pub use settings::Settings;
use site::Site;

use crate::limits;
use crate::protocol::Address;

/// A socket that is ready to serve one game. See the [crate]'s example.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    invitations: Vec<Address>,
    certificate: Option<Certificate>,
    origins: Vec<Origin>,
    site: Option<Site>,
    settings: Settings,
    stopper: Stopper,
}

/// Stops a [`Server`] from another thread.
#[derive(Clone, Debug)]
pub struct Stopper(Arc<Notify>);

impl Stopper {
    /// Has the server say goodbye, close its log and return. Heroes keep their places.
    pub fn stop(&self) {
        self.0.notify_one();
    }
}

impl Server {
    /// Listens on `HOST:PORT`; port 0 takes any that is free. Connections wait until a game runs.
    ///
    /// # Errors
    /// The address is malformed or taken, it is not loopback and there is no join code, or one of
    /// the settings cannot work.
    pub fn bind(address: &str, settings: Settings) -> Result<Self, ServerError> {
        let failed = |cause| ServerError::Listen { address: address.into(), cause };
        let candidates: Vec<_> = address.trim().to_socket_addrs().map_err(failed)?.collect();
        exposure::check_code(&candidates, &settings)?;
        let origins =
            settings.origins.iter().map(|it| Origin::read(it)).collect::<Result<_, _>>()?;
        let read = |folder: &PathBuf| {
            Site::read(folder).map_err(|cause| ServerError::Site { folder: folder.clone(), cause })
        };
        let site = settings.site.as_ref().map(read).transpose()?;
        let listener = TcpListener::bind(candidates.as_slice()).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let public = settings.public_address.as_deref();
        let public = public.map(|it| Address::with_usual_port(it, address.port())).transpose()?;
        let certificate = exposure::certificate(address, &settings)?;
        let invitations = exposure::invitations(address, public.as_ref(), certificate.as_ref());
        let stopper = Stopper(Arc::default());
        Ok(Self { listener, address, invitations, certificate, origins, site, settings, stopper })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What players give their clients. There is always one, and the first is the likeliest to
    /// serve; a machine with several addresses has one for each.
    pub fn invitations(&self) -> &[Address] {
        &self.invitations
    }

    /// The link by which a browser joins, if it serves a site.
    pub fn link(&self) -> Option<String> {
        let invitation = self.invitations.first().filter(|_| self.site.is_some())?;
        Some(format!("{}/#join", invitation.url().replacen("ws", "http", 1).trim_end_matches('/')))
    }

    /// A way to stop it once it runs.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves a game that no one has played on a server yet, and blocks until it is stopped. Any
    /// hero who is in it goes to the first player who joins under that name.
    ///
    /// It starts a runtime of its own, so in an asynchronous program give it a thread. It raises the
    /// process's limit on open files if that is too low for all its connections.
    ///
    /// # Errors
    /// The log cannot be written, or the system gives no threads.
    pub fn run(self, log: Recorder) -> Result<(), ServerError> {
        self.serve(log, None)
    }

    /// [`Server::run`] for a log that may have been served before, whose seats stay their players'.
    ///
    /// # Errors
    /// As for [`Server::run`], or the note of a seat is damaged.
    pub fn resume(self, resumed: Resumed) -> Result<(), ServerError> {
        self.serve(resumed.recorder, Some(resumed.log))
    }

    fn serve(self, log: Recorder, earlier: Option<Log>) -> Result<(), ServerError> {
        let mut party = Party::new(log, earlier.as_ref(), &self.settings)
            .map_err(|DamagedNote(moment)| ServerError::DamagedNote(moment))?;
        drop(earlier);
        // A killed server may have written an action that is not yet on the disk.
        party.sync()?;
        let connections = net::make_room()?;
        let endpoint = Endpoint {
            game: party.game(),
            certificate: self.certificate,
            origins: self.origins,
            site: self.site,
            has_code: self.settings.code.is_some(),
        };
        let host = Host::new(party, &self.settings, limits::spectators(connections));
        net::serve(self.listener, endpoint, connections, host, &self.stopper.0)
    }
}
