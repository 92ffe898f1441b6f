//! What one search knows from those before it: the corpus, and the list of known findings.

use std::time::Duration;

use deviate_screen::simulated::Fault;

use crate::{Trial, strays};

/// Far too short to find a fault by itself, and with the corpus as it would come from a file.
fn brief_search_after(earlier: &Trial, faults: &[Fault]) -> Trial {
    let stored = serde_json::to_string(&*earlier.corpus.lock().unwrap()).unwrap();
    Trial::new(faults).with(|trial| {
        (trial.settings.generations, trial.settings.pool_size, trial.settings.seed) = (Some(1), 2, 9);
        *trial.corpus.get_mut().unwrap() = serde_json::from_str(&stored).unwrap();
    })
}

#[test]
fn past_findings_are_tried_first_and_outlive_their_fix() {
    let faults = [Fault::Accents, Fault::CancelledNote, Fault::Balcony];
    let first = Trial::new(&faults);
    assert!(brief_search_after(&first, &faults).explore().findings().len() < 2);
    assert_eq!(first.explore().findings().len(), 3);

    let fixed = brief_search_after(&first, &[]);
    assert_eq!(fixed.explore().findings(), []);
    assert_eq!(brief_search_after(&fixed, &faults).explore().findings().len(), 3);
}

#[test]
fn kept_genes_make_their_moves_again() {
    let first = Trial::new(&[]);
    first.explore();
    let corpus = serde_json::to_value(&*first.corpus.lock().unwrap()).unwrap();
    let second = brief_search_after(&first, &[]).with(|trial| trial.settings.pool_size = 16);
    second.explore();
    let again = serde_json::to_value(&*second.corpus.lock().unwrap()).unwrap();
    let opening = |gene: &serde_json::Value| gene["deviations"][0]["moves"][0].clone();
    let openings = |corpus: &serde_json::Value| corpus["genes"].as_array().unwrap().iter().map(opening).collect();
    let (kept, made): (Vec<_>, Vec<_>) = (openings(&corpus), openings(&again));
    // A move's value is one of four thousand million, so only a recalled move can be the same.
    assert!(kept.len() == 16 && made.iter().all(|opening| kept.contains(opening)), "{kept:?}\n{made:?}");
    assert!(again["genes"][0]["score"].as_u64() > corpus["genes"][0]["score"].as_u64());
}

#[test]
fn a_signature_ignores_its_own_cause_and_no_other_of_the_same_error() {
    let faults = [Fault::Accents, Fault::DoublePay];
    let findings = Trial::new(&faults).explore().findings();
    let accents = findings.iter().find(|finding| strays(finding)[0].starts_with("fill")).unwrap();
    let new_ones = |entry: &str| {
        let trial =
            Trial::new(&faults).with(|trial| (trial.settings.ignore, trial.settings.seed) = (vec![entry.into()], 2));
        let findings = trial.explore().findings();
        assert!(findings.iter().any(|finding| finding.ignored_by.as_deref() == Some(entry)));
        let new = findings.iter().filter(|finding| finding.ignored_by.is_none());
        new.map(|finding| strays(finding).join("; ")).collect::<Vec<_>>()
    };
    assert_eq!(new_ones(&accents.signature), ["doubleclick button \"Pay\""]);
    assert_eq!(new_ones("/payment gave HTTP 500"), [""; 0]);
}

#[test]
fn the_signature_of_a_finding_that_is_not_shrunk_ignores_it_in_a_later_search() {
    let hurried = Trial::new(&[Fault::Accents]).with(|trial| trial.settings.shrink_time = Some(Duration::ZERO));
    let finding = hurried.explore().findings().remove(0);
    assert!(!finding.shrunk);
    let later = Trial::new(&[Fault::Accents])
        .with(|trial| (trial.settings.ignore, trial.settings.seed) = (vec![finding.signature], 2));
    assert_eq!(Vec::from_iter(later.explore().findings().iter().map(|it| it.ignored_by.is_some())), [true]);
}
