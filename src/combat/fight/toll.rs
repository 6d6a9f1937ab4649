//! Counting the cost of a fight.

use super::Fight;
use super::scope::{Full, Need, Plain, Scope};
use crate::rules::marks;

/// What a fight did to some creatures, and what they did in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Toll {
    /// How many were felled or made helpless at some point.
    pub fell: i32,
    /// At the end each is one of these three at most.
    pub dead: i32,
    pub down: i32,
    pub fled: i32,
    pub dealt: i32,
    pub taken: i32,
    /// Of the hit points that they have when whole.
    pub hp_lost: i32,
}

impl Fight<'_> {
    #[inline(always)]
    pub fn toll(&self, creatures: std::ops::Range<usize>) -> Toll {
        if self.need == Need::Full { self.add_up::<Full>(creatures) } else { self.add_up::<Plain>(creatures) }
    }

    #[inline(always)]
    fn add_up<S: Scope>(&self, creatures: std::ops::Range<usize>) -> Toll {
        let mut toll = Toll::default();
        for (who, fighter) in creatures.clone().zip(&self.fighters[creatures]) {
            let out = !fighter.stands();
            let (fell, dead, fled, taken) = match S::FULL {
                true => {
                    let plight = &self.plights[who];
                    (plight.fell, plight.conditions.has(marks::DEAD), plight.conditions.has(marks::FLED), plight.taken)
                }
                false => (out, out, false, fighter.max_hp - fighter.hp),
            };
            toll.fell += i32::from(fell);
            toll.dead += i32::from(dead);
            toll.down += i32::from(out & !dead & !fled);
            toll.fled += i32::from(fled & !dead);
            toll.dealt = toll.dealt.saturating_add(fighter.dealt);
            toll.taken = toll.taken.saturating_add(taken);
            toll.hp_lost += fighter.max_hp - fighter.hp.max(0);
        }
        toll
    }
}
