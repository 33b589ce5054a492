//! Combat, effects, alchemy and equipment in the standard game.

mod alchemy;
mod arena;
mod combat;
mod effects;
mod gear;
mod loot;
mod potions;
mod properties;
