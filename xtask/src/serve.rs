//! Serving a site to this machine alone.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|why| anyhow!("cannot listen on port {port}: {why}"))?;
    println!("Play it at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let asked = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let file = Path::new(if asked.is_empty() { "index.html" } else { asked });
        let is_inside = file.components().all(|it| matches!(it, Component::Normal(_)));
        let kind = Header::from_bytes(
            "Content-Type",
            mime_guess::from_path(file).first_or_text_plain().as_ref(),
        );
        let response = match (is_inside.then(|| fs::read(site.join(file))), kind) {
            (Some(Ok(bytes)), Ok(kind)) => Response::from_data(bytes).with_header(kind),
            _ => Response::from_string("There is no such file.\n").with_status_code(404),
        };
        // A browser that has gone away is no reason to stop.
        _ = request.respond(response);
    }
    Ok(())
}
