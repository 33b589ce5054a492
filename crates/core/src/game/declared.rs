//! A game as the `[game]` of its content declares it.

use super::{Game, VerbKey};
use crate::content::{Colour, Content, Gauge, Sheet, Showing, stat};
use crate::show::{Line, Plain, Presenter, Stat, capital, words};
use crate::view::View;

const GAUGE: Colour = Colour(60, 90, 150);

pub(super) fn declare(game: Game, content: &Content) -> Game {
    let showing = content.showing.clone();
    let mut game = game.with_about(&showing.about).with_logo(&showing.logo, &showing.motto);
    for (title, text) in &showing.help {
        game = game.with_help(title, text);
    }
    let catalogue = content.catalogue();
    for (verb, key) in &showing.key {
        let word = key.word.as_deref().unwrap_or(verb);
        let help = catalogue.get("verb", verb).map(|it| it.description.trim_end_matches('.'));
        let help = help.filter(|it| !it.is_empty()).map_or(capital(&words(word)), Into::into);
        let bound = VerbKey::new(verb, &key.keys).called(word, &help).worded(word);
        game = game.with_key(if key.repeats { bound.repeatable() } else { bound });
    }
    if let Some(score) = showing.score.clone() {
        game = game.with_score(&words(&score), "", move |view| view.me().stat(&score).into());
    }
    game.safe_tag = showing.safe.as_ref().map(ToString::to_string);
    let most = |it: &Gauge| content.stats.get(&it.stat).and_then(|it| it.most).unwrap_or(100);
    let gauges: Vec<_> = showing.gauges.iter().map(|it| (it.clone(), most(it))).collect();
    let (goal, declared) = (showing.goal.clone(), Declared(showing));
    (game.with_goal(move |_| goal.clone()).with_presenter(declared.clone()))
        .with_panel(move |view| declared.panel(&gauges, view))
}

#[derive(Clone)]
struct Declared(Showing);

impl Declared {
    fn panel(&self, gauges: &[(Gauge, i32)], view: &View) -> Vec<Line> {
        let me = view.me();
        let meter = |(gauge, most): &(Gauge, i32)| {
            let (part, whole) =
                (me.stat(&gauge.stat), gauge.of.as_ref().map_or(*most, |it| me.stat(it)));
            let (label, figure) = (capital(&words(&gauge.stat)), format!("{part}/{whole}"));
            Line::meter(&label, &figure, (part.into(), whole.into()), gauge.colour.unwrap_or(GAUGE))
        };
        let own: Vec<_> = self.0.hero_stats.iter().map(|it| shown(it, me.sheet())).collect();
        let stats = [own, self.stats(me.sheet())].into_iter().filter(|it| !it.is_empty());
        gauges.iter().map(meter).chain(stats.map(|it| Stat::line(&it))).collect()
    }
}

fn shown(stat: &str, sheet: &Sheet) -> Stat {
    Stat::new(stat, &capital(&words(stat)), sheet.stat(stat))
}

impl Presenter for Declared {
    fn stats(&self, sheet: &Sheet) -> Vec<Stat> {
        let Showing { stats, hero_stats, gauges, .. } = &self.0;
        if let Some(stats) = stats {
            return stats
                .iter()
                .filter(|it| it.as_str() != stat::HEALTH)
                .map(|it| shown(it, sheet))
                .collect();
        }
        let elsewhere =
            || hero_stats.iter().chain(gauges.iter().flat_map(|it| it.of.iter().chain([&it.stat])));
        let mut stats = Plain.stats(sheet);
        stats.retain(|stat| elsewhere().all(|it| it.as_str() != stat.key));
        stats
    }

    fn recall(&self) -> &str {
        self.0.recall.as_deref().unwrap_or(Plain.recall())
    }
}
