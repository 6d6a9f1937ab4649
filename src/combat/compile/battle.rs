//! Who fights whom, and where.

use super::cache::CompileCache;
use super::creature::CompiledCreature;
use super::event_filter::EventFilter;
use super::features::Features;
use super::matchup::Matchup;
use super::plan::{Plan, Post};
use super::reserves::{Reserve, reserves};
use super::shared_matchups::SharedMatchups;
use super::values::Values;
use crate::creature::Side;
use crate::formula::Conditions;
use crate::input::{Error, Result, limits};
use crate::rules::Ruleset;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ground {
    /// Feet between the sides at the start.
    pub distance: i32,
    pub frontage: Option<Frontage>,
    pub surprise: Option<Surprise>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Frontage {
    /// A field: attackers surround their target, and those who find no room go round to the back rank.
    Open,
    /// So many of each side can fight at once.
    Corridor(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surprise {
    Rolled,
    /// This side is surprised, and the other is not.
    Of(Side),
}

/// One creature.
#[derive(Debug, Clone)]
pub struct Entrant {
    pub name: Rc<str>,
    pub kind: Rc<CompiledCreature>,
    /// In place of the sheet's dice.
    pub hp: Option<i32>,
    pub behind: Option<bool>,
    pub conditions: Conditions,
}

pub struct Battle<'w> {
    pub(in crate::combat) cache: &'w CompileCache<'w>,
    pub(in crate::combat) rules: &'w Ruleset,
    pub(in crate::combat) ground: Ground,
    /// The party, then the foes, then the places of those who may be summoned.
    pub(in crate::combat) entrants: Vec<Entrant>,
    party: usize,
    /// How many of the entrants are there from the start.
    pub(in crate::combat) listed: usize,
    /// Each kind of creature that may be summoned, with its places among the entrants.
    pub(in crate::combat) reserves: Vec<(Reserve, Range<usize>)>,
    pub(in crate::combat) kinds: Vec<Rc<CompiledCreature>>,
    /// Each entrant's place in `kinds`.
    pub(in crate::combat) kind_of: Vec<usize>,
    /// Where each kind's matchups start. They run by tool, then by the target's kind.
    rows: Vec<usize>,
    matchups: Vec<OnceCell<Rc<Matchup>>>,
    shared: SharedMatchups,
    /// It has a distance, a frontage or a back rank.
    pub(in crate::combat) ranked: bool,
    pub(in crate::combat) features: Features,
    /// Present where someone has options to choose among.
    pub(in crate::combat) values: Option<Values>,
    /// The party has more fights to come before it rests.
    pub(in crate::combat) more_to_come: bool,
}

impl<'w> Battle<'w> {
    /// With every feature allowed for, and no option measured.
    pub(in crate::combat) fn unmeasured(
        cache: &'w CompileCache<'w>,
        [party, foes]: [Vec<Entrant>; 2],
        ground: Ground,
        shared: SharedMatchups,
    ) -> Result<Self> {
        let mut held_back = Vec::new();
        for (side, listed) in Side::BOTH.into_iter().zip([&party, &foes]).filter(|_| cache.rules.summons) {
            held_back.extend(reserves(cache, side, &Vec::from_iter(listed.iter().map(|entrant| &*entrant.kind)))?);
        }
        let (party, listed, mut entrants) = (party.len(), party.len() + foes.len(), [party, foes].concat());
        let place = |reserve: Reserve| {
            let first = entrants.len();
            entrants.extend((1..=reserve.places).map(|number| Entrant {
                name: format!("summoned {} {number}", reserve.name).into(),
                kind: reserve.kind.clone(),
                hp: None,
                behind: None,
                conditions: Conditions::default(),
            }));
            (reserve, first..entrants.len())
        };
        let reserves = held_back.into_iter().map(place).collect();
        if entrants.len() > limits::CREATURES {
            return Err(Error::new(format!("a fight holds at most {} creatures", limits::CREATURES)));
        }
        let (mut kinds, mut kind_of) = (Vec::<Rc<CompiledCreature>>::new(), Vec::new());
        for entrant in &entrants {
            kind_of.push(kinds.iter().rposition(|kind| Rc::ptr_eq(kind, &entrant.kind)).unwrap_or_else(|| {
                kinds.push(entrant.kind.clone());
                kinds.len() - 1
            }));
        }
        let (mut rows, mut cells) = (Vec::new(), 0);
        for kind in &kinds {
            rows.push(cells);
            cells += kind.tools.len() * kinds.len();
        }
        Ok(Self {
            cache,
            rules: cache.rules,
            ranked: ground.distance > 0
                || ground.frontage.is_some()
                || entrants.iter().any(|entrant| entrant.behind == Some(true)),
            matchups: (0..cells).map(|_| OnceCell::new()).collect(),
            shared,
            features: Features::default(),
            values: None,
            more_to_come: false,
            ground,
            entrants,
            party,
            listed,
            reserves,
            kinds,
            kind_of,
            rows,
        })
    }

    /// The events that can set off a trigger between any two of its creatures.
    pub(in crate::combat) fn event_filter(&self) -> EventFilter {
        let mut filter = EventFilter::default();
        self.kinds.iter().for_each(|kind| filter.include(kind.event_filter(self.rules)));
        filter
    }

    pub fn creatures(&self) -> usize {
        self.entrants.len()
    }

    /// Whether it has a distance, a frontage or a back rank.
    pub fn has_ground(&self) -> bool {
        self.ranked
    }

    pub fn starts_apart(&self) -> bool {
        self.ground.distance > 0
    }

    /// Where a creature stands. A rank that was given is kept, whatever the plan.
    pub(in crate::combat) fn post(&self, plan: &Plan, who: usize) -> Post {
        let (entrant, laid_out) = (&self.entrants[who], self.starts_apart() || self.ground.frontage.is_some());
        let usual = match &entrant.kind.traits {
            traits if traits.stays_back => Post::Back,
            // On open ground the foes would only go round a short line.
            traits if traits.is_reserve && self.ground.frontage != Some(Frontage::Open) => Post::Reserve,
            _ => Post::Front,
        };
        match (entrant.behind, plan.post(who).filter(|_| who < self.party).unwrap_or(usual)) {
            (Some(true), Post::Front) => Post::Reserve,
            (Some(true), post) => post,
            (None, post) if laid_out => post,
            _ => Post::Front,
        }
    }

    /// Each member of the party who was not told to stand in front, with its post under a plan.
    pub fn open_posts(&self, plan: &Plan) -> impl Iterator<Item = (usize, Post)> {
        (0..self.party).filter(|&who| self.entrants[who].behind != Some(false)).map(|who| (who, self.post(plan, who)))
    }

    /// The numbers of a side's creatures, apart from any that are summoned.
    #[inline(always)]
    pub fn side(&self, side: Side) -> Range<usize> {
        if side == Side::Party { 0..self.party } else { self.party..self.listed }
    }

    #[inline(always)]
    pub(in crate::combat) fn matchup(&self, attacker: usize, tool: usize, target: usize) -> &Matchup {
        let place = &self.matchups[self.matchup_place(attacker, tool, target)];
        place.get().map_or_else(|| self.meet(place, attacker, tool, target), Rc::as_ref)
    }

    #[inline(always)]
    pub(in crate::combat) fn matchup_place(&self, attacker: usize, tool: usize, target: usize) -> usize {
        self.rows[attacker] + tool * self.kinds.len() + target
    }

    pub(in crate::combat) fn matchup_count(&self) -> usize {
        self.matchups.len()
    }

    #[cold]
    fn meet<'a>(&self, place: &'a OnceCell<Rc<Matchup>>, attacker: usize, tool: usize, target: usize) -> &'a Matchup {
        place.get_or_init(|| self.shared.get(&self.kinds[attacker], tool, &self.kinds[target]))
    }

    /// How many of a side can stand in its line.
    #[inline(always)]
    pub(in crate::combat) fn line_room(&self) -> usize {
        if let Some(Frontage::Corridor(abreast)) = self.ground.frontage { abreast } else { usize::MAX }
    }

    /// The kinds on a side, each once.
    pub(in crate::combat) fn kinds_on(&self, side: Side) -> Vec<usize> {
        let mut kinds = self.kind_of[self.side(side)].to_vec();
        kinds.extend(self.reserves.iter().filter(|own| own.0.side == side).map(|own| self.kind_of[own.1.start]));
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}
