//! Where and when the careful bot's games end on normal, as an SVG picture.

use super::record::Record;
use super::trial;

const DEEPEST: i32 = 10;
/// The turns that one bar spans, and how many bars there are.
const SPAN: u64 = 500;
const SPANS: u64 = 16;
const WIDTH: usize = 720;
const MARGIN: usize = 20;
/// The height of a chart, and of its tallest bar.
const HEIGHT: usize = 200;
const TALLEST: usize = 120;

const GREEN: &str = "#009e73";
const ORANGE: &str = "#d55e00";
const BLUE: &str = "#0072b2";

/// A name, a colour, and a count for each label of a chart.
struct Series(&'static str, &'static str, Vec<usize>);

pub fn plot(games: &[Record]) -> String {
    let games = trial(games, "careful", "normal");
    let deaths = |name, colour, climbing| {
        let deaths = || games.iter().filter_map(|it| it.last_death());
        let on = |z| deaths().filter(|it| (it.layer, it.climbing) == (z, climbing)).count();
        Series(name, colour, (0..=DEEPEST).map(on).collect())
    };
    let endings = |name, colour| {
        let ended = || games.iter().filter(|it| it.ending == name);
        let during = |nth| ended().filter(|it| (it.turn / SPAN).min(SPANS - 1) == nth).count();
        Series(name, colour, (0..SPANS).map(during).collect())
    };
    let levels = (0..=DEEPEST).map(|z| if z == 0 { "surface".into() } else { z.to_string() });
    let turns = (0..SPANS).map(|nth| format!("{}+", nth * SPAN));
    let charts = [
        chart(
            "Deaths by level",
            &levels.collect::<Vec<_>>(),
            &[deaths("on the way down", ORANGE, false), deaths("on the climb back", BLUE, true)],
        ),
        chart(
            &format!("How {} games ended, by turn", games.len()),
            &turns.collect::<Vec<_>>(),
            &[endings("won", GREEN), endings("died", ORANGE), endings("outraced", BLUE)],
        ),
    ];
    let [upper, lower] = charts;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
{upper}
<g transform="translate(0 {HEIGHT})">
{lower}
</g>
</svg>"#,
        2 * HEIGHT
    )
}

/// Stacked bars, each with its total above and its label below.
fn chart(title: &str, labels: &[String], series: &[Series]) -> String {
    let total = |nth: usize| series.iter().map(|it| it.2[nth]).sum::<usize>();
    let most = (0..labels.len()).map(total).max().unwrap_or(0).max(1);
    let (pitch, floor) = ((WIDTH - 2 * MARGIN) / labels.len(), HEIGHT - 30);
    let mut parts = vec![format!(r#"<text x="{MARGIN}" y="22" font-weight="bold">{title}</text>"#)];
    for (nth, Series(name, colour, _)) in series.iter().enumerate() {
        let x = 300 + 140 * nth;
        parts.push(format!(r#"<text x="{x}" y="22" fill="{colour}">■ {name}</text>"#));
    }
    for (nth, label) in labels.iter().enumerate() {
        let (x, width, mut top) = (MARGIN + nth * pitch, pitch - 4, floor);
        for Series(_, colour, counts) in series.iter().filter(|it| it.2[nth] > 0) {
            let height = (counts[nth] * TALLEST).div_ceil(most);
            top -= height;
            parts.push(format!(
                r#"<rect x="{x}" y="{top}" width="{width}" height="{height}" fill="{colour}"/>"#
            ));
        }
        for (y, text) in [(top - 4, &total(nth).to_string()), (floor + 16, label)] {
            let x = x + width / 2;
            parts.push(format!(r#"<text x="{x}" y="{y}" text-anchor="middle">{text}</text>"#));
        }
    }
    parts.join("\n")
}
