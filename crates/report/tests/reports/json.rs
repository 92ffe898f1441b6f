use deviate_report::{Command, Ending};
use serde_json::{Value, json};

use crate::fixture::*;

pub fn parse(reported: &Reported) -> Value {
    serde_json::from_str(&reported.json).unwrap()
}

#[test]
fn a_search_has_its_findings_and_figures() {
    let report = parse(&explore(vec![flaky(2, "rare"), found(6, "boom"), ignored(7, "old"), progress()]));
    let expected = [
        ("/version", json!(1)),
        ("/command", json!("explore")),
        ("/status", json!("failed")),
        ("/seed", json!(42)),
        ("/settings", json!({ "mode": "pullback" })),
        ("/search/finished_runs", json!(150)),
        ("/findings/0/number", json!(1)),
        ("/findings/0/file", json!("findings/01-crash-boom.flow")),
        ("/findings/0/problem/check", json!("crash")),
        ("/findings/0/steps/1", json!({ "text": "fill Quantity -1", "origin": "stray", "note": "a negative number" })),
        ("/findings/0/window", json!("/cart")),
        ("/findings/0/signature", json!("signature of boom")),
        ("/ignored/0/file", json!("ignored/01-crash-old.flow")),
        ("/flaky/0/file", json!("flaky/01-crash-rare.flow")),
        ("/flaky/0/replays", json!({ "played": 5, "failed": 2 })),
    ];
    for (pointer, value) in expected {
        assert_eq!(report.pointer(pointer), Some(&value), "{pointer}");
    }
}

#[test]
fn the_status_tells_how_it_ended() {
    let endings = [
        (vec![progress(), flaky(0, "rare")], Ending::Completed, json!(["passed", null])),
        (vec![halted()], Ending::Completed, json!(["halted", "buy.flow no longer passes."])),
        (vec![found(0, "boom")], Ending::Interrupted, json!(["interrupted", null])),
        (Vec::new(), Ending::CouldNotRun("no browser".to_owned()), json!(["could-not-run", "no browser"])),
    ];
    for (events, ending, expected) in endings {
        let report = parse(&report(invocation(Command::Explore), events, ending));
        assert_eq!(json!([report["status"], report["reason"]]), expected);
    }
}

#[test]
fn the_apps_text_comes_back_unchanged() {
    let report = parse(&explore(hostile_events()));
    for pointer in ["/findings/0/problem/message", "/ignored/0/ignored_by", "/map/places/0/window", "/map/ways/0/step"]
    {
        assert_eq!(report.pointer(pointer), Some(&json!(HOSTILE)), "{pointer}");
    }
}

#[test]
fn a_run_has_no_survey_and_no_transfer() {
    let report = parse(&report(invocation(Command::Run), vec![played("buy.flow", None)], Ending::Completed));
    let fields = ["search", "map", "curve", "ignored", "transfer", "healed"].map(|field| report.get(field).unwrap());
    assert_eq!(json!(fields), json!([null, null, [], [], null, []]));
}

#[test]
fn every_field_is_documented() {
    let report = parse(&explore(hostile_events()));
    assert_documented(&report, &["", "/findings/0", "/played/0", "/search"]);
    assert_documented(&report, &["/map", "/map/places/0", "/map/places/0/widgets/0", "/map/ways/0", "/curve/0"]);
}
