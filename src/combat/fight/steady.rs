//! Initiative in a plain fight. Nobody's pace varies, so it can be rolled a round early and need not be waited for.

use super::Fight;
use super::fighter::Fighter;
use super::handful::Handful;
use super::initiative::{Sequence, side_draws};
use super::order::{HANDFUL, Turn};
use super::roster::Roster;
use super::scope::Scope;
use crate::combat::battle::Battle;
use crate::combat::pace::Pace;
use crate::combat::survey::FEW;
use crate::creature::Side;
use fearless_simd::{Simd, dispatch};
use std::hint::select_unpredictable;

#[derive(Default)]
pub(super) struct Steady<'b> {
    pub paces: Vec<&'b Pace>,
    /// In a simple fight, unless each side acts together.
    handfuls: Vec<Handful>,
    /// What they made for this round.
    pub draws: Roster<[u32; 2], FEW>,
    /// Each side's, if each acts together.
    pub in_step: Option<(&'b Pace, &'b Pace)>,
    /// Whether the party will then go first in the coming round, and whether the foes will go at the same moment.
    coming: (bool, bool),
    /// Someone has other than one blow a round.
    pub uneven: bool,
}

impl<'b> Steady<'b> {
    pub fn new(battle: &'b Battle, fighters: &[Fighter]) -> Self {
        let Some(plain) = &battle.survey.plain else { return Self::default() };
        let paces: Vec<&Pace> = battle.kind_of.iter().map(|&kind| &plain.paces[kind]).collect();
        let together = |side| {
            let own = &paces[battle.side(side)];
            own.iter().all(|pace| pace.is_in_step_with(own[0])).then(|| own[0])
        };
        let (in_step, uneven) =
            (together(Side::Party).zip(together(Side::Foes)), !paces.iter().all(|pace| pace.is_one_a_round()));
        let firsts = (0..paces.len()).step_by(HANDFUL).filter(|_| plain.simple && in_step.is_none());
        let handfuls = firsts.map(|first| Handful::new(first, fighters, &paces)).collect();
        Self { paces, handfuls, in_step, uneven, ..Self::default() }
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn count_blows(&mut self) {
        for (fighter, pace) in self.fighters.iter_mut().zip(&self.steady.paces) {
            fighter.blows = pace.blows(self.round);
            self.order.passes = self.order.passes.max(fighter.blows);
        }
    }

    /// Gives what was rolled for this round, and rolls for the next.
    #[inline(always)]
    pub(super) fn roll_by_side(&mut self, (party, foes): (&Pace, &Pace)) -> Sequence {
        let draws = side_draws(self.round_luck.round(1));
        let turn = |pace: &Pace, side: Side| Turn::new(pace.moment_of(draws[side as usize]), side, 0).tossed(draws);
        let (party, foes) = (turn(party, Side::Party), turn(foes, Side::Foes));
        let coming = (party < foes, party.moment() == foes.moment());
        let (party_first, simultaneous) = std::mem::replace(&mut self.steady.coming, coming);
        Sequence::BySide { first: select_unpredictable(party_first, Side::Party, Side::Foes), simultaneous }
    }

    #[inline(always)]
    pub(super) fn take_what_was_rolled(&mut self) {
        let places = self.steady.draws.0.as_chunks_mut().0.iter_mut().zip(self.order.rolled.0.as_chunks_mut().0);
        for (nth, (handful, (draws, turns))) in self.steady.handfuls.iter().zip(places).enumerate() {
            (*draws, *turns) = (handful.draws, handful.turns);
            handful.credit((self.roll_call.first_file() >> (nth * HANDFUL)) as u32);
        }
    }

    #[inline(always)]
    pub(super) fn roll_ahead(&mut self, simd: impl Simd) {
        let luck = self.round_luck.round(1);
        let draws = side_draws(luck);
        for handful in &mut self.steady.handfuls {
            handful.roll(simd, luck, draws);
        }
    }

    /// Starts what each round of a plain fight keeps up.
    #[inline(always)]
    pub(super) fn draw_for_the_first_round<S: Scope>(&mut self) {
        if let Some(paces) = self.steady.in_step {
            self.roll_by_side(paces);
            self.everyone().filter(|_| S::SIMPLE).for_each(|who| _ = self.take_draws(who));
        } else if S::SIMPLE {
            dispatch!(self.level, simd => self.roll_ahead(simd));
        }
    }
}
