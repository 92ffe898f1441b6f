//! A reviewer's decisions, applied to one draft after another.

use deviate_derive::form::Tie;
use deviate_derive::review::{Change, Decisions, Review, Subject, Verdict};

use crate::draft;

const DOCUMENT: &str = "Use case: Order a print
Normal flow
1. The customer selects a format: small or large.
2. The customer chooses a wrapping: paper or foil.
3. The customer selects a size: small or poster.
Alternative flow
2a. If the format is large, the wrapping must be foil.
";

#[derive(Default)]
struct Reviewer(Decisions);

impl Reviewer {
    fn review(&self, document: &str) -> Review {
        Review::of(&draft("order.txt", document), &self.0)
    }

    fn change(&mut self, change: Change) -> Result<(), String> {
        self.0.change(&self.review(DOCUMENT), change).map_err(|objection| objection.message)
    }

    fn model(&self, document: &str) -> Vec<String> {
        let pict = self.review(document).to_pict();
        deviate_model::parse(&pict, &Default::default()).expect("the model can be read");
        pict.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
    }
}

fn parameter(parameter: &str) -> Subject<'_> {
    Subject { parameter, value: None }
}

fn value<'a>(parameter: &'a str, value: &'a str) -> Subject<'a> {
    Subject { parameter, value: Some(value) }
}

#[test]
fn with_no_decision_the_model_is_the_drafts() {
    assert_eq!(Reviewer::default().review(DOCUMENT).to_pict(), draft("order.txt", DOCUMENT).to_pict());
}

#[test]
fn new_names_reach_both_kinds_of_constraint_and_can_be_taken_back() {
    let mut reviewer = Reviewer::default();
    let own = "IF [format] = \"small\" THEN [size] = \"small\";";
    reviewer.change(Change::WriteConstraint { old: None, new: own }).unwrap();
    let before = reviewer.model(DOCUMENT);
    reviewer.change(Change::Rename(parameter("format"), "Sheet")).unwrap();
    reviewer.change(Change::Rename(value("Sheet", "small"), "A5")).unwrap();
    reviewer.change(Change::Rename(value("Sheet", "large"), "A3")).unwrap();
    let constraints =
        ["IF [Sheet] = \"A3\" THEN [wrapping] = \"foil\";", "IF [Sheet] = \"A5\" THEN [size] = \"small\";"];
    assert_eq!(reviewer.model(DOCUMENT)[3..], constraints);
    reviewer.change(Change::Forget("Sheet")).unwrap();
    assert_eq!(reviewer.model(DOCUMENT), before);
}

#[test]
fn merged_parameters_share_their_values_and_lose_the_constraint_between_them() {
    let mut reviewer = Reviewer::default();
    reviewer.change(Change::Merge(parameter("size"), "format")).unwrap();
    reviewer.change(Change::Merge(value("format", "poster"), "large")).unwrap();
    assert_eq!(reviewer.model(DOCUMENT)[..2], ["format: small, large", "wrapping: paper, foil"]);
    reviewer.change(Change::Merge(parameter("wrapping"), "format")).unwrap();
    assert_eq!(reviewer.model(DOCUMENT), ["format: small, large, paper, foil"]);
}

#[test]
fn a_rejected_or_edited_constraint_stays_so_when_its_sentence_moves() {
    let mut reviewer = Reviewer::default();
    let (key, moved) = (reviewer.review(DOCUMENT).constraints[0].key.clone(), DOCUMENT.replace("2a.", "\n\n3b."));
    reviewer.change(Change::JudgeConstraint { key: &key, verdict: Some(Verdict::Rejected) }).unwrap();
    assert_eq!(reviewer.model(&moved).len(), 3);
    reviewer.change(Change::WriteConstraint { old: Some(&key), new: "[wrapping] = \"foil\"" }).unwrap();
    assert_eq!(reviewer.model(&moved)[3..], ["[wrapping] = \"foil\";"]);
}

#[test]
fn decisions_wait_for_a_parameter_that_has_left_the_document() {
    let mut reviewer = Reviewer::default();
    reviewer.change(Change::Judge(value("size", "small"), Some(Verdict::Rejected))).unwrap();
    reviewer.change(Change::WriteConstraint { old: None, new: "[size] = \"poster\"" }).unwrap();
    let shorter = DOCUMENT.replace("3. The customer selects a size: small or poster.\n", "");
    assert_eq!(reviewer.review(&shorter).orphans, ["size"]);
    assert!(reviewer.review(&shorter).to_pict().contains("# Set aside"));
    assert!(reviewer.model(&shorter).iter().all(|line| !line.contains("size")));
    assert!(reviewer.model(DOCUMENT).contains(&"size: poster".to_owned()));
}

