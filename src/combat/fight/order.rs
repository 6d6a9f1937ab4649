//! The round's turns, and sorting them.

use crate::combat::pace::Moment;
use crate::dice::HANDFUL;
use fearless_simd::{i32x16, prelude::*};

const WHO_BITS: u32 = 11;

/// A moment, a coin for which side goes first within it, and whose turn it is. Earlier is less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(i32);

impl Turn {
    /// Later than any that is taken.
    pub const NEVER: Self = Self(i32::MAX);

    #[inline(always)]
    pub fn new(moment: Moment, coin: u32, who: usize) -> Self {
        Self((moment.0 << 1 | coin as i32) << WHO_BITS | who as i32)
    }

    #[inline(always)]
    pub fn who(self) -> usize {
        self.0 as usize % (1 << WHO_BITS)
    }

    #[inline(always)]
    pub fn moment(self) -> Moment {
        Moment(self.0 >> (WHO_BITS + 1))
    }
}

pub(super) struct Order {
    /// One for each creature, in whole handfuls. Once sorted, the first `count` are this round's.
    pub turns: Vec<Turn>,
    pub count: usize,
    creatures: usize,
    /// The most blows that anyone has this round.
    pub passes: u8,
    /// The moment being played, while first blows are.
    pub now: Option<Moment>,
}

impl Order {
    pub fn new(creatures: usize) -> Self {
        Self {
            turns: vec![Turn::NEVER; creatures.next_multiple_of(HANDFUL)],
            count: 0,
            creatures,
            passes: 1,
            now: None,
        }
    }

    /// A handful is sorted by counting who goes before each, which never mispredicts a branch.
    #[inline(always)]
    pub fn sort<V: Simd>(&mut self, simd: V) {
        let Ok(sorted) = <&mut [Turn; HANDFUL]>::try_from(&mut self.turns[..]) else {
            return self.turns.sort_unstable();
        };
        let (turns, mut places) = (i32x16::from_fn(simd, |i| sorted[i].0), i32x16::splat(simd, 0));
        for other in &sorted[..self.creatures] {
            places = turns.simd_gt(other.0).select(places + 1, places);
        }
        // Stores to each place would be quicker to write, but every later load would wait for them.
        let (lanes, mut placed) = (i32x16::from_fn(simd, |i| i as i32), i32x16::splat(simd, Turn::NEVER.0));
        for (place, turn) in places.as_array().iter().zip(&sorted[..self.creatures]) {
            placed = lanes.simd_eq(*place).select(i32x16::splat(simd, turn.0), placed);
        }
        for i in 0..HANDFUL {
            sorted[i] = Turn(placed[i]);
        }
    }
}
