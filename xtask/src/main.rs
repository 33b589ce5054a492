//! `cargo xtask web` builds a game's site, and `cargo xtask web serve` serves it too.

mod pictures;
mod serve;
mod site;

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build a static site, which works from any folder of any host
    Web {
        /// Then serve it on loopback
        then: Option<Then>,
        /// The package whose `main` calls `undelve_web::start`
        #[arg(long, default_value = "undelve-web")]
        package: String,
        /// Its workspace, if not this one
        #[arg(long, value_name = "FILE")]
        manifest_path: Option<PathBuf>,
        /// Where to put the site [default: target/web]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// The outlines of the pictures that the content names, as `pictures` prints them
        #[arg(long, value_name = "FILE")]
        pictures: Option<PathBuf>,
        /// The port to serve it on
        #[arg(long, default_value_t = 7461)]
        port: u16,
    },
    /// Print the outlines of the pictures that some content names
    Pictures {
        /// An Iconify set in a box of 512, such as the icons.json of @iconify-json/game-icons
        set: PathBuf,
        /// The TOML files
        #[arg(required = true)]
        content: Vec<PathBuf>,
    },
}

#[derive(Clone, ValueEnum)]
enum Then {
    Serve,
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."));
    match Task::parse() {
        Task::Web { then, package, manifest_path, out, pictures, port } => {
            let wasm =
                site::compile(&manifest_path.unwrap_or_else(|| root.join("Cargo.toml")), &package)?;
            let out = out.unwrap_or_else(|| root.join("target/web"));
            site::assemble(&wasm, &root.join("crates/web/site"), pictures.as_deref(), &out)?;
            println!("The site is in {}", out.display());
            then.map_or(Ok(()), |Then::Serve| serve::serve(&out, port))
        }
        Task::Pictures { set, content } => pictures::print(&set, &content),
    }
}
