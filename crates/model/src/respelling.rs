//! What spreadsheets rewrite as they save: truths, numbers and dates.

use chrono::{Datelike, Days, NaiveDate};

/// In English, German, French, Spanish, Italian, Dutch and Portuguese.
const TRUTHS: [(bool, &[&str]); 2] = [
    (true, &["true", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro"]),
    (false, &["false", "falsch", "faux", "falso", "onwaar"]),
];
const DATE_FORMS: [&str; 15] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%Y",
    "%d-%m-%Y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%d.%m.%y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%d-%b-%y",
    "%B %d, %Y",
    "%Y-%m-%d 00:00:00",
];

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub enum Reading {
    Truth(bool),
    /// Its bits, and whether it is in percent.
    Number(u64, bool),
    Date(NaiveDate),
}

/// A model writes these in one way.
pub fn of_value(text: &str) -> Option<Reading> {
    let truth = text.to_lowercase().parse().ok().map(Reading::Truth);
    truth.or_else(|| number(text, |digits| digits.parse().ok())).or_else(|| date(text, DATE_FORMS[0]))
}

/// Every way to read the cell. `1,500` and `01/02/2024` have two each.
pub fn of_cell(text: &str) -> impl Iterator<Item = Reading> {
    let truth = TRUTHS.iter().find(|(_, words)| words.iter().any(|word| word.eq_ignore_ascii_case(text)));
    let numbers = [',', '.'].map(|mark| number(text, |digits| local_number(digits, mark)));
    let dates = DATE_FORMS.map(|form| date(text, form));
    let others = [truth.map(|(truth, _)| Reading::Truth(*truth)), of_value(text), serial_date(text)];
    others.into_iter().chain(numbers).chain(dates).flatten()
}

fn number(text: &str, read: impl Fn(&str) -> Option<f64>) -> Option<Reading> {
    let (digits, is_percent) = text.strip_suffix('%').map_or((text, false), |digits| (digits.trim_end(), true));
    read(digits).filter(|number| number.is_finite()).map(|number| Reading::Number(number.to_bits(), is_percent))
}

fn local_number(text: &str, decimal_mark: char) -> Option<f64> {
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3 && !groups[0].starts_with('0'));
    is_grouped.then(|| format!("{}.{fraction}", groups.concat()).parse().ok()).flatten()
}

fn date(text: &str, form: &str) -> Option<Reading> {
    NaiveDate::parse_from_str(text, form).ok().filter(|date| date.year() >= 1000).map(Reading::Date)
}

/// A date that has lost its format is the days since the last day but one of 1899.
fn serial_date(text: &str) -> Option<Reading> {
    let days = text.parse().ok().filter(|days| *days >= 10_000)?;
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(days)).map(Reading::Date)
}
