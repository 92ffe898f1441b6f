//! Keeps the values of `${env.NAME}` out of everything that Deviate writes.

use std::collections::BTreeSet;
use std::ops::Range;

use deviate_flow::Template;
use deviate_screen::{Need, Screen, Target, shorten, squeeze};
use regex::{Regex, RegexBuilder};

#[derive(Clone, Debug)]
struct Secret {
    /// With its `env.` prefix.
    name: String,
    value: String,
    /// Matches the value however an app may have re-spelled it. There is none for a blank value.
    pattern: Option<Regex>,
}

#[derive(Clone, Debug, Default)]
pub struct Secrets(Vec<Secret>);

/// The ways in which one character appears in addresses, JSON and HTML.
fn spellings(character: char) -> String {
    if character.is_ascii_alphanumeric() {
        return character.to_string();
    }
    let (plain, number) = (character.to_string(), u32::from(character));
    let percent: String = plain.bytes().map(|byte| format!("%(?:25)?{byte:02x}")).collect();
    let unicode: String = character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\\u{unit:04x}")).collect();
    let named = match character {
        '&' => "&amp;|",
        '<' => "&lt;|",
        '>' => "&gt;|",
        '"' => "&quot;|",
        '\'' => "&apos;|",
        _ if character.is_whitespace() => r"\s+|\+|\\[nrt]|",
        _ => "",
    };
    format!(r"(?:{named}{percent}|{unicode}|&#0*{number};|&#x0*{number:x};|\\?{})", regex::escape(&plain))
}

/// The value, or a start of it that is too long to be chance, as a narrow column or a log line leaves it.
fn pattern_for(value: &str) -> String {
    /// `page/mask.js` has the same number.
    const TELLING_START: usize = 16;
    let whole: String = value.chars().map(spellings).collect();
    // An address starts as all the app's others do.
    if value.chars().count() <= TELLING_START || value.contains("://") {
        return whole;
    }
    let start: String = value.chars().take(TELLING_START).map(spellings).collect();
    let rest: BTreeSet<String> = value.chars().skip(TELLING_START).map(spellings).collect();
    format!("{whole}|{start}(?:{})*", Vec::from_iter(rest).join("|"))
}

#[derive(Clone, Copy)]
enum Side {
    Start,
    End,
}

impl Secret {
    fn placeholder(&self) -> String {
        format!("${{{}}}", self.name)
    }

    /// The longest piece of the value that stands at one side of `text`, inside any quotes.
    fn piece_at<'text>(&self, text: &'text str, side: Side) -> Option<&'text str> {
        const SHORTEST_PIECE: usize = 6;
        let inside = text.trim_matches(['"', '\'']);
        let piece_of = |length: usize| match side {
            Side::Start => inside.get(..length),
            Side::End => inside.get(inside.len().checked_sub(length)?..),
        };
        let mut pieces = (SHORTEST_PIECE..self.value.len().min(inside.len() + 1)).rev().filter_map(piece_of);
        pieces.find(|piece| self.value.contains(piece))
    }
}

fn places_of<'text>(part: &'text str, text: &'text str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices(part).map(|(start, part)| start..start + part.len())
}

