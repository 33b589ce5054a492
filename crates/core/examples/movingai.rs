//! Routes and sight on the Moving AI Lab's benchmark maps (<https://movingai.com/benchmarks>).
//!
//! `movingai MAP SCEN` prints the length of each scenario's shortest route, one a line, or
//! `unreachable`. `movingai MAP --sight X Y RADIUS` prints `x y` for each square in line of sight.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;
use std::str::FromStr;

use undelve_core::path::{self, Corners, Ground, Moves};
use undelve_core::{Point, Size, sight};

const USAGE: &str = "usage: movingai MAP SCEN\n       movingai MAP --sight X Y RADIUS";

/// The cost of a straight step. It and the diagonal's are in the ratio 1 : √2 to twelve places.
const UNIT: u32 = 470_832;
const OCTILE: Moves = Moves::new(UNIT, 665_857, Corners::Respect);

/// A map on which only `.` is passable or transparent.
struct Map {
    size: Size,
    floor: Vec<bool>,
}

impl Map {
    fn read(file: &str) -> Result<Self, String> {
        let text = read(file)?;
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let header = |index: usize, word: &str| {
            let rest = lines.get(index).and_then(|line| line.strip_prefix(word));
            rest.map(str::trim).ok_or(format!("{file}:{}: expected `{word}`", index + 1))
        };
        header(0, "type")?;
        let height = number(header(1, "height")?).map_err(|why| format!("{file}:2: {why}"))?;
        let width = number(header(2, "width")?).map_err(|why| format!("{file}:3: {why}"))?;
        header(3, "map")?;
        let size = Size::new(width, height, 1).map_err(|why| format!("{file}: {why}"))?;

        let rows = &lines[4..];
        if rows.len() != height as usize {
            return Err(format!("{file}: expected {height} rows, found {}", rows.len()));
        }
        if let Some(y) = rows.iter().position(|row| row.chars().count() != width as usize) {
            return Err(format!("{file}:{}: expected a row of {width} squares", y + 5));
        }
        Ok(Self { size, floor: rows.concat().chars().map(|square| square == '.').collect() })
    }

    fn is_floor(&self, at: Point) -> bool {
        self.size.contains(at) && self.floor[(at.y * self.size.width() + at.x) as usize]
    }

    fn square(&self, x: &str, y: &str) -> Result<Point, String> {
        let at = Point::new(number(x)?, number(y)?, 0);
        let (width, height) = (self.size.width(), self.size.height());
        if !self.size.contains(at) {
            return Err(format!("{x} {y} is outside the {width} × {height} map"));
        }
        Ok(at)
    }

    /// The line of output for one row of a scenario file.
    fn length(&self, scenario: &str) -> Result<String, String> {
        let fields: Vec<&str> = scenario.split_whitespace().collect();
        let [_bucket, _map, .., width, height, x, y, goal_x, goal_y, _length] = fields[..] else {
            return Err(format!("expected 9 fields, found {}", fields.len()));
        };
        if (number(width)?, number(height)?) != (self.size.width(), self.size.height()) {
            return Err(format!("this scenario is for another map, of {width} × {height}"));
        }
        let (from, to) = (self.square(x, y)?, self.square(goal_x, goal_y)?);
        let ground = |at| if self.is_floor(at) { Ground::Open(0) } else { Ground::Wall };
        let route = path::route(self.size, from, to, OCTILE, ground);
        Ok(route.filter(|_| self.is_floor(from)).map_or("unreachable\n".into(), |route| {
            format!("{:.5}\n", route.cost() as f64 / f64::from(UNIT))
        }))
    }
}

fn read(file: &str) -> Result<String, String> {
    std::fs::read_to_string(file).map_err(|why| format!("{file}: {why}"))
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{text:?} is not a whole number in range"))
}

fn lengths(map: &Map, file: &str) -> Result<String, String> {
    let text = read(file)?;
    if !text.starts_with("version") {
        return Err(format!("{file}:1: expected `version`"));
    }
    let rows = text.lines().zip(1..).skip(1).filter(|(row, _)| !row.trim().is_empty());
    rows.map(|(row, line)| map.length(row).map_err(|why| format!("{file}:{line}: {why}"))).collect()
}

fn in_sight(map: &Map, origin: Point, radius: u32) -> String {
    let mut seen = BTreeSet::new();
    sight::cast(origin, radius, |at| map.is_floor(at), |at| _ = seen.insert(at));
    seen.retain(|&at| map.size.contains(at));
    seen.iter().map(|at| format!("{} {}\n", at.x, at.y)).collect()
}

fn run(arguments: &[&str]) -> Result<(), String> {
    let output = match *arguments {
        ["--help" | "-h"] => format!("{USAGE}\n"),
        [map, "--sight", x, y, radius] => {
            let map = Map::read(map)?;
            in_sight(&map, map.square(x, y)?, number(radius)?)
        }
        [map, scenarios] if !scenarios.starts_with("--") => lengths(&Map::read(map)?, scenarios)?,
        _ => return Err(USAGE.into()),
    };
    match io::stdout().write_all(output.as_bytes()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot print: {why}")),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}
