//! Names an unlabelled control by what a person would read beside it.

use deviate_screen::{Bounds, Role, Screen, Widget, squeeze};

const FARTHEST_ACROSS: f64 = 400.0;
const FARTHEST_DOWN: f64 = 24.0;
const LONGEST_LABEL: usize = 80;

pub(super) fn name_the_unlabelled(screen: &mut Screen) {
    for index in 0..screen.widgets.len() {
        let widget = &screen.widgets[index];
        if widget.name.is_empty() && (widget.interactive || widget.value.is_some()) && widget.role != Role::WINDOW {
            let group = screen.ancestors(index).map(|outer| &screen.widgets[outer]).find(|it| it.role == Role::GROUP);
            let texts = label_of(screen, index).into_iter().chain(group).map(|other| squeeze(&other.name));
            screen.widgets[index].beside = texts.filter(|text| !text.is_empty()).collect();
        }
    }
}

fn label_of(screen: &Screen, index: usize) -> Option<&Widget> {
    let widget = &screen.widgets[index];
    let around = screen.descendants(widget.parent?);
    let is_label = |other: &&Widget| {
        let is_in_control = other.parent.is_some_and(|parent| {
            let parent = &screen.widgets[parent];
            parent.field.is_some()
                || (parent.interactive && Some(parent.id) != widget.parent.map(|own| screen.widgets[own].id))
        });
        let is_wordy = other.name.contains(char::is_alphabetic) && other.name.len() <= LONGEST_LABEL;
        other.role == Role::TEXT && is_wordy && !is_in_control && !other.bounds.eq(&Bounds::default())
    };
    let (own, labels) = (widget.bounds, screen.widgets[around.clone()].iter().filter(is_label));
    let nearest = |fits: &dyn Fn(&Bounds) -> bool, farthest: f64| {
        let candidates = labels.clone().filter(|label| fits(&label.bounds) && label.bounds.gap(&own) <= farthest);
        candidates.min_by(|one, other| one.bounds.gap(&own).total_cmp(&other.bounds.gap(&own)))
    };
    let is_level = |other: &Bounds| (own.top..own.top + own.height).contains(&(other.top + other.height / 2.0));
    let before = || nearest(&|other| is_level(other) && other.left + other.width <= own.left + 2.0, FARTHEST_ACROSS);
    let after = || nearest(&|other| is_level(other) && other.left + 2.0 >= own.left + own.width, FARTHEST_ACROSS);
    let is_above = |other: &Bounds| other.top + other.height <= own.top + 2.0 && (other.left - own.left).abs() <= 24.0;
    match widget.role {
        Role::CHECKBOX | Role::RADIO => after().or_else(before),
        Role::BUTTON => None,
        _ => before().or_else(|| nearest(&is_above, FARTHEST_DOWN)),
    }
}
