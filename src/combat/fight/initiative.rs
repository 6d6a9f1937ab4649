//! Rolling initiative.

use super::Fight;
use super::fighter::Fighter;
use super::handful::Handful;
use super::order::{HANDFUL, Turn};
use super::roster::Roster;
use super::scope::Scope;
use super::strike::attack_draws;
use crate::combat::battle::Battle;
use crate::combat::kind::Intent;
use crate::combat::pace::Pace;
use crate::combat::survey::FEW;
use crate::combat::watch::Found;
use crate::creature::Side;
use crate::dice::{Luck, Purpose};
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
    paces: Vec<&'b Pace>,
    /// In a simple fight.
    handfuls: Vec<Handful>,
    /// What they made for this round.
    pub draws: Roster<[u32; 2], FEW>,
    /// Each side's, if each acts together.
    in_step: Option<(&'b Pace, &'b Pace)>,
    /// Whether the party will then go first in the coming round, and whether the foes will go at the same moment.
    coming: (bool, bool),
    /// Someone has other than one blow a round.
    uneven: bool,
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
        let firsts = (0..paces.len()).step_by(HANDFUL).filter(|_| plain.simple);
        let handfuls = firsts.map(|first| Handful::new(first, fighters, &paces)).collect();
        Self { paces, handfuls, in_step, uneven, ..Self::default() }
    }
}

#[inline(always)]
fn side_draws(round_luck: Luck) -> [u32; 2] {
    round_luck.purpose(Purpose::SideInitiative).pair()
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn roll_initiative<S: Scope>(&mut self) -> Sequence {
        self.order.passes = 1;
        if !S::SIMPLE && self.steady.uneven {
            self.count_blows();
        }
        if let Some(paces) = self.steady.in_step.filter(|_| !S::FULL) {
            paces.0.credit.add(self.ranks[0].count() as u64);
            paces.1.credit.add(self.ranks[1].count() as u64);
            return self.roll_by_side(paces);
        }
        if !S::SIMPLE {
            let draws = side_draws(self.round_luck);
            self.each_standing(|fight, who| fight.roll_turn::<S>(who, draws));
        }
        dispatch!(self.level, simd => self.put_in_order::<S>(simd));
        Sequence::ByTurn
    }

    #[inline(always)]
    fn count_blows(&mut self) {
        for (fighter, pace) in self.fighters.iter_mut().zip(&self.steady.paces) {
            fighter.blows = pace.blows(self.round);
            self.order.passes = self.order.passes.max(fighter.blows);
        }
    }

    /// Gives what was rolled a round early, so that the round need not wait for it, and rolls for the next.
    #[inline(always)]
    fn roll_by_side(&mut self, (party, foes): (&Pace, &Pace)) -> Sequence {
        let draws = side_draws(self.round_luck.round(1));
        let turn = |pace: &Pace, side: Side| Turn::new(pace.moment_of(draws[side as usize]), side, 0).tossed(draws);
        let (party, foes) = (turn(party, Side::Party), turn(foes, Side::Foes));
        let coming = (party < foes, party.moment() == foes.moment());
        let (party_first, simultaneous) = std::mem::replace(&mut self.steady.coming, coming);
        Sequence::BySide { first: select_unpredictable(party_first, Side::Party, Side::Foes), simultaneous }
    }

    #[inline(always)]
    fn roll_turn<S: Scope>(&mut self, who: usize, side_draws: [u32; 2]) {
        let pace = if S::FULL {
            let scene = self.declared(who);
            scene.matchup.pace(self.battle.workshop, &self.view(who, scene.target))
        } else {
            Found::Usual(self.steady.paces[who])
        };
        let (luck, side) = (self.own_luck(who), self.fighters[who].side);
        let draw = if pace.shared { side_draws[side as usize] } else { Pace::own_draw(attack_draws(luck, 0, 0)) };
        let (rolled, moment) = pace.roll(draw, luck);
        pace.credit.count();
        self.order.rolled[who] = Turn::new(moment, side, who).tossed(side_draws);
        if S::FULL {
            let plight = &mut self.plights[who];
            (plight.moment, plight.rolled, plight.tie_rolled) = (moment, rolled as i16, pace.tiebreak(moment) as i16);
            let blows = if matches!(plight.intent, Intent::Melee | Intent::Shoot) { pace.blows(self.round) } else { 1 };
            self.fighters[who].blows = blows;
            self.order.passes = self.order.passes.max(blows);
        }
    }

    /// In a simple fight the turns were rolled a round early, so that the round need not wait for them.
    #[inline(always)]
    fn put_in_order<S: Scope>(&mut self, simd: impl Simd) {
        let handfuls = if S::SIMPLE { &self.steady.handfuls[..] } else { &[] };
        let places = self.steady.draws.0.as_chunks_mut().0.iter_mut().zip(self.order.rolled.0.as_chunks_mut().0);
        for (nth, (handful, (draws, turns))) in handfuls.iter().zip(places).enumerate() {
            (*draws, *turns) = (handful.draws, handful.turns);
            handful.credit((self.roll_call.first_file() >> (nth * HANDFUL)) as u32);
        }
        self.order.sort::<S>(simd, &self.roll_call, self.ranks[0].count() + self.ranks[1].count());
        if S::SIMPLE {
            self.roll_ahead(simd);
        }
    }

    #[inline(always)]
    fn roll_ahead(&mut self, simd: impl Simd) {
        let luck = self.round_luck.round(1);
        for handful in &mut self.steady.handfuls {
            handful.roll(simd, luck, side_draws(luck));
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
