//! A whole game as a value, which every frontend takes.

mod carry_over;
mod declared;
mod difficulty;
mod hosting;
mod keys;
mod score;
mod survey;
mod tutorial;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use carry_over::CarryOver;
pub use difficulty::{Difficulty, NoSuchDifficulty};
pub use keys::{MenuSource, Page, VerbKey};
pub use score::Score;
pub use survey::Survey;
pub use tutorial::{LessonAid, Tutorial};

use crate::assist::Rewinds;
use crate::bot::{Bot, Idle, Random};
use crate::content::{ContentError, Sources};
use crate::extend::{Registry, Ruleset, WorldBuilder};
use crate::show::{Line, Plain, Presenter, Stat, capital, palette, span, words};
use crate::view::View;

type OfView<T> = Arc<dyn Fn(&View) -> T + Send + Sync>;
type MakeBot = Arc<dyn Fn(u64) -> Box<dyn Bot + Send> + Send + Sync>;

/// A game: its name, its code and its content, and all else that frontends need to offer it.
///
/// Only the first three are required. The panel then shows the stats that the content declares, every
/// verb can be reached, and help comes from the catalogue.
///
/// ```
/// use undelve_core::show::{Line, palette};
/// use undelve_core::{Game, Registry, Sources};
///
/// let content = "stat.food = {}\nterrain.floor = {}\ncreature.hero.stats.food = 70";
/// let game = Game::new("picnic", Registry::new(), Sources::new().with("picnic.toml", content))
///     .with_goal(|_| Some("Do not go hungry.".into()))
///     .with_panel(|view| {
///         let food = view.me().stat("food");
///         vec![Line::meter("Food", &food.to_string(), (food.into(), 100), palette::GOOD)]
///     });
/// assert!(game.ruleset().is_ok());
/// ```
#[derive(Clone)]
pub struct Game {
    name: String,
    /// The game whose commands play it, if it is only TOML.
    host: Option<String>,
    toml_games: Option<Registry>,
    registry: Registry,
    sources: Sources,
    ruleset: Arc<OnceLock<Result<Ruleset, ContentError>>>,
    about: String,
    title: Title,
    difficulties: Vec<Difficulty>,
    bots: Vec<(String, MakeBot)>,
    tutorial: Option<Tutorial>,
    goal: Option<OfView<Option<String>>>,
    help: Vec<(String, String)>,
    panel: Option<OfView<Vec<Line>>>,
    pages: Vec<Page>,
    keys: Vec<VerbKey>,
    score: Option<Score>,
    carry_over: Option<CarryOver>,
    safe_tag: Option<String>,
    survey: fn(&mut WorldBuilder) -> Survey,
    presenter: Arc<dyn Presenter>,
}

/// What a game's title screen shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Title {
    /// The name in large letters, if the game has drawn any.
    pub logo: Vec<String>,
    /// A line below the name.
    pub motto: String,
    /// The seed of a world whose top layer is shown, all of it, behind the title.
    pub backdrop: Option<u64>,
}

/// Putting a game together.
impl Game {
    /// The name is that of its command and its data folder, and is noted in its logs. Any `[game]` in
    /// the content is its first description, which the `with_` methods add to or replace.
    pub fn new(name: &str, registry: Registry, sources: Sources) -> Self {
        Self::bare(name, registry, sources.built_in()).with_switches().declared()
    }

    /// With every rule switch on, unless the content lists its own. The list becomes part of the
    /// content, so a log keeps the rules that it began with.
    fn with_switches(self) -> Self {
        let lists_none = |it: Ruleset| {
            it.content().tree.get("rules").and_then(|rules| rules.get("switches")).is_none()
        };
        if !self.ruleset().is_ok_and(lists_none) {
            return self;
        }
        let list = toml::Value::from(self.registry.switches().collect::<Vec<_>>());
        let first = Sources::new().with("switches.toml", &format!("rules.switches = {list}\n"));
        Self {
            sources: first.built_in().followed_by(&self.sources),
            ruleset: Arc::default(),
            ..self
        }
    }

    fn declared(self) -> Self {
        match self.ruleset().ok().filter(|it| it.content().tree.get("game").is_some()) {
            Some(ruleset) => declared::declare(self, ruleset.content()),
            None => self,
        }
    }

