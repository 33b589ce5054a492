//! The judgement of risk, the sentences that report results, and the rules that came with them.

mod activities;
mod aiming;
mod fights;
mod hazards;
mod memory;
mod messages;
mod other_game;
mod player;
mod property;
mod rules;
mod whole_game;
