//! The fights that a day or a career draws on.

use super::lineup::{self, Lineup};
use super::trial::Remarks;
use super::{Case, Setting, keys};
use crate::combat::Ground;
use crate::creature::Side;
use crate::dice::{Luck, Purpose, Sampler};
use crate::input::{Fields, Node, Result, limits, same_name};

pub(super) struct Encounter<'r> {
    pub foes: Lineup<'r>,
    pub ground: Ground,
    weight: f64,
    /// The least party level that meets it.
    level: u32,
}

pub(super) struct Encounters<'r> {
    pub all: Vec<Encounter<'r>>,
    /// For a random table, each level that starts a band, with the odds of its encounters.
    bands: Vec<(u32, Sampler)>,
}

impl<'r> Encounters<'r> {
    /// `fights` are met in order, over and over; a `table` is drawn from at random.
    pub fn read(fields: &Fields, fallback: Option<&Node>, case: &Case, setting: &Setting<'r>) -> Result<Self> {
        let (list, random) = match (fields.get("fights"), fields.get("table")) {
            (Some(_), Some(table)) => return Err(table.error("give `fights` or `table`, not both")),
            (Some(fights), None) => (fights, false),
            (None, table) => (
                table
                    .or(fallback)
                    .ok_or_else(|| fields.place.error("this needs `fights`, a list, or a random `table`"))?,
                true,
            ),
        };
        if list.items().is_empty() || list.items().len() > limits::KINDS {
            return Err(list.error(format!("this needs from 1 to {} encounters", limits::KINDS)));
        }
        let ground = lineup::ground(fields, Ground::default())?;
        let all: Vec<_> = list
            .items()
            .iter()
            .map(|node| Encounter::read(node, ground, random, case, setting))
            .collect::<Result<_>>()?;
        let levels: std::collections::BTreeSet<u32> =
            all.iter().map(|encounter| encounter.level).filter(|_| random).collect();
        let band = |level| {
            let of_band = || (0..).zip(&all).filter(move |(_, encounter)| encounter.level == level);
            let total: f64 = of_band().map(|(_, encounter)| encounter.weight).sum();
            (level, Sampler::new(of_band().map(|(i, encounter)| (i, encounter.weight / total))))
        };
        Ok(Self { bands: levels.into_iter().map(band).collect(), all })
    }

    /// The place in `all` of a party's `nth` fight. `luck` is that fight's.
    pub fn pick(&self, nth: u64, level: u32, luck: Luck) -> usize {
        match self.bands.iter().rfind(|band| band.0 <= level).or(self.bands.first()) {
            Some((_, odds)) => odds.draw(luck.purpose(Purpose::Encounter).pair()[0]) as usize,
            None => (nth % self.all.len() as u64) as usize,
        }
    }

    pub fn is_rolled(&self) -> bool {
        self.all.iter().any(|encounter| encounter.foes.is_rolled())
    }

    pub fn remarks(&self) -> Remarks {
        self.all.iter().flat_map(|encounter| encounter.foes.remarks()).collect()
    }

    pub fn mean_count(&self) -> usize {
        self.all.iter().map(|encounter| encounter.foes.count()).sum::<usize>() / self.all.len()
    }
}

impl<'r> Encounter<'r> {
    /// A table with `foes`, or just the foes.
    fn read(node: &Node, ground: Ground, random: bool, case: &Case, setting: &Setting<'r>) -> Result<Self> {
        let lineup = |foes: &Node| Lineup::new(Side::Foes, setting.members(foes, &case.swept[1], Side::Foes)?, foes);
        if !node.entries().is_ok_and(|entries| entries.iter().any(|(key, _)| same_name(key, "foes"))) {
            return Ok(Self { foes: lineup(node)?, ground, weight: 1.0, level: 1 });
        }
        let fields =
            node.fields("encounter", &[&["foes"][..], keys::GROUND, if random { keys::DRAWN } else { &[] }].concat())?;
        let weight = |node: &Node| {
            Some(node.number()?)
                .filter(|weight| (1e-6..=1e6).contains(weight))
                .ok_or_else(|| node.error("a weight is a number above 0"))
        };
        Ok(Self {
            foes: lineup(fields.need("foes")?)?,
            ground: lineup::ground(&fields, ground)?,
            weight: fields.read("weight", weight)?.unwrap_or(1.0),
            level: fields.read("level", |level| level.whole(1, limits::LEVEL.into()))?.unwrap_or(1) as u32,
        })
    }
}
