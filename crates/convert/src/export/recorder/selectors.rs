//! A target as the alternatives that a replay tries side by side.

use deviate_screen::{Need, Selector, Subject, Target};

use crate::export::javascript::string;
use crate::export::xpath;

/// An accessible name is the first choice, and reaches into shadow DOM. The XPath also finds the looser names.
pub(super) fn of(target: &Target, need: Need) -> Vec<[String; 1]> {
    let is_plain = target.within.is_none() && target.near.is_none() && target.nth.is_none();
    let mut selectors = match &target.subject {
        Subject::Selector(Selector::Css(css)) => vec![css.clone(), format!("pierce/{css}")],
        Subject::Selector(Selector::TestId(id)) if is_plain => vec![format!("pierce/[data-testid={}]", string(id))],
        Subject::Described { role, name: Some(name) } if is_plain => {
            let roles = match (role, need) {
                (Some(role), _) => vec![role.name()],
                (None, Need::Text) => vec!["textbox"],
                (None, Need::Choice) => vec!["combobox"],
                (None, Need::Tick) => vec!["checkbox", "radio"],
                (None, _) => vec!["button", "link"],
            };
            roles.iter().map(|role| format!("aria/{name}[role=\"{role}\"]")).collect()
        }
        _ => Vec::new(),
    };
    selectors.extend(xpath::of(target, need).map(|path| format!("xpath/{path}")));
    if let (Some(name), Need::Tick, true) = (target.name(), need, is_plain) {
        selectors.push(format!("xpath/{}", xpath::label_of_box(name)));
    }
    selectors.into_iter().map(|selector| [selector]).collect()
}
