use deviate_events::{Candidate, Carrying, Check, Event, Fate, Pairing, Phase, Transfer};
use deviate_report::{Command, Ending};
use serde_json::json;

use crate::fixture::*;
use crate::json::parse;
use crate::junit::fates;

fn pairing(fate: Fate, source: Option<(usize, &str)>, target: Option<&str>) -> Pairing {
    Pairing {
        fate,
        line: source.map(|(line, _)| line),
        source: source.map(|(_, step)| step.to_owned()),
        target: target.map(str::to_owned),
        confidence: None,
        note: None,
        candidates: Vec::new(),
        source_picture: None,
        target_picture: None,
    }
}

fn candidates(step: &str) -> Vec<Candidate> {
    vec![Candidate { step: step.to_owned(), confidence: 0.31 }]
}

fn whole() -> Transfer {
    let matched = Pairing {
        confidence: Some(0.92),
        candidates: candidates("click Wishlist"),
        source_picture: Some(picture(b"old shop")),
        target_picture: Some(picture(b"new shop")),
        ..pairing(Fate::Matched, Some((2, "click Cart")), Some("click Basket"))
    };
    let added = Pairing { note: Some("opens the menu".to_owned()), ..pairing(Fate::Added, None, Some("click Menu")) };
    let dropped =
        Pairing { note: Some("no such field".to_owned()), ..pairing(Fate::Dropped, Some((3, "fill Fax 1")), None) };
    Transfer {
        source: "buy.flow".to_owned(),
        from: "http://old.test/".to_owned(),
        file: Some("new.flow".to_owned()),
        flow: "# the new text\n".to_owned(),
        failure: None,
        steps: vec![added, matched, dropped],
        actions: 14,
        restarts: 1,
    }
}

fn stopped() -> Transfer {
    let mut transfer = Transfer { failure: Some("nothing pays".to_owned()), ..whole() };
    let stop = pairing(Fate::Stopped, Some((9, "click Pay")), None);
    transfer.steps.push(Pairing { candidates: candidates("click Order"), ..stop });
    transfer.steps.push(pairing(Fate::NotReached, Some((10, "expect Thanks")), None));
    transfer
}

fn ended(transfer: Option<Transfer>, ending: Ending) -> Reported {
    let carrying = Event::Carrying(Carrying { steps_done: 1, steps: 3, actions: 4, spent: 0.1 });
    let start = [Event::Phase(Phase::Learning), played("buy.flow", None), Event::Phase(Phase::Transferring), carrying];
    report(invocation(Command::Transfer), start.into_iter().chain(transfer.map(Event::Transferred)).collect(), ending)
}

fn completed(transfer: Transfer) -> Reported {
    ended(Some(transfer), Ending::Completed)
}

#[track_caller]
fn assert_no_success(reported: &Reported, status: &str, fate: &str) {
    assert_eq!(parse(reported)["status"], status);
    assert_eq!(fates(&reported.junit), [fate]);
    assert!(!reported.html.contains("masthead good"));
    for text in [&reported.results, &reported.diagnostics, &reported.html, &reported.junit] {
        assert!(["passed", "Passed", "Transferred in"].iter().all(|word| !text.contains(word)), "{text}");
    }
}

#[test]
fn a_whole_transfer_lists_its_steps_and_how_to_replay_them() {
    let reported = completed(whole());
    let expected = "
added    click Menu  # opens the menu
0.92     click Basket
dropped  fill Fax 1  # no such field

Transferred in 2 steps: 1 matched, 1 added, 1 dropped.
Flow: new.flow
Replay: deviate run new.flow --url http://shop.test/ --reset 'make clean'
";
    assert_eq!(reported.results.split_once("Report: ").unwrap().0, expected);
    assert!(!reported.summary.app_failed);
    assert_eq!(fates(&reported.junit), ["passed"]);
    let report = parse(&reported);
    assert_eq!(json!([report["status"], report["transfer"]["steps"][0]["fate"]]), json!(["passed", "added"]));
    assert_documented(&report, &["/transfer", "/transfer/steps/1", "/transfer/steps/1/candidates/0"]);
}

