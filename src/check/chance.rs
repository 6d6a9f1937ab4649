//! How far luck alone can carry a figure.

use super::survey::LOOKS;
use std::f64::consts::SQRT_2;

/// The most that luck may decide, as a share of all checks of one scenario.
const RISK: f64 = 0.001;

/// The standard errors that luck is allowed when so many figures are each judged at every look (Bonferroni).
pub fn allowance(figures: usize) -> f64 {
    normal_quantile(RISK / (figures.max(1) * LOOKS) as f64)
}

/// The distance that a normal variable exceeds, either way, with this chance.
fn normal_quantile(chance: f64) -> f64 {
    let narrow = |(near, far): (f64, f64), _| match near.midpoint(far) {
        middle if libm::erfc(middle / SQRT_2) > chance => (middle, far),
        middle => (near, middle),
    };
    (0..50).fold((0.0, 10.0), narrow).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_published_tables() {
        for (chance, z) in [(0.05, 1.959_964), (0.001, 3.290_527), (1e-6, 4.891_638)] {
            assert!((normal_quantile(chance) - z).abs() < 1e-6, "{chance}");
        }
    }
}
