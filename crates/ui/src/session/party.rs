//! A game on a server, behind the same interface as a local one.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use undelve_core::show::{count, layer_name};
use undelve_core::{Action, HeroId, Outcome, Presence, Rejection, Tone, View};
use undelve_server::{Client, Event, Vote, Watch};

use super::interface::{Phase, Session, Update};
use crate::error::Result;
use crate::screen::{Parting, Ui};

/// How often to look for news: when a reply is on its way, while the game is lively, and otherwise.
const EAGER: Duration = Duration::from_millis(2);
const LIVELY: Duration = Duration::from_millis(20);
const IDLE: Duration = Duration::from_millis(120);
/// The silence after which the game is no longer lively.
const LULL: Duration = Duration::from_secs(3);
/// Past views that may be on their way at once, which an action has to queue behind.
const FETCHING: usize = 16;

/// A player's or a spectator's place at a server.
pub struct Party {
    client: Client,
    way_back: Option<String>,
    updates: VecDeque<Update>,
    /// The last view passed on. The server sends it again after a reconnection.
    shown: Option<View>,
    /// How much of a level has come, while it does.
    loading: Option<(usize, usize)>,
    /// Whether the server has been asked, since the last view, to make the hero due.
    nudged: bool,
    /// What the server will reply to next, besides actions.
    asked: Option<Asked>,
    /// The last vote that this player answered, which the status shows only a moment later.
    voted: Option<u64>,
    /// The pauses between looks for news, added up since anything was last sent or heard.
    quiet: Duration,
    /// The turns ago that the server has been asked for.
    fetching: BTreeSet<u32>,
    /// Its answers, by turns before the latest view.
    past: BTreeMap<u32, Option<View>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Chat,
    Follow(Watch),
}

impl Party {
    /// `way_back` is what a player is told on leaving a game that goes on.
    pub fn new(client: Client, way_back: Option<String>) -> Self {
        let (updates, shown, loading, nudged, asked, voted, quiet, fetching, past) =
            Default::default();
        Self {
            client,
            way_back,
            updates,
            shown,
            loading,
            nudged,
            asked,
            voted,
            quiet,
            fetching,
            past,
        }
    }

    /// Says something to everyone.
    pub(crate) fn chat(&mut self, text: &str) {
        self.asked = Some(Asked::Chat);
        self.client.chat(text);
    }

    /// Adds a sentence of the client's own to the news.
    pub fn remark(&mut self, text: impl Into<String>) {
        self.updates.push_back(Update::Words(text.into(), Tone::Plain));
    }

    /// The action that this player is asked to agree to.
    pub(crate) fn ballot(&self) -> Option<&Action> {
        let (vote, me) = self.vote().zip(self.client.hero())?;
        (vote.undecided.contains(&me) && self.voted != Some(vote.id)).then_some(&vote.action)
    }

    /// Whether the open vote is this player's proposal.
    pub(crate) fn has_proposed(&self) -> bool {
        self.vote().is_some_and(|vote| Some(vote.by) == self.client.hero())
    }

    /// Answers the open vote, or withdraws it.
    pub(crate) fn cast(&mut self, agree: bool) {
        self.voted = self.vote().map(|vote| vote.id);
        self.client.vote(agree);
    }

    /// Whether teammates cannot go on until this player acts.
    pub(crate) fn is_awaited(&self) -> bool {
        self.client.hero().is_some_and(|me| self.client.status().waiting_for.contains(&me))
    }

    /// What there is to follow, each with its name; nothing for a hero in play.
    pub(crate) fn viewpoints(&self) -> Vec<(Watch, String)> {
        let Some(view) = self.client.view().filter(|_| self.is_onlooker()) else {
            return Vec::new();
        };
        let others = view.party().iter().filter(|it| Some(it.hero) != self.client.hero());
        let whole = self.client.hero().is_none() && self.client.may_see_whole_map();
        let layers = view.map().size().depths().filter(|_| whole);
        (others.map(|it| (Watch::Hero(it.hero), it.name.to_string())))
            .chain(layers.map(|z| (Watch::Layer(z), layer_name(z))))
            .collect()
    }

    /// What is followed, or is about to be.
    pub(crate) fn following(&self) -> Option<Watch> {
        if let Some(Asked::Follow(watch)) = self.asked {
            Some(watch)
        } else {
            self.client.watching()
        }
    }

    /// Asks for one of the [viewpoints](Self::viewpoints).
    pub(crate) fn follow(&mut self, watch: Watch) {
        if self.following() != Some(watch) {
            self.asked = Some(Asked::Follow(watch));
        }
        self.client.follow(watch);
    }

