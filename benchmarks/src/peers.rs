//! Other programs, which print their figures as JSON.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The NetHack Learning Environment's seconds.
#[derive(Deserialize)]
pub struct Nle {
    pub step: f64,
    pub fork: f64,
}

/// A library's seconds for each query on a map.
#[derive(Deserialize)]
pub struct Queries {
    pub sight: f64,
    pub distances: f64,
    pub route: f64,
}

/// The peers that Python drives, in a virtual environment of their own.
#[derive(Default)]
pub struct Python {
    installed: Cell<bool>,
}

impl Python {
    pub fn nle(&self) -> Result<Nle> {
        figures(&mut self.driver("time_nle.py")?)
    }

    pub fn libtcod(&self, map: &Path) -> Result<Queries> {
        figures(self.driver("time_libtcod.py")?.arg(map))
    }

    fn driver(&self, name: &str) -> Result<Command> {
        let home = in_package("target/python");
        let python = home.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
        if !self.installed.replace(true) {
            let hint = "the peers cannot be installed; --no-python leaves them out";
            if !python.exists() {
                eprintln!("installing the peers in {}", home.display());
                output(Command::new("python3").args(["-m", "venv"]).arg(&home)).context(hint)?;
            }
            let install = ["-m", "pip", "install", "--disable-pip-version-check", "--requirement"];
            let wanted = in_package("peers/requirements.txt");
            output(Command::new(&python).args(install).arg(wanted)).context(hint)?;
        }
        let mut command = Command::new(python);
        command.arg(in_package("peers").join(name));
        Ok(command)
    }
}

/// Another program of this package.
pub fn sibling(name: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--bin", name, "--manifest-path"]);
    cargo.arg(in_package("Cargo.toml"));
    cargo
}

pub fn figures<T: DeserializeOwned>(command: &mut Command) -> Result<T> {
    let printed = output(command)?;
    serde_json::from_slice(&printed).with_context(|| format!("{command:?} printed no figures"))
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("{command:?} cannot start"))?;
    ensure!(output.status.success(), "{command:?} failed with {}", output.status);
    Ok(output.stdout)
}

pub fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
