//! Rule files: loading them, choosing among their rules, and working out cells under the result.

mod action;
mod audit;
pub mod bundled;
mod cells;
mod compile;
mod declare;
mod document;
mod event;
mod library;
pub mod marks;
mod ruleset;
mod scene;
mod scope;
mod script;
mod selection;
mod table;

pub use action::{Action, ActionId, Aim, Deed, Spell, Tactic};
pub use audit::{Rolled, shadowed};
pub use cells::{ABILITIES, Cells};
pub use document::{Document, Rule, RuleKind, check_format, keys};
pub use event::{Event, Limit, Per, Trigger};
pub use library::Library;
pub use ruleset::{Cell, Condition, Counter, Formula, RuleId, RuleInUse, Ruleset, Supplied};
pub use scene::{Given, Scene, Subject};
pub use script::{EFFECTS, Script, Slot, Step, Verb, Who};
pub use selection::{Choice, Reference};
pub use table::Table;
