//! Which figures a baseline watches.

use super::Key;
use super::survey::Survey;
use crate::study::Figure;

/// Distributions, whose means are watched instead, and the foes one by one, whose totals are.
const DETAIL: [&str; 4] = ["spread.", "scores.", "over_by.", "foes."];
/// A mean over fewer survivors than this has no interval worth trusting.
const ENOUGH_SURVIVORS: f64 = 200.0;

/// For a mean over survivors, the metric that says how many they were.
fn survivors(metric: &str) -> Option<String> {
    match metric.rsplit_once("adventures.") {
        Some((group, level)) if level.parse::<u32>().is_ok() => Some(format!("{group}reach.{level}")),
        _ => (metric == "recovery_days").then(|| "survives".into()),
    }
}

/// Whether luck decides if there is such a figure.
pub fn comes_by_luck(metric: &str) -> bool {
    survivors(metric).is_some()
}

impl Survey<'_> {
    pub fn watched(&self) -> impl Iterator<Item = (&Key, &Figure)> {
        let is_detail = |metric: &str| DETAIL.iter().any(|stem| metric.starts_with(stem));
        self.figures.iter().filter(move |(key, _)| !is_detail(&key.metric) && !self.is_thin(key))
    }

    /// Whether a figure rests on too few of the samples to be judged.
    pub fn is_thin(&self, key: &Key) -> bool {
        survivors(&key.metric).is_some_and(|metric| {
            let share = self.figures.get(&Key { metric, ..key.clone() });
            share.is_none_or(|share| share.estimate.value * (share.samples as f64) < ENOUGH_SURVIVORS)
        })
    }
}
