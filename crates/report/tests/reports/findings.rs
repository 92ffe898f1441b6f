use std::thread;

use deviate_events::{Event, Gene};
use deviate_report::Ending;
use tempfile::tempdir;

use crate::fixture::*;

#[test]
fn a_finding_is_saved_as_it_comes() {
    let out = tempdir().unwrap();
    let reporter = start(out.path());
    reporter.handle(found(0, "POST /cart: 500"));
    assert_eq!(read(out.path().join("findings/01-crash-post-cart-500.flow")), "# flow 0: POST /cart: 500\n");
}

#[test]
fn a_later_finding_replaces_the_earlier_and_may_change_folders() {
    let out = tempdir().unwrap();
    let listing = || [names(out.path().join("findings")), names(out.path().join("flaky"))];
    let reporter = start(out.path());
    reporter.handle(found(0, "first"));
    reporter.handle(flaky(0, "second"));
    assert_eq!(listing(), [vec![], vec!["01-crash-second.flow"]]);
    reporter.handle(found(0, "third"));
    assert_eq!(listing(), [vec!["01-crash-third.flow"], vec![]]);
    assert_eq!(reporter.finish(Ending::Completed).unwrap().findings, 1);
}

#[test]
fn numbers_have_no_gaps_even_among_findings_of_one_name() {
    let out = tempdir().unwrap();
    let events = vec![found(9, "same"), found(3, "same"), found(5, "same"), flaky(4, "same"), found(7, "same")];
    let reported = explore_in(out.path(), [events, vec![Event::FindingMerged(5)]].concat());
    let folder = out.path().join("findings");
    assert_eq!(names(&folder), ["01-crash-same.flow", "02-crash-same.flow", "03-crash-same.flow"]);
    let flows: Vec<String> = names(&folder).iter().map(|name| read(folder.join(name))).collect();
    assert_eq!(flows, ["# flow 3: same\n", "# flow 7: same\n", "# flow 9: same\n"]);
    assert_eq!((reported.summary.findings, reported.summary.app_failed), (3, false));
}

#[test]
fn no_message_makes_a_bad_file_name() {
    let out = tempdir().unwrap();
    explore_in(out.path(), vec![found(0, "../../up"), found(1, "購入できません"), found(2, &"long".repeat(500))]);
    assert_eq!(names(out.path().join("findings")), ["01-crash-up.flow", "02-crash.flow", "03-crash.flow"]);
}

#[test]
fn workers_may_report_at_once() {
    let out = tempdir().unwrap();
    let reporter = start(out.path());
    thread::scope(|scope| {
        for number in 0..8 {
            let reporter = &reporter;
            scope.spawn(move || reporter.handle(found(number, "race")));
        }
    });
    assert_eq!(reporter.finish(Ending::Completed).unwrap().findings, 8);
    assert_eq!(names(out.path().join("findings")).len(), 8);
}

#[test]
fn the_latest_genes_are_saved_in_order() {
    let out = tempdir().unwrap();
    let gene = |score| Gene { score, finished: true, flow: format!("# {score}\n") };
    explore_in(out.path(), vec![Event::Genes(vec![gene(5)]), Event::Genes(vec![gene(30), gene(20)])]);
    assert_eq!(names(out.path().join("genes")), ["01-score-30.flow", "02-score-20.flow"]);
    assert_eq!(read(out.path().join("genes/02-score-20.flow")), "# 20\n");
}
