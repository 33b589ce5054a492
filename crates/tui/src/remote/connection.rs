//! A game on a server, behind the same interface as a local one.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use undelve_core::{Action, HeroId, Outcome, Presence, Rejection, Tone, View};
use undelve_server::{Client, Event, Vote, Watch};

use super::seat::Seat;
use crate::describe::layer_name;
use crate::draw::text;
use crate::game::{Game, News, Phase};
use crate::{Result, Ui};

/// How often to look for news: when a reply is on its way, while the game is lively, and otherwise.
const EAGER: Duration = Duration::from_millis(2);
const LIVELY: Duration = Duration::from_millis(20);
const IDLE: Duration = Duration::from_millis(120);
/// The silence after which the game is no longer lively.
const LULL: Duration = Duration::from_secs(3);
/// How long one frame may spend on fetching the past.
const FETCHING: Duration = Duration::from_millis(15);

/// A player's or a spectator's place at a server.
pub struct Connection {
    client: Client,
    /// None for a spectator.
    seat: Option<Seat>,
    news: VecDeque<News>,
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
    last_heard: Instant,
    fetching: Duration,
    /// The turns ago that the server had no view for.
    forgotten: BTreeSet<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Chat,
    Follow(Watch),
}

impl Connection {
    pub fn new(client: Client, seat: Option<Seat>) -> Self {
        let (news, shown, loading, nudged, asked, voted, fetching, forgotten) = Default::default();
        let last_heard = Instant::now();
        Self {
            client,
            seat,
            news,
            shown,
            loading,
            nudged,
            asked,
            voted,
            last_heard,
            fetching,
            forgotten,
        }
    }

    /// Whether something that was sent has had no reply yet. That of a vote is its result.
    pub fn awaits_reply(&self) -> bool {
        let undecided = self.vote().is_some_and(|vote| self.voted == Some(vote.id));
        self.client.unanswered() > 0 || self.asked.is_some() || undecided
    }

    /// Says something to everyone.
    pub fn chat(&mut self, text: &str) {
        self.asked = Some(Asked::Chat);
        self.client.chat(text);
    }

    /// Adds a sentence of the client's own to the news.
    pub fn remark(&mut self, text: impl Into<String>) {
        self.news.push_back(News::Words(text.into(), Tone::Plain));
    }

    /// The action that this player is asked to agree to.
    pub fn ballot(&self) -> Option<&Action> {
        let (vote, me) = self.vote().zip(self.client.hero())?;
        (vote.undecided.contains(&me) && self.voted != Some(vote.id)).then_some(&vote.action)
    }

    /// Whether the open vote is this player's proposal.
    pub fn has_proposed(&self) -> bool {
        self.vote().is_some_and(|vote| Some(vote.by) == self.client.hero())
    }

    /// Answers the open vote, or withdraws it.
    pub fn cast(&mut self, agree: bool) {
        self.voted = self.vote().map(|vote| vote.id);
        self.client.vote(agree);
    }

    /// Whether teammates cannot go on until this player acts.
    pub fn is_awaited(&self) -> bool {
        self.client.hero().is_some_and(|me| self.client.status().waiting_for.contains(&me))
    }

    /// What there is to follow, each with its name; nothing for a hero in play.
    pub fn channels(&self) -> Vec<(Watch, String)> {
        let Some(view) = self.client.view().filter(|_| self.is_onlooker()) else {
            return Vec::new();
        };
        let others = view.party().iter().filter(|it| Some(it.hero) != self.client.hero());
        let whole = self.seat.is_none() && self.client.may_see_whole_map();
        let layers = (0..view.map().size().layers()).filter(|_| whole);
        (others.map(|it| (Watch::Hero(it.hero), it.name.to_string())))
            .chain(layers.map(|z| (Watch::Layer(z), layer_name(z))))
            .collect()
    }

    /// What is followed, or is about to be.
    pub fn following(&self) -> Option<Watch> {
        if let Some(Asked::Follow(watch)) = self.asked {
            Some(watch)
        } else {
            self.client.watching()
        }
    }

    /// Asks for one of the [channels](Self::channels).
    pub fn follow(&mut self, watch: Watch) {
        if self.following() != Some(watch) {
            self.asked = Some(Asked::Follow(watch));
        }
        self.client.follow(watch);
    }

    fn vote(&self) -> Option<&Vote> {
        self.client.status().vote.as_ref()
    }

