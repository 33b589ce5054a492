//! `verify`

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use undelve_core::Game;

use super::console::{Console, Status};
use crate::{Divergence, Error, Log, Progress, Summary, Warning, in_parallel};

/// Replay logs, and name the first line that is rejected or whose check fails
#[derive(clap::Args)]
pub struct Verify {
    /// The logs, which are verified in parallel
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check the invariants of every state too
    #[arg(long)]
    invariants: bool,
    /// Replay under today's rule switches and ignore checks, to try a fix on a bug report
    #[arg(long)]
    current_rules: bool,
}

struct Verdict {
    warning: Option<Warning>,
    reached: Summary,
    divergence: Option<Divergence>,
}

impl Verify {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let mut worst = Status::Success;
        console.working("verifying", |progress| {
            let verify = |file| (file, self.verify(file, game, progress));
            in_parallel(self.files.iter().map(PathBuf::as_path), verify, |(file, verdict)| {
                self.report(file, verdict, console).map(|status| worst = worst.max(status))
            })
        })?;
        Ok(worst)
    }

    fn verify(&self, file: &Path, game: &Game, progress: &Progress) -> Result<Verdict, Error> {
        let log = Log::read(file, game)?;
        let log = if self.current_rules { log.with_current_rules()? } else { log };
        let replay = log.replay().reporting_to(progress);
        let mut replay = if self.invariants { replay.checking_invariants() } else { replay };
        let divergence = replay.find_map(Result::err);
        let reached = Summary::new(replay.state(), replay.actions());
        Ok(Verdict { warning: log.warning().cloned(), reached, divergence })
    }

    fn report(
        &self,
        file: &Path,
        verdict: Result<Verdict, Error>,
        console: &Console,
    ) -> Result<Status> {
        let several = self.files.len() > 1;
        let (mut json, text, status) = match verdict {
            Err(error) if several => {
                let json = json!({"error": error.to_string()});
                (json, "unreadable".into(), console.fail(&error.into()))
            }
            Err(error) => return Err(error.into()),
            Ok(Verdict { warning, reached, divergence }) => {
                warning.inspect(|warning| console.warn(warning));
                let mut json = json!(reached);
                match divergence {
                    None => (json, format!("ok: {reached}"), Status::Success),
                    Some(divergence) => {
                        json["divergence"] = json!({
                            "line": divergence.line(),
                            "last_good_line": divergence.last_good_line(),
                            "cause": divergence.mismatch().to_string(),
                        });
                        (json, format!("diverges: {reached}"), console.fail(&divergence.into()))
                    }
                }
            }
        };
        if several {
            json["file"] = file.to_string_lossy().into();
        }
        let name = if several { format!("{}: ", file.display()) } else { String::new() };
        console.print(&json, name + &text).map(|()| status)
    }
}
