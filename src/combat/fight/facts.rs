//! The running state, as formulas read it.

use super::Fight;
use crate::combat::figure::Figure;
use crate::combat::watch::Pair;
use crate::dice::{Purpose, Stream};
use crate::formula::{Conditions, Fact, Role, State, Term};

/// The fight, seen by an attacker and a target. A creature by itself is both.
pub(super) struct View<'a, 'b> {
    fight: &'a Fight<'b>,
    pair: [usize; 2],
}

impl<'b> Fight<'b> {
    #[inline(always)]
    pub(super) fn view(&self, attacker: usize, target: usize) -> View<'_, 'b> {
        View { fight: self, pair: [attacker, target] }
    }

    /// Luck for formulas that seldom roll, such as a tactic's `when`. `which` tells apart those of one round.
    #[inline(always)]
    pub(super) fn whim(&self, who: usize, which: usize) -> Stream {
        self.own_luck(who).purpose(Purpose::Whim).repeat(which as u32).stream()
    }

    /// One of a creature's traits, as it stands.
    #[inline(always)]
    pub(super) fn own_figure(&self, who: usize, figure: &Figure) -> i32 {
        figure.usual(self.plights[who].conditions).unwrap_or_else(|| self.work_out(who, &figure.term))
    }

    #[cold]
    fn work_out(&self, who: usize, term: &Term) -> i32 {
        term.roll_whole(&self.view(who, who), &mut self.whim(who, 0))
    }

    /// Feet between two creatures.
    #[inline(always)]
    pub(super) fn gap(&self, a: usize, b: usize) -> i32 {
        (self.plights[a].position - self.plights[b].position).abs()
    }
}

impl State for View<'_, '_> {
    #[inline(always)]
    fn fact(&self, role: Role, fact: Fact) -> i32 {
        let (fight, who, [attacker, target]) = (self.fight, self.pair[role as usize], self.pair);
        let (fighter, plight) = (|| &fight.fighters[who], || &fight.plights[who]);
        let (own, other) = (|| &fight.ranks[fighter().side as usize], || &fight.ranks[fighter().side.other() as usize]);
        match fact {
            Fact::Condition(condition) => plight().conditions.has(condition).into(),
            Fact::Counter(counter) => fight.counters[plight().counters as usize + usize::from(counter.0)],
            Fact::Round => fight.round.max(1) as i32,
            Fact::Natural => fight.natural(),
            Fact::Hit => fight.happening.hit.into(),
            Fact::Critical => fight.happening.critical.into(),
            Fact::Amount => fight.happening.amount,
            // A creature by itself measures to the other side's line.
            Fact::Distance if attacker == target => other().line().first().map_or(0, |&foe| fight.gap(who, foe.into())),
            Fact::Distance => fight.gap(attacker, target),
            Fact::Attackers => fight.plights[target].attackers.max(1).into(),
            Fact::Contact => (own().engaged > 0).into(),
            Fact::Hp => fighter().hp,
            Fact::MaxHp => fighter().max_hp,
            Fact::Place => plight().place.max(1).into(),
            Fact::BlowsTaken => plight().blows_taken.into(),
            Fact::Moved => plight().moved,
            Fact::Rolled => plight().rolled.into(),
            Fact::TieRolled => plight().tie_rolled.into(),
            Fact::Simultaneous => (fight.order.now == Some(plight().moment)).into(),
            Fact::Tied => fight.order.now.is_some_and(|now| now.ties_with(plight().moment)).into(),
            Fact::Allies => own().count() as i32 - i32::from(fight.stands(who)),
            Fact::Foes => other().count() as i32,
            Fact::AlliesLost => own().lost() as i32,
            Fact::FoesLost => other().lost() as i32,
            Fact::Line => own().line().len() as i32 - i32::from(fight.is_in_line(who)),
            Fact::ClearShots => (other().count() - other().engaged) as i32,
        }
    }
}

impl Pair for View<'_, '_> {
    #[inline(always)]
    fn conditions(&self, role: Role) -> Conditions {
        self.fight.plights[self.pair[role as usize]].conditions
    }
}
