//! A Monte Carlo balance simulator for old-school D&D house rules.
//!
//! Each module uses only those listed before it: `input`, `dice`, `formula`, `rules`, `creature`,
//! `combat`, `stats`, `study`, `report`, `balance`, `check`, `schema`, `cli`.

pub mod balance;
pub mod check;
pub mod cli;
pub mod combat;
pub mod creature;
pub mod dice;
pub mod formula;
pub mod input;
pub mod report;
pub mod rules;
pub mod schema;
pub mod stats;
pub mod study;