#[test]
fn the_page_sets_the_apps_side_by_side() {
    let html = completed(whole()).html;
    assert_in_order(&html, &["masthead good", "http://old.test/", "opens the menu", "No step", "click Menu", "0.92"]);
    assert_in_order(&html, &["line 2", "click Cart", "#picture-0", "click Basket", "#picture-1", "Runners-up", "0.31"]);
    assert_in_order(&html, &["click Wishlist", "fill Fax 1", "deviate run new.flow", "# the new text"]);
}

#[test]
fn an_unsure_match_and_a_dropped_check_bring_cautions() {
    let mut transfer = whole();
    transfer.steps[1].confidence = Some(0.59);
    transfer.steps[2].source = Some("expect text Thanks".to_owned());
    let reported = completed(transfer);
    for text in [&reported.results, &reported.html, &reported.junit] {
        assert_in_order(text, &["Transferred in", "below 0.6 at line 2", "what is checked at line 3"]);
    }
    assert!(reported.html.contains("masthead doubtful") && !reported.summary.app_failed);
}

#[test]
fn a_stopped_transfer_says_where_why_and_what_to_do() {
    let reported = completed(stopped());
    assert_no_success(&reported, "failed", "failure");
    assert!(reported.summary.app_failed);
    let (headline, advice) = ("Stopped at line 9 of buy.flow", "Mend the marked line in new.flow");
    let parts =
        ["buy.flow:9", "click Pay", "nothing pays", "0.31  click Order", "1 step not reached", headline, advice];
    assert_in_order(&reported.results, &parts);
    assert_in_order(&reported.html, &[headline, "nothing pays", advice, "Best candidates", "click Order"]);
    assert!(!reported.results.contains("deviate run") && !reported.html.contains("deviate run"));
}

#[test]
fn a_transfer_may_fail_at_no_step_or_bring_no_flow() {
    let unplaced = completed(Transfer { failure: Some("nothing proves it".to_owned()), ..whole() });
    assert_in_order(&unplaced.results, &["nothing proves it", "Could not transfer buy.flow.", "Unfinished flow"]);
    for reported in [unplaced, ended(None, Ending::Completed)] {
        assert_no_success(&reported, "failed", "failure");
        assert!(reported.summary.app_failed && !reported.results.contains("marked line"));
    }
}

#[test]
fn a_transfer_that_was_cut_short_is_no_success() {
    for transfer in [None, Some(whole()), Some(stopped())] {
        assert_no_success(&ended(transfer.clone(), Ending::Interrupted), "interrupted", "error");
        assert_no_success(&ended(transfer, Ending::CouldNotRun("no browser".to_owned())), "could-not-run", "error");
    }
}

#[test]
fn a_failing_source_flow_halts_it() {
    let events = vec![played("buy.flow", Some("no such button")), halted()];
    let reported = report(invocation(Command::Transfer), events, Ending::Completed);
    assert_no_success(&reported, "halted", "error");
    assert!(reported.summary.app_failed && !reported.html.contains("deviate run"));
    assert!([reported.results, reported.html, reported.junit].iter().all(|text| text.contains("buy.flow:4")));
}

#[test]
fn the_apps_text_stays_text() {
    let text = || HOSTILE.to_owned();
    let step = |fate| Pairing {
        note: Some(text()),
        candidates: candidates(HOSTILE),
        ..pairing(fate, Some((1, HOSTILE)), Some(HOSTILE))
    };
    for failure in [None, Some(text())] {
        let steps = [Fate::Matched, Fate::Stopped].map(step).to_vec();
        let transfer =
            Transfer { source: text(), from: text(), file: Some(text()), flow: text(), failure, steps, ..whole() };
        let events =
            vec![played(HOSTILE, None), Event::Noise(problem(Check::Exception, HOSTILE)), Event::Transferred(transfer)];
        let reported = report(invocation(Command::Transfer), events, Ending::Completed);
        assert_all_only_text(&reported);
        assert!(reported.results.contains("the new flow allows") && reported.html.contains("the new flow allows"));
        assert_eq!(parse(&reported)["transfer"]["flow"], HOSTILE);
    }
}
