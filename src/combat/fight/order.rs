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

    /// Room for a turn each, in whole handfuls.
    pub fn room(creatures: usize) -> Vec<Self> {
        vec![Self::NEVER; creatures.next_multiple_of(HANDFUL)]
    }

    /// A handful is sorted by counting who goes before each, which has no branch to mispredict.
    #[inline(always)]
    pub fn sort<V: Simd>(simd: V, turns: &mut [Self], creatures: usize) {
        let Ok(turns) = <&mut [Self; HANDFUL]>::try_from(&mut *turns) else { return turns.sort_unstable() };
        let [zero, one, never] = [0, 1, Self::NEVER.0].map(|n| i32x16::splat(simd, n));
        let (all, lanes) = (i32x16::from_fn(simd, |i| turns[i].0), i32x16::from_fn(simd, |i| i as i32));
        // Four at a time, so that the sums need not wait on one another.
        let (fours, mut places, mut sorted) = (&turns.as_chunks::<4>().0[..creatures.div_ceil(4)], zero, never);
        for four in fours {
            let after = |i: usize| all.simd_gt(four[i].0).select(one, zero);
            places += (after(0) + after(1)) + (after(2) + after(3));
        }
        for (four, places) in fours.iter().zip(places.as_array().as_chunks::<4>().0) {
            let placed = |i: usize| lanes.simd_eq(places[i]).select(i32x16::splat(simd, four[i].0), never);
            sorted = sorted.min(placed(0).min(placed(1)).min(placed(2).min(placed(3))));
        }
        for i in 0..HANDFUL {
            turns[i] = Self(sorted[i]);
        }
    }
}

pub(super) struct Order {
    /// The first `count` are this round's.
    pub turns: Vec<Turn>,
    pub count: usize,
    /// The most blows that anyone has this round.
    pub passes: u8,
    /// The moment being played, while first blows are.
    pub now: Option<Moment>,
}

impl Order {
    pub fn new(creatures: usize) -> Self {
        Self { turns: Turn::room(creatures), count: 0, passes: 1, now: None }
    }
}
