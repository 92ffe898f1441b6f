//! `--measure`.

use serde_json::{Value, json};

use crate::{FORM, Folder};

const SUITE: &str = "Country,Delivery,Gift
Norway,Standard,yes
Norway,Standard,no
Peru,Standard,no
Peru,Fast,yes
Norway,Express,no
";

#[test]
fn it_lists_invalid_rows_and_what_is_missing() {
    let folder = Folder::with_model(FORM).and("suite.csv", SUITE);
    let expected = "suite.csv: 5 rows, covering 10 of 11 tuples at strength 2 (90.9%)

Invalid rows, which cover nothing: 1
  line 6 is ruled out by line 4 of form.pict

Missing: 1
  Delivery=Express, Gift=no
";
    let out = folder.cover("--measure suite.csv").expect(1, &[]);
    assert!(out.starts_with(expected), "{out}");
    assert_eq!(
        folder.cover("--measure suite.csv --format csv").expect(1, &["90.9%"]),
        "Country,Delivery,Gift\n,Express,no\n"
    );

    let report: Value = folder.cover("--measure suite.csv --format json").expect(1, &[]).parse().unwrap();
    assert_eq!([&report["covered"], &report["feasible"]], [10, 11]);
    assert_eq!(report["invalid"], json!([{ "line": 6, "constraint_lines": [4] }]));
    assert_eq!(report["missing"], json!([{ "Delivery": "Express", "Gift": "no" }]));
}

#[test]
fn a_full_suite_still_fails_on_a_bad_row() {
    for (row, said, listed) in
        [("~0\t~0", &[][..], "more than one negative"), ("1\t7", &["no value `7`"], "line 5: B=7")]
    {
        let folder = Folder::with_model("A: 1, ~0\nB: 1, ~0").and("suite", &format!("A\tB\n1\t1\n0\t1\n1\t~0\n{row}"));
        let out = folder.cover("--measure suite").expect(1, said);
        assert!(out.contains("(100%)") && out.contains(listed), "{out}");
    }
}
