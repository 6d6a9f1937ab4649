//! Sixteen rolls made at once, each with its own odds.

use fearless_simd::{i32x16, prelude::*, u32x16};

pub const HANDFUL: usize = 16;

/// A roll's values in order, each with the first draw that gives it.
pub type Stairs = Vec<(u32, i32)>;

#[derive(Debug, Default)]
pub struct Handful {
    /// For each stair of every roll, where it starts and how much it adds.
    stairs: Vec<([u32; HANDFUL], [i32; HANDFUL])>,
}

impl Handful {
    pub fn new(rolls: impl Iterator<Item = Stairs>) -> Self {
        let mut stairs = Vec::new();
        for (hand, roll) in rolls.enumerate() {
            stairs.resize(stairs.len().max(roll.len()), ([0; HANDFUL], [0; HANDFUL]));
            let mut below = 0;
            for ((starts, rises), (start, value)) in stairs.iter_mut().zip(roll) {
                (starts[hand], rises[hand], below) = (start, value - below, value);
            }
        }
        Self { stairs }
    }

    #[inline(always)]
    pub fn draw<V: Simd>(&self, simd: V, draws: u32x16<V>) -> i32x16<V> {
        let mut values = i32x16::splat(simd, 0);
        for (starts, rises) in &self.stairs {
            let reached = draws.simd_ge(u32x16::load_array_ref(simd, starts));
            values = reached.select(values + i32x16::load_array_ref(simd, rises), values);
        }
        values
    }
}
