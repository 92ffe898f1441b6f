//! Finds the decision that a parameter or a value had before its document was reworded.

use super::decisions::Decision;
use super::is_same;
use crate::naming;

/// Whether a decision is about what has these names.
type Rule = fn(&Decision, &[&str]) -> bool;

const SAME_NAME: Rule = |decision, names| is_same(&decision.derived, names[0]);
/// A new sentence can change which of a parameter's names comes out on top.
const SAME_ALIAS: Rule = |decision, names| names.iter().any(|name| is_same(&decision.derived, name));
const SAME_WORDS: Rule = |decision, names| words(&decision.derived).is_some_and(|own| Some(own) == words(names[0]));
/// "format" and "print format", as mentions are merged.
const LONGER_FORM: Rule = |decision, names| {
    let both = words(&decision.derived).zip(words(names[0]));
    !decision.added && both.is_some_and(|(one, other)| one.ends_with(&other) || other.ends_with(&one))
};

/// Each parameter is its name, and then its aliases.
pub(super) fn of_parameters<'a>(decisions: &'a [Decision], parameters: &[Vec<&str>]) -> Vec<Option<&'a Decision>> {
    assign(decisions, parameters, &[SAME_NAME, SAME_ALIAS, SAME_WORDS, LONGER_FORM])
}

/// A longer form would be another value, as "extra large" is.
pub(super) fn of_values<'a>(decisions: &'a [Decision], values: &[Vec<&str>]) -> Vec<Option<&'a Decision>> {
    assign(decisions, values, &[SAME_NAME, SAME_WORDS])
}

/// A looser rule gets only what the stricter ones have left, and decides only where there is no choice.
fn assign<'a>(decisions: &'a [Decision], subjects: &[Vec<&str>], rules: &[Rule]) -> Vec<Option<&'a Decision>> {
    let mut assigned: Vec<Option<&Decision>> = vec![None; subjects.len()];
    let mut free: Vec<&Decision> = decisions.iter().collect();
    for rule in rules {
        let open = (0..subjects.len()).filter(|subject| assigned[*subject].is_none());
        let fits =
            |subject: usize| free.iter().filter(move |it| rule(it, &subjects[subject])).map(move |it| (subject, *it));
        let pairs: Vec<(usize, &Decision)> = open.flat_map(fits).collect();
        for &(subject, decision) in &pairs {
            if pairs.iter().filter(|other| other.0 == subject || other.1 == decision).count() == 1 {
                assigned[subject] = Some(decision);
            }
        }
        free.retain(|decision| !assigned.contains(&Some(decision)));
    }
    assigned
}

/// In the singular. A name with digits or signs has none, since `< 5` and `> 5` differ in nothing else.
fn words(name: &str) -> Option<Vec<String>> {
    let is_plain = name.chars().all(|letter| letter.is_alphabetic() || " -".contains(letter));
    Some(naming::key(name)).filter(|words| is_plain && !words.is_empty())
}
