//! What the crate exports, beside the program that shares its files.
#![cfg(test)]

mod support;

use deviate::{Model, Oracle, Verdict};
use support::{Folder, Printed};

#[test]
fn a_suite_has_the_rows_that_the_command_prints() {
    let text = "A: 1, 2, 3\nB: x | ex, y, ~z\nC: on, off\nIF [A] = 1 THEN [C] = \"on\";\n";
    let suite = text.parse::<Model>().unwrap().cover(2).unwrap();
    let lines = [suite.header()].into_iter().chain(suite.rows().iter().map(Vec::as_slice));
    let folder = Folder::new().and("m.pict", text);
    let printed = Printed::from(folder.deviate("cover m.pict").output().unwrap()).expect(0, &[]);
    assert_eq!(printed, lines.map(|cells| cells.join("\t") + "\n").collect::<String>());
}

#[test]
fn a_model_that_has_no_suite_says_why() {
    assert_eq!("A: 1, 2\nIF [A] = 1 THEN;".parse::<Model>().unwrap_err().line(), Some(2));
    assert_eq!("A: 1, 2\nIF [B] = 1 THEN [A] = 1;".parse::<Model>().unwrap().warnings()[0].line(), Some(2));
    assert!("".parse::<Model>().is_err());
    let model: Model = "A: 1, 2\nB: 1, 2\n[A] = 1;\n[A] = 2;".parse().unwrap();
    assert_eq!(
        model.cover(2).unwrap_err().to_string(),
        "line 4: no row can satisfy the constraints (change or remove one)"
    );
    assert_eq!([0, 3].map(|strength| model.cover(strength).unwrap_err().fix().to_owned()), ["use 1 to 2"; 2]);
}

#[test]
fn an_oracle_goes_to_the_command_and_comes_from_it() {
    let samples: Vec<([f64; 1], f64)> = (1..=30).map(f64::from).map(|side| ([side], side * side)).collect();
    let table: String = samples.iter().map(|([side], area)| format!("{side},{area}\n")).collect();
    let json = Oracle::train(&["side"], "area", samples).unwrap().to_json();
    let folder = Folder::new().and("own.oracle", &json).and("areas.csv", &format!("side,area\n{table}"));
    let run = |line| Printed::from(folder.deviate(line).output().unwrap()).status;
    assert_eq!(run("oracle check own.oracle areas.csv"), Some(0));
    assert_eq!(run("oracle train areas.csv --output area -o its.oracle"), Some(0));

    let oracle = Oracle::from_json(&folder.read("its.oracle")).unwrap();
    assert_eq!((oracle.inputs(), oracle.to_json()), (vec!["side"], json));
    let expected = oracle.expect(&[7.0]).unwrap().unwrap();
    assert!((expected.value() - 49.0).abs() <= expected.tolerance());
    assert_eq!([49.0, 52.0, f64::NAN].map(|it| expected.judge(it)), [Verdict::Pass, Verdict::Fail, Verdict::Fail]);
    assert_eq!(oracle.expect(&[f64::NAN]), Ok(None));
    assert!(oracle.expect(&[]).is_err());
}

#[test]
fn samples_that_teach_nothing_are_refused() {
    let refusal = |samples: &[(&[f64], f64)]| Oracle::train(&["x"], "y", samples.to_vec()).unwrap_err().to_string();
    assert!(refusal(&[]).contains("too few"));
    assert!(refusal(&[(&[1.0], 1.0), (&[1.0, 2.0], 1.0)]).contains("sample 2 has 2 values"));
    assert!(refusal(&[(&[f64::INFINITY], 1.0)]).contains("not finite"));
    assert!(refusal(&[(&[1.0], 1.0), (&[1.0], 1.0), (&[1.0], 2.0)]).contains("sample 3 has the inputs of sample 1"));
    for json in ["", "[]", "{\"version\": 2}", "{\"version\": 1}"] {
        assert!(Oracle::from_json(json).unwrap_err().message().starts_with("this is no oracle"));
    }
}
