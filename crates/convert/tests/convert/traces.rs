//! The events here have the shapes that Playwright 1.48 and 1.66 write.

use std::io::{Cursor, Write};

use deviate_convert::import::{Imported, Importer, Reliance, Unreadable};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::body;

struct Trace(Vec<Value>);

impl Trace {
    fn new() -> Self {
        let heading =
            json!({ "type": "context-options", "version": 8, "options": { "baseURL": "http://localhost:3000/" } });
        Self(vec![heading]).call("goto", json!({ "url": "http://localhost:3000/start" }))
    }

    fn call(mut self, method: &str, params: Value) -> Self {
        let (class, method) = method.split_once('.').unwrap_or(("Frame", method));
        let number = self.0.len();
        self.0.push(json!({
            "type": "before", "callId": format!("call@{number}"), "startTime": number,
            "class": class, "method": method, "params": params,
        }));
        self
    }

    /// Adds to the last call.
    fn with(mut self, mut event: Value) -> Self {
        let id = self.0.iter().rfind(|event| event["type"] == "before").unwrap()["callId"].clone();
        if event["type"] == "frame-snapshot" {
            event["snapshot"]["callId"] = id;
        } else {
            event["callId"] = id;
        }
        self.0.push(event);
        self
    }

    fn seeing(self, html: Value) -> Self {
        self.with(
            json!({ "type": "frame-snapshot", "snapshot": { "phase": "action", "isMainFrame": true, "html": html } }),
        )
    }

    fn failing(self) -> Self {
        self.with(json!({ "type": "after", "error": { "message": "Timeout" } }))
    }

    fn import(self) -> Imported {
        read(&self.0.iter().map(|event| format!("{event}\n")).collect::<String>()).unwrap().remove(0)
    }
}

