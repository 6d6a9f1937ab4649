//! Outcome tables: an attack is one draw and one look-up, however many rules there are.

use super::workshop::Credit;
use crate::creature::Outcome;
use crate::dice::Sampler;
use std::rc::Rc;

/// What an attack did, packed so that the table's look-up gives all of it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stroke(i32);

impl Stroke {
    #[inline(always)]
    pub fn damage(self) -> i32 {
        self.0 >> 2
    }

    #[inline(always)]
    pub fn hit(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline(always)]
    pub fn critical(self) -> bool {
        self.0 & 1 != 0
    }
}

#[derive(Debug)]
pub(super) struct Outcomes {
    sampler: Sampler,
    naturals: Vec<i32>,
}

impl Outcomes {
    /// With none, as after an error, every attack misses.
    pub fn new(outcomes: &[Outcome]) -> Self {
        const MISS: [Outcome; 1] = [Outcome { hit: false, damage: 0, critical: false, natural: 0, chance: 1.0 }];
        let outcomes = if outcomes.is_empty() { &MISS } else { outcomes };
        let packed = |o: &Outcome| (o.damage << 2 | i32::from(o.hit) << 1 | i32::from(o.critical), o.chance);
        Self {
            sampler: Sampler::new(outcomes.iter().map(packed)),
            naturals: outcomes.iter().map(|o| o.natural).collect(),
        }
    }

    #[inline(always)]
    pub fn draw(&self, draw: u32) -> Stroke {
        Stroke(self.sampler.draw(draw))
    }

    /// The roll behind the same draw.
    pub fn natural(&self, draw: u32) -> i32 {
        self.naturals[self.sampler.position(draw)]
    }
}

/// One attack in one situation.
#[derive(Debug)]
pub(super) struct Chart {
    pub outcomes: Rc<Outcomes>,
    /// The house rules behind an ordinary result, and behind a critical hit.
    pub credits: [Credit; 2],
}
