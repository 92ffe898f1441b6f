//! Tells a dead end from a step that the app has good reason to hold back.

use deviate_events::{Check, Problem};
use deviate_screen::{Refusal, Screen, Widget};

use crate::identity;
use crate::path::{Waypoint, lines_of};

/// It is a dead end only if a user can see no reason for it: every control, value and line of text is there as when
/// the undisturbed flow took this step. An emptied basket, an unticked box or a new message is a reason.
pub(crate) fn judge(waypoint: &Waypoint, screen: &Screen, refusal: &Refusal) -> Option<Problem> {
    let controls = |screen: &Screen| -> Vec<(identity::Key, Option<String>, Option<bool>)> {
        let state = |widget: &Widget| (identity::widget(widget), widget.value.clone(), widget.checked);
        screen.widgets.iter().filter(|widget| widget.interactive).map(state).collect()
    };
    let is_blocked = matches!(refusal, Refusal::Disabled | Refusal::Covered(_));
    let is_as_it_was = screen.window() == waypoint.window && controls(screen) == controls(&waypoint.screen);
    let (target, _) = waypoint.step.target()?;
    let lines = lines_of(screen);
    let says_the_same = waypoint.steady_text.is_subset(&lines) && lines.len() <= lines_of(&waypoint.screen).len();
    (is_blocked && is_as_it_was && says_the_same).then(|| Problem {
        detail: "Everything else on the screen is as it is when the undisturbed flow takes this step.".to_owned(),
        ..Problem::new(Check::DeadEnd, format!("{target} {refusal}"), waypoint.step.to_string())
    })
}
