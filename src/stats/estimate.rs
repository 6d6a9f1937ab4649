//! A figure with its uncertainty.

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
pub const Z95: f64 = 1.959_963_984_540_054;

/// The same for Student's t with `n` samples.
pub fn t95(n: u64) -> f64 {
    const FEW: [f64; 5] = [12.706, 12.706, 12.706, 4.303, 3.182];
    let (z, freedom) = (Z95, n as f64 - 1.0);
    let cube = z * z * z;
    let series = || {
        z + (cube + z) / (4.0 * freedom)
            + (5.0 * cube * z * z + 16.0 * cube + 3.0 * z) / (96.0 * freedom * freedom)
            + 2.6 / (freedom * freedom * freedom)
    };
    FEW.get(n as usize).copied().unwrap_or_else(series)
}

/// A value and its 95% interval. All three are equal where the value is exact.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// Wilson's interval for a share seen in `n` trials, at `z` standard errors.
    pub fn wilson(share: f64, n: f64, z: f64) -> Self {
        let pull = z * z / n;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let margin = z * (share * (1.0 - share) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
        Self { value: share, low: (centre - margin).clamp(0.0, share), high: (centre + margin).clamp(share, 1.0) }
    }

    /// This less another that was sampled apart from it.
    pub fn minus(&self, other: &Self) -> Self {
        Self::around(self.value - other.value, libm::hypot(self.margin(), other.margin()))
    }

    /// Half the width of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub fn standard_error(&self) -> f64 {
        self.margin() / Z95
    }

    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
