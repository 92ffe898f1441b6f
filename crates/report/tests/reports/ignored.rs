use deviate_events::{Event, Finding, Replays};
use deviate_report::Ending;
use tempfile::tempdir;

use crate::fixture::*;

#[test]
fn known_findings_are_listed_and_fail_nothing() {
    let replays = Replays { played: 5, failed: 2 };
    let also_flaky = Finding { ignored_by: Some("ra".to_owned()), replays, ..finding(1, "rare") };
    let reported = explore(vec![ignored(0, "old"), Event::Finding(also_flaky), progress()]);
    let headline = "Nothing new in 200 runs, 2 known findings ignored";
    let lines = "Ignored 1. Crash: old (matches \"old\")\nIgnored 2. Crash: rare (matches \"ra\")\n";
    assert_in_order(&reported.results, &[lines, headline]);
    assert_in_order(&reported.html, &[r#"masthead good"#, headline, r#"id="ignored-2""#, "ignored/02-crash-rare.flow"]);
    assert!(!reported.html.contains("To ignore it") && reported.json.contains(r#""status": "passed""#));
    assert_eq!((reported.summary.findings, reported.diagnostics.as_str()), (0, ""));
}

#[test]
fn the_headline_counts_them_beside_whatever_else_happened() {
    let cases = [
        (found(1, "boom"), "1 finding, 1 known finding ignored."),
        (halted(), "The search halted, 1 known finding ignored."),
    ];
    for (event, headline) in cases {
        assert_in_order(&explore(vec![ignored(0, "old"), event, progress()]).results, &[headline]);
    }
}

#[test]
fn a_finding_may_turn_out_to_be_known() {
    let out = tempdir().unwrap();
    let reporter = start(out.path());
    reporter.handle(found(0, "boom"));
    reporter.handle(ignored(0, "boom"));
    assert_eq!(["findings", "ignored"].map(|name| names(out.path().join(name))), [vec![], vec!["01-crash-boom.flow"]]);
    assert_eq!(reporter.finish(Ending::Completed).unwrap().findings, 0);
}

#[test]
fn a_finding_is_announced_once_it_turns_out_not_to_be_known() {
    let reported = explore(vec![ignored(0, "old"), found(0, "new"), found(0, "shrunk")]);
    assert_eq!((reported.summary.findings, reported.diagnostics.as_str()), (1, "found: Crash: new\n"));
}

#[test]
fn a_confirmed_finding_shows_its_signature_as_toml() {
    let signature = "<b> \"é\" C:\\u \t\n\u{0}\u{7f}\u{9b}\u{202e} 😀".to_owned();
    let html = explore(vec![Event::Finding(Finding { signature, ..finding(0, "boom") }), flaky(1, "rare")]).html;
    let shown = between(&html, "To ignore it", "</pre>").rsplit_once("<pre>").unwrap().1;
    let expected = r#""<b> \"é\" C:\\u \t\n\u0000\u007f\u009b\u202e 😀""#;
    assert_eq!(quick_xml::escape::unescape(shown).unwrap(), expected);
    assert_eq!(html.matches("To ignore it").count(), 1);
}
