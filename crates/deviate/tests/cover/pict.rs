//! Command lines that were written for PICT.

use crate::{FORM, Folder, Printed, uniform};

#[test]
fn the_order_has_every_spelling() {
    let folder = Folder::with_model(&uniform(7, 2));
    for (option, rows) in
        [("/o:1", 2), ("-o:7", 128), ("/O:max", 128), ("--strength 3 -O:1", 2), ("/o:3 --strength 1", 2)]
    {
        assert_eq!(folder.cover(option).expect(0, &[]).lines().count(), rows + 1, "{option}");
    }
    folder.cover("/o:8").expect(2, &["only 7 parameters"]);
    folder.cover("/o:0").expect(2, &["/o:3"]);
    folder.cover("/z").expect(2, &["no option `/z`"]);
}

#[test]
fn the_command_may_be_left_out_and_a_path_is_no_option() {
    let folder = Folder::with_model(FORM).and("o", FORM);
    let expected = folder.cover("/o:3").expect(0, &[]);
    for line in ["form.pict /o:3", "cover /o:3 o"] {
        assert_eq!(Printed::from(folder.deviate(line).output().unwrap()).expect(0, &[]), expected);
    }
    let absolute = folder.deviate("").arg(folder.0.path().join("o")).arg("/o:3").output().unwrap();
    assert_eq!(Printed::from(absolute).expect(0, &[]), expected);
    folder.cover("--extend /c").expect(2, &["can't read /c"]);
}

#[test]
fn the_marks_can_be_changed() {
    let folder = Folder::with_model("a:x+y !z\nA:1,5");
    assert_eq!(folder.cover("/d:space /a:+ /N:! /c /v").expect(0, &[]), "a\tA\nx\t1,5\n!z\t1,5\n");
}

#[test]
fn a_printed_seed_repeats_the_suite() {
    let folder = Folder::with_model(&uniform(8, 3));
    let first = folder.cover("/r --time 0");
    let seed = first.said.trim().strip_prefix("Used seed: ").unwrap();
    assert_eq!(folder.cover(&format!("/r:{seed} --time 0")).expect(0, &[&first.said]), first.out);
    folder.cover("/r:-1 --time 0").expect(0, &[&format!("Used seed: {}", u64::MAX)]);
    folder.cover("/r:abc").expect(2, &["`/r:abc` is no whole number"]);
}

#[test]
fn statistics_and_json_have_picts_layout() {
    let folder = Folder::with_model("A: 1\nB: x");
    assert!(
        folder.cover("/s").expect(0, &[]).starts_with("Combinations:   1\nGenerated tests:1\nGeneration time:0:00:")
    );
    let pairs = r#"[{"key": "A", "value": "1"}, {"key": "B", "value": "x"}]"#;
    assert_eq!(folder.cover("/f:json").expect(0, &[]), format!("[\n  {pairs}\n]\n"));
}

#[test]
fn seed_rows_come_first_and_what_does_not_fit_is_a_warning() {
    let seeds = "Gift\tColour\tDelivery\tCountry\nno\tred\tExpress\tNorway\nNO\tred\tExpress\n";
    let folder = Folder::with_model(FORM).and("seeds.txt", seeds).and("empty.txt", "");
    let out = folder.cover("/e:seeds.txt").expect(0, &["no parameter `Colour`", "ruled out by line 4"]);
    assert!(out.starts_with("Country\tDelivery\tGift\nPeru\tExpress\tno\n"), "{out}");
    folder.cover("/e:empty.txt").expect(0, &["has no rows"]);
}

#[test]
fn a_seed_that_another_holds_gets_no_row_of_its_own() {
    let folder = Folder::with_model("A: 1, 2\nB: x").and("seeds.txt", "A\tB\n1\t\n1\tx\n");
    assert_eq!(folder.cover("/e:seeds.txt").expect(0, &[]), "A\tB\n1\tx\n2\tx\n");
}
