use deviate_events::{Event, Phase};
use deviate_report::{Command, Ending, Invocation};

use crate::fixture::*;
use crate::json::parse;
use crate::junit::fates;

#[test]
fn learning_reports_each_flow() {
    let flows = ["good.flow", "buy.flow", "late.flow"].map(str::to_owned).to_vec();
    let events =
        vec![Event::Phase(Phase::Learning), played("good.flow", None), played("buy.flow", Some("gone")), halted()];
    let reported = report(Invocation { flows, ..invocation(Command::Learn) }, events, Ending::Completed);
    let headline = "Halted: 1 flow failed, 1 passed, 1 not played";
    assert_in_order(&reported.results, &["passed  good.flow", "FAILED  buy.flow:4", "not played  late.flow", headline]);
    assert_eq!(fates(&reported.junit), ["passed", "failure", "skipped", "error"]);
    assert_eq!(parse(&reported)["command"], "learn");
    assert!(reported.summary.app_failed);
}
