//! Suites, their formats, and what is said about a model.

use std::fs::File;

use crate::{FORM, Folder, Printed, uniform};

#[test]
fn each_format_reads_back_as_a_complete_suite() {
    let folder = Folder::with_model(&format!("Text: =1+1, a|b, \"q\", <b>*, ~-1, , -x\n{FORM}"));
    let starts = [("tsv", "Text\tCountry"), ("csv", "Text,Country"), ("json", "[\n  {\"Text\""), ("md", "| Text |")];
    for (extension, start) in starts {
        assert_eq!(folder.cover(&format!("--time 0 -o suite.{extension}")).expect(0, &[]), "");
        assert!(folder.read(&format!("suite.{extension}")).starts_with(start));
        assert!(folder.cover(&format!("--measure suite.{extension}")).expect(0, &[]).contains("(100%)"));
    }
    assert_eq!(folder.cover("--time 0s --format CSV").expect(0, &[]), folder.read("suite.csv"));
}

#[test]
fn the_suite_is_the_same_for_any_number_of_threads() {
    let folder = Folder::with_model(FORM);
    assert_eq!(folder.cover("--threads 1").expect(0, &[]), folder.cover("--threads 3").expect(0, &[]));
}

#[test]
fn a_model_may_come_from_standard_input() {
    let folder = Folder::with_model("Size: small");
    let piped = |line| folder.deviate(line).stdin(File::open(folder.0.path().join("form.pict")).unwrap()).output();
    assert_eq!(Printed::from(piped("cover -").unwrap()).expect(0, &[]), "Size\nsmall\n");
    Printed::from(piped("cover - --extend -").unwrap()).expect(2, &["only one file"]);
}

#[test]
fn an_acts_model_starts_with_its_valid_test_set() {
    let model = "[Parameter]\nx (int) : 1..3\ny (int) : 1..3\n[Constraint]\nx + y = 4\n[Test Set]\nx,y\n1,1\n3,*";
    let out = Folder::with_model(model).cover("").expect(0, &["form.pict:8:1", "ruled out by line 5"]);
    assert!(out.starts_with("x\ty\n3\t1\n") && out.lines().count() == 4, "{out}");
}

#[test]
fn a_cut_suite_says_its_share() {
    let out =
        Folder::with_model(&uniform(2, 4)).cover("--max-rows 4").expect(0, &["4 of 16", "25.0% of the 16 tuples"]);
    assert_eq!(out.lines().count(), 5);
    let weighted = Folder::with_model("A: a, b (3)").cover("--max-rows 1");
    assert_eq!(weighted.expect(0, &["50.0%", "75.0% by weight"]), "A\nb\n");
}

#[test]
fn a_contradiction_shows_the_lines_that_clash() {
    let model = format!("{FORM}[Gift] = \"no\";\n[Country] = \"Norway\";\n[Delivery] = \"Express\";");
    let printed = Folder::with_model(&model).cover("");
    assert!(!printed.said.contains("[Gift]"));
    printed.expect(2, &["lines 4, 6 and 7", "IF [Country]", "6 | [Country]", "7 | [Delivery]"]);
}

#[test]
fn a_value_that_can_never_occur_is_a_warning() {
    let folder = Folder::with_model(&format!("{FORM}[Country] <> \"Peru\";"));
    let out = folder.cover("").expect(0, &["can never be `Express`", "lines 4 and 5", "form.pict:2:21"]);
    assert_eq!(out.lines().count(), 3);
}

#[test]
fn what_cannot_work_is_refused_with_a_fix() {
    Folder::with_model(&uniform(100, 10)).cover("--strength 6").expect(2, &["1.2e15 tuples", "lower --strength to 3"]);
    Folder::with_model("Size: 1\n[Size] = ;").cover("").expect(2, &["form.pict:2:10", "help:"]);
    let folder = Folder::with_model(FORM);
    folder.cover("--strength 4").expect(2, &["only 3 parameters"]);
    folder.cover("--strength 7").expect(2, &["from 1 to 6"]);
    folder.cover("--time -1").expect(2, &["or 0"]);
    folder.cover("-o ./form.pict").expect(2, &["would overwrite"]);
    folder.cover("-o missing/suite.tsv").expect(3, &["can't write to missing"]);
}
