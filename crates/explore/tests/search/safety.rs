use deviate_events::{Event, Phase};
use deviate_explore::explore;
use deviate_play::Gate;
use deviate_screen::simulated::{Fault, URL};

use crate::Trial;

/// The simulated app makes no connections, so this only tells the guard that the host is somebody else's.
fn on_another_host(trial: &mut Trial) {
    trial.setup.more_origins = vec![URL.replace("localhost/", "tickets.example.test")];
}

#[test]
fn strays_leave_the_session_the_account_and_other_sites_alone() {
    let outcome = Trial::new(&[]).explore();
    assert!(outcome.has_used("Account") && outcome.has_used("Send invitation"));
    for name in ["Sign out", "Sponsor", "Delete my account", "Change password", "New password"] {
        assert!(!outcome.has_used(name), "{name}");
    }
}

#[test]
fn avoid_and_allow_origin_move_the_limits() {
    let outcome = Trial::new(&[])
        .with(|trial| trial.settings.avoid = vec!["ADD A".to_owned(), "/account".to_owned()])
        .with(|trial| trial.setup.more_origins = vec!["http://127.0.0.1".to_owned()])
        .explore();
    assert!(!outcome.has_used("Add a note") && !outcome.has_used("Account"));
    assert!(outcome.has_used("Sponsor"));
}

#[test]
fn on_another_host_what_is_hard_to_undo_needs_a_permit_or_a_reset() {
    let invites = |change: fn(&mut Trial)| {
        let trial = Trial::new(&[]).with(on_another_host).with(|trial| trial.settings.generations = Some(10));
        trial.with(change).explore().has_used("Send invitation")
    };
    assert!(!invites(|_| {}));
    assert!(invites(|trial| trial.settings.permit = vec!["invitation".to_owned()]));
    assert!(invites(|trial| trial.setup.gate = Gate::new(Some("exit 0".to_owned()))));
}

#[test]
fn a_flow_that_fails_undisturbed_stops_the_search_before_it_starts() {
    let outcome = Trial::new(&[]).with(|trial| trial.flow = trial.flow.replace("Reserve", "Book")).explore();
    assert!(matches!(outcome.events.last(), Some(Event::Halted(_))), "{:?}", outcome.events);
    assert!(!outcome.events.iter().any(|event| matches!(event, Event::Progress(_))));
}

#[test]
fn a_stray_that_breaks_the_task_stops_the_search_and_is_named() {
    let outcome = Trial::new(&[Fault::Release]).explore();
    let [.., Event::FlowPlayed(played), Event::Halted(halt), Event::Surveyed(_), Event::Genes(_)] = &outcome.events[..]
    else {
        panic!("{:?}", outcome.events.last());
    };
    assert_eq!(played.line, Some(6));
    assert!(halt.last_strays.iter().any(|strays| strays.contains("Release")), "{halt:?}");
}

#[test]
fn an_app_that_breaks_during_shrinking_halts_it_and_keeps_the_finding() {
    let trial = Trial::new(&[Fault::DoublePay]);
    let outcome = trial.listen(|scripts, workers, listener| {
        let break_when_shrinking = |event: Event| {
            if event == Event::Phase(Phase::Shrinking) {
                let mut office = trial.office.lock().unwrap();
                office.faults.push(Fault::Release);
                office.used.push("Release".to_owned());
            }
            listener(event);
        };
        explore(scripts, &trial.setup, &trial.settings, &mut Default::default(), workers, &break_when_shrinking)
            .unwrap();
    });
    assert!(matches!(outcome.events.last(), Some(Event::Halted(_))));
    assert!(!outcome.only_finding().replays.is_flaky());
}
