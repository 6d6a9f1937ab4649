//! Turning one random number into an outcome.

use super::odds::Odds;

const BUCKET_BITS: u32 = 9;
/// A bucket below this holds no value, but the place of its first outcome, counted up from the least `i16`. That is so
/// where the value changes within it, or is too large for it.
const LEAST: i16 = i16::MIN / 2;

/// Outcomes laid end to end by their share, so that a higher draw never gives an earlier one.
#[derive(Debug, Clone)]
pub struct Sampler {
    /// The value of each equal slice of the draws, which settles most of them in one look.
    buckets: [i16; 1 << BUCKET_BITS],
    /// The first draw past each outcome.
    ends: Vec<u64>,
    values: Vec<i32>,
}

impl Sampler {
    pub fn new(outcomes: impl IntoIterator<Item = (i32, f64)>) -> Self {
        const DRAWS: u64 = 1 << 32;
        let (mut values, mut ends, mut share) = (Vec::new(), Vec::new(), 0.0);
        for (value, chance) in outcomes {
            share += chance;
            values.push(value);
            ends.push(((share * DRAWS as f64).round() as u64).min(DRAWS));
        }
        *ends.last_mut().expect("every roll has an outcome") = DRAWS;

        let (mut buckets, mut start, mut first_outcome) = ([i16::MIN; 1 << BUCKET_BITS], 0u64, 0);
        let width = DRAWS >> BUCKET_BITS;
        let place = |outcome: usize| i16::MIN + outcome.min(LEAST.abs_diff(i16::MIN) as usize - 1) as i16;
        for (i, (&value, &end)) in values.iter().zip(&ends).enumerate() {
            if values.get(i + 1) != Some(&value) {
                let (first, last) = (start.div_ceil(width) as usize, (end / width) as usize);
                let held = i16::try_from(value).ok().filter(|&value| value >= LEAST);
                buckets.get_mut(first..last).unwrap_or_default().fill(held.unwrap_or(place(first_outcome)));
                // The bucket that it starts at or before, and ends in.
                if let Some(bucket) = buckets.get_mut(last).filter(|_| first <= last) {
                    *bucket = place(i);
                }
                (start, first_outcome) = (end, i + 1);
            }
        }
        Self { buckets, ends, values }
    }

    /// The odds, rounded down to whole numbers.
    pub fn whole(odds: &Odds) -> Self {
        Self::new(odds.iter().map(|(value, chance)| (value.floor() as i32, chance)))
    }

    #[inline(always)]
    pub fn draw(&self, draw: u32) -> i32 {
        match self.buckets[(draw >> (32 - BUCKET_BITS)) as usize] {
            value @ LEAST.. => value.into(),
            mixed => self.search(mixed.abs_diff(i16::MIN).into(), draw),
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, first: usize, draw: u32) -> i32 {
        self.values[first + self.ends[first..].iter().take_while(|&&end| end <= u64::from(draw)).count()]
    }

    /// The last draw of each outcome that has any, but for the final one.
    pub fn last_draws(&self) -> impl Iterator<Item = u32> {
        self.ends.chunk_by(|a, b| a == b).filter_map(|ends| u32::try_from(ends[0]).ok()?.checked_sub(1))
    }

    /// Which outcome a draw gives, counting them as they were listed.
    #[inline]
    pub fn position(&self, draw: u32) -> usize {
        self.ends.partition_point(|&end| end <= u64::from(draw))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_agree_with_the_cumulative_shares() {
        let outcomes = [(0, 0.25), (0, 0.2), (3, 0.0001), (4, 0.5), (9, 0.0499)];
        let sampler = Sampler::new(outcomes);
        for draw in (0..=u32::MAX).step_by(100_003) {
            let mut left = f64::from(draw) / 2f64.powi(32);
            let expected = outcomes.iter().find(|outcome| {
                left -= outcome.1;
                left < 0.0
            });
            assert_eq!(sampler.draw(draw), expected.unwrap().0);
        }
        assert_eq!(sampler.draw(u32::MAX), 9);
        let wide = Sampler::new([-1_000_000, -20_000, 7, 40_000].map(|value| (value, 0.25)));
        assert_eq!([0, 1, 2, 3].map(|quarter| wide.draw((quarter << 30) + 99)), [-1_000_000, -20_000, 7, 40_000]);
        for faces in [2, 7, 512, 1_000, 5_000, 20_000] {
            let die = Sampler::new((0..faces).map(|face| (face / 3 - 9, 1.0 / f64::from(faces))));
            for draw in (0..=u32::MAX).step_by(1 << 17).map(|draw| draw + 12_345) {
                assert_eq!(die.draw(draw), ((u64::from(draw) * faces as u64) >> 32) as i32 / 3 - 9, "d{faces}");
            }
        }
    }
}
