//! Exact distributions.

use crate::input::{Error, Result, limits};

/// Pairs of outcomes that one step may combine. It keeps any refusal within a second.
const PAIRS: usize = 1_000_000;
/// The same for sums of whole numbers, which need no sorting.
const SUMMED_PAIRS: usize = 100_000_000;

/// Each possible value with its chance, from lowest to highest.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds(Vec<(f64, f64)>);

impl Odds {
    pub fn certain(value: f64) -> Self {
        Self(vec![(value, 1.0)])
    }

    /// Merges equal values and drops impossible ones.
    pub fn of(outcomes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        // Adding zero turns -0 into 0.
        let mut outcomes: Vec<_> = outcomes.into_iter().filter(|o| o.1 > 0.0).map(|(v, p)| (v + 0.0, p)).collect();
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
        outcomes.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 += if same { next.1 } else { 0.0 };
            same
        });
        Self(outcomes)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (f64, f64)> + Clone + '_ {
        self.0.iter().copied()
    }

    pub fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| value * chance).sum()
    }

    pub fn lowest(&self) -> f64 {
        self.0.first().map_or(0.0, |o| o.0)
    }

    pub fn highest(&self) -> f64 {
        self.0.last().map_or(0.0, |o| o.0)
    }

    pub fn chance(&self, test: impl Fn(f64) -> bool) -> f64 {
        self.iter().filter(|o| test(o.0)).fold(0.0, |sum, o| sum + o.1)
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self::of(self.iter().map(|(value, chance)| (change(value), chance)))
    }

    /// The odds if every value that fails the test is rolled again. None if all fail.
    pub fn given(&self, test: impl Fn(f64) -> bool) -> Option<Self> {
        let share = self.chance(&test);
        (share > 0.0).then(|| Self::of(self.iter().filter(|o| test(o.0)).map(|(value, p)| (value, p / share))))
    }

    /// Two independent rolls, put together.
    pub fn combine(&self, other: &Self, with: impl Fn(f64, f64) -> f64) -> Result<Self> {
        if self.0.len() * other.0.len() > PAIRS {
            return Err(too_many());
        }
        let with = &with;
        Self::of(self.iter().flat_map(|(a, p)| other.iter().map(move |(b, q)| (with(a, b), p * q)))).checked()
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let lowest = self.lowest() + other.lowest();
        let span = self.highest() + other.highest() - lowest;
        let whole = self.iter().chain(other.iter()).all(|o| o.0.fract() == 0.0 && o.0.abs() < 1e12);
        if !whole || span >= limits::TOTALS as f64 || self.0.len() * other.0.len() > SUMMED_PAIRS {
            return self.combine(other, |a, b| a + b);
        }
        let mut chances = vec![0.0; span as usize + 1];
        for (a, p) in self.iter() {
            for (b, q) in other.iter() {
                chances[(a + b - lowest) as usize] += p * q;
            }
        }
        Ok(Self::of(chances.into_iter().enumerate().map(|(i, chance)| (lowest + i as f64, chance))))
    }

    /// The sum of `count` independent rolls.
    pub fn times(&self, count: u32) -> Result<Self> {
        if count == 0 {
            return Ok(Self::certain(0.0));
        }
        let half = self.times(count / 2)?;
        let even = half.plus(&half)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self) }
    }

    /// This roll, then a second that depends on it.
    pub fn then(&self, mut next: impl FnMut(f64) -> Result<Self>) -> Result<Self> {
        let mut outcomes = Vec::new();
        for (value, p) in self.iter() {
            outcomes.extend(next(value)?.iter().map(|(after, q)| (after, p * q)));
            if outcomes.len() > PAIRS {
                return Err(too_many());
            }
        }
        Self::of(outcomes).checked()
    }

    fn checked(self) -> Result<Self> {
        if self.0.len() > limits::TOTALS { Err(too_many()) } else { Ok(self) }
    }
}

pub(super) fn too_many() -> Error {
    Error::new(format!("this roll has too many possible totals (the limit is {})", limits::TOTALS))
        .help("use fewer or smaller dice")
}
