//! Each mistake has its place, its cause and a fix.

use deviate_model::{Mistake, Syntax, parse};

const PICT: &str = "Size: 1, 2\nColour: red | rouge, blue\n";
const ACTS: &str = "[Parameter]\nSize (int) : 1, 2\nColour (enum) : red, blue\n";

#[track_caller]
fn check(found: &[Mistake], place: (usize, usize), part: &str) {
    let [Mistake { line, column, message, fix, .. }] = found else { panic!("not just one, for {part}: {found:?}") };
    assert!(format!("{message}; {fix}").contains(part) && !fix.is_empty(), "{part}: {found:?}");
    assert_eq!((*line, *column), place, "{found:?}");
}

fn errors(text: &str) -> Vec<Mistake> {
    parse(text, &Syntax::default()).err().unwrap_or_default()
}

#[test]
fn in_picts_language() {
    let cases = [
        ("Shape", (3, 1), "no values"),
        ("SIZE: 3", (3, 1), "line 1 already has"),
        ("Shape: ~a, ~b", (3, 1), "negative values only"),
        ("{ Size, Colour } @ 3", (3, 18), "`@ 2` or less"),
        ("{ Size } 2", (3, 10), "not a strength"),
        ("{ Size }\nShape: a", (4, 1), "parameters first"),
        ("[Size] = 1;\nShape: a", (4, 1), "parameters first"),
        ("[Size] = 1\n[Size] = 2;", (3, 10), "put `;`"),
        ("[Size] = 1", (3, 10), "put `;`"),
        ("IF [Size] = 1\n  [Size] = 2;", (4, 3), "expected `THEN`"),
        ("IF Size = 1 THEN [Size] = 2;", (3, 4), "square brackets"),
        ("[Size] != 1;", (3, 8), "<>"),
        ("[Size] = \"1\";", (3, 10), "without quotes"),
        ("[Size] LIKE \"1*\";", (3, 13), "LIKE is for text"),
        ("[Colour] IN {\"red\", 1};", (3, 21), "`red` is no number"),
        ("[Colour] = red;", (3, 12), "double quotes"),
        ("[Colour] = “red”;", (3, 12), "straight"),
        ("[Colour] = \"red;", (3, 12), "never closed"),
        ("[Colour] = \"a\\b\";", (3, 14), "backslash"),
        ("[Size] = [Colour];", (3, 10), "is numeric"),
        ("[Size] = [size];", (3, 10), "with itself"),
        ("([Size] = 1;", (3, 12), "expected `)`"),
    ];
    for (text, place, part) in cases {
        check(&errors(&format!("{PICT}{text}")), place, part);
    }
    check(&errors("# Nothing"), (1, 1), "no parameters");
    assert_eq!(errors(&format!("{PICT}[Size] = ;\n[Size] = 1;\n[Size] 1;")).len(), 2);
}

#[test]
fn in_acts_format() {
    let cases = [
        ("Shape (enmu) : a", (4, 8), "did you mean `enum`?"),
        ("Count (int) : 1, 1.5", (4, 18), "whole number"),
        ("Count (int) : 5..1", (4, 15), "empty"),
        ("On (boolean) : yes", (4, 16), "true or false"),
        ("Shape (enum) :", (4, 1), "values"),
        ("[Constriant]", (4, 2), "did you mean `Constraint`?"),
        ("[Relation]\nR1 : (Size, Color, 2)", (5, 13), "did you mean `Colour`?"),
        ("[Relation]\nR1 : (Size, Colour, 3)", (5, 21), "from 1 to 2"),
        ("[Constraint]\nSise > 1", (5, 1), "did you mean `Size`?"),
        ("[Constraint]\nColour = rde", (5, 10), "did you mean `red`?"),
        ("[Constraint]\nColour + 1 > 2", (5, 1), "not a whole number"),
        ("[Constraint]\nSize + 1", (5, 1), "not true or false"),
        ("[Constraint]\nSize > 1 &&", (5, 10), "ends before"),
        ("[Constraint]\nSize > 1 & true", (5, 10), "&&"),
        ("[Constraint]\nSize > 1 and true", (5, 10), "expected an operator"),
        ("[Constraint]\nSize * 9223372036854775807 > 1", (5, 6), "too large"),
        ("[Test Set]\nSize,Color\n1,red", (5, 6), "did you mean `Colour`?"),
    ];
    for (text, place, part) in cases {
        check(&errors(&format!("{ACTS}{text}")), place, part);
    }
}

#[test]
fn what_pict_passes_over_is_a_warning() {
    let cases = [
        ("[Color] = \"red\";", (3, 1), "did you mean `Colour`?"),
        ("IF IsNegative([Size]) THEN [Size] = 1;", (3, 14), "did you mean `Size`?"),
        ("[Colour] <> \"bleu\";", (3, 13), "did you mean `blue`?"),
        ("[Colour] IN {\"blue\", \"rouge\"};", (3, 22), "write `red`"),
        ("{ Size, Color }", (3, 9), "skipped"),
        ("Shade: <Color>", (3, 8), "did you mean `Colour`?"),
        ("Shape: a, b # why", (3, 13), "line of its own"),
        ("Shape: a, b,", (3, 12), "empty value"),
        ("Shape: a; b", (3, 8), "/d"),
        ("Shape: a, a", (3, 1), "more than once"),
    ];
    for (text, place, part) in cases {
        check(&parse(&format!("{PICT}{text}"), &Syntax::default()).unwrap().warnings, place, part);
    }
}

#[test]
fn limits_are_stated() {
    let nested = |depth: usize, inner| format!("{}{inner}{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(errors(&format!("{PICT}{};", nested(200, "[Size] = 1"))), []);
    check(&errors(&format!("{PICT}{};", nested(100_000, "[Size] = 1"))), (3, 201), "more than 200 deep");
    let ladder = format!("{}Size{}", "true => true || true && 1 = 1 + 1 * (".repeat(200), ")".repeat(200));
    check(&errors(&format!("{ACTS}[Constraint]\n{ladder}")), (5, 1073), "200 deep");
    for opening in ["(", "!", "-"] {
        check(&errors(&format!("{ACTS}[Constraint]\n1 = {}1", opening.repeat(100_000))), (5, 204), "200 deep");
    }

    let many: String = (0..=10_000).map(|index| format!("P{index}: 1\n")).collect();
    check(&errors(&many), (10_001, 1), "10000 parameters");
    check(&errors(&format!("{ACTS}x (int) : -9223372036854775808..9223372036854775807")), (4, 11), "10000 values");
    let wide = format!("{ACTS}x (int) : 1..2000\ny (int) : 1..2000\n[Constraint]\n");
    check(&errors(&format!("{wide}x + y > 9")), (7, 3), "1000000 pairs");
}
