//! Fields that the target needs filled in, and the source has no value for.

use deviate_flow::{Step, Template};
use deviate_meaning::{Features, Kind, concepts, words};
use deviate_screen::{FieldKind, Need, Role, Screen, Widget};

use super::{Move, Purpose, View};
use crate::deed::Deed;
use crate::features;
use crate::progress::field_key;
use crate::source::Duty;
use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{holds_words, says, statements};

/// By the lexicon's concepts. Each is plainly made up, or set aside for examples and tests.
const SAMPLES: [(&str, &str); 26] = [
    ("email", "alex@example.com"),
    ("phone", "020 7946 0123"),
    ("card-number", "4111111111111111"),
    ("card-code", "123"),
    ("card-holder", "Alex Example"),
    ("expiry", "12/39"),
    ("first-name", "Alex"),
    ("last-name", "Example"),
    ("full-name", "Alex Example"),
    ("username", "example${unique}"),
    ("postcode", "12345"),
    ("city", "Exampleton"),
    ("region", "Exampleshire"),
    ("country", "United Kingdom"),
    ("address", "1 Example Street"),
    ("company", "Example Ltd"),
    ("website", "https://example.com/"),
    ("birthday", "1990-01-15"),
    ("date", "2039-01-15"),
    ("year", "2039"),
    ("time", "12:00"),
    ("age", "30"),
    ("quantity", "1"),
    ("amount", "10"),
    ("price", "10"),
    ("name", "Alex Example"),
];
/// A field that is this much like one of the source's takes the same value: it asks for it again.
const ASKS_AGAIN: f64 = 0.6;

pub(crate) struct Refusal {
    pub complaint: String,
    /// Nothing after it can count, since the steps would only seem to have signed in.
    pub is_final: bool,
    /// The same move, with more of the form filled in.
    pub retry: Option<Move>,
}

/// Whether the form that `made` has just sent is still there, with nothing new but complaints.
pub(crate) fn refusal(context: &Context, walk: &Walk, made: &Move) -> Option<Refusal> {
    let Purpose::Send(sent) = &made.purpose else { return None };
    let (screen, before) = (walk.screen(), &walk.trail.last()?.1);
    let view = View::new(context, walk, &made.progress, Vec::new());
    // A complaint that appears above a nameless field passes for its label.
    let sent_before = (0..before.widgets.len()).filter(|&it| before.widgets[it].is_input());
    let hints: Vec<&String> =
        sent_before.filter(|&it| sent.contains(&field_key(before, it))).map(|it| &before.widgets[it].hint).collect();
    let is_sent = |&field: &usize| {
        let Widget { name, hint, .. } = &screen.widgets[field];
        sent.contains(&field_key(screen, field)) || (name.is_empty() && !hint.is_empty() && hints.contains(&hint))
    };
    let fields: Vec<usize> = view.fields.indexes.iter().copied().filter(is_sent).collect();
    let earlier = statements(before);
    let mut news = statements(screen).into_iter().filter(|line| !earlier.contains(line));
    let is_unchanged = screen.document == before.document && screen.text() == before.text();
    let complaint = news.find(|line| says(line, &["failure"]) || line.to_lowercase().starts_with("please "));
    let is_blocked = is_unchanged && fields.iter().any(|&field| view.is_blank(field) || screen.widgets[field].invalid);
    if fields.len() * 5 < sent.len() * 4 || (complaint.is_none() && !is_blocked) {
        return None;
    }
    let is_given = |field: usize| {
        let target = |need| view.target(field, need, None);
        let mut own = made.deeds.iter().filter_map(|deed| deed.step.target());
        own.any(|(given, need)| target(need).as_ref() == Some(given))
    };
    let is_faulted = |field: usize| {
        let is_named = complaint.as_ref().is_some_and(|line| holds_words(line, &words(screen.widgets[field].label())));
        is_named || screen.widgets[field].invalid || has_news_beside(screen, field, before)
    };
    let mut more = view.required_entries(&fields, |field| !is_given(field) && is_faulted(field));
    if more.is_empty() {
        let is_text =
            |field: usize| screen.widgets[field].checked.is_none() || screen.widgets[field].role == Role::RADIO;
        more = view.required_entries(&fields, |field| !is_given(field) && is_text(field));
    }
    if more.is_empty() {
        more = view.required_entries(&fields, |field| !is_given(field));
    }
    let retry = (!more.is_empty()).then(|| {
        let guessed = more.into_iter().map(|deed| Deed { is_optional: true, ..deed });
        Move { deeds: guessed.chain(made.deeds.clone()).collect(), ..made.clone() }
    });
    let is_final = fields.iter().any(|&field| screen.widgets[field].is_password());
    let quoted = complaint
        .map(|line| format!(": \"{}\"", deviate_screen::shorten(&context.task.setup.secrets.scrub(&line), 160)));
    Some(Refusal { complaint: format!("the app turns the form down{}", quoted.unwrap_or_default()), is_final, retry })
}

/// Whether more is written between a field and its neighbours than was before the form was sent.
fn has_news_beside(screen: &Screen, field: usize, before: &Screen) -> bool {
    let after = screen.widgets[field + 1..].iter().take_while(|widget| !widget.is_input() && !widget.submits);
    let earlier = before.text();
    after.filter(|widget| widget.role == Role::TEXT).any(|run| !earlier.contains(run.name.trim()))
}

