//! Talking to a townsperson, to take a quest or be paid for it.

use serde::Deserialize;
use undelve_core::content::StatName;
use undelve_core::{
    Action, Arg, Command, Context, Fault, Rejection, Senses, TURN, Thing, ThingId, Verb,
};

use super::super::fame::{Feat, Ground, Renown};
use super::board::{Board, Goal, Quest, QuestStatus, Quests, Terms};
use super::progress::{carried_by_party, region, set_the_scene};

/// The action that talks to the townsperson on a neighbouring square.
pub fn talk() -> Action {
    Command::new("talk").into()
}

#[derive(Deserialize)]
pub(super) struct Talk {
    /// The stat that pay is added to.
    purse: StatName,
}

impl Verb for Talk {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        if has_company(senses) { vec![Vec::new()] } else { Vec::new() }
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        if !args.is_empty() {
            return Err(Rejection::refused("Talking takes no arguments."));
        }
        let quests = senses.fact::<Quests>().unwrap_or_default();
        let here = senses.position();
        let near = |it: &&Quest| it.giver_at.neighbours().contains(&here);
        match quests.all().iter().find(near).map(|it| (it.stage, &it.text)) {
            None => Err(Rejection::refused("There is no one here to talk to.")),
            Some((QuestStatus::Accepted, text)) => {
                Err(Rejection::refused(format!("Still to do: {text}")))
            }
            Some((QuestStatus::Paid, _)) => Err(Rejection::refused("You are thanked once more.")),
            Some((QuestStatus::Offered | QuestStatus::Done, _)) => Ok(()),
        }
    }

    fn perform(&self, cx: &mut Context<'_>, hero: ThingId, _: &[Arg]) -> Result<u32, Fault> {
        let here = cx.thing(hero)?.position();
        let is_near = |it: Thing<'_>| it.position().neighbours().contains(&here);
        match Board::find(cx, |_, terms| cx.living(terms.giver).is_some_and(is_near)) {
            Some(entry) if entry.0.stage == QuestStatus::Offered => accept(cx, hero, entry)?,
            Some(entry) if entry.0.stage == QuestStatus::Done => self.pay(cx, hero, entry)?,
            _ => {}
        }
        Ok(TURN)
    }
}

fn has_company(senses: &Senses<'_>) -> bool {
    let here = senses.position();
    let nearest = || senses.creatures().iter().take_while(|it| it.position().distance(here) <= 1);
    here.z == 0 && nearest().any(|it| it.has(super::TOWNSFOLK))
}

fn accept(cx: &mut Context<'_>, hero: ThingId, entry: (Quest, Terms)) -> Result<(), Fault> {
    let (quest, mut terms) = entry;
    terms.target = set_the_scene(cx, &terms)?;
    let known = Renown::of(cx.world(), cx.thing(hero)?).regions.contains(&terms.region);
    let entry = (quest, terms);
    Board::advance(cx, hero, entry.clone(), QuestStatus::Accepted);
    if known && entry.1.goal == Goal::Explore {
        Board::advance(cx, hero, entry, QuestStatus::Done);
    }
    Ok(())
}

impl Talk {
    fn pay(&self, cx: &mut Context<'_>, hero: ThingId, entry: (Quest, Terms)) -> Result<(), Fault> {
        let (Quest { fame, coins, .. }, terms) = &entry;
        let keepsake = terms.target.and_then(|it| cx.world().thing(it)).filter(carried_by_party);
        if let Some(keepsake) = keepsake.as_ref().map(Thing::id) {
            cx.give(keepsake, terms.giver)?;
        }
        cx.edit(hero)?.adjust(&self.purse, i32::try_from(*coins).unwrap_or(i32::MAX))?;
        let ground = Ground::of(region(cx.world(), terms)?.layer());
        let subject = terms.giver.number().to_string();
        let feat = Feat { who: hero, source: "quest", subject, fame: *fame, ground };
        Board::advance(cx, hero, entry, QuestStatus::Paid);
        cx.attempt(feat).map(|_| ())
    }
}