impl Secrets {
    pub fn insert(&mut self, name: &str, value: &str) {
        let spelled = pattern_for(value.trim());
        let build = |pattern: &str| RegexBuilder::new(pattern).case_insensitive(true).size_limit(1 << 28).build().ok();
        let pattern = Some(spelled).filter(|pattern| !pattern.is_empty()).and_then(|pattern| build(&pattern));
        self.0.push(Secret { name: name.to_owned(), value: value.to_owned(), pattern });
        // A secret that holds another must be replaced first.
        self.0.sort_by_key(|secret| std::cmp::Reverse(secret.value.len()));
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|secret| secret.name == name).map(|secret| secret.value.as_str())
    }

    pub fn values(&self) -> Vec<String> {
        self.0.iter().filter(|secret| secret.pattern.is_some()).map(|secret| secret.value.clone()).collect()
    }

    /// The app's text as a flow's string, in which each secret is its variable again.
    pub fn template(&self, text: &str) -> Template {
        self.hide_in(&Template::literal(text))
    }

    pub fn hide_in(&self, template: &Template) -> Template {
        let patterns = self.0.iter().filter_map(|secret| Some((&secret.name, secret.pattern.as_ref()?)));
        patterns.fold(template.clone(), |template, (name, pattern)| {
            template.with_variable(name, |text| self.split(text, pattern.find_iter(text).map(|found| found.range())))
        })
    }

    /// Makes no cut inside a placeholder, since the text may have been scrubbed before and a name may hold a value.
    fn split<'text>(&self, text: &'text str, cuts: impl Iterator<Item = Range<usize>>) -> Vec<&'text str> {
        let mut placeholders = Vec::new();
        self.0.iter().for_each(|secret| placeholders.extend(places_of(&secret.placeholder(), text)));
        let is_outside = |cut: &Range<usize>| placeholders.iter().all(|it| cut.start < it.start || it.end < cut.end);
        let (mut parts, mut start) = (Vec::new(), 0);
        for cut in cuts.filter(is_outside) {
            parts.push(&text[start..cut.start]);
            start = cut.end;
        }
        parts.push(&text[start..]);
        parts
    }

    pub fn scrub(&self, text: &str) -> String {
        ["...", "…"].iter().fold(self.template(text).to_text(), |text, dots| self.hide_pieces_beside(dots, &text))
    }

    /// Browsers and servers quote long input in part, with dots where they cut it.
    fn hide_pieces_beside(&self, dots: &str, text: &str) -> String {
        let mut parts: Vec<String> = text.split(dots).map(str::to_owned).collect();
        for cut in 1..parts.len() {
            for secret in &self.0 {
                parts[cut - 1] = self.hide_piece(secret, &parts[cut - 1], Side::End);
                parts[cut] = self.hide_piece(secret, &parts[cut], Side::Start);
            }
        }
        parts.join(dots)
    }

    fn hide_piece(&self, secret: &Secret, text: &str, side: Side) -> String {
        let hide = |piece| self.split(text, places_of(piece, text)).join(&secret.placeholder());
        secret.piece_at(text, side).map_or_else(|| text.to_owned(), hide)
    }

    /// A widget's target, unless a name that holds a secret is cut short there, and a part of it might be left.
    pub fn describe(&self, screen: &Screen, index: usize, need: Need) -> Option<Target> {
        screen.describe(index, need).filter(|target| screen.names_cut_in(target).all(|name| self.scrub(name) == name))
    }

    /// One short line of the app's text. Scrubbing comes before cutting, or half a secret would be left.
    pub fn excerpt(&self, text: &str, longest: usize) -> String {
        shorten(&squeeze(&self.scrub(text)), longest)
    }
}

#[cfg(test)]
mod tests {
    use deviate_screen::{Need, Role, Screen, Widget};

    use super::Secrets;

    #[test]
    fn a_widget_gets_no_target_that_ends_in_the_middle_of_a_secret() {
        let mut secrets = Secrets::default();
        secrets.insert("env.KEY", "walnut quince medlar");
        let describe = |name: &str| {
            let button = Widget { role: Role::BUTTON, name: name.to_owned(), interactive: true, ..Widget::default() };
            secrets.describe(&Screen { widgets: vec![button], ..Screen::default() }, 0, Need::Pointer)
        };
        assert!(describe("Copy the recovery phrase of this account, which is walnut quince medlar").is_none());
        assert!(describe("Copy the recovery phrase of this account, which is not shown on this page").is_some());
        assert!(describe("Copy walnut quince medlar").is_some());

        let copy = Widget { role: Role::BUTTON, name: "Copy".to_owned(), interactive: true, ..Widget::default() };
        let name = "Keep the recovery phrase of this account, which is walnut quince medlar".to_owned();
        let dialog = Widget { role: Role::DIALOG, name, ..Widget::default() };
        let screen =
            Screen { widgets: vec![copy.clone(), dialog, Widget { parent: Some(1), ..copy }], ..Screen::default() };
        assert!(screen.describe(2, Need::Pointer).unwrap().within.unwrap().name.unwrap().ends_with("walnut"));
        assert!(secrets.describe(&screen, 2, Need::Pointer).is_none());
    }

