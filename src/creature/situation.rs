//! A moment of a fight, held still so that exact odds can be worked out.

use crate::formula::{Conditions, Fact, Role};

#[derive(Debug, Clone)]
pub struct Situation {
    pub round: i32,
    pub attackers: i32,
    pub place: i32,
    pub distance: i32,
    /// None leaves it open, to be filled in later.
    pub blows_taken: Option<i32>,
    /// The rest are the attacker's, then the target's.
    pub hp: [i32; 2],
    pub conditions: [Conditions; 2],
    pub counters: [Vec<i32>; 2],
}

impl Default for Situation {
    fn default() -> Self {
        Self {
            round: 1,
            attackers: 1,
            place: 1,
            distance: 0,
            blows_taken: Some(0),
            hp: [10; 2],
            conditions: Default::default(),
            counters: Default::default(),
        }
    }
}

impl Situation {
    /// All that is left open is the attack roll and what follows from it.
    pub fn fact(&self, role: Role, fact: Fact) -> Option<f64> {
        let role = role as usize;
        let value = match fact {
            Fact::Natural | Fact::Hit | Fact::Critical | Fact::Amount => return None,
            Fact::Round => self.round,
            Fact::Attackers => self.attackers,
            Fact::Place => self.place,
            Fact::Distance => self.distance,
            Fact::BlowsTaken => self.blows_taken?,
            Fact::Hp | Fact::MaxHp => self.hp[role],
            Fact::Contact => (self.distance == 0).into(),
            Fact::Foes | Fact::Rolled => 1,
            Fact::Condition(condition) => self.conditions[role].has(condition).into(),
            Fact::Counter(counter) => self.counters[role].get(usize::from(counter.0)).copied().unwrap_or(0),
            _ => 0,
        };
        Some(value.into())
    }
}
