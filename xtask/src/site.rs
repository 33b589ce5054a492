//! Compiling a game, and putting it together with the page.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Given here, so that an embedder's workspace needs no profile of its own.
const PROFILE: [&str; 8] = [
    "inherits='release'",
    "opt-level='z'",
    "strip='debuginfo'",
    "lto=true",
    "codegen-units=1",
    "package.undelve-core.opt-level='z'",
    "package.undelve-core.codegen-units=1",
    // It draws every square of every frame.
    "package.undelve-display.opt-level=2",
];

/// Gives the path of a package's WebAssembly.
pub fn compile(manifest: &Path, package: &str) -> Result<PathBuf> {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    ensure!(
        Path::new(String::from_utf8(libraries.stdout)?.trim()).exists(),
        "Rust's WebAssembly target is missing. Add it with: rustup target add {TARGET}"
    );
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--profile", "wasm", "--target", TARGET, "--package", package]);
    cargo.args(PROFILE.iter().flat_map(|it| ["--config".into(), format!("profile.wasm.{it}")]));
    cargo.args(["--message-format", "json-render-diagnostics", "--manifest-path"]).arg(manifest);
    let output = cargo.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{package} does not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let built = messages.flatten().filter_map(|it| Some(it["executable"].as_str()?.into())).last();
    built.with_context(|| format!("{package} has no binary"))
}

/// Writes the site into a folder, beside anything else that is there, such as logs to link to.
pub fn assemble(wasm: &Path, page: &Path, pictures: Option<&Path>, out: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.out_name("game").omit_default_module_path(false);
    let mut bound = bindgen.remove_name_section(true).generate_output()?;
    let mut files = BTreeMap::from([
        ("game.js".to_owned(), bound.js().as_bytes().to_vec()),
        ("game_bg.wasm".to_owned(), bound.wasm_mut().emit_wasm()),
    ]);
    let stem = wasm.file_stem().unwrap_or_default().to_string_lossy();
    let (initial, rest) = stem.trim_end_matches("-web").split_at_checked(1).unwrap_or_default();
    for entry in fs::read_dir(page)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut text =
            fs::read_to_string(pictures.filter(|_| name == "pictures.json").unwrap_or(&path))?;
        if ["index.html", "manifest.json"].contains(&name.as_str()) {
            text = text.replace("{name}", &(initial.to_uppercase() + rest));
        }
        files.extend((!name.ends_with(".d.ts")).then(|| (name, text.into())));
    }
    let mut version = DefaultHasher::new();
    files.hash(&mut version);
    let worker = String::from_utf8(files.remove("worker.js").context("the page has no worker")?)?;
    let build = json!({ "version": format!("{:x}", version.finish()), "files": Vec::from_iter(files.keys()) });
    files.insert(
        "worker.js".into(),
        worker.replace(r#"{ version: "", files: [] }"#, &build.to_string()).into(),
    );

    fs::create_dir_all(out)?;
    for (name, bytes) in files {
        let mut packed = Vec::new();
        GzEncoder::new(&bytes[..], Compression::best()).read_to_end(&mut packed)?;
        fs::write(out.join(format!("{name}.gz")), packed)?;
        fs::write(out.join(name), bytes)?;
    }
    Ok(())
}
