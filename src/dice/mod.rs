//! Dice: their exact odds, tables to draw from, and the random numbers to draw with.

mod handful;
mod luck;
mod odds;
mod pool;
mod sampler;

pub use handful::{HANDFUL, Handful, Stairs};
pub use luck::{Luck, Purpose, Seat, Stream};
pub use odds::Odds;
pub use pool::{Dice, Keep, Pool};
pub use sampler::Sampler;
