//! When a creature acts in the round, and how often.

use super::workshop::{Credit, Workshop};
use crate::creature::Side;
use crate::dice::{HANDFUL, Handful, Luck, Odds, Purpose, Sampler, Seat};
use crate::formula::{Binary, Term, Unary};
use crate::input::{Error, Result, limits};
use crate::rules::{Ruleset, Scene};
use fearless_simd::{prelude::*, u32x16};
use std::hint::select_unpredictable;
use std::rc::Rc;

/// A phase, a count and a tiebreak, packed so that earlier is less. Equal moments are simultaneous.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd)]
pub(super) struct Moment(pub i32);

const TIE_BITS: u32 = 6;
const COUNT_BITS: u32 = 8;
/// The moment of phase 0, count 0 and tiebreak 0: the middle of each field.
const ORIGIN: i32 = 128 << TIE_BITS | 32;
/// Later than the moment of any creature.
const LAST: i32 = 31 << (COUNT_BITS + TIE_BITS);
/// Rates are counted in these parts of a blow, which halves to sixths all divide.
const PARTS: u32 = 60;

impl Moment {
    /// The same, but for the tiebreak.
    pub fn ties_with(self, other: Self) -> bool {
        self.0 >> TIE_BITS == other.0 >> TIE_BITS
    }

    pub fn tiebreak(self) -> i32 {
        self.0.rem_euclid(1 << TIE_BITS) - 32
    }

    pub fn phase(self) -> i32 {
        self.0 >> (COUNT_BITS + TIE_BITS)
    }

    pub fn count(self) -> i32 {
        (self.0 >> TIE_BITS).rem_euclid(1 << COUNT_BITS) - 128
    }
}

/// The cells behind a pace.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct PaceTerms(pub [Term; 8]);

impl PaceTerms {
    pub fn of(rules: &Ruleset, scene: &mut Scene) -> Result<Self> {
        let ids = &rules.ids;
        let [a, b, c, d] = [ids.initiative_roll, ids.initiative_shared, ids.initiative_high, ids.initiative_phase]
            .map(|cell| scene.cell(cell));
        let [e, f, g, h] = [ids.initiative_modifier, ids.initiative_tiebreak, ids.attack_blows, ids.attack_early]
            .map(|cell| scene.cell(cell));
        Ok(Self([a?, b?, c?, d?, e?, f?, g?, h?]))
    }
}

impl Default for PaceTerms {
    fn default() -> Self {
        Self([Term::ZERO; 8])
    }
}

#[derive(Debug, Clone)]
pub(super) struct Pace {
    /// It uses its side's draw for the roll.
    shared: bool,
    roll: Rc<Sampler>,
    /// -1 where a high roll goes first.
    pub sign: i32,
    /// The moment of a roll of 0.
    start: i32,
    /// Anything else that it rolls for itself.
    own: Option<Rc<Sampler>>,
    rate: u32,
    early: bool,
    pub credit: Credit,
}

impl Pace {
    pub fn new(terms: &PaceTerms, credit: Credit, workshop: &Workshop) -> Result<Self> {
        let (rules, [roll, shared, high, phase, modifier, tiebreak, blows, early]) = (workshop.rules, &terms.0);
        let ids = &rules.ids;
        let within = |term: &Term, cell, most: i32| -> Result<Odds> {
            let odds = term.odds().map_err(|error| error.at(rules.blame(cell)))?;
            if odds.lowest() >= (-most).into() && odds.highest() <= most.into() {
                return Ok(odds);
            }
            Err(Error::new(format!("`{}` must stay from -{most} to {most}", rules[cell].name)).at(rules.blame(cell)))
        };
        let rolls = within(roll, ids.initiative_roll, 100)?;
        within(modifier, ids.initiative_modifier, 127 - rolls.highest().max(-rolls.lowest()) as i32)?;
        within(phase, ids.initiative_phase, 30)?;
        within(tiebreak, ids.initiative_tiebreak, 30)?;
        if blows.rolls() {
            let error = Error::new("a rate of attacks cannot be rolled").help("use a trigger that does `attack`");
            return Err(error.at(rules.blame(ids.attack_blows)));
        }
        let rate = within(blows, ids.attack_blows, limits::BLOWS as i32)?.mean();
        let sign = if high.is_true() { -1 } else { 1 };
        let mut offset = Term::from(ORIGIN);
        for (part, weight) in [(phase, 1 << (COUNT_BITS + TIE_BITS)), (modifier, 1 << TIE_BITS), (tiebreak, sign)] {
            let part = Term::binary(Binary::Multiply, Term::unary(Unary::Floor, part.clone())?, weight.into())?;
            offset = Term::binary(Binary::Add, offset, part)?;
        }
        Ok(Self {
            shared: shared.is_true(),
            roll: workshop.sampler(roll)?,
            sign,
            start: offset.number().unwrap_or(0.0) as i32,
            own: offset.rolls().then(|| workshop.sampler(&offset)).transpose()?,
            rate: (rate * f64::from(PARTS)).round() as u32,
            early: early.is_true(),
            credit,
        })
    }