impl View<'_> {
    pub(super) fn is_required(&self, field: usize) -> bool {
        let widget = self.widget(field);
        let is_starred = widget.label().trim_end_matches([':', ' ']).ends_with('*');
        widget.required || (is_starred && widget.checked.is_none())
    }

    fn is_blank(&self, field: usize) -> bool {
        let widget = self.widget(field);
        match (widget.checked, &widget.options) {
            (Some(_), _) if widget.role == Role::RADIO => {
                self.radio_group(field).all(|other| self.widget(other).checked == Some(false))
            }
            (Some(checked), _) => !checked,
            (_, Some(_)) => widget.invalid || is_prompt(widget.value.as_deref().unwrap_or_default()),
            _ => widget.field.is_some() && widget.value.as_deref().is_none_or(|value| value.trim().is_empty()),
        }
    }

    /// The radio buttons next to this one, with no other field in between.
    fn radio_group(&self, field: usize) -> impl Iterator<Item = usize> {
        let together = |&one: &usize, &other: &usize| {
            let [one, other] = [one, other].map(|it| self.widget(it));
            one.role == Role::RADIO && other.role == Role::RADIO && one.shape == other.shape
        };
        let mut groups = self.fields.indexes.chunk_by(together);
        groups.find(|group| group.contains(&field)).unwrap_or_default().iter().copied()
    }

    pub(super) fn required_entries(&self, fields: &[usize], is_wanted: impl Fn(usize) -> bool) -> Vec<Deed> {
        let is_first_of_group = |field: usize| self.radio_group(field).next() == Some(field);
        let needed = fields
            .iter()
            .copied()
            .filter(|&field| self.is_blank(field) && is_first_of_group(field) && is_wanted(field));
        needed
            .filter_map(|field| Some(Deed { is_optional: !self.widget(field).required, ..self.made_up(field)? }))
            .collect()
    }

    fn made_up(&self, field: usize) -> Option<Deed> {
        const WHY: &str = "the form requires it, and the value is made up";
        let (widget, own) = (self.widget(field), features::of(self.screen, field));
        if let Some(step) = self.repeated(field, &own) {
            return Some(Deed::added(step, "the form asks for this value again"));
        }
        // A healed flow must test what it did before, and a password is never guessed.
        if !self.guard.permits(self.screen, field) || says(features::label(&own), &["captcha", "delete", "search"]) {
            return None;
        }
        let step = if let Some(options) = &widget.options {
            let entry = options.iter().find(|entry| !is_prompt(entry) && Some(*entry) != widget.value.as_ref())?;
            let entry = Some(entry).filter(|entry| self.guard.permits_choice(widget, entry))?;
            Step::Select(self.target(field, Need::Choice, None)?, self.speller.text(entry, None))
        } else if widget.checked.is_some() {
            Step::Check(self.target(field, Need::Tick, None)?, None)
        } else {
            Step::Fill(self.target(field, Need::Text, None)?, sample(&own, widget.field.as_ref()?))
        };
        Some(Deed::added(step, WHY))
    }

    fn repeated(&self, field: usize, own: &Features) -> Option<Step> {
        let lessons = self.context.guide.lessons.iter().enumerate();
        let entered =
            lessons.filter(|(index, it)| it.duty == Duty::Input && it.text().is_some() && self.progress.done[*index]);
        let is_password = own.kind == Kind::Password;
        let is_in_this_form = |index: usize| self.progress.unsent.iter().any(|(_, lesson)| *lesson == index);
        let fitting = entered.filter(|(index, it)| {
            (it.kind() == Kind::Password) == is_password
                && (!is_password || is_in_this_form(*index) && !it.is_credential)
        });
        let rated =
            fitting.map(|(index, lesson)| (index, self.context.rater.rate(lesson, &[], std::slice::from_ref(own))[0]));
        let (index, _) =
            rated.filter(|(_, rating)| *rating >= ASKS_AGAIN).max_by(|one, other| one.1.total_cmp(&other.1))?;
        self.entry(index, field).filter(|_| self.widget(field).checked.is_none())
    }
}

/// The entry of a list that only asks for a choice.
fn is_prompt(entry: &str) -> bool {
    !entry.contains(char::is_alphanumeric) || entry.starts_with("--") || says(entry, &["select"])
}

fn sample(own: &Features, field: &deviate_screen::Field) -> Template {
    let of = |concept: &str| SAMPLES.iter().find(|(name, _)| *name == concept).map(|(_, value)| *value);
    let by_words = |text: &str| concepts(text).into_iter().find_map(of);
    let text = match field.kind {
        _ if field.minimum.is_some() => field.minimum.as_deref(),
        FieldKind::Email => of("email"),
        FieldKind::Phone => of("phone"),
        FieldKind::Address => of("website"),
        FieldKind::Number => by_words(features::label(own)).filter(|it| it.parse::<u64>().is_ok()).or(of("quantity")),
        FieldKind::Date if says(features::label(own), &["birthday"]) => of("birthday"),
        FieldKind::Date => field.maximum.as_deref().or(of("date")),
        FieldKind::DateTime => Some("2039-01-15T12:00"),
        FieldKind::Month => Some("2039-01"),
        FieldKind::Week => Some("2039-W03"),
        FieldKind::Time => of("time"),
        _ => by_words(features::label(own)).or_else(|| by_words(&own.identifiers)),
    };
    let text: String = text.unwrap_or("Example").chars().take(field.longest.unwrap_or(usize::MAX)).collect();
    Template::literal(&text).with_variable(deviate_flow::UNIQUE, |text| text.split("${unique}").collect())
}
