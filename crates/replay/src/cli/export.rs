//! `export`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use serde_json::json;
use undelve_core::Game;

use super::console::{Console, Status};
use super::options;
use super::output::Output;
use crate::{Film, Timeline, Viewpoint};

/// Write a log as an asciicast v2 file or a GIF
#[derive(clap::Args)]
pub struct Export {
    /// The log
    file: PathBuf,
    /// What to write [default: by the output's extension, or else cast]
    #[arg(long)]
    format: Option<Format>,
    /// The moments to show [default: all]
    #[arg(long, value_name = "A..B", value_parser = options::range::<usize>)]
    at: Option<RangeInclusive<usize>>,
    /// Whose view: all, hero, "hero 2", or a creature's name or number [default: the first hero's]
    #[arg(long = "as", value_name = "WHO")]
    who: Option<String>,
    /// Actions a second
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = within(Film::SPEEDS))]
    speed: u16,
    /// The width in characters
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = within(Film::COLUMNS))]
    columns: u16,
    /// The height in characters
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = within(Film::ROWS))]
    rows: u16,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Cast,
    Gif,
}

impl Export {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let ending = if matches!(self.format, Some(Format::Gif)) { ".gif" } else { ".cast" };
        let destination = self.output.destination(&self.file, ending, console)?;
        let format = match (self.format, self.output.extension()) {
            (None, Some(ending)) => Format::from_str(ending, true).map_err(|_| {
                anyhow!("there is no export as .{ending}; name a .cast or a .gif, or give --format")
            })?,
            (format, _) => format.unwrap_or(Format::Cast),
        };
        let log = options::open(&self.file, game, console)?;
        let (first, last) = options::stretch(&log, self.at)?.into_inner();
        let mut timeline = Timeline::unread(log);
        console.working("replaying", |progress| {
            progress.add_to_total(last);
            timeline.advance_watching(last, |_| progress.advance(1));
        });
        if let Some(divergence) = timeline.divergence() {
            if first > timeline.len() {
                return Err(divergence.clone().into());
            }
            console.warn(divergence);
        }
        let last = last.min(timeline.len());
        let who = self.who.map(|who| Viewpoint::named(&timeline.seek(first), &who)).transpose()?;
        let is_there =
            |who: Viewpoint| (first..=last).any(|at| who.view(&timeline.seek(at)).is_some());
        ensure!(who.is_none_or(is_there), "there is no such creature in that stretch");
        let film = Film::new(&timeline).moments(first..=last).seen_by(who.unwrap_or_default());
        let film = film
            .size(self.columns, self.rows)
            .speed(self.speed)
            .shown_as(&game.of_rules(timeline.log().start().ruleset()));
        let mut bytes = Vec::new();
        console.working("drawing", |progress| match format {
            Format::Cast => film.write_cast(&mut bytes, progress),
            Format::Gif => film.write_gif(&mut bytes, progress),
        })?;
        let json = json!({"first": first, "last": last, "bytes": bytes.len()});
        destination.write(&bytes, json, format!("Exported moments {first} to {last}."), console)?;
        Ok(Status::Success)
    }
}

fn within(range: RangeInclusive<u16>) -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(i64::from(*range.start())..=i64::from(*range.end()))
}
