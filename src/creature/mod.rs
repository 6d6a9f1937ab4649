//! Characters and monsters: how they are described, built and read from stat blocks.

mod appraisal;
mod bestiary;
mod blow;
mod build;
mod character;
mod description;
mod hit_points;
mod kit;
mod legality;
mod member;
mod monster;
mod outfitter;
mod phrase;
mod placing;
mod scores;
mod sheet;
mod situation;
mod spellbook;
pub mod statblock;

pub use bestiary::Bestiary;
pub use blow::{Blow, Outcome};
pub use build::{Build, Rolls};
pub use character::{Identity, Scores};
pub use description::keys;
pub use hit_points::{hit_point_gain, hit_points};
pub use kit::Kit;
pub use member::{Member, Side, population};
pub use scores::Method;
pub use sheet::{Arm, Arms, Sheet};
pub use situation::Situation;
pub use spellbook::Spellbook;
