//! A flow as people save it reads the same as a clean one.

use deviate_flow::Flow;

const CLEAN: &str =
    "# Buy\nopen \"/\"\n\nclick button \"Remove\" in row \"It’s “new”\" nth 2\nexpect no text \"Zoë\"\n";

#[track_caller]
fn assert_reads_clean(saved: &str) {
    assert_eq!(Flow::parse(saved).map(|flow| flow.to_string()), Ok(CLEAN.to_owned()));
}

#[test]
fn any_line_ends() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        assert_reads_clean(&CLEAN.replace('\n', end));
    }
    assert_reads_clean(CLEAN.trim_end());
}

#[test]
fn a_byte_order_mark_even_where_files_were_joined() {
    assert_reads_clean(&format!("\u{feff}{CLEAN}"));
    assert_reads_clean(&CLEAN.replace("click", "\u{feff}click"));
}

#[test]
fn any_spacing() {
    for gap in ["\t", "   ", "\u{a0}"] {
        assert_reads_clean(&CLEAN.replace(" \"", &format!("{gap}\"")).replace('\n', &format!("{gap}\n")));
        assert_reads_clean(&CLEAN.replace("click ", &format!("{gap}click{gap}")));
    }
    assert_reads_clean(&CLEAN.replace(" \"", "\""));
}

#[test]
fn any_letter_case_outside_strings() {
    assert_reads_clean(
        "# Buy\nOpen \"/\"\n\nCLICK Button \"Remove\" In ROW \"It’s “new”\" Nth 2\nExpect NO Text \"Zoë\"",
    );
}

#[test]
fn mistakes_have_the_same_place_however_it_is_saved() {
    let mistaken = "open \"/\"\n\nclik \"Buy\"\n";
    for end in ["\r\n", "\r"] {
        assert_eq!(Flow::parse(&format!("\u{feff}{}", mistaken.replace('\n', end))), Flow::parse(mistaken));
    }
}
