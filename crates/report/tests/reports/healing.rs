use deviate_events::{Event, Healing};
use deviate_report::{Command, Ending};
use serde_json::json;

use crate::fixture::*;
use crate::json::parse;
use crate::junit::fates;

const DIFF: &str = "--- buy.flow\n+++ buy.flow\n@@ -1,2 +1,2 @@\n open home\n-click Cart\n+click Basket\n";

fn healed(diff: &str, written: bool) -> Reported {
    let healing = Event::Healed(Healing { source: "buy.flow".to_owned(), diff: diff.to_owned(), written });
    let events = vec![played("other.flow", None), healing, played("buy.flow", None)];
    report(invocation(Command::Run), events, Ending::Completed)
}

#[test]
fn a_healed_flow_is_told_apart_and_does_not_fail_the_run() {
    let reported = healed(DIFF, false);
    let headline = "1 flow healed, 1 passed";
    assert_in_order(&reported.results, &["passed  other.flow", "healed  buy.flow", "--write applies it", headline]);
    assert!(!reported.results.contains("passed  buy.flow") && !reported.summary.app_failed);
    assert_in_order(&reported.html, &[headline, "Healed", "-click Cart", "+click Basket", "--write", "Passed"]);
    assert_eq!(fates(&reported.junit), ["passed", "passed"]);
    assert!(between(&reported.junit, "<system-out>", "</system-out>").contains(DIFF));
    let report = parse(&reported);
    assert_eq!(report["status"], "passed");
    assert_eq!(report["healed"], json!([{ "source": "buy.flow", "diff": DIFF, "written": false }]));
    assert_documented(&report, &["/healed/0"]);
}

#[test]
fn a_written_change_says_so() {
    let reported = healed(DIFF, true);
    for text in [reported.results, reported.html, reported.junit] {
        assert!(text.contains("was written to buy.flow") && !text.contains("--write"));
    }
}

#[test]
fn the_diff_is_printed_as_it_is() {
    let diff = format!("{DIFF}@@ -7,2 +7,3 @@\n \n \tclick Pay\r\n+fill Note {}\n", "long ".repeat(200));
    assert!(healed(&diff, false).results.contains(&format!("\n{diff}")));
}

#[test]
fn the_apps_text_stays_text() {
    assert_all_only_text(&healed(&HOSTILE.replace('\n', ""), false));
}