    fn bare(name: &str, registry: Registry, sources: Sources) -> Self {
        let random: MakeBot = Arc::new(|seed| Box::new(Random::new(seed)));
        let idle: MakeBot = Arc::new(|_| Box::new(Idle));
        Self {
            name: name.into(),
            registry: registry.named(name),
            host: None,
            toml_games: None,
            sources,
            ruleset: Arc::default(),
            about: String::new(),
            title: Title::default(),
            difficulties: Vec::new(),
            bots: vec![("random".into(), random), ("idle".into(), idle)],
            tutorial: None,
            goal: None,
            help: Vec::new(),
            panel: None,
            pages: Vec::new(),
            keys: Vec::new(),
            score: None,
            carry_over: None,
            safe_tag: None,
            survey: |_| Survey::default(),
            presenter: Arc::new(Plain),
        }
    }

    /// With a sentence that says what it is, for `--help`, and for the title unless it has a motto.
    #[must_use]
    pub fn with_about(self, sentence: &str) -> Self {
        Self { about: sentence.into(), ..self }
    }

    /// With its name in large letters, and a line to go below them.
    #[must_use]
    pub fn with_logo(mut self, logo: &str, motto: &str) -> Self {
        (self.title.logo, self.title.motto) =
            (logo.lines().map(Into::into).collect(), motto.into());
        self
    }

    /// With the top layer of this seed's world behind the title.
    #[must_use]
    pub fn with_backdrop(mut self, seed: u64) -> Self {
        self.title.backdrop = Some(seed);
        self
    }

    /// With one more difficulty. The first that changes nothing is the usual one.
    #[must_use]
    pub fn with_difficulty(mut self, name: &str, changes: Sources) -> Self {
        self.difficulties.push(Difficulty { name: name.into(), changes: changes.built_in() });
        self
    }

    /// With one more bot, made from a seed. The first is the usual one; `random` and `idle` come last.
    #[must_use]
    pub fn with_bot<B: Bot + Send + 'static>(
        mut self,
        name: &str,
        make: impl Fn(u64) -> B + Send + Sync + 'static,
    ) -> Self {
        let place = self.bots.len() - 2;
        self.bots.insert(place, (name.into(), Arc::new(move |seed| Box::new(make(seed)))));
        self
    }

    /// With a level that teaches it.
    #[must_use]
    pub fn with_tutorial(self, tutorial: Tutorial) -> Self {
        Self { tutorial: Some(tutorial), ..self }
    }

    /// With a statement of the goal, which is told at the start.
    #[must_use]
    pub fn with_goal(self, goal: impl Fn(&View) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { goal: Some(Arc::new(goal)), ..self }
    }

    /// With one more page of help. A line that begins with `# ` is a heading, and `{explore}` stands
    /// for the player's key for that command.
    #[must_use]
    pub fn with_help(mut self, title: &str, text: &str) -> Self {
        self.help.push((title.into(), text.into()));
        self
    }

    /// With its own rows and gauges below the hero's health, in place of the stats.
    #[must_use]
    pub fn with_panel(self, rows: impl Fn(&View) -> Vec<Line> + Send + Sync + 'static) -> Self {
        Self { panel: Some(Arc::new(rows)), ..self }
    }

    /// With one more page, which a key opens.
    #[must_use]
    pub fn with_page(mut self, page: Page) -> Self {
        self.pages.push(page);
        self
    }

    /// With a key for one of its verbs.
    #[must_use]
    pub fn with_key(mut self, key: VerbKey) -> Self {
        self.keys.push(key);
        self
    }

    /// With a score: its name, what follows the number, and how to read it from a view.
    #[must_use]
    pub fn with_score(
        self,
        name: &str,
        unit: &str,
        of: impl Fn(&View) -> i64 + Send + Sync + 'static,
    ) -> Self {
        Self {
            score: Some(Score { name: name.into(), unit: unit.into(), of: Arc::new(of) }),
            ..self
        }
    }

    /// With something that can be carried from each game to the next.
    #[must_use]
    pub fn with_carry_over(self, carry_over: CarryOver) -> Self {
        Self { carry_over: Some(carry_over), ..self }
    }

    /// With the tag of terrain on which no one can be harmed, so that a server need not wait for a hero
    /// who stands there in sight of a foe.
    #[must_use]
    pub fn with_safe_tag(self, tag: &str) -> Self {
        Self { safe_tag: Some(tag.into()), ..self }
    }

    /// With more to tell of a world that has been generated, and has not yet begun.
    #[must_use]
    pub fn with_survey(self, survey: fn(&mut WorldBuilder) -> Survey) -> Self {
        Self { survey, ..self }
    }

    /// With commands that also play games which are only TOML, over the behaviours of a registry.
    #[must_use]
    pub fn with_toml_games(self, registry: Registry) -> Self {
        Self { toml_games: Some(registry), ..self }
    }

    /// With its own words and marks.
    #[must_use]
    pub fn with_presenter(self, presenter: impl Presenter + 'static) -> Self {
        Self { presenter: Arc::new(presenter), ..self }
    }
}

