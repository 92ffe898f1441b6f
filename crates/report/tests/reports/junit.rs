use deviate_report::{Command, Ending, Invocation};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::fixture::*;

/// The elements that tell a case's fate, in order. Fails on XML that isn't well formed.
pub fn fates(xml: &str) -> Vec<String> {
    let mut reader = Reader::from_str(xml);
    let mut fates = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) | Event::Empty(element) => {
                assert!(element.attributes().all(|attribute| attribute.is_ok()));
                match String::from_utf8(element.name().as_ref().to_vec()).unwrap().as_str() {
                    "testcase" => fates.push("passed".to_owned()),
                    fate @ ("failure" | "error" | "skipped") => fate.clone_into(fates.last_mut().unwrap()),
                    other => {
                        assert!(["testsuites", "testsuite", "properties", "property", "system-out"].contains(&other))
                    }
                }
            }
            Event::Eof => return fates,
            _ => {}
        }
    }
}

#[test]
fn findings_fail_and_flaky_ones_do_not() {
    let junit = explore(vec![found(0, "boom"), flaky(1, "rare")]).junit;
    assert_eq!(fates(&junit), ["failure", "skipped", "passed"]);
    assert_in_order(&junit, &[r#"failures="1""#, "01 Crash: boom", "at cart.js:7", "# flow 0", "deviate run"]);
}

#[test]
fn a_known_finding_is_skipped() {
    let junit = explore(vec![ignored(0, "old")]).junit;
    assert_eq!(fates(&junit), ["skipped", "passed"]);
    assert_in_order(&junit, &["01 Crash: old", "deviate.ignored", "ignored: matches &quot;old&quot;", "# flow 0"]);
}

#[test]
fn a_search_that_stopped_early_is_an_error() {
    assert_eq!(fates(&explore(vec![progress()]).junit), ["passed"]);
    assert_eq!(fates(&explore(vec![halted()]).junit), ["error"]);
    assert_eq!(fates(&report(invocation(Command::Explore), Vec::new(), Ending::Interrupted).junit), ["error"]);
}

#[test]
fn a_run_has_a_case_for_each_flow_in_the_order_given() {
    let flows = ["good.flow", "bad.flow", "late.flow"].map(str::to_owned).to_vec();
    let events = vec![played("bad.flow", Some("no such button")), played("good.flow", None)];
    let ending = Ending::CouldNotRun("no answer".to_owned());
    let junit = report(Invocation { flows, ..invocation(Command::Run) }, events, ending).junit;
    assert_eq!(fates(&junit), ["passed", "failure", "skipped", "error"]);
    assert_in_order(&junit, &["bad.flow:4: click Pay", "late.flow", "no answer"]);
}

#[test]
fn it_is_valid_whatever_the_app_says() {
    let junit = explore(hostile_events()).junit;
    assert_eq!(fates(&junit), ["failure", "skipped", "skipped", "failure", "error"]);
    assert_only_text(&junit);
    assert!(!junit.contains("]]>"));
}