    fn follow_named(&mut self, name: &str) {
        let viewpoints = self.viewpoints();
        let names: Vec<_> = viewpoints.iter().map(|it| it.1.as_str()).collect();
        match viewpoints.iter().find(|it| it.1.to_lowercase() == name.to_lowercase()) {
            Some((watch, _)) => self.follow(*watch),
            None if names.is_empty() => self.remark("There is no one for you to follow."),
            None => self.remark(format!("You can follow: {}.", names.join(", "))),
        }
    }

    fn pause(&self) -> Duration {
        let expects_news = self.awaits_reply() || self.nudged || !self.fetching.is_empty();
        match self.quiet {
            quiet if quiet < IDLE && expects_news => EAGER,
            quiet if quiet < LULL => LIVELY,
            _ => IDLE,
        }
    }

    fn vote(&self) -> Option<&Vote> {
        self.client.status().vote.as_ref()
    }

    /// A spectator, or a hero who has fallen while the others play on.
    pub(crate) fn is_onlooker(&self) -> bool {
        let Some((me, view)) = self.client.hero().zip(self.client.view()) else { return true };
        let fallen = view.party().iter().any(|it| it.hero == me && it.presence == Presence::Fallen);
        (fallen && *view.outcome() == Outcome::Playing) || view.me().hero() != Some(me)
    }

    fn names(&self, heroes: &[HeroId]) -> String {
        let name = |hero: &HeroId| {
            let known =
                self.client.view().and_then(|it| it.party().iter().find(|it| it.hero == *hero));
            known.map_or_else(|| hero.to_string(), |it| it.name.to_string())
        };
        heroes.iter().map(name).collect::<Vec<_>>().join(" and ")
    }

    /// Who or what holds the game up, as a sentence.
    fn holdup(&self) -> Option<String> {
        if let Some(vote) = self.vote() {
            let wish = match vote.action {
                Action::Recall(turns) | Action::Rewind(turns) => {
                    format!("take back {}", count(turns, "turn"))
                }
                _ => "accept the end".into(),
            };
            let (by, rest) = (self.names(&[vote.by]), self.names(&vote.undecided));
            return Some(match self.ballot() {
                Some(_) => format!("{by} asks to {wish}. Do you agree?"),
                None if self.has_proposed() => format!("You ask to {wish}. Waiting for {rest}."),
                None => format!("{by} asks to {wish}. Waiting for {rest}."),
            });
        }
        let awaited = &self.client.status().waiting_for;
        (!awaited.is_empty() && !self.is_awaited() && !self.client.is_due())
            .then(|| format!("Waiting for {}, in danger.", self.names(awaited)))
    }

    fn watched(&self) -> String {
        let fallen = if self.client.hero().is_some() { "You have fallen. " } else { "" };
        match self.client.watching() {
            Some(Watch::Hero(hero)) if Some(hero) == self.client.hero() => {
                format!("{fallen}A companion's recall can bring you back.")
            }
            Some(Watch::Hero(hero)) => format!("{fallen}Watching {}.", self.names(&[hero])),
            Some(Watch::Layer(z)) => format!("Watching everything: {}.", layer_name(z)),
            _ => "No one has joined yet.".into(),
        }
    }

    fn receive(&mut self, event: Event) {
        self.quiet = Duration::ZERO;
        self.loading = None;
        let words = |text: String, tone| Some(Update::Words(text, tone));
        let news = match event {
            Event::Loading { received, of, .. } => {
                self.loading = Some((received, of));
                None
            }
            Event::Catalogue(catalogue) => Some(Update::Catalogue(catalogue.into())),
            Event::View { view, watch, news, .. } => {
                self.asked.take_if(|it| *it == Asked::Follow(watch));
                (self.nudged, self.past) = Default::default();
                let old = self.shown.replace((*view).clone());
                (news || old.as_ref() != Some(&view)).then_some(Update::View(view))
            }
            Event::Past { turns, view, .. } => {
                self.fetching.remove(&turns);
                self.past.insert(turns, view.map(|it| *it));
                None
            }
            Event::Rejected(_, why) => Some(Update::Rejected(Rejection::refused(why))),
            Event::Chat(chat) => {
                self.asked.take_if(|it| *it == Asked::Chat && chat.hero == self.client.hero());
                words(chat.to_string(), Tone::Notable)
            }
            Event::Note(note) => {
                self.asked = None;
                words(note, Tone::Notable)
            }
            Event::Reconnected => {
                (self.nudged, self.asked, self.voted, self.fetching) = Default::default();
                words("The connection is back.".into(), Tone::Good)
            }
            _ => None,
        };
        self.updates.extend(news);
    }
}