/// What frontends ask of it.
impl Game {
    /// Its name, as its command has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name, as a heading.
    pub fn display_name(&self) -> String {
        capital(&words(&self.name))
    }

    /// A sentence that says what it is, or nothing.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// What its title screen shows.
    pub fn title(&self) -> &Title {
        &self.title
    }

    /// Its code.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Its content's files, to add changes to.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Its own content, bound to its code. That is done once, and shared by all clones.
    ///
    /// # Errors
    /// If the content has mistakes.
    pub fn ruleset(&self) -> Result<Ruleset, ContentError> {
        self.ruleset.get_or_init(|| Ruleset::new(&self.sources, &self.registry)).clone()
    }

    /// Some content, usually its [`sources`](Self::sources) and a player's changes, at a difficulty.
    ///
    /// # Errors
    /// If the content has mistakes.
    pub fn ruleset_of(
        &self,
        sources: Sources,
        difficulty: Option<&Difficulty>,
    ) -> Result<Ruleset, ContentError> {
        // Last, or a folder that holds a copy of the whole game would undo them.
        let sources = difficulty.iter().fold(sources, |all, it| all.followed_by(&it.changes));
        if sources == self.sources {
            self.ruleset()
        } else {
            Ruleset::new(&sources, &self.registry)
        }
    }

    /// Its difficulties, if it has any.
    pub fn difficulties(&self) -> &[Difficulty] {
        &self.difficulties
    }

    /// The difficulty of a name, in any case.
    ///
    /// # Errors
    /// If it has none of that name.
    pub fn difficulty(&self, name: &str) -> Result<&Difficulty, NoSuchDifficulty> {
        let known = || self.difficulties.iter().map(|it| it.name.clone()).collect();
        let found = self.difficulties.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| NoSuchDifficulty { word: name.into(), known: known() })
    }

    /// The difficulty of a game for which none is chosen.
    pub fn usual_difficulty(&self) -> Option<&Difficulty> {
        self.difficulties.iter().find(|it| it.changes.files().next().is_none())
    }

    /// The names of its bots, the usual one first.
    pub fn bots(&self) -> impl Iterator<Item = &str> {
        self.bots.iter().map(|(name, _)| name.as_str())
    }

    /// A new bot. The seed is for one that rolls dice of its own.
    pub fn bot(&self, name: &str, seed: u64) -> Option<Box<dyn Bot + Send>> {
        self.bots.iter().find(|(known, _)| known == name).map(|(_, make)| make(seed))
    }

    /// The level that teaches it.
    pub fn tutorial(&self) -> Option<&Tutorial> {
        self.tutorial.as_ref()
    }

    /// What the hero of a view is to do.
    pub fn goal(&self, view: &View) -> Option<String> {
        self.goal.as_ref()?(view)
    }

    /// The title and text of each of its pages of help.
    pub fn help(&self) -> impl Iterator<Item = (&str, &str)> {
        self.help.iter().map(|(title, text)| (title.as_str(), text.as_str()))
    }

    /// The panel's rows below the hero's health.
    pub fn panel(&self, view: &View) -> Vec<Line> {
        let stats = || self.presenter.stats(view.me().sheet());
        let mut rows = match &self.panel {
            Some(rows) => rows(view),
            None => {
                Some(Stat::line(&stats())).into_iter().filter(|it| !it.spans.is_empty()).collect()
            }
        };
        let charges = |it: Rewinds| {
            let colour = if it.left > 0 { palette::TIME } else { palette::FAINT };
            let full = if it.left >= it.most { " full" } else { "" };
            vec![span("Hourglass ", palette::FAINT), span(format!("×{}{full}", it.left), colour)]
                .into()
        };
        rows.extend(view.fact().map(charges));
        rows
    }

    /// Its own pages.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The keys for its verbs.
    pub fn keys(&self) -> &[VerbKey] {
        &self.keys
    }

    /// Its score.
    pub fn score(&self) -> Option<&Score> {
        self.score.as_ref()
    }

    /// What can be carried from each game to the next.
    pub fn carry_over(&self) -> Option<&CarryOver> {
        self.carry_over.as_ref()
    }

    /// The tag of terrain on which no one can be harmed.
    pub fn safe_tag(&self) -> Option<&str> {
        self.safe_tag.as_deref()
    }

    /// What it can tell of a world that has been generated.
    pub fn survey(&self, builder: &mut WorldBuilder) -> Survey {
        (self.survey)(builder)
    }

    /// Its words and marks.
    pub fn presenter(&self) -> &dyn Presenter {
        &*self.presenter
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("name", &self.name).finish_non_exhaustive()
    }
}
