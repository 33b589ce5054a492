//! What being reachable from other machines calls for: a join code, a certificate and an invitation.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use super::certificate::Certificate;
use super::error::ServerError;
use super::settings::{Encryption, Settings};
use crate::limits;
use crate::protocol::{Address, Security};

fn is_exposed(address: SocketAddr, settings: &Settings) -> bool {
    settings.public_address.is_some() || !address.ip().to_canonical().is_loopback()
}

pub(super) fn check_code(addresses: &[SocketAddr], settings: &Settings) -> Result<(), ServerError> {
    match (&settings.code, addresses.iter().find(|it| is_exposed(**it, settings))) {
        (Some(code), _) if code.0.chars().count() < limits::SHORTEST_CODE => {
            Err(ServerError::ShortCode)
        }
        (None, Some(address)) => Err(ServerError::NeedsCode(*address)),
        _ => Ok(()),
    }
}

pub(super) fn certificate(
    address: SocketAddr,
    settings: &Settings,
) -> Result<Option<Certificate>, ServerError> {
    Ok(match (&settings.encryption, is_exposed(address, settings)) {
        (Encryption::Given(certificate), _) => Some(certificate.clone()),
        (Encryption::None, _) | (_, false) => None,
        (Encryption::Kept(file), true) => Some(Certificate::kept(file)?),
        (Encryption::Temporary, true) => Some(Certificate::temporary()?),
    })
}

/// There is at least one, and the best comes first.
pub(super) fn invitations(
    address: SocketAddr,
    public: Option<&Address>,
    certificate: Option<&Certificate>,
) -> Vec<Address> {
    let security = match certificate {
        Some(certificate) => Security::Pinned(certificate.pin()),
        None if public.is_none() && address.ip().to_canonical().is_loopback() => {
            Security::PlainOnLoopback
        }
        None => Security::Plain,
    };
    let Some(public) = public else {
        let invitation = |ip: IpAddr| Address::new(&ip.to_string(), address.port(), security);
        return own_addresses(address.ip()).into_iter().map(invitation).collect();
    };
    // A certificate from an authority is renewed, which a pin would not outlast.
    let by_name = certificate.filter(|it| it.is_for(public.host())).map(|_| Security::Trusted);
    let securities = by_name.into_iter().chain([security]);
    securities.map(|security| Address::new(public.host(), public.port(), security)).collect()
}

/// No one can connect to `0.0.0.0` or `::`, which stand for all of the machine's addresses.
fn own_addresses(listening: IpAddr) -> Vec<IpAddr> {
    if !listening.is_unspecified() {
        return vec![listening];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local());
    let mut found: Vec<_> = outward.filter(|it| it.ip().is_ipv4() == listening.is_ipv4()).collect();
    found.sort_by_key(|it| !it.is_oper_up());
    match listening {
        _ if !found.is_empty() => found.iter().map(|it| it.ip()).collect(),
        IpAddr::V4(_) => vec![Ipv4Addr::LOCALHOST.into()],
        IpAddr::V6(_) => vec![Ipv6Addr::LOCALHOST.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOOPBACK: [&str; 4] = ["127.0.0.1:1", "127.8.9.1:1", "[::1]:1", "[::ffff:127.0.0.1]:1"];
    const EXPOSED: [&str; 4] = ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[::ffff:192.0.2.1]:1"];

    fn check(addresses: &[&str], settings: &Settings) -> Result<(), ServerError> {
        check_code(&addresses.iter().map(|it| it.parse().unwrap()).collect::<Vec<_>>(), settings)
    }

    fn invitation(address: &str, settings: &Settings) -> String {
        let address = address.parse().unwrap();
        invitations(address, None, certificate(address, settings).unwrap().as_ref())[0].to_string()
    }

    #[test]
    fn only_loopback_goes_without_a_code() {
        let (open, coded) = (Settings::default(), Settings::default().code("12345678"));
        assert!(check(&LOOPBACK, &open).is_ok());
        assert!(check(&LOOPBACK, &open.clone().public_address("games.example")).is_err());
        for address in EXPOSED {
            let both = ["127.0.0.1:1", address];
            assert!(matches!(check(&both, &open), Err(ServerError::NeedsCode(_))), "{address}");
            assert!(check(&both, &coded).is_ok());
        }
    }

    #[test]
    fn a_short_or_blank_code_is_no_code() {
        for code in ["", "1234567", "         "] {
            let result = check(&["0.0.0.0:1"], &Settings::default().code(code));
            assert!(matches!(result, Err(ServerError::ShortCode)));
        }
    }

    #[test]
    fn only_loopback_goes_unencrypted_without_being_asked_to() {
        for address in LOOPBACK {
            assert_eq!(invitation(address, &Settings::default()), address);
        }
        for address in EXPOSED {
            let pinned = invitation(address, &Settings::default());
            assert!(pinned.starts_with("wss://") && pinned.contains(":1/pin/"), "{pinned}");
            assert!(!pinned.contains("//0.0.0.0") && !pinned.contains("[::]"), "{pinned}");
            assert!(invitation(address, &Settings::default().unencrypted()).starts_with("ws://"));
        }
    }
}
