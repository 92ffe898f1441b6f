//! Comparisons with a number, in symbols or words.

use std::ops::Range;

use super::relation::{LESS, MORE};
use super::{Numeral, Relation, Scale, Set, Word, Words};

#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub relation: Relation,
    pub numeral: Numeral,
    /// A unit of measure or of text, in the singular. Money and things that are counted have none.
    pub unit: Option<String>,
    pub is_length: bool,
}

#[derive(Clone, Debug)]
pub struct StatedLimit {
    pub limit: Limit,
    /// Its place among the words, up to the number. The two ends of a range have the same.
    pub words: Range<usize>,
    /// It ends a range, and the words mean what lies outside that.
    pub is_outside: bool,
}

type Found<'words> = ([Option<Limit>; 2], &'words [Word]);

impl Limit {
    pub fn plain(relation: Relation, number: f64) -> Self {
        Self { relation, numeral: Numeral::whole(number), unit: None, is_length: false }
    }

    pub fn admits(&self, number: f64) -> bool {
        match self.relation {
            Relation::Below => number < self.numeral.number,
            Relation::AtMost => number <= self.numeral.number,
            Relation::AtLeast => number >= self.numeral.number,
            Relation::Above => number > self.numeral.number,
        }
    }

    pub fn opposite(&self) -> Self {
        Self { relation: self.relation.opposite(), ..self.clone() }
    }

    pub fn is_upper(&self) -> bool {
        matches!(self.relation, Relation::Below | Relation::AtMost)
    }

    /// `unit` is what follows the number, or the last number of a range.
    fn new(relation: Relation, number: &Word, unit: &[Word]) -> Option<Self> {
        let numeral = number.numeral().filter(|it| it.number.abs() < 1e15)?;
        let near = unit.skipping(|word| word.among("-")).until(|word| !word.is_content() && !word.among("%"));
        let unit =
            near.iter().take(3).find(|word| word.is_any(&[Set::Measure, Set::Letter]) && numeral.scale == Scale::Plain);
        Some(Self {
            relation,
            numeral,
            unit: unit.map(|unit| if unit.lower.len() < 3 { unit.text.clone() } else { unit.noun() }),
            is_length: unit.is_some_and(|unit| unit.is(Set::Letter)),
        })
    }
}

/// A range gives two.
pub fn limits(words: &[Word]) -> Vec<StatedLimit> {
    let (mut found, mut start): (Vec<StatedLimit>, usize) = (Vec::new(), 0);
    while start < words.len() {
        let (before, here) = words.split_at(start);
        let lead =
            here.after("outside|within|in").map(|rest| rest.skipping(|word| word.among("of the a range interval")));
        let outer = lead.filter(|rest| here.len() - rest.len() > 1 || here[0].among("outside")).and_then(range);
        let is_outside = outer.is_some() && here[0].among("outside");
        let next = || {
            one_sided(before, here).or_else(|| range(here)).or_else(|| trailing(here)).or_else(|| signed(before, here))
        };
        let Some((limits, rest)) = outer.or_else(next).or_else(|| repeated(before, here, &found)) else {
            start += 1;
            continue;
        };
        let end = (words.len() - rest.len()).max(start + 1);
        if rest.after("decimal|decimals").is_none() {
            found.extend(limits.into_iter().flatten().map(|limit| StatedLimit {
                limit,
                words: start..end,
                is_outside,
            }));
        }
        start = end;
    }
    found
}

fn is_number(words: &[Word]) -> bool {
    words.opens(|word| word.number().is_some())
}

