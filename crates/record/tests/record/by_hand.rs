use std::fs;

use deviate_record::{Scribe, Uploads, Vault};
use deviate_screen::DialogAnswer;
use deviate_web::{Happening, Sighting};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{aim, button, page, steps, text};

/// A message about one widget of the same page.
fn told(kind: &str, node: u32, more: Value) -> Happening {
    let widgets = [
        button("Buy"),
        json!({"role": "textbox", "name": "Password", "interactive": true, "value": "", "field": {"kind": "password"}}),
        text("Order 48213 is on its way"),
        button(""),
        button(""),
        json!({"role": "combobox", "name": "Size", "interactive": true, "options": ["S", "M"], "value": "S"}),
    ];
    let shot = json!({"page": page(&widgets), "path": [], "frames": []});
    let mut message = json!({"kind": kind, "shot": shot, "aim": aim(node), "element": node.to_string()});
    message.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    Happening::Told(message.to_string())
}

fn click(node: u32) -> Happening {
    told("click", node, Value::Null)
}

fn in_tabs(happenings: impl IntoIterator<Item = (&'static str, Happening)>) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let mut scribe = Scribe::new("http://localhost/", Uploads::new(folder.path()), Vault::default());
    for (tab, happening) in happenings {
        scribe.take(Sighting { tab: tab.to_owned(), happening });
    }
    steps(&scribe.recording())
}

fn written(happenings: impl IntoIterator<Item = Happening>) -> Vec<String> {
    in_tabs(happenings.into_iter().map(|happening| ("first", happening)))
}

#[test]
fn a_password_is_hidden_wherever_it_turns_up() {
    let typing = [
        click(2),
        told("fill", 2, json!({"text": "w", "isSecret": true})),
        told("refill", 2, json!({"text": "walnut&4711"})),
        told("expect", 2, json!({"selection": ""})),
        Happening::Visited("http://ann:quince@localhost/in?key=walnut%264711".to_owned()),
    ];
    let expected = [
        r#"fill "Password" "${env.PASSWORD}""#,
        r#"expect textbox "Password""#,
        "# Not carried over: the user and password in the address: give them with --auth",
        r#"open "/in?key=${env.PASSWORD}""#,
    ];
    assert_eq!(written(typing), expected);
}

#[test]
fn only_the_last_of_several_choices_counts_and_a_nameless_twin_gets_a_selector() {
    let choose = |label| told("select", 6, json!({"labels": [label]}));
    let steps = written([click(6), choose("S"), choose("M"), click(5), told("expect", 3, json!({"selection": ""}))]);
    assert_eq!(steps, [r#"select "Size" "M""#, r##"click css "#node-5""##, r#"expect text "is on its way""#]);
}

#[test]
fn the_click_that_opens_the_chooser_is_an_upload_or_nothing() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("cat.txt");
    fs::write(&file, "Miaow").unwrap();
    let chooser = || told("chooser", 1, Value::Null);
    assert_eq!(written([click(1), chooser()]), [""; 0]);
    let steps = written([click(1), chooser(), chooser(), Happening::Chose(vec![file])]);
    assert_eq!(steps, [r#"upload button "Buy" "files/cat.txt""#]);
    let steps = written([click(1), chooser(), Happening::Chose(vec![folder.path().join("gone.txt")])]);
    assert!(steps[0].contains("put it beside the flow") && steps[1].ends_with("\"gone.txt\""), "{steps:?}");
}

#[test]
fn an_answer_stands_before_its_action_and_a_second_one_is_reported() {
    let answers = [DialogAnswer::Accept(Some("${x}".into())), DialogAnswer::Dismiss].map(Happening::Answered);
    let steps = written([click(1)].into_iter().chain(answers));
    assert_eq!(steps[..2], [r#"dialog accept "$${x}""#, r#"click button "Buy""#]);
    assert!(steps[2].starts_with("# Not carried over: `dialog dismiss`"), "{steps:?}");
}

#[test]
fn tabs_are_followed_as_far_as_a_flow_can() {
    let opened = ("second", Happening::Opened { by_page: true });
    let closed = ("second", Happening::Closed { pages_before: Some(1) });
    let buy = ("first", click(1));
    let opener = r#"click button "Buy"  # opens a new tab"#;
    let steps = in_tabs([buy.clone(), opened.clone(), closed.clone(), buy.clone()]);
    assert_eq!(steps, [opener, "back", "back  # closes the tab", r#"click button "Buy""#]);
    assert_eq!(in_tabs([buy.clone(), opened.clone(), closed]), [opener]);
    assert!(in_tabs([buy.clone(), opened, buy])[1].contains("older tab"));
}

#[test]
fn what_a_page_makes_up_is_ignored() {
    let broken = json!({"shot": {"page": "[", "path": [7], "frames": []}, "aim": {"around": [], "texts": [], "selector": ["css", "a"]}});
    let nonsense = ["", "{}", r#"{"kind": "click"}"#].map(|text| Happening::Told(text.to_owned()));
    assert_eq!(written(nonsense.into_iter().chain([told("click", 1, broken)])), [r#"click css "a""#]);
}

#[test]
fn a_hover_is_not_named_after_the_menu_that_it_opens() {
    let shot =
        json!({"page": page(&[button("Products Lamps"), text("Products"), button("Lamps")]), "path": [], "frames": []});
    let within = |around: &[u32], texts: &[u32]| json!({"around": around, "texts": texts, "selector": ["css", "a"]});
    let click = told("click", 3, json!({"shot": shot, "aim": within(&[3, 1], &[]), "openers": [within(&[1], &[2])]}));
    assert_eq!(written([click]), [r#"hover "Products""#, r#"click button "Lamps""#]);
}
