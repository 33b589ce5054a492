//! Who is let in, and what they are told first.

use std::time::Instant;

use undelve_core::{HeroId, harmless};
use undelve_replay::Error;

use super::{Guest, GuestId, Host, Mail};
use crate::limits;
use crate::protocol::{Farewell, Greeting, Reason, ToClient, VERSION};
use crate::token::{Hash, Token};

impl Host {
    /// Answers a connection's first message. `offered` is the token that it was sent on arrival.
    pub fn greet(
        &mut self,
        id: GuestId,
        greeting: &Greeting,
        offered: &Token,
        now: Instant,
    ) -> Result<(), Error> {
        match self.admit(greeting, offered, now)? {
            Ok((name, hero)) => self.welcome(id, name, hero),
            Err(farewell) => {
                tracing::debug!("refused a client: {farewell}");
                self.show_out(id, Some(farewell));
                self.publish();
            }
        }
        Ok(())
    }

    fn admit(
        &mut self,
        greeting: &Greeting,
        offered: &Token,
        now: Instant,
    ) -> Result<Result<(String, Option<HeroId>), Farewell>, Error> {
        if let Err(farewell) = self.check(greeting) {
            return Ok(Err(farewell));
        }
        let seat = match greeting {
            Greeting::Spectate { name, .. } => return Ok(Ok((name.trim().into(), None))),
            Greeting::Join { name, kit, .. } => {
                let token = Hash::of(offered.as_str());
                self.table.join(name.trim(), kit.as_deref(), token)?.map_err(refused)
            }
            Greeting::Resume { token, .. } => (self.table.owner(&Hash::of(token.as_str())))
                .ok_or_else(|| Farewell::new(Reason::Token, "You have no seat in this game.")),
        };
        let hero = match seat {
            Ok(hero) => hero,
            Err(farewell) => return Ok(Err(farewell)),
        };
        let sat = self.table.sit(hero, now)?.map_err(refused);
        Ok(sat.map(|()| (self.table.name(hero).into(), Some(hero))))
    }

    /// All that can be judged without touching the game.
    fn check(&self, greeting: &Greeting) -> Result<(), Farewell> {
        let (Greeting::Join { version, code, .. }
        | Greeting::Resume { version, code, .. }
        | Greeting::Spectate { version, code, .. }) = greeting;
        if *version != VERSION {
            let text = format!(
                "The server speaks version {VERSION} of the wire, and the client {version}."
            );
            return Err(Farewell::new(Reason::Version, text));
        }
        match (&self.code, code) {
            (Some(_), None) => Err(Farewell::new(Reason::Code, "This game needs a join code.")),
            (Some(own), Some(given)) if *own != Hash::of(given.trim()) => {
                Err(Farewell::new(Reason::Code, "That is not this game's join code."))
            }
            _ => Ok(()),
        }?;
        let spectators = self.guests.values().filter(|it| it.hero.is_none()).count();
        match greeting {
            Greeting::Join { name, .. } | Greeting::Spectate { name, .. }
                if !is_name(name.trim()) =>
            {
                Err(refused(format!("A name has 1 to {} printable characters.", limits::NAME)))
            }
            Greeting::Spectate { .. } if spectators >= limits::SPECTATORS => {
                Err(refused("There is no room for another spectator.".into()))
            }
            _ => Ok(()),
        }
    }

    fn welcome(&mut self, id: GuestId, name: String, hero: Option<HeroId>) {
        if let Some(earlier) = hero.and_then(|hero| self.player(hero)) {
            let text = "Your seat was taken up from another connection.";
            self.show_out(earlier, Some(Farewell::new(Reason::Replaced, text)));
        }
        match hero {
            Some(hero) => tracing::info!("{} plays {hero}", harmless(&name)),
            None => tracing::debug!("{} watches", harmless(&name)),
        }
        let seq = hero.map_or(0, |hero| self.table.seq(hero));
        self.send(id, ToClient::Welcome { hero, seq, whole_map: self.whole_map && hero.is_none() });
        self.mail.push(Mail::Send(id, self.catalogue.clone()));
        self.send(id, ToClient::Status(self.status.clone()));
        self.guests.insert(id, Guest { name, hero, follows: None, shown: None });
        self.publish();
        self.show(Some(id));
        if let Some(potion) = hero.and_then(|hero| self.unclaimed_potion(hero)) {
            self.note(id, format!("At your feet lies {potion}, for the whole party."));
        }
    }

    /// The first hero stands on what [`new_game`](crate::new_game) left, and so cannot see it.
    fn unclaimed_potion(&self, hero: HeroId) -> Option<String> {
        let state = self.table.state();
        let (view, tag) = (state.view(hero)?, state.ruleset().content().recall_cost()?);
        view.underfoot().find(|it| it.has(tag)).map(|it| it.look().counted(1))
    }
}

fn refused(why: String) -> Farewell {
    Farewell::new(Reason::Refused, why)
}

fn is_name(name: &str) -> bool {
    (1..=limits::NAME).contains(&name.chars().count()) && harmless(name) == name
}
