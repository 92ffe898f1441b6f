//! The table of places and their widgets, cut to a size that a browser opens at once.

use deviate_events::{Place, Survey, shorten};

use super::map::Map;
use super::mark::Mark;
use crate::coverage::{Coverage, Standing};

const MOST_PLACES: usize = 500;
const MOST_WIDGETS: usize = 4000;
const LONGEST_GROUP: usize = 100;
const LONGEST_TEXT: usize = 120;

pub(super) struct Table {
    pub rows: Vec<Row>,
    pub unlisted: usize,
}

pub(super) struct Row {
    pub index: usize,
    pub window: String,
    pub heading: String,
    pub on_happy_path: bool,
    pub visits: usize,
    pub marks: Vec<Mark>,
    pub coverage: Coverage,
    pub groups: Vec<Group>,
}

/// The widgets of a place that stand alike.
pub(super) struct Group {
    pub title: &'static str,
    pub size: usize,
    /// Each with its tries.
    pub widgets: Vec<(String, usize)>,
}

impl Table {
    pub fn of(survey: &Survey, marks: Vec<Vec<Mark>>, map: &Map) -> Self {
        let is_listed = |index: usize| index < MOST_PLACES || map.nodes.iter().any(|node| node.index == index);
        let listed = survey.places.iter().zip(marks).enumerate().filter(|(index, _)| is_listed(*index));
        let mut rows: Vec<Row> = listed.map(|(index, (place, marks))| Row::of(index, place, marks)).collect();

        // The longest groups are cut first, so that one huge page doesn't cost the others their lists.
        let sizes = rows.iter().flat_map(|row| &row.groups).map(|group| group.size);
        let fits = |length: &usize| sizes.clone().map(|size| size.min(*length)).sum::<usize>() <= MOST_WIDGETS;
        let length = (1..=LONGEST_GROUP).rfind(fits).unwrap_or_default();
        rows.iter_mut().flat_map(|row| &mut row.groups).for_each(|group| group.widgets.truncate(length));
        Self { unlisted: survey.places.len() - rows.len(), rows }
    }
}

impl Row {
    fn of(index: usize, place: &Place, marks: Vec<Mark>) -> Self {
        let group = |(standing, title)| {
            let widgets = place.widgets.iter().filter(|widget| Standing::of(widget) == standing);
            let widgets: Vec<_> = widgets.map(|widget| (shorten(&widget.name, LONGEST_TEXT), widget.tries)).collect();
            (!widgets.is_empty()).then_some(Group { title, size: widgets.len(), widgets })
        };
        let standings =
            [(Standing::Untried, "Untried"), (Standing::Tried, "Tried"), (Standing::OffLimits, "Off limits")];
        Self {
            index,
            window: shorten(&place.window, LONGEST_TEXT),
            heading: shorten(place.heading.as_deref().unwrap_or_default(), LONGEST_TEXT),
            on_happy_path: place.on_happy_path,
            visits: place.visits,
            marks,
            coverage: Coverage::of(place.widgets.iter()),
            groups: standings.into_iter().filter_map(group).collect(),
        }
    }
}
