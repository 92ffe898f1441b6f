use std::collections::BTreeMap;

use deviate_events::Origin::{Flow, Return, Stray};
use deviate_events::{Event, Finding, Place};

use crate::fixture::*;

fn drawing(events: Vec<Event>) -> String {
    between(&explore(events).html, r#"<section id="map">"#, "</section>").to_owned()
}

/// The left and top of each box, by its place. Fails if two overlap.
fn spots(drawing: &str) -> BTreeMap<usize, (usize, usize)> {
    let mut spots = BTreeMap::<usize, (usize, usize)>::new();
    for node in drawing.split(r#"<g class="place "#).skip(1) {
        let (left, top) = between(node, "translate(", ")").split_once(' ').unwrap();
        let (left, top) = (left.parse().unwrap(), top.parse().unwrap());
        assert!(spots.values().all(|other| other.0.abs_diff(left) > 228 || other.1.abs_diff(top) > 44));
        spots.insert(between(node, "#place-", "\"").parse().unwrap(), (left, top));
    }
    spots
}

fn steps<'drawing>(drawing: &'drawing str, class: &str) -> Vec<&'drawing str> {
    drawing.split(&format!(r#"<g class="way {class}">"#)).skip(1).map(|line| between(line, "go from ", "<")).collect()
}

fn places(happy: usize, all: usize) -> Vec<Place> {
    (0..all).map(|index| place(&format!("/{index}"), index < happy)).collect()
}

#[test]
fn happy_paths_run_down_one_column_and_may_share_places() {
    let ways = [(0, 1), (1, 1), (1, 2), (1, 3), (3, 0)].map(|(from, to)| way(from, to, Flow));
    let drawing = drawing(vec![surveyed(places(4, 4), [&ways[..], &[way(2, 3, Stray)]].concat())]);
    let spots: Vec<_> = spots(&drawing).into_values().collect();
    assert!(spots.len() == 4 && spots.is_sorted_by(|above, below| above.0 == below.0 && above.1 < below.1));
    assert_eq!(steps(&drawing, "happy"), ["0 to 1", "1 to 2"]);
    assert_eq!(steps(&drawing, "happy bypass"), ["1 to 3", "3 to 0"]);
    assert!(!drawing.contains("Left out"));
}

#[test]
fn a_detour_hangs_from_its_shortest_way_and_from_going_back_only_if_it_must() {
    let strays = [(1, 2), (2, 2), (2, 3), (3, 2), (3, 4), (0, 4), (4, 0)].map(|(from, to)| way(from, to, Stray));
    let ways = [&[way(0, 3, Return), way(3, 5, Return)], &strays[..]].concat();
    let drawing = drawing(vec![surveyed(places(2, 7), ways)]);
    assert_eq!(steps(&drawing, "detour"), ["1 to 2", "2 to 3", "0 to 4", "3 to 5"]);
    let spots = spots(&drawing);
    assert!(spots.len() == 7 && spots[&1].0 < spots[&2].0 && spots[&2].0 < spots[&3].0);
}

#[test]
fn an_app_without_a_happy_path_is_drawn_from_its_first_place() {
    let drawing = drawing(vec![surveyed(places(0, 2), vec![way(1, 0, Stray), way(0, 1, Stray)])]);
    assert_eq!(steps(&drawing, "detour"), ["0 to 1"]);
}

#[test]
fn a_big_app_keeps_its_happy_path_and_the_way_to_each_finding() {
    let menu = (3..298).map(|to| way(0, to, Stray));
    let mut places = places(3, 300);
    places[200].visits = 50;
    let deep = Event::Finding(Finding { window: "/299".to_owned(), ..finding(0, "boom") });
    let drawing =
        drawing(vec![deep, surveyed(places, menu.chain([way(297, 298, Stray), way(298, 299, Stray)]).collect())]);
    let spots = spots(&drawing);
    assert!(spots.len() == 36 && [0, 1, 2, 200, 297, 298, 299].iter().all(|place| spots.contains_key(place)));
    assert_in_order(&drawing, &["Left out: 264 places", "#place-0", "+264", "#place-1"]);
}

#[test]
fn a_finding_is_marked_on_its_place_and_leads_to_its_evidence() {
    let nowhere = Event::Finding(Finding { window: "/gone".to_owned(), ..finding(3, "lost") });
    let survey = surveyed(vec![place("/", true), place("/cart", true), place("/pay", true)], Vec::new());
    let html = explore(vec![ignored(0, "old"), flaky(1, "rare"), found(2, "boom"), nowhere, survey]).html;
    let cart = between(&html, r##"<a href="#place-1">"##, r##"<a href="#place-2">"##);
    for anchor in ["finding-1", "flaky-1", "ignored-1"] {
        assert!(
            cart.contains(&format!("href=\"#{anchor}\"")) && html.contains(&format!("id=\"{anchor}\"")),
            "{anchor}"
        );
    }
    assert_eq!(html.matches(r#"class="pin "#).count(), 3);
}

#[test]
fn findings_that_do_not_fit_on_a_box_are_in_the_table() {
    let findings = (0..12).map(|number| found(number, "boom"));
    let html = explore(findings.chain([surveyed(vec![place("/cart", true)], Vec::new())]).collect()).html;
    assert_eq!(html.matches(r#"class="pin bad""#).count(), 7);
    assert_in_order(&html, &["<title>5 more</title>", r#"id="place-0""#, "#finding-12"]);
}

#[test]
fn a_long_window_loses_whole_parts_from_its_start() {
    let cases = [
        ("/admin/catalogue/products/:id/variants", "…/products/:id/variants"),
        ("/admin/catalogue/products/:id [Élan löschen?]", "…/:id [Élan löschen?]"),
        ("/admin/users [Discard the changes to a/b?]", "… [Discard the changes to a/b?]"),
    ];
    for (window, label) in cases {
        let drawing = drawing(vec![surveyed(vec![place(window, true)], Vec::new())]);
        assert_in_order(&drawing, &[window, &format!("<code>{label}</code>")]);
    }
}