fn one_sided<'words>(before: &[Word], words: &'words [Word]) -> Option<Found<'words>> {
    // "After three failed attempts"
    if let Some(count) = words.after("after").filter(|count| is_number(count)) {
        let is_event = |word: &Word| word.does("attempt try fail retry") || word.is(Set::Fault);
        if count[1..].until(|word| !word.is_content()).iter().any(is_event) {
            return Some(([Limit::new(Relation::AtLeast, &count[0], &count[1..]), None], &count[1..]));
        }
    }
    let (relation, rest) = Relation::starting(words)?;
    let mut rest = rest.skipping(|word| word.among("be a of is : age") || word.is(Set::Money));
    // "The maximum length of a name is 20"
    if words[0].is(Set::Bound) && !is_number(rest) {
        rest = &rest[rest.locate("is|be|are|:|=").filter(|verb| *verb < 9)? + 1..];
    }
    // "0 < weight <= 50"
    let other = match before.split_ending(Word::is_content).0 {
        [.., number, sign] if sign.among("<") => Limit::new(Relation::Above, number, &[]),
        [.., number, sign] if sign.among("<= ≤") => Limit::new(Relation::AtLeast, number, &[]),
        _ => None,
    };
    let other = other.filter(|_| words[0].among("< <= ≤"));
    is_number(rest).then(|| ([Limit::new(relation, &rest[0], &rest[1..]), other], &rest[1..]))
}

fn range(words: &[Word]) -> Option<Found<'_>> {
    let low = words.after("between|from|exactly").unwrap_or(words);
    let (first, rest) = low.split_first().filter(|_| is_number(low))?;
    if words[0].among("exactly") && first.number() != Some(1.0) {
        return Some(([Relation::AtLeast, Relation::AtMost].map(|relation| Limit::new(relation, first, rest)), rest));
    }
    let beyond_unit = rest.skipping(|word| word.is_any(&[Set::Measure, Set::Letter, Set::Money]));
    let high = beyond_unit.after(if words[0].among("between") { "and|to|-|–" } else { "to|-|–|through" })?;
    // "5 digits-4 digits" is a pattern.
    let is_pattern = beyond_unit.len() < rest.len() && beyond_unit[0].among("- –");
    let (last, unit) = high.split_first().filter(|(last, _)| last.number() > first.number() && !is_pattern)?;
    Some(([Limit::new(Relation::AtLeast, first, unit), Limit::new(Relation::AtMost, last, unit)], unit))
}

/// "18 years or older"
fn trailing(words: &[Word]) -> Option<Found<'_>> {
    let (first, rest) =
        words.split_first().filter(|_| is_number(words) && words.after("one|zero or more").is_none())?;
    let tail = rest.skipping(|word| word.is_content() || word.among("of")).after("or|and")?;
    let is_last = |after: &[Word]| !after.opens(|next| next.number().is_some() || next.among("than"));
    let ends = |spellings: &[&str]| spellings.iter().any(|it| tail.after(it).is_some_and(is_last));
    let relation = match () {
        () if ends(&[MORE, "over|above|up|positive"]) => Relation::AtLeast,
        () if ends(&[LESS, "under|below|negative"]) => Relation::AtMost,
        () => return None,
    };
    let unit = if rest.len() == tail.len() + 1 { &tail[1..] } else { rest };
    (rest.len() - tail.len() < 7).then(|| ([Limit::new(relation, first, unit), None], unit))
}

/// "cannot be negative". A test's result can simply be so, and is no number.
fn signed<'words>(before: &[Word], words: &'words [Word]) -> Option<Found<'words>> {
    let (sign, rest) = words.split_first().filter(|(sign, _)| sign.among("positive negative non-negative"))?;
    let is_demanded = before.iter().rev().take(2).any(|word| word.among("be")) && !rest.opens(Word::is_conjunction);
    let (relation, rest) = match (sign.lower.as_str(), rest.after("or zero")) {
        ("negative", Some(rest)) => (Relation::AtMost, rest),
        _ if !is_demanded && rest.after("integer|number").is_none() => return None,
        ("negative", _) => (Relation::Below, rest),
        ("positive", _) => (Relation::Above, rest),
        _ => (Relation::AtLeast, rest),
    };
    Some(([Some(Limit::plain(relation, 0.0)), None], rest))
}

/// The 8 of "limited to 4 for a car and 8 for a van"
fn repeated<'words>(before: &[Word], words: &'words [Word], found: &[StatedLimit]) -> Option<Found<'words>> {
    let (last, rest) = (found.last()?, &words[1..]);
    let is_placed = |words: &[Word]| words.skipping(Word::is_content).opens(|word| word.among("for in with"));
    let is_parallel = is_placed(&before[last.words.end..]) && is_placed(rest) && before.last()?.among("and ,");
    (is_number(words) && is_parallel).then(|| ([Limit::new(last.limit.relation, &words[0], rest), None], rest))
}
