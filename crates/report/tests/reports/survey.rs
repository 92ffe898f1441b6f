use deviate_events::{Event, Finding, Milestone, Place, Progress, Survey};

use crate::fixture::*;

fn charted(curve: Vec<Milestone>) -> String {
    explore(vec![progress(), Event::Surveyed(Survey { curve, ..Survey::default() })]).html
}

fn lines(html: &str) -> Vec<&str> {
    html.split("<polyline").skip(1).map(|line| between(line, "\"", "\"")).collect()
}

#[test]
fn widgets_are_counted_and_listed_with_those_off_limits_apart() {
    let widgets = vec![widget("link Help", 3, false), widget("button Pay", 9, true), widget("link Jobs", 0, false)];
    let cart = Place { widgets: vec![widget("button Empty", 1, false)], ..place("/cart", false) };
    let reported = explore(vec![progress(), surveyed(vec![Place { widgets, ..place("/", true) }, cart], Vec::new())]);
    assert_in_order(&reported.results, &["2 of 3 widgets tried, and 1 more off limits.\n"]);
    assert_in_order(&reported.html, &["Widgets tried</dt><dd>2 of 3<", "Widgets off limits</dt><dd>1<"]);
    assert_in_order(
        between(&reported.html, r#"id="place-0"><details>"#, "</details>"),
        &["1 of 2 tried", "Untried (1)", "link Jobs", "Tried (1)", "link Help", "×3", "Off limits (1)", "button Pay"],
    );
}

#[test]
fn a_huge_app_makes_a_page_of_bounded_size() {
    let crowded = |index: usize| Place {
        heading: Some("heading ".repeat(200)),
        widgets: vec![widget(&"name ".repeat(40), 0, false); if index == 1 { 3 } else { 40 }],
        ..place(&format!("/{index}"), index == 0)
    };
    let late = Event::Finding(Finding { window: "/699".to_owned(), ..finding(0, "boom") });
    let reported = explore(vec![late, surveyed((0..700).map(crowded).collect(), Vec::new())]);
    assert!(reported.html.len() < 1_200_000, "{}", reported.html.len());
    assert_in_order(&reported.html, &["Untried (40)", "and 33 more in", r#"id="place-699""#, "and 199 more places"]);
    assert!(!between(&reported.html, r#"id="place-1""#, "</details>").contains("more"));
    assert!(reported.json.contains(r#""/698""#));
}

#[test]
fn each_measure_has_a_curve_on_its_own_scale() {
    let milestone = |runs, screens, functions| Milestone { runs, screens, functions, ..Milestone::default() };
    let html = charted(vec![milestone(10, 2, 900), milestone(50, 4, 900), milestone(100, 4, 9000)]);
    let flat = "0,1000 100,1000 500,1000 1000,1000";
    assert_eq!(lines(&html), ["0,1000 100,500 500,0 1000,0", flat, "0,1000 100,900 500,900 1000,0", flat]);
    assert_in_order(&html, &["Screens <b>4", "by run 50", "None seen", "functions <b>9000", "by run 100", "None seen"]);
}

#[test]
fn a_curve_needs_one_run() {
    assert!(lines(&charted(Vec::new())).is_empty());
    assert!(lines(&charted(vec![Milestone::default()])).is_empty());
    assert_eq!(lines(&charted(vec![Milestone { runs: 1, screens: 3, ..Milestone::default() }]))[0], "0,1000 1000,0");
}

#[test]
fn the_estimate_is_worded_plainly_and_never_as_a_certainty() {
    for (chance, amount) in [(0.118, "12%"), (0.0, "Less than 1%"), (1.0, "More than 99%")] {
        let progress = Progress { runs: 50, chance_of_news: Some(chance), ..Progress::default() };
        let reported = explore(vec![Event::Progress(progress)]);
        let sentence = format!("{amount} chance that one more run shows something new");
        assert!(reported.results.contains(&sentence) && reported.html.contains(&sentence), "{sentence}");
    }
}

#[test]
fn nothing_is_said_of_what_was_not_measured() {
    let reported = explore(vec![progress(), surveyed(Vec::new(), Vec::new())]);
    assert!(!reported.results.contains("chance") && !reported.results.contains("widget"));
    assert!(["chance", "Widgets tried", r#"id="map""#].iter().all(|part| !reported.html.contains(part)));
}
