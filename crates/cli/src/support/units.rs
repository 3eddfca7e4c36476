//! Durations, memory sizes and threads, for `#[arg(value_parser = ...)]`.

use std::num::NonZeroUsize;
use std::time::Duration;

const YEAR: f64 = 365.0 * 24.0 * 3600.0;

/// Reads `500ms`, `8s`, `1.5m` or `1h`: from a millisecond to a year.
pub fn duration(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    match quantity(text, &units) {
        Some(seconds) if (0.001..=YEAR).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        Some(_) => Err("a duration must be between 1ms and a year".into()),
        None => Err("expected a number and a unit, such as 500ms, 8s, 2m or 1h".into()),
    }
}

/// Reads `512KB`, `256MB` or `2GB` as bytes. As in contests, a kilobyte is 1,024 bytes.
pub fn memory(text: &str) -> Result<u64, String> {
    let [k, m, g] = [10, 20, 30].map(|bits| f64::from(1 << bits));
    let units = [
        [("k", k), ("kb", k), ("kib", k)],
        [("m", m), ("mb", m), ("mib", m)],
        [("g", g), ("gb", g), ("gib", g)],
    ];
    match quantity(text, units.as_flattened()) {
        Some(bytes) if (k..=g * m).contains(&bytes) => Ok(bytes as u64),
        Some(_) => Err("a size must be between 1KB and 1048576GB".into()),
        None => Err("expected a number and a unit, such as 256MB or 2GB".into()),
    }
}

/// Reads a number of threads.
pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let number = text.trim().parse().ok().filter(|number: &NonZeroUsize| number.get() <= 256);
    number.ok_or_else(|| "expected a number of threads, from 1 to 256".into())
}

fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let (_, factor) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    Some(number.parse::<f64>().ok()? * factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_need_a_unit_and_a_sane_size() {
        for (text, millis) in [("500ms", 500), ("8s", 8000), ("1.5m", 90_000), ("1h", 3_600_000)] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "5", "s", "0s", "-1s", "1e9s", "1..2s", "99999999999999999999h", "5é"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_count_in_powers_of_1024() {
        for (text, bytes) in [("256MB", 256 << 20), ("2g", 2 << 30), ("0.5 MiB", 512 << 10)] {
            assert_eq!(memory(text), Ok(bytes));
        }
        for text in ["", "256", "0MB", "MB", "1TB", "99999999999GB"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
