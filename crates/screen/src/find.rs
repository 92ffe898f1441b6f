//! Finding the widgets that a [`Target`] names.

use std::collections::HashSet;

use crate::{Container, Role, Screen, Subject, Target, Widget, squeeze};

/// What a step wants to do with its widget, which decides who qualifies when it names no role.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Need {
    Pointer,
    Text,
    Choice,
    Tick,
    File,
    Sight,
}

/// The best matches for a target, in reading order. An action needs exactly one.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Lookup {
    pub matches: Vec<usize>,
    /// The name was found only as a part of a longer one.
    pub partial: bool,
}

/// How well a widget answers to a name. Less is better, field by field.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
struct Rank {
    partial: bool,
    inert: bool,
    source: Source,
    other_case: bool,
}

#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
enum Source {
    #[default]
    Own,
    Beside(usize),
    /// The name of something that is not a control, such as a heading or an image.
    Passive,
    Content,
}

/// A name without what doesn't count: extra spaces, and a trailing `:` or `*` unless that is all there is.
pub fn tidy(name: &str) -> String {
    let spaced = squeeze(name);
    match spaced.trim_end_matches([':', '*', ' ']) {
        "" => spaced,
        bare => bare.to_owned(),
    }
}

struct Wanted {
    exact: String,
    lowercase: String,
}

impl Wanted {
    fn new(name: &str) -> Self {
        let exact = tidy(name);
        Self { lowercase: exact.to_lowercase(), exact }
    }

    fn rank(&self, text: &str, source: Source) -> Option<Rank> {
        let text = tidy(text);
        let lowercase = text.to_lowercase();
        let partial = lowercase != self.lowercase;
        let matches = !partial || (!self.lowercase.is_empty() && lowercase.contains(&self.lowercase));
        matches.then(|| Rank { partial, inert: false, source, other_case: !text.contains(&self.exact) })
    }
}

impl Need {
    fn is_met_by(self, widget: &Widget) -> bool {
        match self {
            Self::Pointer | Self::Sight => widget.role != Role::TEXT,
            Self::Text => widget.field.is_some(),
            Self::Choice => {
                widget.options.is_some()
                    || matches!(widget.role, Role::COMBOBOX | Role::LISTBOX | Role::RADIO_GROUP | Role::GROUP)
            }
            Self::Tick => widget.checked.is_some(),
            Self::File => widget.takes_files,
        }
    }
}

impl Screen {
    pub fn find(&self, target: &Target, need: Need) -> Lookup {
        let mut ranked = self.rank_subject(&target.subject, need);
        if let Some(container) = &target.within {
            ranked = self.keep_within(ranked, container);
        }
        // `nth` and `near` choose among what a person would call the same name, so letter case must not thin that out.
        if target.nth.is_some() || target.near.is_some() {
            ranked.iter_mut().for_each(|(_, rank)| rank.other_case = false);
        }
        let Some(best) = ranked.iter().map(|(_, rank)| *rank).min() else { return Lookup::default() };
        let mut matches: Vec<usize> =
            ranked.iter().filter(|(_, rank)| *rank == best).map(|(index, _)| *index).collect();
        if let Some(text) = &target.near {
            matches = self.order_by_nearness(&matches, text, target.nth.is_none());
        }
        if target.selector().is_none() {
            self.merge_links(&mut matches);
        }
        if let Some(nth) = target.nth {
            matches = matches.get(nth.saturating_sub(1)).copied().into_iter().collect();
        }
        Lookup { matches, partial: best.partial }
    }

    /// The widgets that someone who wrote `target` may have meant, the likeliest first.
    pub fn nearest_candidates(&self, target: &Target, need: Need, most: usize) -> Vec<usize> {
        let (role, name) = match &target.subject {
            Subject::Described { role, name } => (*role, name.as_deref().unwrap_or_default()),
            Subject::Selector(selector) => (None, selector.parts().1.as_str()),
        };
        let wanted = Wanted::new(name).lowercase;
        let mut scored: Vec<(usize, f64)> = Vec::new();
        for (index, widget) in self.widgets.iter().enumerate() {
            let same_role = role.is_some_and(|role| role.admits(widget.role));
            let is_labelled = need == Need::Sight && !widget.label().is_empty();
            if same_role || (need.is_met_by(widget) && (widget.interactive || is_labelled)) {
                let label: String = tidy(widget.label()).to_lowercase().chars().take(200).collect();
                let likeness = strsim::sorensen_dice(&wanted, &label) + strsim::normalized_levenshtein(&wanted, &label);
                scored.push((index, likeness + if same_role { 0.5 } else { 0.0 }));
            }
        }
        scored.sort_by(|left, right| right.1.total_cmp(&left.1));
        scored.into_iter().take(most).map(|(index, _)| index).collect()
    }

    fn rank_subject(&self, subject: &Subject, need: Need) -> Vec<(usize, Rank)> {
        let widgets = self.widgets.iter().enumerate();
        let Subject::Described { role, name } = subject else {
            return widgets.filter(|(_, widget)| widget.selected).map(|(index, _)| (index, Rank::default())).collect();
        };
        let wanted = name.as_deref().map(Wanted::new);
        let mut ranked: Vec<(usize, Rank)> = widgets
            .filter(|(_, widget)| role.map_or_else(|| need.is_met_by(widget), |role| role.admits(widget.role)))
            .filter_map(|(index, _)| Some((index, self.rank_widget(index, wanted.as_ref(), role.is_some())?)))
            .collect();
        if let (None, Some(wanted), Need::Pointer | Need::Sight) = (role, &wanted, need) {
            ranked.extend(self.rank_text(wanted));
        }
        for (index, rank) in &mut ranked {
            rank.inert = self.widgets[*index].inert;
        }
        self.without_wrappers(ranked)
    }

