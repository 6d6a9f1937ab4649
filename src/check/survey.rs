//! Sampling in looks: a glance at every case, then closer looks at only those that are unclear.

use super::Key;
use crate::input::Result;
use crate::rules::Library;
use crate::study::{self, Case, Figure, Note, Progress, Sampling, Scenario, StudyKind, Unit};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// The most looks at one case.
pub const LOOKS: usize = 10;
/// The first look is at least this good, so that its intervals can be trusted.
const GLANCE_PRECISION: f64 = 0.05;
const GLANCE_SAMPLES: u64 = 2_500;
/// A case stops at about this many times the samples that `run` would take.
const CEILING: u64 = 20;
/// A look that would not narrow the margins to this share of the last is not worth taking.
const WORTHWHILE: f64 = 0.75;

/// A case that needs a closer look, and the share of its present margins that would do.
pub struct Doubt {
    pub case: String,
    pub narrowing: f64,
}

pub struct Survey<'a> {
    pub scenario: &'a Scenario,
    pub cases: Vec<Case>,
    /// From the closest look at each case.
    pub figures: IndexMap<Key, Figure>,
    pub notes: Vec<Note>,
    library: &'a Library,
    progress: &'a dyn Progress,
}

impl<'a> Survey<'a> {
    /// The first look takes `least`, if that is more than a glance.
    pub fn glance(
        scenario: &'a Scenario,
        least: Option<Sampling>,
        library: &'a Library,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let sampling = match least.unwrap_or(Sampling::Precision(GLANCE_PRECISION)) {
            Sampling::Samples(samples) => Sampling::Samples(samples.max(GLANCE_SAMPLES)),
            Sampling::Precision(precision) => Sampling::Precision(precision.min(GLANCE_PRECISION)),
        };
        let cases = scenario.cases()?;
        let first: Vec<Case> = cases.iter().map(|case| sampled(case, sampling)).collect();
        let results = study::run_only(&first, scenario, library, progress)?;
        let figures = results.figures.into_iter().map(|figure| (Key::of(&figure), figure)).collect();
        Ok(Self { scenario, cases, figures, notes: results.notes, library, progress })
    }

    /// Looks again until there are no doubts left, or the cases in doubt are at their ceilings.
    pub fn settle(&mut self, doubts: impl Fn(&Self) -> Vec<Doubt>) -> Result<()> {
        for _ in 1..LOOKS {
            let again = self.closer_looks(&doubts(self));
            if again.is_empty() {
                break;
            }
            let figures = study::run_only(&again, self.scenario, self.library, self.progress)?.figures;
            self.figures.extend(figures.into_iter().map(|figure| (Key::of(&figure), figure)));
        }
        Ok(())
    }

    /// The samples behind each case that is not exact.
    pub fn samples(&self) -> IndexMap<String, u64> {
        let sampled = self.figures.values().filter(|figure| figure.samples > 0);
        sampled.map(|figure| (figure.case.clone(), figure.samples)).collect()
    }

    /// The cases with far fewer samples than `run` would take, which may not yet have met a rare event.
    pub fn only_glanced_at(&self) -> Vec<Doubt> {
        let samples = self.samples();
        let doubt = |case: &Case| {
            let narrowing = (*samples.get(&case.name)? as f64 / asked(case) as f64).sqrt();
            (narrowing < WORTHWHILE).then(|| Doubt { case: case.name.clone(), narrowing })
        };
        self.cases.iter().filter_map(doubt).collect()
    }

    /// These go by precision, not by a count, since that rolls the most parties for the fights played.
    fn closer_looks(&self, doubts: &[Doubt]) -> Vec<Case> {
        let mut wanted: FxHashMap<&str, (f64, Vec<&Figure>)> = FxHashMap::default();
        for doubt in doubts {
            let (narrowing, _) = wanted.entry(&doubt.case).or_insert((WORTHWHILE, Vec::new()));
            *narrowing = narrowing.min(doubt.narrowing);
        }
        for figure in self.figures.values().filter(|figure| figure.samples > 0 && !figure.metric.starts_with("spread."))
        {
            wanted.get_mut(&*figure.case).into_iter().for_each(|(_, figures)| figures.push(figure));
        }
        let closer = |case: &Case| {
            let (narrowing, figures) = wanted.get(&*case.name)?;
            let narrowest = (figures.first()?.samples as f64 / ceiling(case) as f64).sqrt();
            let precision = precision_reached(figures) * narrowing.max(narrowest);
            (narrowest <= WORTHWHILE && precision > 0.0).then(|| sampled(case, Sampling::Precision(precision)))
        };
        self.cases.iter().filter_map(closer).collect()
    }
}

fn sampled(case: &Case, sampling: Sampling) -> Case {
    let mut case = case.clone();
    case.sampling = sampling;
    case
}

fn asked(case: &Case) -> u64 {
    if let Sampling::Samples(samples) = case.sampling { samples } else { case.kind.usual_samples() }
}

/// Asking for few samples does not weaken the check, except where they are so dear that it must.
fn ceiling(case: &Case) -> u64 {
    match case.kind {
        StudyKind::Day | StudyKind::Career => CEILING * asked(case),
        _ => CEILING * asked(case).max(case.kind.usual_samples()),
    }
}

/// As `Sampling::Precision` measures it: by the shares, or by the amounts in proportion if there are none.
fn precision_reached(figures: &[&Figure]) -> f64 {
    let unit = if figures.iter().any(|figure| figure.unit == Unit::Share) { Unit::Share } else { Unit::Amount };
    let estimates = figures.iter().filter(|figure| figure.unit == unit).map(|figure| figure.estimate);
    estimates.map(|estimate| estimate.margin() / estimate.value.abs().max(1.0)).fold(0.0, f64::max)
}
