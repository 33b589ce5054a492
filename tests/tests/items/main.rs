//! Combat, effects, alchemy, equipment and time in the standard game.

mod alchemy;
mod amber;
mod arena;
mod combat;
mod echo;
mod effects;
mod gear;
mod hourglass;
mod infusion;
mod loot;
mod potions;
mod properties;
mod repeats;
