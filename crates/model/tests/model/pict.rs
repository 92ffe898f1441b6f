//! PICT's language, as PICT itself reads it.

use deviate_model::{Group, GroupKind, Syntax, parse};

use crate::{allowed, model, values};

#[test]
fn values_have_aliases_weights_and_prefixes() {
    let model = model("Size : small | S (10), ~ -1 | ~none, a(0), b (x), (3), 12:30, c(2.9)");
    assert_eq!(values(&model, 0), ["small|S(10)", "!-1|~none", "a(0)", "b (x)", "(3)", "12:30", "c(2)"]);
}

#[test]
fn a_name_may_end_at_a_comma_and_may_look_like_a_constraint() {
    let model = model("Size,1,2\nIframe width [px]: 1\nNot set: a\nIf empty, a, b\n(opt) Mode: a");
    assert_eq!(model.header(), ["Size", "Iframe width [px]", "Not set", "If empty", "(opt) Mode"]);
}

#[test]
fn earlier_parameters_are_reused() {
    assert_eq!(values(&model("One: a (2), ~b\nTwo: <one>, c, <empty>"), 1), ["a(2)", "!b", "c", "<empty>"]);
}

#[test]
fn a_repeated_value_only_weighs_more() {
    assert_eq!(values(&model("One: a, b, a (2), A, ~a"), 0), ["a(3)", "b", "A", "!a"]);
}

#[test]
fn options_change_the_marks() {
    let syntax = Syntax { value_separator: ';', alias_separator: '/', negative_prefix: '!', is_case_sensitive: true };
    let model = parse("a: 1,5; x/y; !~z\nA: x; X\n{a; A}\n[A] = \"X\";", &syntax).unwrap().model;
    assert_eq!(values(&model, 0), ["1,5", "x|y", "!~z"]);
    assert_eq!((model.groups.len(), allowed(&model).as_str()), (1, "1,5,X x,X ~~z,X"));
}

#[test]
fn groups_have_their_own_strength() {
    let group = |kind, parameters: &[usize], strength| Group { kind, parameters: parameters.to_vec(), strength };
    assert_eq!(
        model("A: 1\nB: 1\nC: 1\n{ c, a } @ 2\n{B}\n{A, Nothing}").groups,
        [group(GroupKind::SubModel, &[0, 2], Some(2)), group(GroupKind::SubModel, &[1], None)]
    );
    assert_eq!(model("A @ 3: 1\nB: 1\nC@4: 1\nD@3: 1").groups, [group(GroupKind::Relation, &[0, 2, 3], Some(3))]);
}

#[test]
fn constraints_allow_what_they_say() {
    let cases = [
        (r#"IF [N] = 1 THEN [T] = "AB" ELSE [T] <> "ab";"#, "1,ab 2,b 10,b"),
        (r#"[N] > 2 OR [N] = 1 AND [T] = "b";"#, "1,b 10,ab 10,b"),
        (r#"([N] > 2 OR [N] = 1) AND [T] = "b";"#, "1,b 10,b"),
        (r#"NOT [N] = 1 AND [T] = "b";"#, "2,b 10,b"),
        (r#"not not ([n] in {1e1, +2.0}); [T] < "B";"#, "2,ab 10,ab"),
        (r#"[N] NOT IN {1, 2}; [T] NOT LIKE "?B*";"#, "10,b"),
        (r#"if[N]<=1then[T]="b"else[N]=10;"#, "1,b 10,ab 10,b"),
        ("IF\n# why\n  [N] >= 2\nTHEN\n  [T] = \"b\"; # so\n;", "1,ab 1,b 2,b 10,b"),
        (r#"[T] = "alias";"#, ""),
    ];
    for (constraints, expected) in cases {
        let model = model(&format!("N: 1, 2, 10\nT: ab | alias, b\n{constraints}"));
        assert_eq!(allowed(&model), expected, "{constraints}");
    }
}

#[test]
fn numbers_are_ordered_as_numbers_and_the_rest_as_text() {
    assert_eq!(allowed(&model("A: 9, 0x10\nB: 10, 9.0\n[A] < [B];")), "9,10");
    assert_eq!(allowed(&model("A: 9, 10, x\n[A] < \"9\";")), "10");
    assert_eq!(allowed(&model("A: 1, 2, ~many\n[A] > 1 OR [A] = \"many\";")), "2 ~many");
}

#[test]
fn text_has_escapes() {
    assert_eq!(allowed(&model(&format!("A]: a\"b, c\\d, e\n{}", r#"[A\]] IN {"a\"b", "c\\d"};"#))), "a\"b c\\d");
}

#[test]
fn negative_values_can_be_asked_about() {
    let with = |constraint| allowed(&model(&format!("A: 1, ~2\nB: 1, ~2\n{constraint}")));
    assert_eq!(with("IsNegative(a);"), "~2,1 ~2,~2");
    assert_eq!(with("IF IsPositive( ) THEN [A] = 2;"), "1,~2 ~2,1 ~2,~2");
}

#[test]
fn an_unknown_parameter_skips_only_what_depends_on_it() {
    let with = |constraint| allowed(&model(&format!("A: 1, 2\nB: 1, 2\n{constraint}")));
    assert_eq!(with("[A] = 1 AND [C] = 1;"), "1,1 1,2 2,1 2,2");
    assert_eq!(with("IF [A] = 1 THEN [C] = 1 ELSE [B] = 1;"), "1,1 1,2 2,1");
}

#[test]
fn a_result_is_worked_out_and_not_covered() {
    let model = model(
        r#"$Price: free, low, high
        Age: 5, 30, 70, 200
        IF [Age] < 18 THEN [$Price] = "free" ELSE [$Price] <> "free";
        IF [Age] > 65 THEN [$Price] = "low";
        IF [Age] > 150 THEN [$Price] = "high";"#,
    );
    assert_eq!((model.parameters.len(), model.header()), (1, vec!["$Price".to_owned(), "Age".to_owned()]));
    assert_eq!(allowed(&model), "free,5 ?,30 low,70");
}

#[test]
fn results_may_share_a_constraint() {
    let text = "$A: 1, 2\nN: 1, 2\n$B: 1, 2\n$C: 1\nIF [N] = 1 THEN [$A] = 2 AND [$B] <> [$A] ELSE [$B] = 2;";
    assert_eq!(allowed(&model(text)), "2,1,1,1 ?,2,2,1");
}

#[test]
fn many_wildcards_and_long_chains_are_no_trouble() {
    let text = format!("A: {}, b\n[A] NOT LIKE \"{}b\";", "a".repeat(500), "*a".repeat(100));
    assert!(model(&text).circuit.gates().len() < 3);
    let chain = vec!["[A] = 1 AND [B] = 2"; 20_000].join(" OR ");
    assert_eq!(allowed(&model(&format!("A: 1, 2\nB: 1, 2\n{}({chain});", "NOT ".repeat(20_000)))), "1,2");
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let text = "# Sizes\nA: 1, 2\n\nB: x, y\nIF [A] = 1\nTHEN [B] = \"x\";\n";
    for saved in
        [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r"), text.replace(' ', "\u{a0}")]
    {
        assert_eq!(model(&saved), model(text));
    }
}
