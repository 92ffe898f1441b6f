//! The map, the discovery curve and the estimate of what is left.

use deviate_events::Origin;
use deviate_screen::simulated::{FLOW, Fault};

use crate::Trial;

#[test]
fn the_map_tells_the_happy_path_from_the_detours() {
    let survey = Trial::new(&[]).explore().survey();
    let place = |name: &str| survey.places.iter().position(|place| place.window.ends_with(name)).unwrap();
    let way = |from, to| survey.ways.iter().find(|way| (way.from, way.to) == (place(from), place(to))).unwrap();
    assert!(survey.places[place("payment")].on_happy_path && !survey.places[place("account")].on_happy_path);
    assert_eq!((way("details", "payment").origin, way("details", "account").origin), (Origin::Flow, Origin::Stray));

    let widgets = &survey.places[place("account")].widgets;
    let widget = |name: &str| widgets.iter().find(|widget| widget.name.contains(name)).unwrap();
    assert!(widget("Send invitation").tries > 0);
    assert!(widget("Delete my account").off_limits && widget("Delete my account").tries == 0);
}

#[test]
fn the_curve_rises_to_the_searchs_totals() {
    let outcome = Trial::new(&[Fault::Seats]).with(|trial| trial.office.lock().unwrap().has_scripts = true).explore();
    let (curve, progress) = (outcome.survey().curve, outcome.progress());
    assert!(curve.is_sorted_by_key(|point| point.inputs) && curve.is_sorted_by_key(|point| point.functions));
    let last = curve.last().unwrap();
    assert_eq!((last.runs, last.screens, last.inputs), (progress.runs, progress.screens, progress.inputs));
    assert!(last.functions > curve[0].functions && last.failures > 0, "{last:?}");
}

#[test]
fn a_search_until_dry_stops_once_little_is_left() {
    let until = |share: f64| {
        let trial = Trial::new(&[Fault::Seats, Fault::Accents]);
        trial.with(|trial| (trial.settings.dry_below, trial.settings.generations) = (Some(share), None)).explore()
    };
    let (early, late) = (until(0.5).progress(), until(0.02));
    assert!(early.chance_of_news <= Some(0.5) && late.progress().chance_of_news <= Some(0.02));
    assert!(early.runs < late.progress().runs && early.inputs < late.progress().inputs);
    assert_eq!(late.findings().len(), 2);
}

#[test]
fn flows_share_one_map_and_one_set_of_findings() {
    let alone = Trial::new(&[Fault::Seats]).explore();
    let both =
        Trial::new(&[Fault::Seats]).with(|trial| trial.other_flow = Some(FLOW.replace("Robin", "Kim"))).explore();
    assert_eq!(both.survey().places.len(), alone.survey().places.len());
    assert_eq!(both.only_finding().problem.message, "POST /seats gave HTTP 500");
}
