//! Each bundled rule moves a number by an amount that is worked out here, by hand or by counting dice.

#[path = "../common/mod.rs"]
mod common;
mod rig;

mod basic_2005;
mod characters;
mod cookbook;
mod games;
mod ground;
mod listing;
mod monsters;
mod phased_combat;
mod point_buy;
mod properties;
mod shield_training;
mod spells;
mod weapon_mastery;
