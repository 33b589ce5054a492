//! The origins of web pages, spelt as browsers send them.

use std::net::{Ipv4Addr, Ipv6Addr};

use http::Uri;

use super::error::ServerError;

#[derive(Debug)]
pub(super) struct Origin(String);

impl Origin {
    /// Case, a last slash and a scheme's usual port make no difference. All else that a browser
    /// would not send is refused, since it could never match.
    pub fn read(text: &str) -> Result<Self, ServerError> {
        let spelt = spell(&text.trim().to_lowercase());
        spelt.map(Self).map_err(|cause| ServerError::Origin { origin: text.into(), cause })
    }

    pub fn is(&self, sent: &[u8]) -> bool {
        self.0.as_bytes().eq_ignore_ascii_case(sent)
    }
}

fn spell(text: &str) -> Result<String, String> {
    let form =
        "write a page's scheme and host, such as https://example.org or http://localhost:8080";
    if text.contains('*') {
        return Err("there are no wildcards, so give each origin by itself".into());
    } else if text == "null" || text.starts_with("file:") {
        return Err("a file has no origin of its own, so serve the page over HTTP".into());
    } else if !text.is_ascii() {
        return Err("write the host in its ASCII form, which begins with xn--".into());
    }
    let uri: Uri = text.parse().map_err(|_| form)?;
    let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(form)?;
    let host = spell_host(authority.host()).filter(|_| !["ws", "wss"].contains(&scheme));
    let port = match (scheme, authority.as_str().strip_prefix(authority.host()), uri.port_u16()) {
        (_, Some(""), _) | ("http", Some(_), Some(80)) | ("https", Some(_), Some(443)) => {
            String::new()
        }
        (_, Some(_), Some(port)) => format!(":{port}"),
        _ => return Err(form.into()),
    };
    let origin = format!("{scheme}://{}{port}", host.ok_or(form)?);
    match text.trim_end_matches('/').ends_with(authority.as_str())
        && uri.path().trim_matches('/').is_empty()
    {
        true => Ok(origin),
        false => Err(format!("it has no path, so {origin} would admit every page of that site")),
    }
}

fn spell_host(host: &str) -> Option<String> {
    if let Some(number) = host.strip_prefix('[') {
        return number.strip_suffix(']')?.parse::<Ipv6Addr>().ok().map(|it| format!("[{it}]"));
    }
    // A browser rewrites a number such as 127.1 in full.
    let is_number = host.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    (!is_number || host.parse::<Ipv4Addr>().is_ok()).then(|| host.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_spelt_as_a_browser_would_or_refused() {
        for (typed, sent) in [
            (" HTTPS://Friends.example/ ", "https://friends.example"),
            ("https://friends.example:443", "https://friends.example"),
            ("http://friends.example:80/", "http://friends.example"),
            ("http://friends.example:443", "http://friends.example:443"),
            ("http://[0:0:0:0:0:0:0:1]:08080", "http://[::1]:8080"),
            ("tauri://localhost", "tauri://localhost"),
        ] {
            assert_eq!(Origin::read(typed).unwrap().0, sent);
        }
        for typed in [
            "",
            "*",
            "null",
            "friends.example",
            "localhost:8080",
            "file:///index.html",
            "wss://friends.example",
            "https://*.example",
            "https://bücher.example",
            "https://friends.example/game",
            "https://friends.example?a",
            "https://friends.example#a",
            "https://friends.example:port",
            "https://ann@friends.example",
            "https://a.example,https://b.example",
            "http://127.1",
        ] {
            assert!(Origin::read(typed).is_err(), "{typed}");
        }
    }
}
