//! Personas, the user's words and the user's rules.

use deviate_events::Check;
use deviate_explore::{Persona, Word};
use deviate_screen::simulated::Fault;

use crate::{Trial, strays};

#[test]
fn each_persona_finds_the_faults_of_its_own_habits_only() {
    let faults = [Fault::Accents, Fault::DoublePay, Fault::Balcony];
    for (persona, wanted) in [
        (Persona::Typist, Some("fill \"Name\"")),
        (Persona::Impatient, Some("doubleclick button \"Pay\"")),
        (Persona::Thorough, Some("select \"Area\"")),
        (Persona::Hesitant, Some("select \"Area\"")),
        (Persona::Lost, None),
        (Persona::Skipper, None),
        (Persona::Curious, None),
    ] {
        let outcome = Trial::new(&faults).with(|trial| trial.settings.personas = vec![persona]).explore();
        assert!(outcome.progress().inputs > 0, "{persona:?}");
        match wanted {
            Some(step) => assert!(strays(&outcome.only_finding())[0].starts_with(step), "{persona:?}"),
            None => assert_eq!(outcome.findings(), [], "{persona:?}"),
        }
    }
}

#[test]
fn the_users_words_go_into_the_fields_that_they_are_for() {
    let word = |field: &str, text: &str| Word { field: field.to_owned(), text: text.to_owned() };
    let trial = Trial::new(&[]).with(|trial| trial.settings.words = vec![word("name", "Dr No"), word("", "row F")]);
    trial.explore();
    let entered = &trial.office.lock().unwrap().entered;
    let has = |field: &str, text: &str| entered.contains(&(field.to_owned(), text.to_owned()));
    assert!(has("Name", "Dr No") && has("Name", "row F") && has("Seats", "row F"));
    assert!(!has("Seats", "Dr No"));
}

#[test]
fn a_broken_rule_is_a_finding_that_carries_the_rule() {
    let rule = "never button \"Send invitation\"\n";
    let finding = Trial::new(&[]).with(|trial| trial.flow.insert_str(0, rule)).explore().only_finding();
    assert_eq!((finding.problem.check, strays(&finding)), (Check::Invariant, vec!["click link \"Account\""]));
    let replayed = Trial::new(&[]).with(|trial| trial.flow = finding.flow.clone()).run();
    assert_eq!(replayed.map(|problem| problem.check), Some(Check::Invariant));
}