impl Session for Party {
    fn update(&mut self, _: &mut Ui) -> Result<Option<Update>> {
        while self.updates.is_empty() {
            let Some(event) = self.client.poll(Duration::ZERO)? else {
                self.quiet = self.quiet.saturating_add(self.pause());
                // In a fight, the player sees the foes' reply before choosing.
                if self.client.view().is_some_and(|it| it.foes().next().is_some()) {
                    self.nudge();
                }
                break;
            };
            self.receive(event);
        }
        Ok(self.updates.pop_front())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        self.quiet = Duration::ZERO;
        if self.client.hero().is_some() {
            self.client.act(action);
        } else {
            self.updates.push_back(Update::Rejected(Rejection::refused("A spectator cannot act.")));
        }
        Ok(())
    }

    fn phase(&self) -> Phase {
        let (client, holdup) = (&self.client, self.holdup());
        if !client.is_connected() {
            return Phase::Loading("The connection is lost. Trying to get it back…".into());
        }
        let Some(view) = client.view() else {
            return match self.loading {
                Some((received, of)) => Phase::Loading(format!("Loading part {received} of {of}…")),
                None if self.client.hero().is_none() && client.catalogue().is_some() => {
                    Phase::Watching(self.watched())
                }
                None => Phase::Loading("Loading…".into()),
            };
        };
        match holdup {
            Some(why) if self.ballot().is_some() => Phase::Waiting(why),
            Some(why) if self.is_onlooker() => Phase::Watching(format!("{} {why}", self.watched())),
            Some(why) => Phase::Waiting(why),
            None if self.is_onlooker() => Phase::Watching(self.watched()),
            None if client.unanswered() > 0 => Phase::Busy,
            None if client.is_due() || *view.outcome() != Outcome::Playing => Phase::Ready,
            None => Phase::Busy,
        }
    }

    fn nudge(&mut self) {
        let idle = self.client.unanswered() == 0 && self.vote().is_none() && !self.client.is_due();
        if idle && !self.is_onlooker() && !std::mem::replace(&mut self.nudged, true) {
            self.quiet = Duration::ZERO;
            self.client.ready();
        }
    }

    fn past(&mut self, turns_ago: u32) -> Option<View> {
        if let Some(answer) = self.past.get(&turns_ago) {
            return answer.clone();
        }
        if self.fetching.len() < FETCHING && self.fetching.insert(turns_ago) {
            self.quiet = Duration::ZERO;
            self.client.look_back(turns_ago);
        }
        None
    }

    fn timeout(&self) -> Option<Duration> {
        Some(self.pause())
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        let playing = self.client.view().is_none_or(|it| !it.outcome().is_over());
        ui.parting.extend(self.way_back.take().filter(|_| playing).map(Parting::Words));
        Ok(())
    }

    fn words(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("say TEXT", "speak to everyone"),
            ("yes, no", "answer a vote; no also withdraws your own"),
            ("follow NAME", "watch someone else, as a spectator or a fallen hero"),
        ]
    }

    fn hear(&mut self, line: &str) -> bool {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "say" => self.chat(rest.trim()),
            "follow" => self.follow_named(rest.trim()),
            "no" if self.has_proposed() => self.cast(false),
            "yes" | "no" => self.remark("There is no vote for you to answer."),
            // The plain mode asks for a past view only once, so it has to be here by then.
            "past" => {
                let turns = without_comment(rest).parse().into_iter();
                self.past.extend(turns.map(|turns| (turns, self.client.view_at(turns))));
                return false;
            }
            _ => return false,
        }
        true
    }

    /// The reply to a vote is its result.
    fn awaits_reply(&self) -> bool {
        let undecided = self.vote().is_some_and(|vote| self.voted == Some(vote.id));
        self.client.unanswered() > 0 || self.asked.is_some() || undecided
    }

    fn question(&self) -> Option<&'static str> {
        self.ballot().map(|_| "Type yes or no.")
    }

    fn answer(&mut self, line: Option<&str>) -> bool {
        match line.map(|it| without_comment(it).to_lowercase()).as_deref() {
            Some("yes") => self.cast(true),
            Some("no") => self.cast(false),
            // To ask for the same thing is to agree.
            Some(line) if line.parse::<Action>().ok().as_ref() == self.ballot() => self.cast(true),
            Some(_) => return false,
            None => {
                self.remark("Your input has no answer, which counts as no.");
                self.cast(false);
            }
        }
        true
    }
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}