    /// A spectator, or a hero who has fallen while the others play on.
    pub fn is_onlooker(&self) -> bool {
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
                Action::Recall(turns) => format!("take back {}", text::count(turns, "turn")),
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

    fn programme(&self) -> String {
        let fallen = if self.seat.is_some() { "You have fallen. " } else { "" };
        match self.client.watching() {
            Some(Watch::Hero(hero)) if Some(hero) == self.client.hero() => {
                format!("{fallen}A companion's recall can bring you back.")
            }
            Some(Watch::Hero(hero)) => format!("{fallen}Watching {}.", self.names(&[hero])),
            Some(Watch::Layer(z)) => format!("Watching everything: {}.", layer_name(z)),
            _ => "No one has joined yet.".into(),
        }
    }

    fn hear(&mut self, event: Event) {
        self.last_heard = Instant::now();
        self.loading = None;
        let words = |text: String, tone| Some(News::Words(text, tone));
        let news = match event {
            Event::Loading { received, of, .. } => {
                self.loading = Some((received, of));
                None
            }
            Event::Catalogue(catalogue) => Some(News::Catalogue(catalogue.into())),
            Event::View { view, watch, news, .. } => {
                self.asked.take_if(|it| *it == Asked::Follow(watch));
                (self.nudged, self.forgotten) = Default::default();
                let old = self.shown.replace((*view).clone());
                (news || old.as_ref() != Some(&view)).then_some(News::View(view))
            }
            Event::Rejected(_, why) => Some(News::Rejected(Rejection::refused(why))),
            Event::Chat(chat) => {
                self.asked.take_if(|it| *it == Asked::Chat && chat.hero == self.client.hero());
                words(chat.to_string(), Tone::Notable)
            }
            Event::Note(note) => {
                self.asked = None;
                words(note, Tone::Notable)
            }
            Event::Reconnected => {
                (self.nudged, self.asked, self.voted) = Default::default();
                words("The connection is back.".into(), Tone::Good)
            }
            _ => None,
        };
        self.news.extend(news);
    }
}

impl Game for Connection {
    fn news(&mut self) -> Result<Option<News>> {
        self.fetching = Duration::ZERO;
        while self.news.is_empty() {
            let Some(event) = self.client.poll(Duration::ZERO)? else {
                // In a fight, the player sees the foes' reply before choosing.
                if self.client.view().is_some_and(|it| it.foes().next().is_some()) {
                    self.nudge();
                }
                break;
            };
            self.hear(event);
        }
        Ok(self.news.pop_front())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        self.last_heard = Instant::now();
        if self.seat.is_some() {
            self.client.act(action);
        } else {
            self.news.push_back(News::Rejected(Rejection::refused("A spectator cannot act.")));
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
                None if self.seat.is_none() && client.catalogue().is_some() => {
                    Phase::Watching(self.programme())
                }
                None => Phase::Loading("Loading…".into()),
            };
        };
        match holdup {
            Some(why) if self.ballot().is_some() => Phase::Waiting(why),
            Some(why) if self.is_onlooker() => {
                Phase::Watching(format!("{} {why}", self.programme()))
            }
            Some(why) => Phase::Waiting(why),
            None if self.is_onlooker() => Phase::Watching(self.programme()),
            None if client.unanswered() > 0 => Phase::Busy,
            None if client.is_due() || *view.outcome() != Outcome::Playing => Phase::Ready,
            None => Phase::Busy,
        }
    }

    fn nudge(&mut self) {
        let idle = self.client.unanswered() == 0 && self.vote().is_none() && !self.client.is_due();
        if idle && !self.is_onlooker() && !std::mem::replace(&mut self.nudged, true) {
            self.last_heard = Instant::now();
            self.client.ready();
        }
    }

    /// Each view takes a round trip, so a frame fetches only as many as leave the keys lively.
    fn past(&mut self, turns_ago: u32) -> Option<View> {
        if self.fetching > FETCHING || self.forgotten.contains(&turns_ago) {
            return None;
        }
        self.last_heard = Instant::now();
        let view = self.client.view_at(turns_ago);
        self.fetching += self.last_heard.elapsed();
        self.forgotten.extend(view.is_none().then_some(turns_ago));
        view
    }

    fn patience(&self) -> Option<Duration> {
        Some(match self.last_heard.elapsed() {
            quiet if quiet < IDLE && (self.awaits_reply() || self.nudged) => EAGER,
            quiet if quiet < LULL => LIVELY,
            _ => IDLE,
        })
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        let playing = self.client.view().is_none_or(|it| !it.outcome().is_over());
        let seat = self.seat.as_ref().filter(|_| playing);
        ui.parting
            .extend(seat.map(|it| format!("Your seat is kept. Go back with: {}", it.way_back)));
        Ok(())
    }
}
