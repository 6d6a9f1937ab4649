//! The balance report: what a document changes against its base game, for whom, and which rule did it.
//!
//! What is measured is data, in `scenarios/report`. Each part of the measuring has a file here.

pub(crate) mod attribution;
pub(crate) mod best;
mod context;
pub(crate) mod crossing;
mod dial_search;
pub(crate) mod documents;
pub(crate) mod encounter;
pub(crate) mod fight_figures;
pub(crate) mod findings;
pub(crate) mod gains;
mod kept_figures;
pub(crate) mod lethality;
mod measure;
pub(crate) mod module;
pub(crate) mod plan;
pub(crate) mod rate;
pub(crate) mod rooms_in_order;
mod search;
mod series;
mod standard_counts;
mod studies;
pub(crate) mod suite;
pub(crate) mod swing;
pub(crate) mod tune;
pub(crate) mod variation;
pub(crate) mod worth;

pub use best::{BestBuilds, BestRequest};
pub use context::{Depth, ReportContext};
pub use findings::{Findings, ReportRequest};
pub use module::Module;
pub use rate::{RateRequest, Ratings};
pub use standard_counts::standard_counts;
pub use tune::{Dial, Goal, TuneRequest, Tuned, Tuning};
