//! Tallies, intervals and paired differences.

mod estimate;

pub use estimate::Estimate;
