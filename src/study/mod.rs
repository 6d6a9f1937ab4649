//! Scenario files, and the five kinds of study that they run.

mod adventurer;
mod attack;
mod batches;
mod career;
mod case;
mod chargen;
mod company;
mod day;
mod dry_run;
mod encounters;
mod fight;
mod figures;
mod lineup;
mod memo;
mod replay;
mod resting;
mod results;
mod run;
mod scenario;
mod score_sets;
mod setting;
mod sweep;
mod tariff;
mod trial;

pub use attack::Exchange;
pub use batches::Progress;
pub use case::Case;
pub use chargen::SheetReader;
pub use dry_run::dry_run;
pub use replay::{Replay, Wanted, replay};
pub use results::{Figure, Firing, Note, NoteKind, Results, StudyKind, Unit};
pub use run::{run, run_only};
pub use scenario::{Sampling, Scenario, Study, Variant, keys};
pub use setting::Setting;
