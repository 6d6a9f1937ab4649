//! Rule files: loading them, choosing among their rules, and working out cells under the result.

mod action;
mod audit;
pub mod bundled;
mod cells;
mod compile;
mod declare;
mod definitions;
mod document;
mod event;
pub mod keys;
mod library;
mod links;
pub mod marks;
mod rule;
mod ruleset;
mod scene;
mod scope;
mod script;
mod selection;
mod span;
mod table;
mod unit;
mod warnings;

pub use action::{Action, ActionId, Aim, Deed, Spell, Tactic};
pub use audit::Rolled;
pub use cells::{ABILITIES, Cells};
pub use document::{Document, check_format};
pub use event::{Event, Limit, Per, Trigger};
pub use library::Library;
pub use rule::{Rule, RuleKind};
pub use ruleset::{Cell, Condition, Counter, Formula, RuleId, RuleInUse, Ruleset, Supplied};
pub use scene::{Given, Scene, Subject};
pub use script::{EFFECTS, Script, Slot, Step, Verb, Who};
pub use selection::{Choice, Reference};
pub use table::Table;
pub use warnings::warnings;