    #[test]
    fn a_secret_is_found_however_the_app_spells_it() {
        let mut secrets = Secrets::default();
        secrets.insert("env.KEY", "pä ss&\"1");
        for spelling in ["pä ss&\"1", "PÄ SS&\"1", "p%C3%A4+ss%26%221", r#"p\u00e4 ss&\"1"#, "pä ss&amp;&quot;1"] {
            assert_eq!(secrets.scrub(&format!("<{spelling}>")), "<${env.KEY}>", "{spelling}");
        }
    }

    #[test]
    fn a_piece_that_the_app_cut_from_a_secret_is_hidden() {
        let mut secrets = Secrets::default();
        secrets.insert("env.KEY", "walnut-quince-4711");
        assert_eq!(secrets.scrub("bad token \"walnut-qui\"... here"), "bad token \"${env.KEY}\"... here");
        assert_eq!(secrets.scrub("near ...nce-4711 at 3"), "near ...${env.KEY} at 3");
        assert_eq!(secrets.scrub("Loading... walnuts"), "Loading... walnuts");
        assert_eq!(secrets.scrub("bad token walnut-qui… here"), "bad token ${env.KEY}… here");
    }

    #[test]
    fn a_long_start_is_hidden_without_dots_unless_it_is_an_address() {
        let mut secrets = Secrets::default();
        secrets.insert("env.KEY", "walnut-quince-4711&medlar-0815");
        secrets.insert("env.HOOK", "http://localhost:8000/hook/4711");
        assert_eq!(secrets.scrub("<b>walnut-quince-4711&amp;med</b>"), "<b>${env.KEY}</b>");
        assert_eq!(secrets.scrub("walnut-quince at http://localhost:8000/"), "walnut-quince at http://localhost:8000/");
    }

    #[test]
    fn scrubbing_again_changes_nothing() {
        let mut secrets = Secrets::default();
        secrets.insert("env.PASSWORD", "password");
        secrets.insert("env.STAGE", "env");
        secrets.insert("env.KEY", "PASSWO-4711");
        let cases = [
            ("bad password in env", "bad ${env.PASSWORD} in ${env.STAGE}"),
            ("${env.PASSWORD}password", "${env.PASSWORD}${env.PASSWORD}"),
            ("password or PASSWO...", "${env.PASSWORD} or ${env.KEY}..."),
            ("${other.password}", "${other.${env.PASSWORD}}"),
        ];
        for (text, scrubbed) in cases {
            assert_eq!(secrets.scrub(text), scrubbed);
            assert_eq!(secrets.scrub(scrubbed), scrubbed);
        }
    }

    #[test]
    fn a_placeholder_in_the_apps_text_stays_text() {
        let mut secrets = Secrets::default();
        secrets.insert("env.PASSWORD", "password");
        assert_eq!(secrets.template("${env.PASSWORD} password").to_string(), r#""$${env.PASSWORD} ${env.PASSWORD}""#);
    }

    #[test]
    fn a_secret_that_holds_a_placeholder_is_hidden() {
        let mut secrets = Secrets::default();
        secrets.insert("env.KEY", "a${env.KEY}b");
        assert_eq!(secrets.scrub("<a${env.KEY}b>"), "<${env.KEY}>");
    }

    #[test]
    fn a_blank_secret_hides_nothing() {
        let mut secrets = Secrets::default();
        secrets.insert("env.KEY", "");
        assert_eq!(secrets.scrub("plain"), "plain");
    }
}
