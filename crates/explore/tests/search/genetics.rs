use deviate_explore::{Mode, Reward, Search};
use deviate_screen::simulated::Fault;

use crate::Trial;

#[test]
fn the_same_seed_gives_the_same_flows() {
    let flows = |seed| {
        let outcome =
            Trial::new(&[Fault::Seats, Fault::CancelledNote]).with(|trial| trial.settings.seed = seed).explore();
        let findings = outcome.findings().into_iter().map(|finding| finding.flow);
        findings.chain(outcome.genes().into_iter().map(|gene| gene.flow)).collect::<Vec<_>>()
    };
    assert_eq!(flows(7), flows(7));
    assert_ne!(flows(7), flows(8));
}

#[test]
fn the_best_genes_are_flows_that_pass() {
    let genes = Trial::new(&[]).explore().genes();
    assert!(genes.len() > 1 && genes.is_sorted_by(|better, worse| better.score >= worse.score));
    for gene in genes {
        assert!(gene.flow.contains("# strayed"), "{}", gene.flow);
        assert_eq!(Trial::new(&[]).with(|trial| trial.flow.clone_from(&gene.flow)).run(), None, "{}", gene.flow);
    }
}

#[test]
fn marks_say_where_to_stray() {
    let trial = Trial::new(&[Fault::Seats, Fault::DoublePay]).with(|trial| {
        trial.flow = trial.flow.replace("click button \"Pay\"", "deviate\nclick button \"Pay\"");
        trial.settings.gene_length = Some(4);
    });
    assert_eq!(trial.explore().only_finding().problem.message, "POST /payment gave HTTP 500");
}

#[test]
fn a_meandering_novice_is_not_pulled_back() {
    let finished = |mode| {
        let outcome = Trial::new(&[Fault::Seats]).with(|trial| trial.settings.mode = mode).explore();
        assert_eq!(outcome.only_finding().problem.message, "POST /seats gave HTTP 500");
        outcome.progress().finished_runs
    };
    assert!(finished(Mode::Meander) * 2 < finished(Mode::Pullback));
}

#[test]
fn a_standalone_novice_has_no_flow_to_sign_in_with() {
    let outcome = Trial::new(&[]).with(|trial| trial.settings.mode = Mode::Standalone).explore();
    assert!(outcome.has_used("Sign in") && !outcome.has_used("Reserve"));
}

#[test]
fn the_papers_table_alone_breeds_runs_that_rejoin_the_flow() {
    let best_score = |search| {
        let trial =
            Trial::new(&[]).with(|trial| (trial.settings.reward, trial.settings.search) = (Reward::Paper, search));
        trial.explore().genes()[0].score
    };
    assert!(best_score(Search::Genetic) > best_score(Search::Random));
}

#[test]
fn the_search_finds_more_than_its_random_control() {
    let found = |search| -> usize {
        let with_seed = |seed| {
            let trial =
                Trial::new(&[Fault::Seats, Fault::Accents, Fault::DoublePay, Fault::CancelledNote, Fault::Balcony]);
            trial.with(|trial| {
                (trial.settings.search, trial.settings.seed, trial.settings.generations) = (search, seed, Some(4))
            })
        };
        (1..=12).map(|seed| with_seed(seed).explore().findings().len()).sum()
    };
    let (genetic, random) = (found(Search::Genetic), found(Search::Random));
    assert!(genetic > random, "{genetic} against {random}");
}