fn archive(events: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("trace.trace", SimpleFileOptions::default()).unwrap();
    archive.write_all(events.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn read(events: &str) -> Result<Vec<Imported>, Unreadable> {
    Importer::default().trace(Cursor::new(archive(events)), &|_| None)
}

fn table() -> Value {
    let row = |title: &str, mark: Value| json!(["TR", {}, ["TD", {}, title], ["TD", {}, ["BUTTON", mark, "Remove"]]]);
    json!(["HTML", {}, ["TABLE", {}, row("Atlas", json!({})), row("Harbour", json!({ "__playwright_target__": "" }))]])
}

#[test]
fn locators_become_targets() {
    for (selector, target) in [
        (r#"internal:role=button[name="Say \"a >> b\""s]"#, r#"button "Say \"a >> b\"""#),
        (r#"internal:role=link[name=/^sign\s+in$/i] >> nth=0"#, r#"link "sign in" nth 1"#),
        (r#"internal:attr=[placeholder="Costs ${sum}"i]"#, r#""Costs $${sum}""#),
        (r#"internal:testid=[data-qa="buy"s]"#, r#"css "[data-qa='buy']""#),
        (r#"internal:role=dialog >> internal:label="Name"i >> internal:describe="x""#, r#""Name" in dialog"#),
        (r#"tr >> internal:has-text="Atlas"i >> internal:testid=[data-testid="x"s]"#, r#"testid "x" in row "Atlas""#),
        (r#"iframe >> nth=1 >> internal:control=enter-frame >> text=Don't go"#, r#""Don't go""#),
        ("#list >> a, b >> nth=2", r##"css "#list :is(a, b)" nth 3"##),
        ("button:has-text('Pay'):visible", r#"button "Pay""#),
        ("xpath=//td >> ..", r#"xpath "(//td)/..""#),
    ] {
        assert_eq!(
            body(&Trace::new().call("click", json!({ "selector": selector })).import()),
            [format!("click {target}")]
        );
    }
}

#[test]
fn a_locator_that_a_flow_cant_say_is_named_after_its_element() {
    let last = || Trace::new().call("click", json!({ "selector": "internal:role=button >> nth=-1" }));
    assert_eq!(body(&last().seeing(table()).import()), [r#"click button "Remove" in row "Harbour""#]);
    assert!(last().import().losses[0].message.contains("only near"));
}

#[test]
fn a_password_is_known_by_its_fields_type_in_a_snapshot_that_refers_to_an_earlier_one() {
    let test = Trace::new()
        .seeing(json!(["HTML", {}, ["INPUT", { "type": "password", "__playwright_target__": "call@3" }]]))
        .call("fill", json!({ "selector": "#second", "value": "wal nut&47" }))
        .seeing(json!(["HTML", {}, [[1, 0]]]))
        .call("Page.keyboardPress", json!({ "key": "Enter" }))
        .call("expect", json!({ "expression": "to.have.url", "expectedText": [{ "string": "/in?word=wal+nut%2647" }] }))
        .call("dragAndDrop", json!({ "selector": "text=wal nut&47" }))
        .import();
    assert_eq!(body(&test)[..2], [r##"fill css "#second" "${env.PASSWORD}""##, r#"press "Enter""#]);
    assert!(!format!("{test:?}").contains("nut"), "{test:?}");
}

#[test]
fn a_call_with_no_selector_is_placed_by_its_snapshot() {
    let field = json!(["INPUT", { "type": "password", "__playwright_value_": "hazel" }]);
    let test = Trace::new()
        .call("ElementHandle.click", json!({}))
        .seeing(table())
        .call("Page.keyboardType", json!({ "text": "hazel" }))
        .seeing(json!(["HTML", {}, ["LABEL", {}, "Word", field]]))
        .call("Page.waitForEventInfo", json!({}))
        .with(json!({ "type": "log", "message": "waiting for navigation to \"**/done\" until \"load\"" }))
        .import();
    let steps = [
        r#"click button "Remove" in row "Harbour""#,
        r#"type textbox "Word" "${env.PASSWORD}""#,
        r#"expect url "/done""#,
    ];
    assert_eq!(body(&test), steps);
}

#[test]
fn assertions_carry_over_unless_they_could_turn_false() {
    let (text, part) = (json!([{ "string": "Atlas" }]), json!([{ "string": "Atlas", "matchSubstring": true }]));
    for (expression, selector, is_not, expected, step) in [
        ("to.be.visible", r#"internal:text="Saved"i >> nth=0"#, false, Value::Null, r#"expect text "Saved""#),
        ("to.be.visible", "internal:role=dialog", true, Value::Null, "expect no dialog"),
        ("to.be.hidden", r#"internal:text="Atl"s"#, false, Value::Null, "# not carried over"),
        ("to.be.checked", "#gift", true, Value::Null, r##"expect css "#gift" is "no""##),
        ("to.have.text", "h1", true, text.clone(), r#"expect no css "h1" is "Atlas""#),
        ("to.have.text", "h1", false, part.clone(), r#"expect text "Atlas""#),
        ("to.have.text", "h1", true, part, "# not carried over"),
        (
            "to.have.url",
            "",
            false,
            json!([{ "regexSource": r"localhost:3000\/orders\/\d+" }]),
            r#"expect url "/orders/""#,
        ),
        ("to.have.title", "", false, text, "# not carried over"),
    ] {
        let params =
            json!({ "expression": expression, "selector": selector, "isNot": is_not, "expectedText": expected });
        let lines = body(&Trace::new().call("expect", params).seeing(table()).import());
        assert!(lines.len() == 1 && lines[0].starts_with(step), "{expression} {selector}: {lines:?}");
    }
}

#[test]
fn only_the_failure_that_ended_the_test_stays_a_step() {
    let click = |trace: Trace, name: &str| trace.call("click", json!({ "selector": name })).failing();
    let test = click(click(Trace::new(), "#banner"), "#buy").import();
    assert!(body(&test)[0].contains("it failed, and the test went on"));
    assert_eq!(body(&test)[1..], ["# the test failed at the next step", r##"click css "#buy""##]);
}

#[test]
fn what_a_test_relied_on_is_listed_without_its_secrets() {
    let test = Trace::new()
        .call("APIRequestContext.fetch", json!({ "method": "POST", "url": "/seed?token=hazel", "postData": "hazel" }))
        .call("Page.setNetworkInterceptionPatterns", json!({}))
        .call("BrowserContext.addCookies", json!({ "cookies": [{ "value": "hazel" }] }))
        .import();
    assert_eq!(Vec::from_iter(test.reliances.clone()), [Reliance::Api, Reliance::Routes, Reliance::Storage]);
    assert!(test.losses.len() == 3 && !format!("{test:?}").contains("hazel"), "{test:?}");
}

#[test]
fn a_snapshot_that_stands_for_endless_nodes_is_passed_over() {
    let mut trace = Trace::new().seeing(json!(["I", {}]));
    for _ in 0..60 {
        trace = trace.seeing(json!(["I", {}, [[1, 0]], [[1, 0]], [[0, 0]]]));
    }
    let test = trace.call("click", json!({ "selector": "i >> nth=-1" })).seeing(json!([[1, 0]])).import();
    assert_eq!(body(&test)[1], r#"click css "i""#);
}

#[test]
fn a_damaged_trace_is_refused_with_its_place() {
    let heading = r#"{"type":"context-options","version":8}"#;
    for (events, part) in [
        (String::new(), "not a Playwright trace"),
        (r#"{"type":"context-options","version":3}"#.to_owned(), "older than"),
        (format!("{heading}\n{{]\n{heading}"), "line 2, column 2 of its trace.trace"),
    ] {
        assert!(read(&events).unwrap_err().message.contains(part), "{events}");
    }
    assert!(read(&format!("{heading}\n{{\"type\":\"bef")).unwrap().is_empty());
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused_unread() {
    let mut bytes = archive("{}");
    let listing = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    bytes[listing + 24..listing + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(Importer::default().trace(Cursor::new(bytes), &|_| None).unwrap_err().message.contains("256 MiB"));
}

#[test]
fn typing_goes_on_from_what_other_keys_have_left() {
    let typed = |text: &str| json!({ "selector": "#todo", "text": text });
    let after = |key: &str| {
        let trace = Trace::new().call("type", typed("milk")).call("press", json!({ "selector": "#todo", "key": key }));
        body(&trace.call("type", typed("d")).import()).pop().unwrap()
    };
    assert!(after("Enter").ends_with(r#" "d""#) && after("Backspace").ends_with(r#" "mild""#));
}
