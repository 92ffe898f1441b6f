//! One check in the target's words. What it says of the user's data stays as it is.

use deviate_events::Candidate;
use deviate_flow::{Claim, Step, Target, Template};
use deviate_meaning::{Kind, concepts, words};
use deviate_screen::{Need, Screen, Subject};

use super::{phrases, proof, targets_like};
use crate::deed::Deed;
use crate::features;
use crate::search::Halt;
use crate::source::{Lesson, Trait};
use crate::spelling::Speller;
use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{FINAL, holds_words, is_hedged, local_part, says, says_unlike, statements};

/// A check decides whether the transfer is a success, so a near miss won't do.
const THRESHOLD: f64 = 0.55;
const AS_GOOD_NEWS: f64 = 0.6;
pub(super) const MOST_CANDIDATES: usize = 3;

pub(super) struct Carrier<'a> {
    context: &'a Context<'a>,
    speller: Speller<'a>,
    screens: Vec<&'a Screen>,
    index: usize,
    lesson: &'a Lesson,
    /// What it looks for, as it is in this run, and those of its words that are the user's data.
    text: String,
    data: Vec<String>,
    has_every_input: bool,
}

impl<'a> Carrier<'a> {
    pub fn new(context: &'a Context, walk: &'a Walk, index: usize) -> Self {
        let (speller, screens) = (walk.speller(), walk.screens());
        let lesson = &context.guide.lessons[index];
        let template = claim_of(&lesson.step).and_then(|(_, claim)| proof::template_of(claim));
        let text = template.map_or_else(|| lesson.label().to_owned(), |text| speller.filled(text));
        let earlier = &context.guide.lessons[..index];
        let entered = context.guide.values_before(index).map(|(_, value)| words(value));
        let picked = earlier.iter().map(|lesson| lesson.data.clone());
        let variables = template
            .into_iter()
            .flat_map(Template::variables)
            .map(|name| words(&speller.filled(&Template::variable(name))));
        let own = words(&text);
        // The check may name the whole of a value, or the value may be a longer text that the check quotes from.
        let shared = |value: Vec<String>| match () {
            () if holds_words(&text, &value) => value,
            () if own.iter().all(|word| value.contains(word)) => own.clone(),
            () => Vec::new(),
        };
        let mut data: Vec<String> = entered.chain(picked).chain(variables).flat_map(shared).collect();
        let last_action = earlier.iter().rfind(|lesson| lesson.step.is_action());
        let is_content = last_action.is_some_and(|it| it.has(Trait::Opens)) && lesson.kind() != Kind::Button;
        let is_interface_text = !concepts(&text).is_empty() && own.len() <= 3;
        if is_content && !is_interface_text {
            data.clone_from(&own);
        }
        data.extend(own.into_iter().filter(|word| word.contains(char::is_numeric)));
        let is_done = |input: usize| walk.trail.iter().any(|(deed, _)| deed.lessons.contains(&input));
        let has_every_input = context.guide.values_before(index).all(|(input, _)| is_done(input));
        Self { context, speller, screens, index, lesson, text, data, has_every_input }
    }

    pub fn needs_screen(&self) -> bool {
        matches!(self.lesson.step, Step::Expect { .. } | Step::Rule { negated: false, .. })
    }

    pub fn is_on_data(&self) -> bool {
        !self.data.is_empty() || matches!(claim_of(&self.lesson.step), Some((_, Claim::Value(..))))
    }

