use deviate_convert::import::{Importer, is_paper_script};

fn convert(script: &str) -> (String, usize) {
    assert!(is_paper_script(script));
    let tests = Importer::default().paper_script(script).unwrap().unwrap();
    (tests[0].flow.to_string(), tests[0].losses.len())
}

#[test]
fn windows_widgets_arguments_marks_and_comments_are_carried_over() {
    let script = r#"(# Open the data,
           and change it #)
        ("Open Dialog" "file_name" "solardat")
        ("Open Dialog" "OK")
        Deviate
        ("Table Dialog" "text" 4 "30") (# the fourth #)"#;
    let flow = r#"# Open the data,
# and change it
fill "file_name" in window "Open Dialog" "solardat"
click "OK" in window "Open Dialog"
deviate
fill "text" in window "Table Dialog" nth 4 "30"
# the fourth
"#;
    assert_eq!(convert(script), (flow.to_owned(), 0));
}

#[test]
fn it_may_be_typed_loosely_or_copied_from_the_paper() {
    let clean = convert("(\"Main\" \"text\" 2 \"a\")\nDeviate");
    for script in ["( “Main”, “text”, 2, “a” )\r\n\r\nDEVIATE\r\n", "(\"Main\"\n\ttext 2\n\"a\")(deviate)"]
    {
        assert_eq!(convert(script), clean, "{script}");
    }
}

#[test]
fn text_stays_text() {
    let (flow, _) = convert(r#"("A" "b" "say \"${x}\" (# no comment #) C:\dir")"#);
    assert_eq!(flow.trim(), r#"fill "b" in window "A" "say \"$${x}\" (# no comment #) C:\\dir""#);
}

#[test]
fn what_is_doubtful_or_left_out_is_reported() {
    for step in [r#"("A" "b" 3)"#, r#"("A" "b" "c" "d")"#, r#"("A" "b" 0 "c") ("A" "b")"#] {
        assert_eq!(convert(step).1, 1, "{step}");
    }
}

#[test]
fn a_mistake_has_its_place() {
    for (script, place, message) in [
        ("(\"A\" \"b\")\n  (\"A\" \"b)", (2, 8), "this text is never closed"),
        ("(\"A\" \"b\"\n(\"A\" \"c\")", (1, 1), "this step is never closed"),
        ("(\"A\" \"b\") (# so", (1, 11), "this comment is never closed"),
        ("(\"A\")", (1, 1), "this names no window and widget"),
        ("Figure 3\n(\"A\" \"b\")", (1, 1), "this is neither a step nor `Deviate`"),
        ("(\"A\" \"b\"))", (1, 10), "this is neither a step nor `Deviate`"),
    ] {
        let mistake = Importer::default().paper_script(script).unwrap_err();
        assert_eq!(((mistake.line, mistake.column), &*mistake.message), (place, message));
    }
}

#[test]
fn a_flow_is_no_script() {
    assert!(!is_paper_script("# (\"A\" \"b\")\nclick \"(#\"\ndeviate"));
}
