//! A deletion that the target asks about, where the source just did it.

use deviate_screen::{Role, Screen};

use crate::task::Context;
use crate::walk::Walk;
use crate::wording::{ASIDE, is_in_frame, says, says_unlike, statements};

/// The button that would carry out the deletion that the last step has asked for, and that step's lesson.
pub(crate) fn awaiting(context: &Context, walk: &Walk) -> Option<(usize, usize)> {
    let (deed, before) = walk.trail.iter().rfind(|(deed, _)| deed.step.is_action())?;
    let lesson = *deed.lessons.first()?;
    let (label, screen) = (context.guide.lessons[lesson].label(), walk.screen());
    let confirms = |&index: &usize| {
        let widget = &screen.widgets[index];
        let is_usable = widget.role == Role::BUTTON && !widget.inert && !is_in_frame(screen, index);
        let is_inside = screen.dialog().is_none_or(|dialog| screen.descendants(dialog).contains(&index));
        let agrees = says(widget.label(), &["delete", "confirm", "accept"]);
        is_usable && is_inside && agrees && !says_unlike(widget.label(), label, ASIDE)
    };
    let mut buttons = (0..screen.widgets.len()).filter(confirms);
    // Several such buttons are a list's, and would delete other things.
    let button = buttons.next().filter(|_| buttons.next().is_none())?;
    (says(label, &["delete"]) && asks_something_new(screen, before)).then_some((button, lesson))
}

fn asks_something_new(screen: &Screen, before: &Screen) -> bool {
    let earlier = statements(before);
    let is_question = |line: &String| !earlier.contains(line) && (line.contains('?') || says(line, &["confirm"]));
    (screen.dialog().is_some() && before.dialog().is_none()) || statements(screen).iter().any(is_question)
}