    /// The check as it holds on the screen at a position of the walk.
    pub fn at(&self, position: usize) -> Result<Deed, Halt> {
        let Some((negated, claim)) = claim_of(&self.lesson.step).filter(|_| self.needs_screen()) else {
            return Ok(Deed::matched(self.lesson.step.clone(), self.index, 1.0));
        };
        let holds = |position: usize, claim: &Claim| {
            let bound = self.speller.bound(&Step::Expect { negated, claim: claim.clone() });
            claim_of(&bound).is_some_and(|(_, claim)| self.speller.player.holds_on(self.screens[position], claim))
        };
        let mut rated = self.verbatim(claim);
        let is_verbatim = |it: &Claim| self.verbatim(claim).iter().any(|(own, _)| own == it);
        // An absence shows something only where the thing has been there before.
        let places = if negated { (1..position).collect() } else { vec![position] };
        let was_there = |it: &Claim| places.iter().any(|&place| holds(place, it));
        if negated && !self.lesson.has(Trait::Turned) {
            rated.truncate(1);
        } else {
            rated.retain(|(it, _)| was_there(it) && (negated || !self.is_denied_on(self.screens[position])));
            if rated.is_empty() {
                rated = places.iter().flat_map(|&place| self.by_meaning(claim, self.screens[place])).collect();
                rated.retain(|(it, _)| was_there(it));
                rated.sort_by(|one, other| other.1.total_cmp(&one.1));
            }
        }
        let is_news = |it: &Claim| {
            let mut earlier = (1..position).rev().take(if self.lesson.has(Trait::Caused) { 1 } else { 0 });
            // A field holds its value before it is saved too.
            negated || is_verbatim(it) || matches!(it, Claim::Value(..)) || !earlier.any(|place| holds(place, it))
        };
        // Were a weaker reading tried where the plain one fails, any absence could be made to hold.
        rated.truncate(if negated { 1 } else { usize::MAX });
        let fits = |(it, rating): &(Claim, f64)| *rating >= THRESHOLD && holds(position, it) != negated && is_news(it);
        let chosen = rated.iter().position(fits).map(|best| rated.remove(best));
        let candidate = |(it, confidence): &(Claim, f64)| Candidate {
            step: self.step_with(it.clone()).to_string(),
            confidence: *confidence,
        };
        let candidates = rated.iter().filter(|(it, _)| !is_verbatim(it)).take(MOST_CANDIDATES).map(candidate).collect();
        match chosen {
            Some((claim, rating)) => {
                Ok(Deed { runners_up: candidates, ..Deed::matched(self.step_with(claim), self.index, rating) })
            }
            None if negated && rated.is_empty() && !holds(position, claim) => Err(Halt {
                lesson: Some(self.index),
                reason: "it holds, but what it rules out was never there, so it may prove nothing".to_owned(),
                candidates: vec![candidate(&(claim.clone(), 0.5))],
            }),
            None => {
                let reason = match () {
                    () if negated || self.is_only_data() => "it does not hold",
                    () => "nothing on the screen says the same",
                };
                Err(Halt { lesson: Some(self.index), reason: reason.to_owned(), candidates })
            }
        }
    }

    fn step_with(&self, claim: Claim) -> Step {
        match self.lesson.step {
            Step::Rule { negated, .. } => Step::Rule { negated, claim },
            Step::Expect { negated, .. } => Step::Expect { negated, claim },
            _ => self.lesson.step.clone(),
        }
    }

    fn is_only_data(&self) -> bool {
        !self.data.is_empty() && words(&self.text).iter().all(|word| self.data.contains(word))
    }

    /// The claim itself, then with less said about where and in what role its words stand.
    fn verbatim(&self, claim: &Claim) -> Vec<(Claim, f64)> {
        let Some(target) = claim.target() else { return vec![(claim.clone(), 1.0)] };
        let with = |target: Target| match claim {
            Claim::Value(_, value, tolerance) => Claim::Value(target, value.clone(), tolerance.clone()),
            _ => Claim::Widget(target),
        };
        let Subject::Described { role, name: Some(name) } = &target.subject else { return vec![(claim.clone(), 0.6)] };
        let mut claims = vec![(with(Target { nth: None, ..target.clone() }), 1.0)];
        let is_on_item = target.near.is_some() || target.within.as_ref().is_some_and(|within| within.name.is_some());
        if !is_on_item {
            claims.push((with(Target::described(*role, Some(name.clone()))), 0.9));
        }
        if !is_on_item && self.is_only_data() && matches!(claim, Claim::Widget(_)) {
            claims.push((Claim::Text(name.clone()), 0.8));
        }
        claims
    }

    fn by_meaning(&self, claim: &Claim, screen: &Screen) -> Vec<(Claim, f64)> {
        let spell = |text: &str| self.speller.text(text, Some(&self.lesson.step));
        let targets =
            |is_wanted: &dyn Fn(usize) -> bool| targets_like(self.context, self.speller, screen, self.index, is_wanted);
        match claim {
            Claim::Value(_, value, tolerance) => {
                let found = targets(&|_| true)
                    .into_iter()
                    .map(|(target, rating)| (Claim::Value(target, value.clone(), tolerance.clone()), rating));
                found.collect()
            }
            _ if self.is_only_data() => match claim.target().and_then(Target::selector) {
                Some(_) => vec![(Claim::Text(spell(&self.text)), 0.8)],
                None => self.as_saved_value(claim, screen).into_iter().collect(),
            },
            Claim::Widget(_) => {
                let keeps_data =
                    |index: usize| self.data.is_empty() || holds_words(screen.widgets[index].label(), &self.data);
                let is_of_kind =
                    |index: usize| is_like_kind(self.lesson.kind(), features::kind_of(&screen.widgets[index]));
                let is_sound = |index: usize| !self.contradicts(screen.widgets[index].label());
                let found = targets(&|index| keeps_data(index) && is_of_kind(index) && is_sound(index));
                found.into_iter().map(|(target, rating)| (Claim::Widget(target), rating)).collect()
            }
            Claim::Text(_) => self
                .rate(phrases::stated_on(screen, &self.data))
                .map(|(it, rating)| (Claim::Text(spell(&it)), rating))
                .collect(),
            Claim::Url(_) => self
                .rate(phrases::of_address(&screen.url, &self.data))
                .map(|(it, rating)| (Claim::Url(spell(&it)), rating))
                .collect(),
            Claim::Download(_) => {
                let ending = self.text.rfind('.').map(|dot| &self.text[dot..]);
                ending.map(|ending| (Claim::Download(spell(ending)), THRESHOLD)).into_iter().collect()
            }
        }
    }

