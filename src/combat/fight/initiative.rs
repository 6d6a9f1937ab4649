//! Putting the round's turns in order.

use super::Fight;
use crate::combat::battle::Battle;
use crate::combat::pace::{Moment, Pace};
use crate::creature::Side;
use crate::dice::Purpose;

const WHO_BITS: u32 = 11;
/// Turns that are sorted by counting, which never mispredicts a branch.
const FEW: usize = 16;

/// A moment, a coin for which side goes first within it, and whose turn it is. Earlier is less.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u32);

impl Turn {
    #[inline(always)]
    fn new(moment: Moment, coin: u32, who: usize) -> Self {
        Self((moment.0 << 1 | coin) << WHO_BITS | who as u32)
    }

    #[inline(always)]
    pub fn who(self) -> usize {
        self.0 as usize % (1 << WHO_BITS)
    }

    #[inline(always)]
    pub fn moment(self) -> Moment {
        Moment(self.0 >> (WHO_BITS + 1))
    }
}

pub(super) struct Order {
    /// The first `count` are this round's.
    pub turns: Vec<Turn>,
    pub count: usize,
    /// The most blows that anyone has this round.
    pub passes: u8,
    /// The moment being played, while first blows are.
    pub now: Option<Moment>,
    /// A plain fight in which each side acts together, so that there is nothing to sort.
    in_step: bool,
    /// A plain fight in which everyone has one blow a round.
    even: bool,
}

impl Order {
    pub fn new(battle: &Battle) -> Self {
        let paces = |side| {
            let pace = |kind: usize| battle.survey.plain.as_ref()?.paces[kind].as_deref();
            battle.kinds_on(side).into_iter().map(pace).collect::<Option<Vec<&Pace>>>()
        };
        let every = |test: fn(&Pace, &Pace) -> bool| {
            Side::BOTH
                .into_iter()
                .all(|side| paces(side).is_some_and(|paces| paces.iter().all(|pace| test(pace, paces[0]))))
        };
        Self {
            turns: vec![Turn::default(); battle.creatures().max(FEW) + 1],
            count: 0,
            passes: 1,
            now: None,
            in_step: every(Pace::is_in_step_with),
            even: every(|pace, _| pace.is_one_a_round()),
        }
    }

    #[inline(always)]
    fn sort(&mut self) {
        if self.count > FEW {
            return self.turns[..self.count].sort_unstable();
        }
        let turns: [Turn; FEW] = std::array::from_fn(|i| self.turns[i]);
        let mut places = [0u32; FEW];
        for earlier in &turns[..self.count] {
            places.iter_mut().zip(turns).for_each(|(place, turn)| *place += u32::from(*earlier < turn));
        }
        turns.into_iter().zip(places).take(self.count).for_each(|(turn, place)| self.turns[place as usize] = turn);
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn roll_initiative<const FULL: bool>(&mut self) {
        let draws = self.round_luck.purpose(Purpose::SideInitiative).pair();
        if FULL || !self.order.even {
            self.order.passes = 1;
        }
        if !FULL && self.order.in_step {
            self.line_up_by_side(draws);
        } else {
            self.order.count = 0;
            self.everyone().for_each(|who| self.roll_for::<FULL>(who, draws));
            self.order.sort();
        }
        if !FULL && !self.order.even {
            for fighter in &mut self.fighters {
                fighter.blows = fighter.pace.map_or(1, |pace| pace.blows(self.round) as u8);
                self.order.passes = self.order.passes.max(fighter.blows);
            }
        }
    }

    /// Which side goes first among those on one moment. No rule should favour the one listed first.
    #[inline(always)]
    fn coin(side: Side, draws: [u32; 2]) -> u32 {
        (draws[0] ^ side as u32) & 1
    }

    #[inline(always)]
    fn roll_for<const FULL: bool>(&mut self, who: usize, side_draws: [u32; 2]) {
        let (stands, side) = (self.stands(who), self.fighters[who].side);
        let varying = if FULL && stands { Some(self.pace_of(who)) } else { None };
        let Some(pace) = (if FULL { varying.as_deref() } else { self.fighters[who].pace }) else { return };
        let [own, more] = self.own_luck(who).purpose(Purpose::Initiative).pair();
        let rolled = pace.roll(if pace.shared { side_draws[side as usize] } else { own });
        let moment = pace.moment(rolled, more);
        self.order.turns[self.order.count] = Turn::new(moment, Self::coin(side, side_draws), who);
        self.order.count += usize::from(stands);
        pace.credit.add(stands.into());
        if FULL {
            let plight = &mut self.plights[who];
            (plight.moment, plight.rolled, plight.tie_rolled) =
                (moment, rolled as i16, (pace.sign * moment.tiebreak()) as i16);
            let strikes =
                matches!(plight.intent, crate::combat::kind::Intent::Melee | crate::combat::kind::Intent::Shoot);
            self.fighters[who].blows = if strikes { pace.blows(self.round) as u8 } else { 1 };
            self.order.passes = self.order.passes.max(self.fighters[who].blows);
        }
    }

    fn pace_of(&self, who: usize) -> std::rc::Rc<Pace> {
        let scene = self.declared(who);
        scene.matchup.pace(self.battle.workshop, &self.view(who, scene.target))
    }

    #[inline(always)]
    fn line_up_by_side(&mut self, draws: [u32; 2]) {
        let firsts = Side::BOTH.map(|side| {
            let pace = self.fighters[self.battle.side(side).start].pace.expect("a plain fight has paces");
            pace.credit.add(self.ranks[side as usize].count() as u64);
            Turn::new(pace.moment(pace.roll(draws[side as usize]), 0), Self::coin(side, draws), 0)
        });
        self.order.count = self.ranks[0].count() + self.ranks[1].count();
        for side in Side::BOTH {
            let (own, other) = (side as usize, side.other() as usize);
            let start = if firsts[own] < firsts[other] { 0 } else { self.ranks[other].count() };
            let (mut next, last) = (start, start + self.ranks[own].count());
            for who in self.battle.side(side) {
                // The fallen are written too, out of the way, to save a branch.
                let (stands, spare) = (self.stands(who), self.order.count);
                self.order.turns[if next < last { next } else { spare }] = Turn(firsts[own].0 | who as u32);
                next += usize::from(stands);
            }
        }
    }
}
