//! The scripts of `waitForExpression` steps. A replay runs each until it gives something true.

use deviate_events::Check;
use deviate_flow::{Claim, Step, Template, parse_tick};
use deviate_screen::{DialogAnswer, Need, Subject, Target, spell_tick, squeeze, tidy};

use crate::export::javascript::{Dialect, array, declarations, string};
use crate::export::plan::Plan;
use crate::export::{checks, xpath};

const ELEMENTS: &str = include_str!("../../../scripts/page/elements.js");
const PICK: &str = include_str!("../../../scripts/page/pick.js");
const SCROLL: &str = include_str!("../../../scripts/page/scroll.js");
const WATCH: &str = include_str!("../../../scripts/page/watch.js");
const NUMBERS: &str = include_str!("../../../scripts/playwright/numbers.js");

/// A call of the one function that a script declares.
fn call(script: &str, arguments: &str) -> String {
    format!("({})({arguments})", declarations(script, Dialect::JavaScript))
}

fn shown(target: &Target, need: Need) -> String {
    let css = || target.selector().map(|selector| selector.parts().1.clone()).unwrap_or_default();
    let (selector, is_xpath) = xpath::of(target, need).map_or_else(|| (css(), false), |path| (path, true));
    call(ELEMENTS, &format!("{}, {is_xpath}", string(&selector)))
}

pub(super) fn claim(negated: bool, claim: &Claim) -> Option<String> {
    let text = |template: &Template| string(&squeeze(&template.to_text()));
    let matches = claim.target().map(|target| shown(&target.map(Template::to_text), Need::Sight)).unwrap_or_default();
    let holds = match claim {
        Claim::Text(part) => {
            format!(
                "document.body.innerText.replace(/\\s+/g, \" \").toLowerCase().includes({})",
                text(part).to_lowercase()
            )
        }
        Claim::Url(part) => {
            format!("[location.href, unescape(location.href)].some((url) => url.includes({}))", text(part))
        }
        Claim::Download(_) => return None,
        Claim::Widget(_) => format!("{matches}.some(Boolean)"),
        Claim::Value(target, value, tolerance) => {
            let tick = parse_tick(&value.to_text()).map(|tick| string(spell_tick(tick)));
            let fits = match tolerance {
                Some(tolerance) => call(NUMBERS, &format!("value, {}, {}", text(value), text(tolerance))),
                None => format!("{}.includes(value)", array([text(value)].into_iter().chain(tick))),
            };
            format!("{matches}.map({}).some((value) => {fits})", value_after_caption(&target.map(Template::to_text)))
        }
    };
    Some(if negated { format!("!{holds}") } else { holds })
}

/// Where the target names a caption, as in "Total: 24.00", the value is what follows it.
fn value_after_caption(target: &Target) -> String {
    let Subject::Described { role: None, name: Some(name) } = &target.subject else {
        return "({ value }) => value".to_owned();
    };
    let name = string(&tidy(name).to_lowercase());
    let rest = format!("value.slice({name}.length).replace(/^[: ]+/, \"\") || element.nextSibling?.textContent.trim()");
    let next = "element.nextElementSibling?.innerText.trim()";
    format!("({{ element, value }}) => (value.toLowerCase().startsWith({name}) && ({rest} || {next})) || value")
}

pub(super) fn pick(list: &Target, label: &str) -> String {
    call(PICK, &format!("{}[0]?.element, {}", shown(list, Need::Choice), string(label)))
}

/// A recording can only click a box. If that has set it the wrong way, this clicks it again.
pub(super) fn tick(target: &Target, is_wanted: bool) -> String {
    let wrong = string(spell_tick(!is_wanted));
    format!("{}.slice(0, 1).every((box) => box.value !== {wrong} || !box.element.click())", shown(target, Need::Tick))
}

/// A replay never answers a native dialog, so the page's functions are replaced by ones that do.
pub(super) fn answer(answer: &DialogAnswer<Template>) -> String {
    let (agrees, text) = match answer {
        DialogAnswer::Dismiss => (false, "null".to_owned()),
        DialogAnswer::Accept(text) => (true, text.as_ref().map_or("usual".to_owned(), |text| string(&text.to_text()))),
    };
    format!("!!Object.assign(window, {{ alert() {{}}, confirm: () => {agrees}, prompt: (_, usual = \"\") => {text} }})")
}

/// It is put off, or the replay would run it again in the next document.
pub(super) fn travel(step: &Step) -> String {
    let call = match step {
        Step::Back => "history.back()",
        Step::Forward => "history.forward()",
        _ => "location.reload()",
    };
    format!("setTimeout(() => {call}, 50) > 0")
}

pub(super) fn scroll() -> String {
    call(SCROLL, "")
}

pub(super) fn pause(milliseconds: u32) -> String {
    format!("new Promise((resume) => setTimeout(resume, {milliseconds}, true))")
}

pub(super) fn watch() -> String {
    format!("!!{}", call(WATCH, ""))
}

pub(super) fn no_problems(plan: &Plan) -> String {
    let checks = &plan.checks;
    let watched = |part: &str| format!("...{}.filter((message) => message.includes(\"{part}\"))", call(WATCH, ""));
    let source = |check: &Check| match check {
        Check::Exception => watched("uncaught "),
        Check::ServerError => watched(" gave HTTP "),
        Check::BrokenText => {
            format!("...{}", call(checks::BROKEN_TEXT, &array(plan.typed().map(|it| string(&it.to_text())))))
        }
        _ => format!("...{}", call(checks::BLANK_PAGE, "")),
    };
    // A page is not told its requests' methods.
    let without_method = |text: &Template| match text.to_text().split_once(" /") {
        Some((method, path)) if method.chars().all(|letter| letter.is_ascii_uppercase()) => format!("/{path}"),
        _ => text.to_text(),
    };
    let allowed = array(checks.allowed.iter().map(|text| string(&without_method(text))));
    let is_allowed = call(checks::IS_ALLOWED, &format!("message, {allowed}"));
    format!("{}.every((message) => {is_allowed})", array(checks.watched.iter().map(source)))
}
