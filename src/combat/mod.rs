//! Combat: `compile` turns rules into tables, `fight` plays them, `measure` finds what each option is worth, and
//! `exact` gives an attack's odds with no sampling.

mod compile;
mod exact;
mod exact_triggers;
mod fight;
mod measure;

pub use compile::battle::{Battle, Entrant, Frontage, Ground, Surprise};
pub use compile::cache::CompileCache;
pub use compile::creature::CompiledCreature;
pub use compile::plan::{Approach, Plan, Post, Priority, Retreat, Shooting, Targeting, Withdrawal};
pub use compile::rule_use::RuleUse;
pub use compile::shared_matchups::SharedMatchups;
pub use exact::{AttackOdds, attack_odds, damage_per_round};
pub use fight::{AttackPlayed, Casualties, Ending, Fight, Health, ScopeName};
