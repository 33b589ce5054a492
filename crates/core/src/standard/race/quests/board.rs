//! This world's quests, and how far each has got.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use undelve_core::{Context, Fact, Happening, Memory, Name, Point, Scene, ThingId, is_default};

use super::super::fame::TOWN;

/// Every quest in town. It is in each hero's view, and the party shares it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Quests(Arc<[Quest]>);

impl Fact for Quests {
    const NAME: &'static str = "quests";
}

impl Quests {
    /// In an order that never changes.
    pub fn all(&self) -> &[Quest] {
        &self.0
    }
}

/// What one townsperson wants, and pays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quest {
    /// Who asks, with any article.
    pub giver: Name,
    /// Where they stand.
    pub giver_at: Point,
    /// What to do, as one sentence.
    pub text: String,
    /// How far it has got.
    pub stage: QuestStatus,
    /// The fame that it pays, in percent.
    pub fame: u32,
    /// The coins that it pays.
    pub coins: u32,
}

/// How far a [`Quest`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestStatus {
    /// Talking to the giver accepts it.
    Offered,
    /// It is under way.
    Accepted,
    /// Talking to the giver collects the pay.
    Done,
    /// It is over.
    Paid,
}

/// A quest reached another stage. Only the hero who brought that about is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct QuestChanged {
    /// The hero.
    pub who: ThingId,
    /// The quest as it now stands.
    #[serde(flatten)]
    pub quest: Quest,
    /// Whether the hero is in town.
    #[serde(skip_serializing_if = "is_default")]
    pub in_town: bool,
}

impl Happening for QuestChanged {
    const KIND: &'static str = "quest";
    const FIELDS: Option<&[&str]> =
        Some(&["who", "giver", "giver_at", "text", "stage", "fame", "coins", "in_town"]);

    fn scene(&self) -> Scene {
        let scene = Scene::new().by(self.who).private().variant(match self.quest.stage {
            QuestStatus::Offered | QuestStatus::Accepted => "accepted",
            QuestStatus::Done => "done",
            QuestStatus::Paid => "paid",
        });
        let wording = "That is what {giver} asked for. Talk to them to be paid.";
        if self.quest.stage == QuestStatus::Done && self.in_town {
            scene.case("done-in-town", wording)
        } else {
            scene
        }
    }
}

/// The quests as heroes see them, and beside each what they do not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Board {
    quests: Quests,
    terms: Vec<Terms>,
}

impl Memory for Board {
    const NAME: &'static str = "quest-board";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub giver: ThingId,
    pub goal: Goal,
    /// The place in the atlas of the region that it leads to.
    pub region: u32,
    /// The keepsake or the quarry, once it is in the world.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<ThingId>,
}

/// What finishes a quest, with the kind of thing that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Goal {
    Fetch(Name),
    Slay(Name),
    Explore,
    Brew(Name),
}

impl Board {
    pub fn new(entries: Vec<(Quest, Terms)>) -> Self {
        let (quests, terms): (Vec<_>, _) = entries.into_iter().unzip();
        Self { quests: Quests(quests.into()), terms }
    }

    pub fn quests(&self) -> &Quests {
        &self.quests
    }

    /// The first quest that fits.
    pub fn find(
        cx: &Context<'_>,
        fits: impl Fn(QuestStatus, &Terms) -> bool,
    ) -> Option<(Quest, Terms)> {
        let board = cx.world().memory::<Self>()?;
        let found = board.entries().find(|(quest, terms)| fits(quest.stage, terms));
        found.map(|(quest, terms)| (quest.clone(), terms.clone()))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Quest, &Terms)> {
        self.quests.0.iter().zip(&self.terms)
    }

    /// Puts a quest in place of its giver's old one.
    pub fn post(cx: &mut Context<'_>, quest: &Quest, terms: &Terms) {
        let Some(board) = cx.world().memory::<Self>() else { return };
        let entries = (board.entries())
            .map(|old| if old.1.giver == terms.giver { (quest, terms) } else { old })
            .map(|(quest, terms)| (quest.clone(), terms.clone()));
        cx.remember(Self::new(entries.collect()));
    }

    /// Moves a quest to a stage, and tells the hero.
    pub fn advance(
        cx: &mut Context<'_>,
        who: ThingId,
        (quest, terms): (Quest, Terms),
        to: QuestStatus,
    ) {
        let quest = Quest { stage: to, ..quest };
        Self::post(cx, &quest, &terms);
        let in_town = cx.living(who).is_some_and(|it| cx.terrain(it.position()).has(TOWN));
        cx.emit(QuestChanged { who, quest, in_town });
    }
}
