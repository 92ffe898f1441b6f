//! What is said of a thing: "is invalid", "does not exist", "exceeds the limit".

use super::{Reader, Reading, Tone, quantities};
use crate::Rule;
use crate::language::{Clause, Form, List, Phrase, Set, Shape, State, Word, Words, present};

impl Reader<'_> {
    pub(super) fn of_thing(self, subject: &Phrase, clause: &Clause) -> Option<Reading> {
        let name = subject.name();
        let is_dated = clause.rest.after("before|after").or(clause.rest.after("in the past|future")).is_some();
        let is_shown = subject.head().among("message error warning notification")
            && clause.rest.opens(|word| word.is(Set::Shows) || word.does("throw raise send"));
        if subject.head().is(Set::Flow) && !subject.head().among("exception path") || is_shown {
            return None;
        }
        if subject.head().is(Set::Measure) && subject.modifiers.iter().any(|word| word.number().is_some()) {
            return Some(Reading::yes("timeout", Tone::Fault));
        }
        if subject.head().is(Set::Fault) || clause.verb.is_some_and(|verb| verb.does("occur happen arise")) && !is_dated
        {
            return Some(self.fault(subject).negated_if(clause.is_negated()));
        }
        if let Some(counted) = quantities(clause.subject, self.parties).into_iter().next() {
            return Some(counted);
        }
        let has_own_state = clause.rest.opens(|word| word.state().is_some()) || clause.is_negated();
        if let Some(reading) = self.adjectives(subject).filter(|it| it.tone == Tone::Fault && !has_own_state) {
            return Some(reading);
        }
        let reading = match clause.verb {
            _ if let Some(reading) = self.comparison(&name, clause.predicate) => reading,
            _ if clause.is_possession() => return self.possession(&name, clause),
            Some(verb) if verb.does("go become get remain seem appear look turn occur") => {
                self.complement(&name, clause.rest)?
            }
            Some(verb) if verb.has_form(Form::Past) && verb.state().is_some() => {
                self.complement(&name, clause.predicate)?
            }
            Some(verb) => self.doing(&name, verb, clause),
            None => self.complement(&name, clause.rest)?,
        };
        let reading = if clause.has_helper("already") { already(reading) } else { reading };
        Some(reading.negated_if(clause.is_negated()))
    }

    /// "a wrong or expired card"
    pub(super) fn adjectives(self, phrase: &Phrase) -> Option<Reading> {
        if let Some(done) = phrase.modifiers.locate("already").and_then(|already| phrase.modifiers.get(already + 1)) {
            return Some(Reading {
                tone: Tone::Fault,
                ..already(Reading::holds(&phrase.name(), &done.lower, Tone::Neutral))
            });
        }
        let words: Vec<&Word> = phrase.states().collect();
        let reading = states(&phrase.name(), &words)?;
        Some(reading.negated_if(phrase.is_denied()))
    }

    /// What follows "is".
    pub(super) fn complement(self, name: &str, words: &[Word]) -> Option<Reading> {
        if let Some(reading) = self.comparison(name, words) {
            return Some(reading);
        }
        let words = words
            .skipping(|word| word.is_any(&[Set::Determiner, Set::Adverb]) && !word.among("too") || word.among("left"));
        let first = words.first()?;
        let list = List::of(words, self.parties);
        let heads: Vec<&Word> = list.items.iter().map(|item| &item[0]).filter(|word| word.state().is_some()).collect();
        let own = &words[..1 + words[1..]
            .until(|word| {
                !word.is_content() && word.number().is_none() || word.verb.is_some() && !first.is(Set::Preposition)
            })
            .len()
            .min(2)];
        let spaced = (2..=words.len().min(3))
            .find_map(|length| Some((words[..length].spelled(), State::named(&words[..length].spelled())?)))
            .filter(|(name, _)| name.contains(' '));
        Some(match () {
            () if let Some((word, state)) = spaced => Reading::state(name, &word, state),
            () if first.state().is_some() => states(name, &heads).or(states(name, &[first]))?,
            () if words.after("in the|a wrong|invalid|incorrect").is_some() => {
                Reading::new(name, "invalid", "valid", Tone::Fault)
            }
            () if first.among("too") => {
                Reading::new(name, &words[..words.len().min(2)].spelled(), "valid", Tone::Fault)
            }
            () if words.after("out of").is_some() => {
                Reading::new(name, &words[..words.len().min(3)].spelled(), "valid", Tone::Fault)
            }
            () if words.after("in use").is_some() => Reading::new(name, "in use", "unique", Tone::Fault),
            () if first.among("different") => Reading::new(name, "different", "matches", Tone::Fault),
            () if first.among("unable") => Reading::new(name, "fails", "succeeds", Tone::Fault),
            () if first.does("exceed") || first.does("reach") && name.split(' ').any(|it| Set::Bound.has(it)) => {
                Reading::holds(name, &first.lower, Tone::Fault)
            }
            () if first.is_any(&[Set::Enters, Set::Picks]) && first.is_participle() => {
                Reading::holds(name, &first.lower, Tone::Neutral)
            }
            () if first.is_participle() => {
                let length = 1 + usize::from(
                    words[1..].opens(|next| next.among("in on out off up"))
                        && !words.get(2).is_some_and(|it| it.is_content() || it.is(Set::Determiner)),
                );
                Reading::holds(
                    name,
                    &words[..length].spelled(),
                    if first.does("find meet match") { Tone::Sound } else { Tone::Neutral },
                )
            }
            () if first.is(Set::Preposition) => {
                let place = self.phrase(&words[1..])?;
                Reading::holds(name, &format!("{} {}", first.lower, place.name()), Tone::Neutral)
            }
            () if first.shape == Shape::Quotation
                || first.text.starts_with(char::is_uppercase)
                || first.number().is_some() =>
            {
                let stated = list.names().0;
                let other = if first.number() == Some(0.0) { "1" } else { "other" };
                Reading {
                    stated: Some(stated).filter(|it| !it.is_empty())?,
                    ..Reading::new(name, "", other, Tone::Named)
                }
            }
            () if first.is_content() => {
                Reading { rule: Rule::Adjective, ..Reading::holds(name, &own.spelled(), Tone::Neutral) }
            }
            () => return None,
        })
    }

    fn possession(self, name: &str, clause: &Clause) -> Option<Reading> {
        let object = self.phrase(clause.rest)?;
        let is_denied = clause.is_negated() != object.is_denied();
        let is_faulty =
            object.head().is(Set::Fault) || object.states().any(|it| it.state().is_some_and(|it| it.is_fault));
        let counted = quantities(clause.rest, self.parties).into_iter().next();
        Some(match counted {
            Some(counted) if counted.limits.iter().any(|it| it.is_length) => {
                Reading { name: name.to_owned(), ..counted }.negated_if(clause.is_negated())
            }
            Some(counted) => counted.negated_if(clause.is_negated()),
            None if is_faulty => Reading::new(name, "invalid", "valid", Tone::Fault).negated_if(is_denied),
            None if let Some(reading) = self.adjectives(&object) => reading.negated_if(clause.is_negated()),
            None => Reading::yes(&format!("{name} has {}", object.name()), Tone::Neutral).negated_if(is_denied),
        })
    }

    pub(super) fn doing(self, name: &str, verb: &Word, clause: &Clause) -> Reading {
        let base = verb.base().map_or_else(|| verb.noun(), str::to_owned);
        match base.as_str() {
            "fail" => Reading::new(name, "fails", "succeeds", Tone::Fault),
            "succeed" | "pass" => Reading::new(name, "succeeds", "fails", Tone::Sound),
            "crash" | "break" | "hang" | "freeze" => Reading::new(name, &present(&base), "works", Tone::Fault),
            "time" if clause.subject.len() > 2 => Reading::new(name, "times out", "succeeds", Tone::Fault),
            "time" => Reading::yes(&format!("{name} timeout"), Tone::Fault),
            "expire" => Reading::holds(name, "expired", Tone::Fault),
            "correspond" | "conform" | "comply" | "meet" | "satisfy" | "follow" => {
                Reading::new(name, "valid", "invalid", Tone::Sound)
            }
            "exist" | "match" | "respond" | "work" => {
                Reading::new(name, &present(&base), &format!("does not {base}"), Tone::Sound)
            }
            _ => {
                let object = self.phrase(clause.rest.skipping(|word| word.is(Set::Preposition)));
                match object {
                    Some(object) => {
                        Reading::yes(&format!("{name} {} {}", present(&base), object.name()), Tone::Neutral)
                    }
                    None => Reading::yes(&format!("{name} {}", present(&base)), Tone::Neutral),
                }
            }
        }
    }
}

fn states(name: &str, words: &[&Word]) -> Option<Reading> {
    let first = words.first()?;
    let mut reading = Reading::state(name, &first.lower, first.state()?);
    let is_alike = |word: &&&Word| word.state().map(|it| it.is_fault) == Some(reading.tone == Tone::Fault);
    if reading.tone == Tone::Fault {
        reading.stated = words.iter().filter(is_alike).map(|word| word.lower.clone()).collect();
    }
    Some(reading)
}

/// What exists already is in the way.
pub fn already(reading: Reading) -> Reading {
    let Some(predicate) = reading.stated.first().filter(|it| *it != "yes" && reading.limits.is_empty()) else {
        return reading;
    };
    let is_taken = ["exists", "taken", "used", "in use", "present"].contains(&predicate.as_str());
    let opposite = if predicate == "exists" {
        "does not exist".to_owned()
    } else if is_taken {
        "unique".to_owned()
    } else {
        format!("not {predicate}")
    };
    Reading::new(
        &reading.name,
        &format!("already {predicate}"),
        &opposite,
        if is_taken { Tone::Fault } else { Tone::Neutral },
    )
}
