//! A target as XPath 1.0, for tools that can't look up a name as loosely as Deviate does. It sees no shadow DOM.

use deviate_screen::{Container, Need, Role, Selector, Subject, Target, tidy};

const FIELD: &str = "self::input[not(@type='hidden')] or self::textarea or self::select or @contenteditable";
const TICK: &str = "@type='checkbox' or @type='radio' or @aria-checked";
const BUTTON_INPUT: &str = "self::input[@type='submit' or @type='button' or @type='reset' or @type='image']";

/// The elements that have a role without saying so.
const IMPLIED: [(&str, &str); 22] = [
    ("article", "self::article"),
    ("banner", "self::header"),
    ("cell", "self::td"),
    ("checkbox", "self::input[@type='checkbox']"),
    ("columnheader", "self::th"),
    ("combobox", "self::select or self::input[@list]"),
    ("complementary", "self::aside"),
    ("contentinfo", "self::footer"),
    ("group", "self::fieldset or self::details"),
    ("heading", "self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6"),
    ("link", "self::a[@href]"),
    ("list", "self::ul or self::ol"),
    ("listbox", "self::select"),
    ("listitem", "self::li"),
    ("navigation", "self::nav"),
    ("paragraph", "self::p"),
    ("radio", "self::input[@type='radio']"),
    ("region", "self::section"),
    ("row", "self::tr"),
    ("slider", "self::input[@type='range']"),
    ("spinbutton", "self::input[@type='number']"),
    ("status", "self::output"),
];

/// `None` for a CSS selector.
pub(super) fn of(target: &Target, need: Need) -> Option<String> {
    let root = target.within.as_ref().map(container).unwrap_or_default();
    let mut path = match &target.subject {
        Subject::Selector(Selector::Css(_)) => return None,
        Subject::Selector(Selector::Xpath(path)) if root.is_empty() => path.clone(),
        Subject::Selector(Selector::Xpath(path)) => format!("({path})[ancestor::*[count(. | {root}) = count({root})]]"),
        Subject::Selector(Selector::TestId(id)) => format!("{root}//*[@data-testid={}]", literal(id)),
        Subject::Described { role, name } => described(&root, *role, name.as_deref(), need),
    };
    if let Some(text) = &target.near {
        let anchors = format!("//body//text()[{}]", Name::new(text).part("."));
        // The innermost ancestor of the text that holds a match. XPath has no intersection but by counting.
        let is_match = format!("count(. | {path}) = count({path})");
        path = format!("({anchors})[1]/ancestor::*[.//*[{is_match}]][1]//*[{is_match}]");
    }
    Some(target.nth.map_or(path.clone(), |nth| format!("({path})[{nth}]")))
}

/// The label that takes the place of a styled box, which is often hidden itself.
pub(super) fn label_of_box(name: &str) -> String {
    format!("//label[{}][@for=//*[{TICK}]/@id or .//*[{TICK}]]", Name::new(name).whole("."))
}

fn literal(text: &str) -> String {
    match (text.contains('\''), text.contains('"')) {
        (false, _) => format!("'{text}'"),
        (true, false) => format!("\"{text}\""),
        (true, true) => format!("concat('{}')", text.replace('\'', "', \"'\", '")),
    }
}

fn container(Container { role, name }: &Container) -> String {
    format!("({})", described("", Some(*role), name.as_deref(), Need::Sight))
}

fn described(root: &str, role: Option<Role>, name: Option<&str>, need: Need) -> String {
    let kind = match (role, need) {
        (Some(role), _) => has_role(role),
        (None, Need::Pointer | Need::Sight) => "not(self::script or self::style or self::title)".to_owned(),
        (None, Need::Tick) => TICK.to_owned(),
        (None, Need::Choice) => has_role(Role::COMBOBOX),
        (None, Need::Text | Need::File) => format!("({FIELD}) and not({TICK} or {BUTTON_INPUT})"),
    };
    let all = format!("{root}//*[{kind}][not(ancestor-or-self::*[@hidden or self::dialog[not(@open)]])]");
    let Some(name) = name.map(Name::new) else { return all };
    let innermost = |test: String| format!("{all}[{test}][not(.//*[{kind}][{test}])]");
    let whole = innermost(answers(|text| name.whole(text)));
    format!("{whole} | {}[not({whole})]", innermost(answers(|text| name.part(text))))
}

fn has_role(role: Role) -> String {
    let implied = match role {
        Role::BUTTON => format!("self::button or self::summary or {BUTTON_INPUT}"),
        Role::TEXTBOX | Role::SEARCHBOX => format!("({FIELD}) and not(self::select or {TICK} or {BUTTON_INPUT})"),
        _ => {
            let known = IMPLIED.iter().find(|(name, _)| *name == role.name());
            known.map_or_else(|| format!("self::{role}"), |(_, test)| (*test).to_owned())
        }
    };
    format!("@role='{role}' or not(@role) and ({implied})")
}

/// The test of whether any of an element's names fits.
fn answers(fits: impl Fn(&str) -> String) -> String {
    let fitting = fits(".");
    let is_unlabelled = "not(@aria-label or ancestor::label or @id=//label/@for)";
    let text = "text()[normalize-space()][1]";
    [
        format!("(@aria-label | @placeholder | @title | .//@alt | self::*[{BUTTON_INPUT}]/@value)[{fitting}]"),
        format!("@id=//label[{fitting}]/@for"),
        format!("@aria-labelledby=//*[@id][{fitting}]/@id"),
        format!("not({FIELD}) and (. | .//text())[{fitting}]"),
        format!("({FIELD}) and ancestor::label//text()[{fitting}]"),
        format!("({FIELD}) and not({TICK}) and {is_unlabelled} and preceding::{text}[{fitting}]"),
        format!("({TICK}) and {is_unlabelled} and following::{text}[{fitting}]"),
    ]
    .join(" or ")
}

/// Compares without letter case, colons and stars.
struct Name {
    from: String,
    to: String,
    wanted: String,
}

impl Name {
    fn new(name: &str) -> Self {
        let name = tidy(name).to_lowercase();
        let mut letters: Vec<char> = name.chars().filter(|letter| letter.to_uppercase().len() == 1).collect();
        letters.retain(|letter| letter.is_lowercase());
        letters.sort_unstable();
        letters.dedup();
        let dropped = if name.chars().all(|character| ":*".contains(character)) { "" } else { ":*" };
        let capitals: String = letters.iter().flat_map(|letter| letter.to_uppercase()).collect();
        Self {
            from: literal(&format!("{capitals}\u{a0}{dropped}")),
            to: literal(&format!("{} ", String::from_iter(letters))),
            wanted: literal(&deviate_screen::squeeze(&name.replace(|character| dropped.contains(character), ""))),
        }
    }

    fn folded(&self, text: &str) -> String {
        format!("normalize-space(translate({text}, {}, {}))", self.from, self.to)
    }

    fn whole(&self, text: &str) -> String {
        format!("{}={}", self.folded(text), self.wanted)
    }

    fn part(&self, text: &str) -> String {
        format!("contains({}, {})", self.folded(text), self.wanted)
    }
}
