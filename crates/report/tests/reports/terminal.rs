use std::time::{Duration, Instant};
use std::{io, thread};

use deviate_events::{Check, Event, Phase};
use deviate_report::{Command, Ending, Invocation, Reporter, printable};
use tempfile::tempdir;

use crate::fixture::*;

#[test]
fn printable_spells_out_what_a_terminal_would_obey() {
    assert_eq!(printable("a\u{1b}[2J\r\n\u{202e}\u{9b}"), r"a\u{1b}[2J\r\n\u{202e}\u{9b}");
    assert_eq!(printable(r#"Żółć "購入" שלום \ 👩‍💻"#), r#"Żółć "購入" שלום \ 👩‍💻"#);
}

#[test]
fn the_summary_tells_the_whole_search() {
    let noise = Event::Noise(problem(Check::Exception, "always there"));
    let events =
        vec![Event::Phase(Phase::Searching), noise.clone(), noise, flaky(0, "rare"), found(1, "boom"), progress()];
    let reported = explore(events);
    assert_in_order(
        &reported.results,
        &[
            "Finding 1. Crash: boom\n    strayed  fill Quantity -1  # a negative number\n",
            "01-crash-boom.flow",
            "deviate run ",
            "Flaky 1. Crash: rare",
            "failed in 2 of 5 replays",
            "always there",
            "1 finding and 1 flaky one.",
            "75% finished the task. Seed 42.",
            &format!("Report: {}", reported.summary.report.display()),
        ],
    );
    assert_eq!(reported.results.matches("always there").count(), 1);
    assert!(!reported.results.contains("open home") && !reported.results.contains("Searching"));
    assert_eq!(reported.diagnostics, "Searching...\nfound: Crash: rare\nfound: Crash: boom\n");
}

#[test]
fn a_search_without_a_task_finishes_none_and_still_lists_its_flows() {
    let standalone = Invocation { has_task: false, ..invocation(Command::Explore) };
    let reported = report(standalone, vec![progress()], Ending::Completed);
    assert!(!reported.results.contains("the task") && !reported.html.contains("the task"));
    assert!(reported.html.contains("<dt>flows</dt><dd><samp>buy.flow</samp></dd>"));
}

#[test]
fn a_message_does_not_repeat_its_title() {
    let problems = [(Check::BrokenText, "broken text NaN"), (Check::Exception, "uncaught TypeError")];
    let results = explore(problems.map(|(check, message)| Event::Noise(problem(check, message))).to_vec()).results;
    assert_in_order(&results, &["Broken text: NaN", "Uncaught exception: TypeError"]);
}

#[test]
fn the_replay_command_survives_a_shell() {
    let parent = tempdir().unwrap();
    let out = parent.path().join("it's $HOME");
    let results = explore_in(&out, vec![found(0, "boom")]).results;
    let command = results.lines().find_map(|line| line.strip_prefix("    replay   ")).unwrap();
    let flow = out.join("findings/01-crash-boom.flow");
    let words = ["deviate", "run", flow.to_str().unwrap(), "--url", "http://shop.test/", "--reset", "make clean"];
    assert_eq!(shlex::split(command).unwrap(), words);
}

#[test]
fn warnings_are_counted_and_capped() {
    let warning = |number: usize| Event::Warning(problem(Check::BrokenLink, &format!("link {}", number % 80)));
    let reported = explore((0..160).map(warning).collect());
    assert_eq!(reported.results.matches("Broken link").count(), 5);
    assert_in_order(&reported.results, &["link 0 (2 times)", "and 75 more"]);
    assert!(reported.html.contains("and 30 more") && reported.json.contains(r#""unlisted_warnings": 30"#));
}

#[test]
fn a_run_tells_each_flows_fate() {
    let flows = ["good.flow", "bad.flow", "late.flow"].map(str::to_owned).to_vec();
    let events = vec![played("good.flow", None), played("bad.flow", Some("no such button"))];
    let reported = report(Invocation { flows, ..invocation(Command::Run) }, events, Ending::Interrupted);
    assert_in_order(
        &reported.results,
        &[
            "passed  good.flow (2 steps, 1.5 s)",
            "FAILED  bad.flow:4",
            "click Pay",
            "no such button",
            "at cart.js:7",
            "not played  late.flow",
            "Interrupted: 1 flow failed, 1 passed, 1 not played.",
        ],
    );
    assert!(reported.summary.app_failed);
}

#[test]
fn only_a_complete_search_says_that_it_found_nothing() {
    let clean = explore(vec![played("buy.flow", None), progress()]);
    assert!(clean.results.contains("Nothing found in 200 runs") && !clean.summary.app_failed);

    let stopped = [
        (vec![progress(), halted()], Ending::Completed, "The search halted"),
        (vec![progress()], Ending::Interrupted, "The search was interrupted"),
        (vec![progress()], Ending::CouldNotRun("no browser".to_owned()), "The search could not go on"),
        (Vec::new(), Ending::CouldNotRun("no browser".to_owned()), "The search could not run"),
        (Vec::new(), Ending::Completed, "The search made no runs"),
    ];
    for (events, ending, headline) in stopped {
        let reported = report(invocation(Command::Explore), events, ending);
        for text in [&reported.results, &reported.html, &reported.json] {
            assert!(text.contains(headline) && !text.contains("Nothing found"), "{text}");
        }
        assert!(!reported.results.contains("no browser") && !reported.diagnostics.contains("no browser"));
    }
}

#[test]
fn a_halt_shows_the_failing_step_and_the_last_strays() {
    let reported = explore(vec![played("buy.flow", None), played("buy.flow", Some("no such button")), halted()]);
    assert_in_order(
        &reported.results,
        &["buy.flow:4", "click Pay", "no such button", "no longer passes", "click Wipe"],
    );
    assert!(reported.summary.app_failed);
}

#[test]
fn the_apps_text_stays_text() {
    for command in [Command::Run, Command::Explore] {
        let reported = report(invocation(command), hostile_events(), Ending::Completed);
        assert_only_text(&reported.results);
        assert_only_text(&reported.diagnostics);
        assert!(reported.results.contains(r"\u{1b}[2J") && !reported.results.contains("\nend"));
    }
}

#[test]
fn a_closed_pipe_costs_nothing() {
    let out = tempdir().unwrap();
    let closed = || io::pipe().unwrap().1;
    let reporter = Reporter::with_streams(out.path(), invocation(Command::Explore), closed(), closed()).unwrap();
    reporter.handle(Event::Phase(Phase::Searching));
    reporter.handle(found(0, "boom"));
    assert!(reporter.finish(Ending::Completed).unwrap().report.exists());
}

#[test]
fn a_log_gets_a_line_every_ten_seconds_even_without_events() {
    let (out, log, start) = (tempdir().unwrap(), Buffer::default(), Instant::now());
    let reporter = Reporter::with_streams(out.path(), invocation(Command::Explore), io::sink(), log.clone()).unwrap();
    reporter.handle(Event::Phase(Phase::Searching));
    (0..100).for_each(|_| reporter.handle(progress()));
    while log.text().lines().count() < 2 && start.elapsed() < Duration::from_secs(60) {
        thread::sleep(Duration::from_millis(100));
    }
    assert!(start.elapsed() >= Duration::from_secs(10));
    assert!(log.text().ends_with("] Searching: 200 runs, 75% finished, 9 screens, 0 findings\n"), "{}", log.text());
}
