//! Decisions about a derived model, as they are kept and as `derive` applies them.

use crate::Bench;

const DOCUMENT: &str = include_str!("../designer/order.md");

impl Bench {
    fn decide(&self, fields: &[(&str, &str)]) {
        self.send("model", &[&[("file", "order.pict")], fields].concat()).unwrap();
    }

    /// Without its comments.
    fn model(&self) -> Vec<String> {
        self.read("order.pict").lines().filter(|it| !it.is_empty() && !it.starts_with('#')).map(str::to_owned).collect()
    }
}

#[test]
fn decisions_hold_when_the_document_changes_on_disk_or_is_dropped_again() {
    let bench = Bench::with(&[("order.md", DOCUMENT)]);
    bench.send("model", &[("do", "add-documents"), ("saved", "order.md")]).unwrap();
    bench.decide(&[("do", "rename"), ("parameter", "format"), ("name", "Size")]);
    bench.decide(&[("do", "reject"), ("parameter", "wrapping")]);
    bench.decide(&[("do", "merge"), ("parameter", "delivery means"), ("into", "payment method")]);
    bench.decide(&[("do", "write-constraint"), ("statement", "[Size] <> \"small\" OR [payment method] = \"card\"")]);
    let rest = ["payment method: card, invoice, letter, parcel", "[Size] <> \"small\" OR [payment method] = \"card\";"];
    assert_eq!(bench.model(), ["Size: small, large", rest[0], rest[1]]);

    bench.write("order.md", &format!("\n\n{}", DOCUMENT.replace("small or", "small, medium or")));
    assert!(bench.page("model").contains("Derive again"));
    bench.deviate("derive order.md -o order.pict").expect(0, &["order.decisions.json"]);
    assert_eq!(bench.model(), ["Size: small, medium, large", rest[0], rest[1]]);
    assert!(!bench.page("model").contains("Derive again"));

    let reply = bench.post("upload?kind=document&name=order.md", DOCUMENT.replace("large", "huge").as_bytes()).unwrap();
    bench.decide(&[("do", "add-documents"), ("dropped", "order.md"), ("saved", reply["saved"].as_str().unwrap())]);
    assert_eq!(bench.model(), ["Size: small, huge", rest[0], rest[1]]);
}

#[test]
fn a_model_that_was_edited_by_hand_is_not_written_over() {
    let bench = Bench::with(&[("order.md", DOCUMENT)]);
    bench.send("model", &[("do", "add-documents"), ("saved", "order.md")]).unwrap();
    let edited = bench.read("order.pict") + "Mine: 1, 2\n";
    bench.write("order.pict", &edited);
    bench.decide(&[("do", "reject"), ("parameter", "format")]);
    bench.deviate("derive order.md -o order.pict").expect(2, &["--force"]);
    assert_eq!(bench.read("order.pict"), edited);

    bench.decide(&[("do", "write")]);
    assert_eq!((bench.model().len(), bench.read("order.pict.before-1")), (3, edited));
}

#[test]
fn stored_decisions_still_give_their_model() {
    let bench =
        Bench::with(&[("order.md", DOCUMENT), ("order.decisions.json", include_str!("../stored/decisions-1.json"))]);
    bench.decide(&[("do", "write")]);
    let constraint = "IF [Size] = \"S\" THEN [Copies] = 1;";
    assert_eq!(
        bench.model(),
        ["Size: S, large, ~huge", "payment method: card", "order: valid, ~invalid", "Copies: 1, 2", constraint]
    );
}

#[test]
fn a_dropped_document_replaces_its_own_earlier_version_and_no_other_of_a_like_name() {
    let other = "# Use case: Rent a van\n\n1. The renter picks a colour: red or white.\n";
    let bench = Bench::with(&[("order.md", DOCUMENT), ("order-2.md", other)]);
    bench.send("model", &[("do", "add-documents"), ("saved", "order.md"), ("saved", "order-2.md")]).unwrap();
    bench.decide(&[("do", "reject"), ("parameter", "wrapping")]);
    bench.write("order-3.md", &DOCUMENT.replace("large", "huge"));
    let reply = bench.send("model", &[("do", "add-documents"), ("dropped", "order.md"), ("saved", "order-3.md")]);
    assert_eq!(reply.unwrap()["message"], "The new version takes the place of order.md.");
    let model = bench.model().join("\n");
    assert!(model.contains("huge") && model.contains("colour") && !model.contains("wrapping"), "{model}");
}

#[test]
fn accepting_an_edited_constraint_keeps_the_edit() {
    let bench =
        Bench::with(&[("order.md", &format!("{DOCUMENT}\nIf the format is large, the wrapping must be foil.\n"))]);
    bench.send("model", &[("do", "add-documents"), ("saved", "order.md")]).unwrap();
    let (key, edit) = ("if format is large then wrapping is foil", "[wrapping] = \"foil\";");
    bench.decide(&[("do", "accept"), ("key", key), ("statement", edit)]);
    assert_eq!(Vec::from_iter(bench.model().into_iter().filter(|line| line.ends_with(';'))), [edit]);

    bench.decide(&[("do", "reject"), ("parameter", "wrapping")]);
    assert!(bench.page("model").contains("1 constraint of yours"));
}

#[test]
fn a_model_in_another_language_is_not_taken_for_the_review_beside_it() {
    let bench = Bench::with(&[("order.md", DOCUMENT), ("order.acts", "[Parameter]\nA (int) : 1, 2\n")]);
    bench.send("model", &[("do", "add-documents"), ("saved", "order.md")]).unwrap();
    assert!(bench.page("model?file=order.acts").contains("Text of order.acts"));
    assert!(bench.send("model", &[("do", "write"), ("file", "order.acts")]).is_err());
}
