//! The balance report: what a document changes against its base game, for whom, and which rule did it.
//!
//! What is measured is data, in `scenarios/report`. Each part of the measuring has a file here, and
//! each section of the report has one in `page`.

mod attribution;
mod bout;
mod crossing;
mod documents;
mod export;
mod findings;
mod gains;
mod gauntlet;
mod lab;
mod page;
mod plan;
mod search;
mod studies;
mod toll;
mod tune;
mod worth;

pub use findings::{Depth, Findings};
pub use lab::Lab;
pub use tune::{Dial, Goal, Question, Tuning};
