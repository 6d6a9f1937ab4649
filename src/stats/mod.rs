//! Tallies, intervals and paired differences.

mod estimate;
mod sink;
mod tally;

pub use estimate::{Estimate, Z95, t95};
pub use sink::{Column, Pairing, ROWS, Sink};
pub use tally::{Metric, Shape, Tally};