#[test]
fn a_change_that_would_break_the_model_is_refused_and_leaves_no_trace() {
    let mut reviewer = Reviewer::default();
    for (change, message) in [
        (Change::Rename(parameter("size"), "FORMAT"), "there already"),
        (Change::Rename(parameter("size"), "a: b"), "can't hold"),
        (Change::Rename(value("size", "small"), " "), "1 to 200"),
        (Change::Merge(parameter("size"), "colour"), "no longer"),
        (Change::Add { parameter: "size", values: "tiny, Poster" }, "there already"),
        (Change::WriteConstraint { old: None, new: "[colour] = \"red\"" }, "colour"),
        (Change::WriteConstraint { old: None, new: "Colour: red, green" }, ""),
    ] {
        assert!(reviewer.change(change).unwrap_err().contains(message), "{message}");
    }
    assert_eq!(reviewer.0, Decisions::default());
}

#[test]
fn decisions_hold_when_a_name_gains_a_word_or_a_plural_and_can_still_be_taken_back() {
    let mut reviewer = Reviewer::default();
    reviewer.change(Change::Rename(parameter("size"), "Frame")).unwrap();
    reviewer.change(Change::Judge(value("Frame", "poster"), Some(Verdict::Rejected))).unwrap();
    let reworded = DOCUMENT.replace("a size: small or poster", "a frame size: small or posters");
    let review = reviewer.review(&reworded);
    assert_eq!((&*reviewer.model(&reworded)[2], review.orphans.len()), ("Frame: small", 0));
    reviewer.0.change(&review, Change::Judge(value("Frame", "posters"), None)).unwrap();
    assert_eq!(reviewer.model(&reworded)[2], "Frame: small, posters");
}

#[test]
fn a_decision_about_a_value_or_a_constraint_that_has_gone_is_told_and_can_be_forgotten() {
    let mut reviewer = Reviewer::default();
    let key = reviewer.review(DOCUMENT).constraints[0].key.clone();
    reviewer.change(Change::JudgeConstraint { key: &key, verdict: Some(Verdict::Rejected) }).unwrap();
    reviewer.change(Change::Judge(value("size", "poster"), Some(Verdict::Rejected))).unwrap();
    let changed = DOCUMENT.replace("poster", "giant poster").replace("format is large", "format is small");
    let review = reviewer.review(&changed);
    assert_eq!(review.orphans, ["size: poster", &key]);
    review.orphans.iter().for_each(|orphan| reviewer.0.change(&review, Change::Forget(orphan)).unwrap());
    assert_eq!(reviewer.0, Decisions::default());
}

#[test]
fn a_rejected_constraint_stays_so_when_a_new_step_lengthens_it() {
    let (mut reviewer, document) = (Reviewer::default(), format!("{DOCUMENT}1a. The customer cancels.\n"));
    let review = reviewer.review(&document);
    let key = &review.constraints.iter().find(|it| it.statement.starts_with("IF [cancel]")).unwrap().key;
    reviewer.0.change(&review, Change::JudgeConstraint { key, verdict: Some(Verdict::Rejected) }).unwrap();
    let longer = document.replace("Alternative", "4. The customer picks a finish: matt or gloss.\nAlternative");
    assert!(
        Reviewer::default().model(&longer).iter().any(|it| it.starts_with("IF [cancel]") && it.contains("[finish]"))
    );
    assert!(reviewer.model(&longer).iter().all(|line| !line.starts_with("IF [cancel]")));
    assert!(reviewer.review(&longer).orphans.is_empty());
}

#[test]
fn a_renamed_number_changes_where_it_is_named_and_not_where_it_is_a_limit() {
    let mut reviewer = Reviewer::default();
    reviewer.change(Change::Add { parameter: "Copies", values: "1, 5, 50" }).unwrap();
    let own = "[Copies] <> 5 OR [Copies] IN {1, 5, 50} OR [Copies] >= 5 OR [Copies] > 5";
    reviewer.change(Change::WriteConstraint { old: None, new: own }).unwrap();
    reviewer.change(Change::Rename(value("Copies", "5"), "7")).unwrap();
    let renamed = "[Copies] <> 7 OR [Copies] IN {1, 7, 50} OR [Copies] >= 5 OR [Copies] > 5;";
    assert_eq!(reviewer.model(DOCUMENT).last().unwrap(), renamed);
}

#[test]
fn a_rejected_value_stays_out_of_the_field_that_its_parameter_is_tied_to() {
    let mut reviewer = Reviewer::default();
    reviewer.change(Change::Judge(value("size", "poster"), Some(Verdict::Rejected))).unwrap();
    let form = draft("form.txt", "1. The customer selects a frame: small, poster or banner.");
    let tie = Tie { parameter: "size".into(), field: "frame".into(), likeness: 1.0 };
    assert!(reviewer.review(DOCUMENT).without_rejected(form, &[tie]).to_pict().contains("frame: small, banner\n"));
}

#[test]
fn a_name_that_was_typed_into_the_file_cannot_break_the_model() {
    let size = r#"{ "derived": "size", "name": "Frame:\nsize", "values": [{ "derived": "small", "name": "A4, A5" }] }"#;
    let json = format!(r#"{{ "parameters": [{size}, {{ "derived": "format", "name": "" }}] }}"#);
    let model = Reviewer(serde_json::from_str(&json).unwrap()).model(DOCUMENT);
    assert_eq!([&*model[0], &*model[2]], ["format: small, large", "Frame size: A4; A5, poster"]);
}
