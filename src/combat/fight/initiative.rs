//! Rolling initiative.

use super::Fight;
use super::fighter::Fighter;
use super::order::Turn;
use super::scope::Scope;
use crate::combat::battle::Battle;
use crate::combat::kind::Intent;
use crate::combat::pace::{Moment, Pace, Paces};
use crate::creature::Side;
use crate::dice::{HANDFUL, Purpose};
use fearless_simd::{Simd, dispatch};
use std::hint::select_unpredictable;

/// How a round's turns follow one another.
#[derive(Debug, Clone, Copy)]
pub(super) enum Sequence {
    /// All of this side, and later all of the other.
    BySide(Side),
    /// As the order lists them.
    ByTurn,
}

/// Everyone's pace, in a plain fight, where it never varies.
#[derive(Default)]
pub(super) struct Steady<'b> {
    handfuls: Vec<Paces>,
    /// Each side's, if each acts together.
    in_step: Option<(&'b Pace, &'b Pace)>,
    /// Each creature's, unless all have one blow a round.
    uneven: Vec<&'b Pace>,
}

impl<'b> Steady<'b> {
    pub fn new(battle: &'b Battle, fighters: &[Fighter]) -> Self {
        let Some(plain) = &battle.survey.plain else { return Self::default() };
        let paces: Vec<&Pace> = battle.kind_of.iter().map(|&kind| &*plain.paces[kind]).collect();
        let together = |side| {
            let own = &paces[battle.side(side)];
            own.iter().all(|pace| pace.is_in_step_with(own[0])).then(|| own[0])
        };
        let seated: Vec<_> = paces.iter().zip(fighters).map(|(&pace, one)| (pace, one.side, one.seat)).collect();
        Self {
            handfuls: seated.chunks(HANDFUL).map(Paces::new).collect(),
            in_step: together(Side::Party).zip(together(Side::Foes)),
            uneven: if paces.iter().all(|pace| pace.is_one_a_round()) { Vec::new() } else { paces },
        }
    }
}

/// Which side goes first within a moment, so that none gains by being listed first.
#[inline(always)]
fn coin(side: u32, draws: [u32; 2]) -> u32 {
    (draws[0] ^ side) & 1
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn roll_initiative<S: Scope>(&mut self) -> Sequence {
        let draws = self.round_luck.purpose(Purpose::SideInitiative).pair();
        self.order.passes = 1;
        if S::FULL {
            self.roll_each(draws);
            dispatch!(self.level, simd => self.order.sort(simd));
        } else {
            if !S::SIMPLE {
                self.count_blows();
            }
            if let Some(side) = self.leading_side(draws) {
                return Sequence::BySide(side);
            }
            dispatch!(self.level, simd => self.roll_at_once(simd, draws));
        }
        self.order.count = self.ranks[0].count() + self.ranks[1].count();
        Sequence::ByTurn
    }

    fn roll_each(&mut self, draws: [u32; 2]) {
        self.order.turns.fill(Turn::NEVER);
        self.each_standing(|fight, who| {
            let (scene, side) = (fight.declared(who), fight.fighters[who].side);
            let pace = scene.matchup.pace(fight.battle.workshop, &fight.view(who, scene.target));
            let (rolled, moment) = pace.roll(fight.own_luck(who), draws[side as usize]);
            pace.credit.count();
            fight.order.turns[who] = Turn::new(moment, coin(side as u32, draws), who);
            let plight = &mut fight.plights[who];
            (plight.moment, plight.rolled, plight.tie_rolled) =
                (moment, rolled as i16, (pace.sign * moment.tiebreak()) as i16);
            let blows =
                if matches!(plight.intent, Intent::Melee | Intent::Shoot) { pace.blows(fight.round) } else { 1 };
            fight.fighters[who].blows = blows;
            fight.order.passes = fight.order.passes.max(blows);
        });
    }

    #[inline(always)]
    fn count_blows(&mut self) {
        for (fighter, pace) in self.fighters.iter_mut().zip(&self.steady.uneven) {
            fighter.blows = pace.blows(self.round);
            self.order.passes = self.order.passes.max(fighter.blows);
        }
    }

    /// The side that goes first, if each acts together and the two are not simultaneous.
    #[inline(always)]
    fn leading_side(&self, draws: [u32; 2]) -> Option<Side> {
        let (party, foes) = self.steady.in_step?;
        let moments = [party.roll_together(draws[0]), foes.roll_together(draws[1])];
        (moments[0] != moments[1]).then(|| {
            party.credit.add(self.ranks[0].count() as u64);
            foes.credit.add(self.ranks[1].count() as u64);
            select_unpredictable(moments[0] < moments[1], Side::Party, Side::Foes)
        })
    }

    #[inline(always)]
    fn roll_at_once<V: Simd>(&mut self, simd: V, draws: [u32; 2]) {
        let turns = self.order.turns.as_chunks_mut::<HANDFUL>().0;
        for (first, (paces, turns)) in (0..).step_by(HANDFUL).zip(self.steady.handfuls.iter().zip(turns)) {
            let standing = self.roll_call.from(first) as u32;
            let (moments, sides) = (paces.roll(simd, self.round_luck, draws, standing), paces.sides);
            for i in 0..HANDFUL {
                let turn = Turn::new(Moment(moments[i]), coin(sides[i], draws), first + i);
                turns[i] = select_unpredictable(standing & 1 << i != 0, turn, Turn::NEVER);
            }
        }
        self.order.sort(simd);
    }
}
