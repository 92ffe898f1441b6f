use deviate_events::{Check, Event};
use deviate_screen::simulated::Fault;

use crate::{Trial, strays};

const STEADY_FAULTS: [Fault; 5] =
    [Fault::Seats, Fault::Accents, Fault::DoublePay, Fault::CancelledNote, Fault::Balcony];

#[test]
fn a_sound_app_has_no_findings() {
    for seed in 1..=3 {
        let outcome = Trial::new(&[]).with(|trial| trial.settings.seed = seed).explore();
        assert_eq!(outcome.findings(), []);
        let progress = outcome.progress();
        assert!(progress.finished_runs * 2 > progress.runs, "{progress:?}");
    }
}

#[test]
fn each_fault_gets_one_finding_that_fails_until_it_is_fixed() {
    let findings = Trial::new(&STEADY_FAULTS).explore().findings();
    let fails_with =
        |flow: &str, faults: &[Fault]| Trial::new(faults).with(|trial| trial.flow = flow.to_owned()).run().is_some();
    let flows: String = findings.iter().map(|finding| &*finding.flow).collect();
    for fault in STEADY_FAULTS {
        let shown_by = findings.iter().filter(|finding| fails_with(&finding.flow, &[fault]));
        assert_eq!(shown_by.count(), 1, "{fault:?} in\n{flows}");
    }
    assert_eq!(findings.len(), STEADY_FAULTS.len(), "{flows}");
    for finding in findings {
        assert!(!fails_with(&finding.flow, &[]), "{}", finding.flow);
        assert!(finding.shrunk && !finding.replays.is_flaky(), "{finding:?}");
    }
}

#[test]
fn a_typed_value_shrinks_to_the_character_at_fault() {
    let finding = Trial::new(&[Fault::Accents]).explore().only_finding();
    let [stray] = strays(&finding)[..] else { panic!("{}", finding.flow) };
    let typed = stray.strip_prefix("fill \"Name\" \"").and_then(|rest| rest.strip_suffix('"')).unwrap();
    assert!(typed.chars().count() == 1 && !typed.is_ascii(), "{stray}");
    assert_eq!(finding.steps.last().unwrap().text, "click button \"Pay\"");
    assert!(finding.flow.contains("# strayed: ") && finding.flow.contains("POST /payment gave HTTP 500"));
}

#[test]
fn steps_shrink_to_those_that_the_failure_needs() {
    let finding = Trial::new(&[Fault::CancelledNote]).explore().only_finding();
    assert_eq!(strays(&finding), ["click button \"Add a note\"", "click button \"Cancel\""]);
    assert!(!finding.flow.contains("\"Name\""), "{}", finding.flow);
    assert_eq!(finding.problem.check, Check::Exception);
}

#[test]
fn a_button_that_stays_disabled_for_no_reason_is_a_dead_end() {
    let finding = Trial::new(&[Fault::Balcony]).explore().only_finding();
    assert_eq!(finding.problem.check, Check::DeadEnd);
    assert_eq!(strays(&finding), ["select \"Area\" \"Balcony\""]);
}

#[test]
fn a_failure_that_comes_and_goes_is_flaky() {
    for seed in 1..=3 {
        let finding =
            Trial::new(&[Fault::FlakyReload]).with(|trial| trial.settings.seed = seed).explore().only_finding();
        assert!(finding.replays.is_flaky() && finding.replays.failed > 0, "{:?}", finding.replays);
        assert!(finding.flow.contains("Flaky"), "{}", finding.flow);
    }
}

#[test]
fn a_flow_that_always_fails_is_not_flaky_for_a_miss_before_it_was_shrunk() {
    let finding = Trial::new(&[Fault::ColdReload]).explore().only_finding();
    assert_eq!((finding.replays.failed, finding.replays.played), (5, 5), "{}", finding.flow);
}

#[test]
fn what_the_undisturbed_flow_shows_is_noise_and_is_allowed_in_each_finding() {
    let trial = Trial::new(&[Fault::Seats, Fault::Accents]);
    let pays_with_accents = |trial: &mut Trial| {
        trial.flow = trial.flow.replace("Robin", "Zoë").replace("expect text \"Enjoy the show\"", "");
    };
    let outcome = trial.with(pays_with_accents).explore();
    assert_eq!(outcome.events.iter().filter(|event| matches!(event, Event::Noise(_))).count(), 1);
    assert!(outcome.only_finding().flow.contains("allow \"POST /payment gave HTTP 500\""));
}

#[test]
fn workers_share_one_set_of_findings() {
    let trial = Trial::new(&[Fault::Seats]).with(|trial| trial.workers = 3);
    assert_eq!(trial.explore().only_finding().problem.message, "POST /seats gave HTTP 500");
}

#[test]
fn the_many_ways_to_send_a_form_without_its_value_are_one_cause() {
    for seed in 1..=12 {
        let trial = Trial::new(&[Fault::Seats])
            .with(|trial| (trial.settings.seed, trial.settings.generations) = (seed, Some(10)));
        let outcome = trial.explore();
        assert!(outcome.only_finding().flow.contains("# strayed"));
    }
}
