//! Counts as people write them.

use super::{Error, Result};

/// `1000000`, `1,000,000`, `1_000_000`, `1M`, `250k` or `1e6`.
pub fn count_of(text: &str) -> Result<u64> {
    let unfit = || Error::new(format!("`{text}` is not a count")).help("write it like 50000, 50k, 1M or 1,000,000");
    let lower = text.trim().to_lowercase();
    let scales = [("million", 1e6), ("m", 1e6), ("k", 1e3), ("", 1.0)];
    let scaled = |(suffix, scale): &(&str, f64)| Some((lower.strip_suffix(suffix)?.trim(), *scale));
    let (digits, scale) = scales.iter().find_map(scaled).ok_or_else(unfit)?;
    let groups: Vec<&str> = digits.split([',', '_', ' ', '\'']).collect();
    // `1,5M` and `1.000` mean different things in different countries.
    let dotted_thousands = scale == 1.0 && digits.rsplit_once('.').is_some_and(|(_, tail)| tail == "000");
    if dotted_thousands || groups[1..].iter().any(|group| group.len() != 3) {
        return Err(unfit());
    }
    let count = groups.concat().parse::<f64>().map_err(|_| unfit())? * scale;
    if count >= 0.0 && (count - count.round()).abs() < 1e-6 { Ok(count.round() as u64) } else { Err(unfit()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in ["1M", "1,000,000", "1_000_000", "1000k", "1e6", "1 million"] {
            assert_eq!(count_of(text).unwrap(), 1_000_000, "{text}");
        }
        for text in ["1,5M", "1.000", "many", "-4", "2.5", ""] {
            assert!(count_of(text).is_err(), "{text}");
        }
    }
}
