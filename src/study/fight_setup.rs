//! A fight under one set of rules: its two sides and its ground, ready to be rolled and played.

use super::attendance::Attendance;
use super::given_plan::given_plan;
use super::ground::grounds;
use super::lineup::Lineup;
use super::trial::Remarks;
use super::{Case, Setting};
use crate::combat::{Battle, CompileCache, Entrant, Fight, Ground, Plan, ScopeName, SharedMatchups};
use crate::creature::Side;
use crate::dice::Luck;
use crate::input::{Error, Node, Result, limits};
use crate::player::{Effort, rehearsal_luck, rehearse};
use crate::rules::Ruleset;
use std::ops::Range;

/// The parties, or the mixes of foes and ground, over which a plan is rehearsed.
const REHEARSED: u64 = 8;
const REHEARSED_IN_GENERAL: u64 = 64;

#[derive(Clone)]
pub struct FightSetup<'r> {
    pub rules: &'r Ruleset,
    pub sides: [Lineup<'r>; 2],
    /// Each is as likely as the others.
    pub grounds: Vec<Ground>,
    pub plan: Plan,
}

/// The creatures of a fight, as they were rolled for one block.
pub(super) struct RolledSides<'a> {
    setup: &'a FightSetup<'a>,
    pub cache: &'a CompileCache<'a>,
    entrants: [Vec<Entrant>; 2],
    matchups: SharedMatchups,
}

impl<'r> FightSetup<'r> {
    pub fn new(rules: &'r Ruleset, sides: [Lineup<'r>; 2], grounds: Vec<Ground>) -> Result<Self> {
        if sides[0].count() + sides[1].count() > limits::CREATURES {
            return Err(Error::new(format!("a fight holds at most {} creatures", limits::CREATURES)));
        }
        Ok(Self { rules, sides, grounds, plan: Plan::default() })
    }

    pub fn of_case(case: &Case, setting: &Setting<'r>) -> Result<Self> {
        let fields = case.fields()?;
        let lineup = |side| Lineup::listed(side, &fields, case, setting);
        let sides = [lineup(Side::Party)?, lineup(Side::Foes)?];
        let foes = fields.need("foes")?;
        let setup = Self::new(setting.rules, sides, grounds(&fields, &[Ground::default()])?);
        let setup = setup.map_err(|error| error.at(&foes.place))?;
        let rehearses = fields.read("rehearse", Node::flag)?.unwrap_or(true);
        match fields.read("plan", given_plan)? {
            None if rehearses => setup.rehearsed(),
            plan => Ok(Self { plan: plan.unwrap_or_default(), ..setup }),
        }
    }

    /// The same fight, with the plan that the party finds by rehearsing it. That does not depend on the seed.
    pub fn rehearsed(self) -> Result<Self> {
        let effort = if self.is_rolled() { Effort::Quick } else { Effort::Thorough };
        Ok(Self { plan: self.found_plan(effort, REHEARSED)?, ..self })
    }

    /// The best plan of those that name no member and no spell, and so can be kept under other rules.
    pub fn general_plan(&self, effort: Effort) -> Result<Plan> {
        self.found_plan(effort, REHEARSED_IN_GENERAL)
    }

    fn found_plan(&self, effort: Effort, mixes: u64) -> Result<Plan> {
        let (cache, luck) = (CompileCache::new(self.rules), rehearsal_luck());
        let (parties, mut battles) = (if self.is_rolled() { mixes } else { 1 }, Vec::new());
        for block in 0..parties {
            let rolled = self.rolled(&cache, luck, block)?;
            let each = if self.varies() { mixes / parties } else { 1 };
            for nth in block * each..(block + 1) * each {
                battles.push(rolled.battle(&self.attendance(luck, nth, mixes))?);
            }
        }
        let plan = rehearse(&battles, effort);
        cache.check().map(|()| plan)
    }

    /// The same fight, and the same plan, with every count of one side multiplied.
    pub fn scaled(&self, side: Side, times: f64) -> Result<Self> {
        let mut sides = self.sides.clone();
        let lineup = &self.sides[side as usize];
        sides[side as usize] = lineup.with_counts(lineup.counts.iter().map(|count| count * times))?;
        Ok(Self { plan: self.plan.clone(), ..Self::new(self.rules, sides, self.grounds.clone())? })
    }

    /// The scope of the engine that plays its first sample.
    pub fn scope(&self) -> Result<ScopeName> {
        let luck = Luck::default();
        self.roll(luck, 0, |sides| sides.stage(&self.attendance(luck, 0, 1), |fight| Ok(fight.scope())))
    }

    pub fn is_rolled(&self) -> bool {
        self.sides.iter().any(Lineup::is_rolled)
    }

    /// The most creatures that can be in it.
    pub fn creatures(&self) -> usize {
        self.sides.iter().map(Lineup::count).sum()
    }

    pub fn remarks(&self) -> Remarks {
        self.sides.iter().flat_map(Lineup::remarks).collect()
    }

    /// Who is at one sample, and where. `block` is the number of samples in a block.
    pub(super) fn attendance(&self, luck: Luck, sample: u64, block: u64) -> Attendance {
        Attendance::draw(&self.sides, self.grounds.len(), luck, sample / block, sample % block)
    }

    /// Whether samples differ in who is there, or where.
    pub(super) fn varies(&self) -> bool {
        self.grounds.len() > 1 || self.sides.iter().flat_map(|side| &side.counts).any(|count| count.fract() > 0.0)
    }

    /// Rolls both sides for one block.
    pub(super) fn roll<T>(&self, luck: Luck, block: u64, play: impl FnOnce(&RolledSides) -> Result<T>) -> Result<T> {
        play(&self.rolled(&CompileCache::new(self.rules), luck, block)?)
    }

    fn rolled<'a>(&'a self, cache: &'a CompileCache<'a>, luck: Luck, block: u64) -> Result<RolledSides<'a>> {
        let [party, foes] = self.sides.each_ref().map(|side| side.entrants(cache, luck, block));
        Ok(RolledSides { setup: self, cache, entrants: [party?, foes?], matchups: SharedMatchups::default() })
    }

    /// The samples of a range, grouped by who is there and where, so that each group needs one battle.
    pub(super) fn grouped(&self, luck: Luck, samples: Range<u64>, block: u64) -> Vec<(Attendance, Vec<u64>)> {
        let mut groups = indexmap::IndexMap::<_, Vec<u64>, rustc_hash::FxBuildHasher>::default();
        samples.for_each(|sample| groups.entry(self.attendance(luck, sample, block)).or_default().push(sample));
        groups.into_iter().collect()
    }
}

impl<'a> RolledSides<'a> {
    /// Sets up the battle of those who are there. No group may have more than were rolled.
    pub fn stage<T>(&self, attendance: &Attendance, play: impl FnOnce(&mut Fight) -> Result<T>) -> Result<T> {
        let played = play(&mut Fight::following(&self.battle(attendance)?, &self.setup.plan))?;
        self.cache.check().map(|()| played)
    }

    fn battle(&self, attendance: &Attendance) -> Result<Battle<'a>> {
        let sides = Side::BOTH.map(|side| {
            let rolled = self.setup.sides[side as usize].groups.iter().map(|group| group.1.start);
            let groups = rolled.zip(attendance.places(side));
            groups.flat_map(|(first, there)| &self.entrants[side as usize][first..][..there.len()]).cloned().collect()
        });
        Battle::sharing(self.cache, sides, self.setup.grounds[attendance.ground], self.matchups.clone())
    }
}