    /// Whether everyone on a side with this pace acts at the same moment.
    pub fn is_in_step_with(&self, other: &Self) -> bool {
        let alone = |pace: &Self| !pace.shared || pace.own.is_some();
        !alone(self)
            && !alone(other)
            && Rc::ptr_eq(&self.roll, &other.roll)
            && (self.sign, self.start) == (other.sign, other.start)
    }

    /// A creature's die for the round, and the moment that it gives.
    #[inline(always)]
    pub fn roll(&self, luck: Luck, side_draw: u32) -> (i32, Moment) {
        let [own, more] = Self::draws(luck);
        let rolled = self.roll.draw(if self.shared { side_draw } else { own });
        (rolled, Moment(self.own.as_ref().map_or(self.start, |own| own.draw(more)) + self.delay(rolled)))
    }

    /// The moment of a whole side that is in step.
    #[inline(always)]
    pub fn roll_together(&self, side_draw: u32) -> Moment {
        Moment(self.start + self.delay(self.roll.draw(side_draw)))
    }

    #[inline(always)]
    fn draws(luck: Luck) -> [u32; 2] {
        luck.purpose(Purpose::Initiative).pair()
    }

    #[inline(always)]
    fn delay(&self, rolled: i32) -> i32 {
        (self.sign * rolled) << TIE_BITS
    }

    pub fn is_one_a_round(&self) -> bool {
        self.rate == PARTS
    }

    #[inline(always)]
    pub fn blows(&self, round: u32) -> u8 {
        let lead = if self.early { PARTS - 1 } else { 0 };
        ((round * self.rate + lead) / PARTS - ((round - 1) * self.rate + lead) / PARTS) as u8
    }
}

/// The paces of a handful of creatures, laid side by side so that all can roll at once.
#[derive(Default)]
pub(super) struct Paces {
    pub sides: [u32; HANDFUL],
    seats: [Seat; HANDFUL],
    shared: [bool; HANDFUL],
    delays: Handful,
    starts: Handful,
    /// Each with the creatures that it is for, as bits.
    credits: Vec<(Credit, u32)>,
}

impl Paces {
    /// Each creature's pace, side and seat.
    pub fn new(creatures: &[(&Pace, Side, Seat)]) -> Self {
        let delays =
            |pace: &Pace| pace.roll.stairs().into_iter().map(|(at, rolled)| (at, pace.delay(rolled))).collect();
        let starts = |pace: &Pace| pace.own.as_ref().map_or(vec![(0, pace.start)], |own| own.stairs());
        let nobody = std::iter::repeat(vec![(0, LAST)]);
        let mut paces = Self {
            delays: Handful::new(creatures.iter().map(|creature| delays(creature.0))),
            starts: Handful::new(creatures.iter().map(|creature| starts(creature.0)).chain(nobody).take(HANDFUL)),
            ..Self::default()
        };
        for (i, &(pace, side, seat)) in creatures.iter().enumerate() {
            (paces.sides[i], paces.seats[i], paces.shared[i]) = (side as u32, seat, pace.shared);
            match paces.credits.iter_mut().find(|known| known.0.is(&pace.credit)) {
                Some(known) => known.1 |= 1 << i,
                None => paces.credits.push((pace.credit.clone(), 1 << i)),
            }
        }
        paces
    }

    /// Counts a roll for each of those who stand.
    #[inline(always)]
    pub fn credit(&self, standing: u32) {
        for (credit, those) in &self.credits {
            credit.add((those & standing).count_ones().into());
        }
    }

    /// What `Pace::roll` gives each of them. `luck` is the round's.
    #[inline(always)]
    pub fn roll<V: Simd>(&self, simd: V, luck: Luck, side_draws: [u32; 2]) -> [i32; HANDFUL] {
        let (mut first, mut more) = ([0; HANDFUL], [0; HANDFUL]);
        for i in 0..HANDFUL {
            let (own, side) = (Pace::draws(luck.at(self.seats[i])), self.sides[i] == 0);
            let side_draw = select_unpredictable(side, side_draws[0], side_draws[1]);
            (first[i], more[i]) = (select_unpredictable(self.shared[i], side_draw, own[0]), own[1]);
        }
        let (first, more) = (u32x16::load_array(simd, first), u32x16::load_array(simd, more));
        (self.starts.draw(simd, more) + self.delays.draw(simd, first)).to_array()
    }
}
