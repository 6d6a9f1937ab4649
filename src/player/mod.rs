//! What the simulated players choose: scores, kit, spells and tactics.

mod appraisal;
mod assignment;
mod build;
mod dealing;
mod kit_choice;
mod kit_plans;
mod kit_trial;
mod legality;
mod member;
mod memo;
mod race;
mod races;
mod rehearsal;
mod rolls;
mod score_choice;
mod score_worth;
mod sparring;
mod spell_choice;

pub use build::Build;
pub use dealing::roll_sheets;
pub use member::{Member, population};
pub use memo::Memo;
pub use rehearsal::{Effort, rehearsal_luck, rehearse};
pub use rolls::{Rolls, rolls_behind};

/// Raised whenever the players would choose differently, so that `check` can say why a baseline has moved.
pub const REVISION: u32 = 2;