    fn rank_widget(&self, index: usize, wanted: Option<&Wanted>, by_role: bool) -> Option<Rank> {
        let Some(wanted) = wanted else { return Some(Rank::default()) };
        let widget = &self.widgets[index];
        let source =
            if by_role || widget.interactive || widget.value.is_some() { Source::Own } else { Source::Passive };
        let own = std::iter::once(&widget.name).chain(&widget.aliases).filter_map(|text| wanted.rank(text, source));
        let beside =
            widget.beside.iter().enumerate().filter_map(|(order, text)| wanted.rank(text, Source::Beside(order)));
        let answers_to_text = by_role && widget.name.is_empty() && !widget.is_input();
        let content = answers_to_text.then(|| self.rank_content(index, wanted)).flatten();
        own.chain(beside).chain(content).min()
    }

    /// A row answers wholly to any one of its cells, so "Atlas" finds its row beside one for "Atlas of Rivers".
    fn rank_content(&self, index: usize, wanted: &Wanted) -> Option<Rank> {
        let text = self.text_of(index);
        let runs = self.widgets[self.descendants(index)].iter().map(|inner| inner.name.as_str());
        text.lines().chain([text.as_str()]).chain(runs).filter_map(|part| wanted.rank(part, Source::Content)).min()
    }

    /// Plain text answers by the run in which the name starts, since markup may split it over several.
    fn rank_text(&self, wanted: &Wanted) -> Vec<(usize, Rank)> {
        const MOST_RUNS: usize = 12;
        let mut ranked = Vec::new();
        for line in self.lines() {
            let holds_name = |runs: &[usize]| wanted.rank(&self.line_text(runs), Source::Content);
            if holds_name(&line).is_none() {
                continue;
            }
            for start in 0..line.len() {
                let shortest = (start + 1..=line.len().min(start + MOST_RUNS))
                    .find_map(|end| Some((end, holds_name(&line[start..end])?)));
                if let Some((end, rank)) = shortest
                    && holds_name(&line[start + 1..end]).is_none()
                {
                    ranked.push((line[start], rank));
                }
            }
        }
        ranked
    }

    /// Drops a match that only holds another as good, such as the list item around a link.
    fn without_wrappers(&self, mut ranked: Vec<(usize, Rank)>) -> Vec<(usize, Rank)> {
        let wrappers: HashSet<(usize, Rank)> =
            ranked.iter().flat_map(|&(index, rank)| self.ancestors(index).map(move |outer| (outer, rank))).collect();
        ranked.retain(|entry| !wrappers.contains(entry));
        ranked
    }

    fn keep_within(&self, mut ranked: Vec<(usize, Rank)>, container: &Container) -> Vec<(usize, Rank)> {
        let wanted = container.name.as_deref().map(Wanted::new);
        let around: HashSet<usize> = ranked.iter().flat_map(|(index, _)| self.ancestors(*index)).collect();
        let containers = around
            .into_iter()
            .filter(|&index| container.role.admits(self.widgets[index].role))
            .filter_map(|index| Some((index, self.rank_widget(index, wanted.as_ref(), true)?)))
            .collect();
        let containers = if wanted.is_some() { self.without_wrappers(containers) } else { containers };
        let Some(best) = containers.iter().map(|(_, rank)| *rank).min() else { return Vec::new() };
        let chosen: HashSet<usize> =
            containers.iter().filter(|(_, rank)| *rank == best).map(|(index, _)| *index).collect();
        ranked.retain(|(index, _)| self.ancestors(*index).any(|outer| chosen.contains(&outer)));
        ranked
    }

    /// Sharing a container counts before distance: a card's button is nearer its own title than the next card's.
    fn order_by_nearness(&self, matches: &[usize], text: &str, only_nearest: bool) -> Vec<usize> {
        let anchors = self.find(&Target::described(None, Some(text.to_owned())), Need::Sight).matches;
        let mut measured: Vec<((i64, i64), usize)> = matches
            .iter()
            .filter_map(|&index| Some((anchors.iter().map(|&anchor| self.distance(index, anchor)).min()?, index)))
            .collect();
        measured.sort_unstable();
        let nearest = measured.first().map(|(distance, _)| *distance);
        measured.retain(|(distance, _)| !only_nearest || Some(*distance) == nearest);
        measured.into_iter().map(|(_, index)| index).collect()
    }

    fn distance(&self, one: usize, other: usize) -> (i64, i64) {
        let between = &self.widgets[one.min(other) + 1..=one.max(other)];
        let shared_depth = between.iter().map(|widget| widget.shared_depth).min().unwrap_or(u32::MAX);
        (-i64::from(shared_depth), self.widgets[one].bounds.gap(&self.widgets[other].bounds).round() as i64)
    }

    /// Links to one address count as one.
    fn merge_links(&self, matches: &mut Vec<usize>) {
        let mut seen = HashSet::new();
        matches.retain(|&index| self.widgets[index].address().is_none_or(|address| seen.insert(address)));
    }
}