    /// Some apps show a saved thing only as the form that edits it. The proof then opens that form anew.
    fn as_saved_value(&self, claim: &Claim, screen: &Screen) -> Option<(Claim, f64)> {
        let typed_on = self.screens.iter().find(|earlier| proof::is_in_field(earlier, &self.text))?;
        let is_query = self.context.guide.lessons[..self.index].iter().any(Lesson::is_search);
        let has_moved_on = typed_on.url != screen.url && !holds_words(&local_part(&screen.url), &self.data);
        let field = screen.widgets.iter().position(|it| it.field.is_some() && it.value.as_ref() == Some(&self.text))?;
        let value = Claim::Value(
            self.speller.target(screen, field, Need::Text, None)?,
            proof::template_of(claim)?.clone(),
            None,
        );
        (self.lesson.has(Trait::Persists) && has_moved_on && !is_query).then_some((value, THRESHOLD))
    }

    /// Each is a part that could be expected, and the whole line that it is from.
    fn rate(&self, mut parts: Vec<(String, String)>) -> impl Iterator<Item = (String, f64)> {
        parts.retain(|(_, line)| !self.contradicts(line));
        let texts: Vec<&str> = parts.iter().map(|(part, _)| part.as_str()).collect();
        let likeness = self.context.rater.likeness(&self.text, &texts);
        let is_good_news = |text: &str| says(text, &["success"]);
        let is_outcome = is_good_news(&self.text);
        let rate = move |((part, line), rating): ((String, String), f64)| {
            let rating = match (is_outcome, is_good_news(&line)) {
                (true, false) => rating.min(THRESHOLD - 0.1),
                (true, true) if is_good_news(&part) && self.is_on_topic(&line) => {
                    AS_GOOD_NEWS + (1.0 - AS_GOOD_NEWS) * rating
                }
                _ => rating,
            };
            (part, rating)
        };
        parts.into_iter().zip(likeness).map(rate).collect::<Vec<_>>().into_iter()
    }

    /// Two apps seldom word their good news alike. It is enough that it is about what the flow is about.
    fn is_on_topic(&self, line: &str) -> bool {
        let earlier = &self.context.guide.lessons[..self.index];
        let last_click = earlier.iter().rfind(|lesson| lesson.step.is_action()).map_or("", Lesson::label);
        // "Booked" says both that it went well, and what did.
        let verbs = |text: &str| {
            words(text)
                .iter()
                .filter_map(|it| it.strip_suffix("ed"))
                .flat_map(|it| [concepts(it), concepts(&format!("{it}e"))])
                .flatten()
                .collect::<Vec<_>>()
        };
        let is_topic = |concept: &&str| *concept != "success" && !FINAL.contains(concept);
        let topic = |text: &str| concepts(text).into_iter().chain(verbs(text)).filter(is_topic).collect::<Vec<_>>();
        let (ours, theirs) = ([topic(&self.text), topic(last_click)].concat(), topic(line));
        let is_shared = |own: &&str| self.context.rater.likeness(own, &theirs).iter().any(|&likeness| likeness >= 0.4);
        let is_bare = theirs.is_empty() && words(line).len() <= 4;
        ours.iter().any(is_shared) || (is_bare && self.has_every_input)
    }

    fn contradicts(&self, line: &str) -> bool {
        says_unlike(line, &self.text, &["failure", "cancelled", "empty", "pending", "preview"]) || self.hedges(line)
    }

    fn hedges(&self, line: &str) -> bool {
        is_hedged(line) && !is_hedged(&self.text)
    }

    /// "No settings saved" holds the words "settings saved".
    fn is_denied_on(&self, screen: &Screen) -> bool {
        let mut lines = statements(screen).into_iter().filter(|line| holds_words(line, &words(&self.text))).peekable();
        says(&self.text, &["success"]) && lines.peek().is_some() && lines.all(|line| self.hedges(&line))
    }
}

pub(super) fn claim_of(step: &Step) -> Option<(bool, &Claim)> {
    match step {
        Step::Expect { negated, claim } | Step::Rule { negated, claim } => Some((*negated, claim)),
        _ => None,
    }
}

fn is_like_kind(own: Kind, other: Kind) -> bool {
    let is_control = |kind: Kind| matches!(kind, Kind::Link | Kind::Button);
    own == other || (is_control(own) && is_control(other)) || own == Kind::Other || own == Kind::Text
}
