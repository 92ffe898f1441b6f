//! Numbers as messages give them.

pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(number as f64), if number == 1 { "" } else { "s" })
}

/// With commas, or as a power of ten where nobody would read the digits.
pub fn grouped(number: f64) -> String {
    if number >= 1e15 {
        return if number.is_finite() { format!("{number:.1e}") } else { "more than 1e308".to_owned() };
    }
    deviate_number::grouped(number.round())
}

/// Rounded down, so that only the whole is 100%.
pub fn percent(part: f64, whole: f64) -> String {
    if part >= whole { "100%".to_owned() } else { format!("{:.1}%", (part * 1000.0 / whole).floor().min(999.0) / 10.0) }
}

/// `line 4`, or `lines 4, 7 and 9`.
pub fn lines(numbers: &[usize]) -> String {
    let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
    match numbers.split_last() {
        Some((last, others)) if !others.is_empty() => format!("lines {} and {last}", others.join(", ")),
        _ => format!("line {}", numbers.concat()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_easy_to_read_and_never_flatter() {
        assert_eq!(
            [0.0, 999.0, 1000.0, 123_456_789.0, 2.5e20].map(grouped),
            ["0", "999", "1,000", "123,456,789", "2.5e20"]
        );
        assert_eq!([percent(99_999.0, 100_000.0), percent(1.0, 2.0), percent(0.0, 0.0)], ["99.9%", "50.0%", "100%"]);
        assert_eq!([lines(&[4]), lines(&[4, 7, 9])], ["line 4", "lines 4, 7 and 9"]);
    }
}
