//! Who stands, as bits, so that they can be gone through in order without asking each.

use super::scope::Scope;
use crate::combat::battle::Battle;
use crate::combat::survey::FEW;
use crate::creature::Side;
use crate::input::limits;

/// Creatures in a file, which is one word of bits.
const FILE: usize = u64::BITS as usize;
const _: () = assert!(FEW <= FILE, "a simple battle has one file");
const MOST_FILES: usize = limits::CREATURES.div_ceil(FILE);

pub(super) struct RollCall {
    standing: [u64; MOST_FILES],
    sides: [[u64; 2]; MOST_FILES],
    files: usize,
}

impl RollCall {
    pub fn new(battle: &Battle) -> Self {
        let mut sides = [[0; 2]; MOST_FILES];
        for side in Side::BOTH {
            battle.side(side).for_each(|who| sides[who / FILE][side as usize] |= 1 << (who % FILE));
        }
        Self { standing: [0; MOST_FILES], sides, files: battle.creatures().div_ceil(FILE) }
    }

    #[inline(always)]
    pub fn files<S: Scope>(&self) -> usize {
        if S::SIMPLE { 1 } else { self.files }
    }

    #[inline(always)]
    pub fn stand_everyone<S: Scope>(&mut self) {
        for file in 0..self.files::<S>() {
            self.standing[file] = self.sides[file][0] | self.sides[file][1];
        }
    }

    /// It falls, or gets up.
    #[inline(always)]
    pub fn toggle(&mut self, who: usize) {
        self.standing[who / FILE] ^= 1 << (who % FILE);
    }

    /// The bits from one creature to the end of its file.
    #[inline(always)]
    pub fn from(&self, who: usize) -> u64 {
        self.standing[who / FILE] >> (who % FILE)
    }

    #[inline(always)]
    pub fn standing(&self, side: Side, file: usize) -> impl Iterator<Item = usize> + use<> {
        let mut left = self.standing[file] & self.sides[file][side as usize];
        std::iter::from_fn(move || {
            let next = std::num::NonZero::new(left)?.trailing_zeros() as usize;
            left &= left - 1;
            Some(file * FILE + next)
        })
    }
}
