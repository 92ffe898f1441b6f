//! The reverse of finding: writing the target that a person would write for a widget.

use crate::{Container, Need, Role, Screen, Target, Widget, tidy};

/// In characters. A target has only the start of a longer name.
pub const LONGEST_NAME: usize = 60;
const TELLING_CONTAINERS: [&str; 15] = [
    "dialog",
    "alertdialog",
    "row",
    "listitem",
    "article",
    "group",
    "form",
    "region",
    "search",
    "navigation",
    "main",
    "banner",
    "contentinfo",
    "complementary",
    "window",
];

impl Screen {
    /// The plainest target that finds this widget and no other, if there is one.
    pub fn describe(&self, index: usize, need: Need) -> Option<Target> {
        let widget = &self.widgets[index];
        let name = Some(cut_between_words(widget.label())).filter(|name| !name.is_empty());
        let role_is_implied =
            name.is_some() && (widget.role == Role::GENERIC || !matches!(need, Need::Pointer | Need::Sight));
        let with_role = Target::described(Some(widget.role).filter(|role| *role != Role::TEXT), name.clone());
        let plain = if role_is_implied { Target::described(None, name) } else { with_role.clone() };

        let leads_there =
            |found: usize| found == index || (widget.address().is_some() && widget.link == self.widgets[found].link);
        let in_containers = self.containers_of(index).map(|within| Target { within: Some(within), ..plain.clone() });
        let near_text = self.text_before(index).map(|near| Target { near: Some(near), ..plain.clone() });
        let unique = [plain.clone(), with_role.clone()]
            .into_iter()
            .chain(in_containers)
            .chain(near_text)
            .find(|target| matches!(self.find(target, need).matches[..], [found] if leads_there(found)));
        unique.or_else(|| {
            (1..=200)
                .map(|nth| Target { nth: Some(nth), ..with_role.clone() })
                .map_while(|target| Some((*self.find(&target, need).matches.first()?, target)))
                .find_map(|(found, target)| leads_there(found).then_some(target))
        })
    }

    /// The long names of which the target has only the start, as its own name, its container's or its neighbour's.
    pub fn names_cut_in(&self, target: &Target) -> impl Iterator<Item = &str> {
        let mut texts = Vec::new();
        target.map(|text| texts.push(text.clone()));
        let long_names = self.widgets.iter().map(Widget::label).filter(|name| name.len() > LONGEST_NAME);
        long_names.filter(move |name| texts.contains(&cut_between_words(name)) && !texts.contains(&tidy(name)))
    }

    fn containers_of(&self, index: usize) -> impl Iterator<Item = Container> {
        self.ancestors(index).filter(|&outer| TELLING_CONTAINERS.contains(&self.widgets[outer].role.name())).map(
            |outer| {
                let container = &self.widgets[outer];
                let name = match container.role.name() {
                    // Its title changes with what it shows.
                    "window" => None,
                    _ if !container.name.is_empty() => Some(cut_between_words(&container.name)),
                    "row" | "listitem" | "article" => self.widgets[self.descendants(outer)]
                        .iter()
                        .find(|inner| inner.role == Role::TEXT && inner.name.chars().any(char::is_alphabetic))
                        .map(|run| cut_between_words(&run.name)),
                    _ => None,
                };
                Container { role: container.role, name }
            },
        )
    }

    fn text_before(&self, index: usize) -> impl Iterator<Item = String> {
        let is_wordy = |text: &str| text.chars().filter(|letter| letter.is_alphabetic()).count() > 2;
        // A bar of commands or tabs is next to everything, and a window's title is nowhere.
        let is_bar = |outer: usize| matches!(self.widgets[outer].role.name(), "menubar" | "toolbar" | "tab");
        let is_title = |run: usize| run > 0 && self.widgets[run - 1].role == Role::WINDOW;
        let runs = (0..index).rev().filter(|&run| self.widgets[run].role == Role::TEXT);
        let runs =
            runs.filter(move |&run| !self.ancestors(run).any(is_bar) && !is_title(run)).map(|run| &self.widgets[run]);
        runs.filter(move |run| is_wordy(&run.name)).take(3).map(|run| cut_between_words(&run.name))
    }
}

/// What is left of a long name still finds it, as a part.
fn cut_between_words(name: &str) -> String {
    let name = tidy(name);
    match name.char_indices().nth(LONGEST_NAME) {
        Some((limit, _)) => name[..limit].rsplit_once(' ').map_or(name.as_str(), |(start, _)| start).to_owned(),
        None => name,
    }
}
