use deviate_convert::import::{Imported, Importer};
use serde_json::{Value, json};

use crate::body;

fn import(steps: Value) -> Imported {
    let mut all = vec![json!({ "type": "navigate", "url": "http://localhost:3000/shop?page=1" })];
    all.extend(steps.as_array().unwrap().iter().cloned());
    Importer::default().recording(&json!({ "title": "Buy\na book", "steps": all })).unwrap().remove(0)
}

#[test]
fn the_apps_addresses_become_paths_and_the_flow_says_where_it_was() {
    let test = import(json!([{ "type": "navigate", "url": "https://ann:walnut-4711@other.test/in" }]));
    let text = test.flow.to_string();
    assert!(text.starts_with("# Buy a book\n# Recorded at http://localhost:3000/\n"), "{text}");
    assert!(text.ends_with("open \"/shop?page=1\"\nopen \"https://other.test/in\"\n"), "{text}");
    assert_eq!(deviate_convert::home(&test.flow).unwrap().as_str(), "http://localhost:3000/");
}

#[test]
fn the_most_lasting_selector_is_taken() {
    for (selectors, target) in [
        (json!([["#buy"], ["aria/Buy[role=\"button\"]"]]), r#"button "Buy""#),
        (json!([["aria/Menu", "aria/[role=\"image\"]"], ["svg"]]), r#""Menu""#),
        (json!([["aria/Atlas[role=\"row\"]", "aria/Remove"]]), r#""Remove" in row "Atlas""#),
        (json!([["aria/[role=\"main\"]"], ["xpath///main"], ["pierce/#all"]]), r##"css "#all""##),
        (json!([["my-card", "[data-testid='pay']"], ["text/Pay"]]), r#"testid "pay""#),
        (json!(["xpath///a[1]", "text/Costs ${price}"]), r#""Costs $${price}""#),
    ] {
        assert_eq!(body(&import(json!([{ "type": "click", "selectors": selectors }]))), [format!("click {target}")]);
    }
}

#[test]
fn a_password_is_in_no_line_however_it_was_typed() {
    let field = json!([["aria/Password"], ["#password"], ["text/Walnut"]]);
    let test = import(json!([
        { "type": "click", "selectors": field },
        { "type": "change", "selectors": field, "value": "Walnut" },
        { "type": "keyDown", "key": "Shift" },
        { "type": "keyUp", "key": "Shift" },
        { "type": "change", "selectors": field, "value": "Walnut \"47\"" },
        { "type": "waitForExpression", "expression": "field.value === 'Walnut \"47\"'" },
    ]));
    assert_eq!(body(&test)[0], r#"fill "Password" "${env.PASSWORD}""#);
    assert!(!format!("{test:?}").contains("Walnut"), "{test:?}");
}

#[test]
fn keys_lists_and_waits_carry_over() {
    let test = import(json!([
        { "type": "keyDown", "key": "Control" }, { "type": "keyDown", "key": "a" },
        { "type": "keyUp", "key": "Control" }, { "type": "keyUp", "key": "a" }, { "type": "keyDown", "key": "Enter" },
        { "type": "change", "selectors": [["aria/Size"], ["form > select"]], "value": "Large" },
        { "type": "waitForElement", "selectors": [".row"], "operator": "==", "count": 2 },
        { "type": "waitForElement", "selectors": [".toast"], "visible": false },
    ]));
    let steps: Vec<String> = body(&test).into_iter().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(
        steps.join("\n"),
        r#"press "Control+a"
press "Enter"
select "Size" "Large"
expect css ".row" nth 2
expect no css ".row" nth 3
expect no css ".toast""#
    );
}

#[test]
fn each_step_that_is_left_out_is_reported() {
    let test = import(json!([
        { "type": "click", "selectors": ["#a"], "button": "secondary" },
        { "type": "click", "selectors": [] },
        { "type": "keyDown", "key": "AudioVolumeUp" },
        { "type": "customStep", "name": "audit\nclick \"Delete\"" },
        { "type": "startTimespan" },
    ]));
    assert!(body(&test).iter().all(|line| line.starts_with("# not carried over: ")), "{}", test.flow);
    assert_eq!((body(&test).len(), test.losses.len()), (5, 5));
}

#[test]
fn what_is_no_recording_is_refused() {
    let many = vec![json!({ "type": "scroll" }); 10_001];
    for (file, part) in
        [(json!([]), "neither"), (json!({ "steps": [3] }), "step 1"), (json!({ "steps": many }), "10000 steps")]
    {
        let refusal = Importer::default().recording(&file).unwrap_err();
        assert!(refusal.message.contains(part), "{refusal:?}");
    }
}

#[test]
fn a_modifier_whose_release_was_missed_is_not_held_for_ever() {
    let test = import(json!([
        { "type": "keyDown", "key": "Alt" },
        { "type": "change", "selectors": ["aria/Search[role=\"combobox\"]"], "value": "shoes" },
        { "type": "keyDown", "key": "Enter" },
    ]));
    assert_eq!(body(&test), [r#"fill combobox "Search" "shoes""#, r#"press "Enter""#]);
}
