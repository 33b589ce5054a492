//! Figures beside their peers and targets, as rows of Markdown.

use std::fmt;

pub const HEADER: &str =
    "| work | Undelve | compared with | ratio | target | met |\n|---|--:|---|--:|---|---|";

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// A limit, in the row's unit.
    Under(f64),
    /// At least this many times as fast as what it is compared with.
    Faster(f64),
    /// At most this many times as long as what it is compared with.
    Within(f64),
}

pub struct Row {
    work: String,
    unit: Unit,
    ours: f64,
    other: Option<(String, f64)>,
    target: Option<Target>,
}

impl Row {
    pub fn seconds(work: impl Into<String>, ours: f64) -> Self {
        Self { work: work.into(), unit: Unit::Seconds, ours, other: None, target: None }
    }

    pub fn bytes(work: impl Into<String>, ours: f64) -> Self {
        Self { unit: Unit::Bytes, ..Self::seconds(work, ours) }
    }

    /// The figure is `None` for a peer that was left out.
    pub fn beside(self, name: &str, figure: impl Into<Option<f64>>) -> Self {
        Self { other: figure.into().map(|figure| (name.into(), figure)), ..self }
    }

    pub fn target(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    fn ratio(&self) -> Option<String> {
        let gain = self.other.as_ref()?.1 / self.ours;
        let word = match (self.unit, gain >= 1.0) {
            (Unit::Seconds, true) => "as fast",
            (Unit::Seconds, false) => "as long",
            (Unit::Bytes, true) => "smaller",
            (Unit::Bytes, false) => "larger",
        };
        Some(format!("{}× {word}", three_digits(gain.max(gain.recip()))))
    }

    fn is_met(&self) -> Option<bool> {
        let other = self.other.as_ref().map(|(_, figure)| figure);
        Some(match self.target? {
            Target::Under(limit) => self.ours < limit,
            Target::Faster(times) => self.ours * times <= *other?,
            Target::Within(times) => self.ours <= other? * times,
        })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |figure| self.unit.show(figure, three_digits);
        let target = self.target.map(|target| match target {
            Target::Under(limit) => {
                format!("under {}", self.unit.show(limit, |it| format!("{it:.0}")))
            }
            Target::Faster(times) => format!("{times}× as fast"),
            Target::Within(times) => format!("at most {times}× as long"),
        });
        let cells = [
            Some(self.work.clone()),
            Some(show(self.ours)),
            self.other.as_ref().map(|(name, figure)| format!("{name}: {}", show(*figure))),
            self.ratio(),
            target,
            self.is_met().map(|met| if met { "yes" } else { "**no**" }.into()),
        ];
        write!(f, "| {} |", cells.map(Option::unwrap_or_default).join(" | "))
    }
}

impl Unit {
    fn show(self, figure: f64, digits: fn(f64) -> String) -> String {
        let (small, scales): (_, &[_]) = match self {
            Self::Seconds => ((1e-9, "ns"), &[(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]),
            Self::Bytes => ((1.0, "bytes"), &[(1e6, "MB"), (1e3, "KB")]),
        };
        let (scale, name) = scales.iter().find(|(scale, _)| figure >= *scale).unwrap_or(&small);
        format!("{} {name}", digits(figure / scale))
    }
}

fn three_digits(number: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|bound| number < **bound).count();
    format!("{number:.decimals$}")
}
