//! The fight.
//!
//! The other modules compile rules for particular creatures; `fight` plays them.

mod battle;
mod chart;
mod exact;
mod fight;
mod figure;
mod gates;
mod kind;
mod matchup;
mod pace;
mod survey;
mod test;
mod watch;
mod workshop;

pub use battle::{Battle, Entrant, Frontage, Ground, Surprise};
pub use exact::{AttackOdds, attack_odds};
pub use fight::{Ending, Fight, Health};
pub use kind::Kind;
pub use workshop::{RuleUse, Workshop};
