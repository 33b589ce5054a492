//! A built site, which the server hands to browsers from its own port.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

use http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY, X_CONTENT_TYPE_OPTIONS,
};
use http::{Request, Response};
use hyper::body::Bytes;

/// Its files by name. They are read once, so no request ever names a path on the disk.
pub(super) struct Site(BTreeMap<String, Bytes>);

/// What a site is made of. A log is not among them, since the server's own may lie in the same folder.
const KINDS: [(&str, &str); 6] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("json", "application/json"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

fn kind_of(name: &str) -> Option<&'static str> {
    let (_, ending) = name.trim_end_matches(".gz").rsplit_once('.')?;
    KINDS.iter().find(|(known, _)| *known == ending).map(|it| it.1)
}

impl Site {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if kind_of(&name).is_some() {
                files.insert(name, fs::read(entry.path())?.into());
            }
        }
        match ["index.html", "game_bg.wasm"].iter().all(|it| files.contains_key(*it)) {
            true => Ok(Self(files)),
            false => Err(io::Error::other("it is not a site that `cargo xtask web` built")),
        }
    }

    /// The file that a request asks for, packed if the browser takes that.
    pub fn answer<B>(&self, request: &Request<B>) -> Option<Response<Bytes>> {
        let name = Some(request.uri().path().trim_start_matches('/')).filter(|it| !it.is_empty());
        let name = name.unwrap_or("index.html");
        let takes_gzip = request
            .headers()
            .get(ACCEPT_ENCODING)
            .is_some_and(|it| it.to_str().is_ok_and(|it| it.contains("gzip")));
        let response = (Response::builder().header(CONTENT_TYPE, kind_of(name)?))
            .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(CACHE_CONTROL, "no-cache")
            .header(VARY, ACCEPT_ENCODING);
        match self.0.get(&format!("{name}.gz")).filter(|_| takes_gzip) {
            Some(packed) => response.header(CONTENT_ENCODING, "gzip").body(packed.clone()).ok(),
            None => response.body(self.0.get(name)?.clone()).ok(),
        }
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
