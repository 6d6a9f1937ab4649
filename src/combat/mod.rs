//! The fight.
//!
//! The first modules compile rules for particular creatures; `fight` plays them. There is one
//! engine. It is compiled twice: in full, and with everything left out that a plain fight never uses.

mod battle;
mod chart;
mod exact;
mod fight;
mod kind;
mod matchup;
mod pace;
mod survey;
mod watch;
mod workshop;

pub use battle::{Battle, Entrant, Frontage, Ground, Surprise};
pub use exact::{AttackOdds, attack_odds};
pub use fight::{Ending, Fight, Health, Toll};
pub use kind::Kind;
pub use workshop::{RuleUse, Workshop};
