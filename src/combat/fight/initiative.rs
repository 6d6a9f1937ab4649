//! Rolling initiative.

use super::Fight;
use super::fighter::Fighter;
use super::order::Turn;
use super::scope::Scope;
use crate::combat::battle::Battle;
use crate::combat::kind::Intent;
use crate::combat::pace::{Moment, Pace, Paces};
use crate::creature::Side;
use crate::dice::{HANDFUL, Luck, Purpose};
use fearless_simd::{Simd, dispatch};
use std::hint::select_unpredictable;

/// How a round's turns follow one another.
#[derive(Debug, Clone, Copy)]
pub(super) enum Sequence {
    /// All of one side, then all of the other: later, or at the same moment.
    BySide { first: Side, simultaneous: bool },
    /// As the order lists them.
    ByTurn,
}

/// Everyone's pace, in a plain fight, where it never varies.
#[derive(Default)]
pub(super) struct Steady<'b> {
    handfuls: Vec<Paces>,
    /// The coming round's turns in order, for the standing and the fallen alike.
    coming: Vec<Turn>,
    /// Those of the round after, not yet sorted.
    rolled: Vec<Turn>,
    /// Each side's, if each acts together.
    in_step: Option<(&'b Pace, &'b Pace)>,
    /// Each creature's, unless all have one blow a round.
    uneven: Vec<&'b Pace>,
}

impl<'b> Steady<'b> {
    pub fn new(battle: &'b Battle, fighters: &[Fighter]) -> Self {
        let Some(plain) = &battle.survey.plain else { return Self::default() };
        let paces: Vec<&Pace> = battle.kind_of.iter().map(|&kind| &plain.paces[kind]).collect();
        let together = |side| {
            let own = &paces[battle.side(side)];
            own.iter().all(|pace| pace.is_in_step_with(own[0])).then(|| own[0])
        };
        let seated: Vec<_> = paces.iter().zip(fighters).map(|(&pace, one)| (pace, one.side, one.seat)).collect();
        Self {
            handfuls: seated.chunks(HANDFUL).map(Paces::new).collect(),
            coming: Turn::room(paces.len()),
            rolled: Turn::room(paces.len()),
            in_step: together(Side::Party).zip(together(Side::Foes)),
            uneven: if paces.iter().all(|pace| pace.is_one_a_round()) { Vec::new() } else { paces },
        }
    }

    /// Sorts what was last rolled, and rolls for a later round. Neither waits for the other.
    #[inline(always)]
    fn advance<V: Simd>(&mut self, simd: V, round_luck: Luck, creatures: usize) {
        std::mem::swap(&mut self.coming, &mut self.rolled);
        Turn::sort(simd, &mut self.coming, creatures);
        self.roll(simd, round_luck);
    }

    #[inline(always)]
    fn roll<V: Simd>(&mut self, simd: V, round_luck: Luck) {
        let (draws, turns) = (side_draws(round_luck), self.rolled.as_chunks_mut::<HANDFUL>().0);
        for (first, (paces, turns)) in (0..).step_by(HANDFUL).zip(self.handfuls.iter().zip(turns)) {
            let (moments, sides) = (paces.roll(simd, round_luck, draws), paces.sides);
            for i in 0..HANDFUL {
                turns[i] = Turn::new(Moment(moments[i]), coin(sides[i], draws), first + i);
            }
        }
    }
}

#[inline(always)]
fn side_draws(round_luck: Luck) -> [u32; 2] {
    round_luck.purpose(Purpose::SideInitiative).pair()
}

/// Which side goes first within a moment, so that none gains by being listed first.
#[inline(always)]
fn coin(side: u32, draws: [u32; 2]) -> u32 {
    (draws[0] ^ side) & 1
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn roll_initiative<S: Scope>(&mut self) -> Sequence {
        self.order.passes = 1;
        if !S::FULL && !S::SIMPLE {
            self.count_blows();
        }
        match self.steady.in_step {
            _ if S::FULL => self.roll_each(),
            Some(paces) => return self.roll_by_side(paces),
            None => self.roll_ahead::<S>(),
        }
        self.order.count = self.ranks[0].count() + self.ranks[1].count();
        Sequence::ByTurn
    }

    fn roll_each(&mut self) {
        let draws = side_draws(self.round_luck);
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
        dispatch!(self.level, simd => Turn::sort(simd, &mut self.order.turns, self.battle.creatures()));
    }

    #[inline(always)]
    fn count_blows(&mut self) {
        for (fighter, pace) in self.fighters.iter_mut().zip(&self.steady.uneven) {
            fighter.blows = pace.blows(self.round);
            self.order.passes = self.order.passes.max(fighter.blows);
        }
    }

    #[inline(always)]
    fn roll_by_side(&self, (party, foes): (&Pace, &Pace)) -> Sequence {
        let draws = side_draws(self.round_luck);
        let turn = |pace: &Pace, side: usize| {
            pace.credit.add(self.ranks[side].count() as u64);
            Turn::new(pace.roll_together(draws[side]), coin(side as u32, draws), 0)
        };
        let (party, foes) = (turn(party, 0), turn(foes, 1));
        let first = select_unpredictable(party < foes, Side::Party, Side::Foes);
        Sequence::BySide { first, simultaneous: party.moment() == foes.moment() }
    }

    /// Starts what `roll_ahead` keeps up.
    #[inline(always)]
    pub(super) fn roll_for_the_first_rounds(&mut self) {
        if self.steady.in_step.is_none() {
            dispatch!(self.level, simd => {
                self.steady.roll(simd, self.luck.round(1));
                self.steady.advance(simd, self.luck.round(2), self.battle.creatures());
            });
        }
    }

    /// Each round's order is made during the rounds before, so that it need not be waited for.
    #[inline(always)]
    fn roll_ahead<S: Scope>(&mut self) {
        let creatures = self.battle.creatures();
        let (mut count, turns) = (0, &mut self.order.turns[..]);
        for &turn in &self.steady.coming[..creatures] {
            turns[count] = turn;
            count += (self.roll_call.from::<S>(turn.who()) & 1) as usize;
        }
        for (first, paces) in (0..).step_by(HANDFUL).zip(&self.steady.handfuls) {
            paces.credit(self.roll_call.from::<S>(first) as u32);
        }
        dispatch!(self.level, simd => self.steady.advance(simd, self.round_luck.round(2), creatures));
    }
}
