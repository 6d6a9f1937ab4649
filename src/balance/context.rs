//! What every part of a report shares: the plan, the seed, how hard to look, and the work done.

use super::plan::Plan;
use crate::creature::Bestiary;
use crate::dice::Luck;
use crate::input::{Error, Result};
use crate::rules::{Library, Ruleset};
use crate::stats::StoppingRule;
use crate::study::{Progress, Sampling, Setting};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Half a point.
const USUAL_PRECISION: f64 = 0.005;
/// Past these, hundreds of cases would take days.
const FINEST: f64 = 0.000_5;
const MOST_SAMPLES: u64 = 5_000_000;
/// The fewest blocks that give a margin at all.
const FEWEST_BLOCKS: u64 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// As `Quick` at the middle level alone, with margins wide enough for it to be run at every edit.
    Rough,
    /// More foes, lethality and pace at the key levels.
    Quick,
    Full,
}

#[derive(Clone)]
pub struct ReportContext<'a> {
    pub(crate) library: &'a Library,
    pub(crate) plan: Arc<Plan>,
    pub(crate) seed: u64,
    /// As asked for, if it was.
    pub(crate) sampling: Option<Sampling>,
    pub(crate) depth: Depth,
    pub(crate) progress: &'a dyn Progress,
    pub(crate) bestiary: Arc<Bestiary>,
    fights: Arc<AtomicU64>,
}

/// A `Progress` that passes on only whether another has been cancelled.
pub(super) struct Cancellation<'a>(&'a dyn Progress);

impl Progress for Cancellation<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl<'a> ReportContext<'a> {
    pub fn new(
        library: &'a Library,
        seed: Option<u64>,
        sampling: Option<Sampling>,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        if matches!(sampling, Some(Sampling::Precision(..FINEST)))
            || matches!(sampling, Some(Sampling::Samples(n)) if n > MOST_SAMPLES)
        {
            let message = format!("this command takes a precision down to {FINEST}, or up to {MOST_SAMPLES} samples");
            return Err(Error::new(message).help("`houserule run` and `fight` can go further"));
        }
        Ok(Self {
            library,
            plan: Plan::bundled()?.into(),
            seed: seed.unwrap_or(1),
            sampling,
            depth: Depth::Full,
            progress,
            bestiary: Arc::default(),
            fights: Arc::default(),
        })
    }

    pub(super) fn with_sampling(&self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self.clone() }
    }

    /// The same at twice the usual margin, unless a precision was asked for.
    pub(super) fn rougher(&self) -> Self {
        self.with_sampling(self.sampling.unwrap_or(Sampling::Precision(2.0 * USUAL_PRECISION)))
    }

    /// The same with luck that no seed gives, for choices that every seed must make alike.
    pub(super) fn unseeded(&self) -> Self {
        Self { seed: u64::MAX, ..self.clone() }
    }

    /// The same with a count of fights of its own.
    pub(super) fn counted_apart(&self) -> Self {
        Self { fights: Arc::default(), ..self.clone() }
    }

    /// The luck of one stream of blocks.
    pub(super) fn luck(&self, stream: u64) -> Luck {
        Luck::new(self.seed).fork(stream)
    }

    pub(super) fn setting<'r>(&'r self, rules: &'r Ruleset) -> Setting<'r> {
        Setting::new(rules, &self.bestiary)
    }

    pub(super) fn cancellation(&self) -> Cancellation<'a> {
        Cancellation(self.progress)
    }

    pub(super) fn stop_if_cancelled(&self) -> Result<()> {
        if self.progress.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub(super) fn count(&self, fights: u64) {
        self.fights.fetch_add(fights, Ordering::Relaxed);
    }

    pub(super) fn fights(&self) -> u64 {
        self.fights.load(Ordering::Relaxed)
    }

    /// The margin of a share at one level. Every other margin is a multiple of it.
    pub(super) fn precision(&self) -> f64 {
        match (self.sampling, self.depth) {
            (Some(Sampling::Precision(precision)), _) => precision,
            (_, Depth::Full) => USUAL_PRECISION,
            (_, Depth::Quick) => 3.0 * USUAL_PRECISION,
            (_, Depth::Rough) => 8.0 * USUAL_PRECISION,
        }
    }

    /// How many times wider than the full report's usual ones the margins may be.
    pub(super) fn roughness(&self) -> f64 {
        self.precision() / USUAL_PRECISION
    }

    /// A number of samples that suits the usual precision, in proportion to the one asked for.
    pub(super) fn scaled(&self, samples: u64) -> u64 {
        (samples as f64 / (self.roughness() * self.roughness())).ceil() as u64
    }

    /// When to stop taking blocks of so many fights. `first` and `most` suit the usual precision, and the first look
    /// is never below `least`.
    pub(super) fn stopping(&self, fights_each: u64, [least, first, most]: [u64; 3]) -> StoppingRule {
        match self.sampling {
            Some(Sampling::Samples(samples)) => StoppingRule::exactly(samples.div_ceil(fights_each).max(FEWEST_BLOCKS)),
            _ => {
                let first = self.scaled(first).max(least).max(FEWEST_BLOCKS);
                StoppingRule { first, most: self.scaled(most).max(4 * first) }
            }
        }
    }
}
