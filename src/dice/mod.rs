//! Dice: their exact odds, tables to draw from, and the random numbers to draw with.

mod luck;
mod odds;
mod pool;
mod sampler;

pub use luck::{Luck, Purpose, Seat, Stream};
pub use odds::Odds;
pub use pool::{Dice, Keep, Pool};
pub use sampler::Sampler;
