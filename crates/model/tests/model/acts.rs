//! ACTS's text format.

use deviate_model::{Group, GroupKind, Syntax, parse};

use crate::{allowed, is_allowed, model, values};

const SHOP: &str = "\
-- A shop
[System]
Name: Shop

[Parameter]
Country (enum) : Norway, [Peru]
Items (int) : [1..3], 10 ; -1, many
Gift (boolean) : TRUE, FALSE

[Relation]
R1 : (Gift, Country, Items, 3)

[Test Set]
Gift,Country,Items
-- The first order
false,Peru,*
";

#[test]
fn every_section_is_read() {
    let parsed = parse(SHOP, &Syntax::default()).unwrap();
    assert_eq!(values(&parsed.model, 0), ["Norway", "Peru"]);
    assert_eq!(values(&parsed.model, 1), ["1", "2", "3", "10", "!-1", "!many"]);
    assert_eq!(
        parsed.model.groups,
        [Group { kind: GroupKind::Relation, parameters: vec![0, 1, 2], strength: Some(3) }]
    );
    assert_eq!((parsed.seeds, parsed.seed_lines), (vec![vec![Some(1), None, Some(1)]], vec![16]));
    assert_eq!(parsed.warnings, []);
}

#[track_caller]
fn check(parameters: &str, cases: &[(&str, &str)]) {
    for (constraint, expected) in cases {
        let model = model(&format!("[Parameter]\n{parameters}\n[Constraint]\n{constraint}"));
        assert_eq!(allowed(&model), *expected, "{constraint}");
    }
}

#[test]
fn logic_has_the_usual_precedence() {
    check(
        "on (boolean) : true, false\nos (enum) : a, b",
        &[
            (r#"on => os = "a""#, "true,a false,a false,b"),
            (r#"!on && os == "a" || on && os != a"#, "true,b false,a"),
            (r#"C1: ((on)!=(true))&&((os)=("b")) -- why"#, "false,b"),
            (r#"on => os = "a" => false"#, "true,b false,a false,b"),
            (r#"on = (os = "a")"#, "true,a false,b"),
            (r#"! os = "a" && on = "TRUE""#, "true,b"),
        ],
    );
}

#[test]
fn arithmetic_is_on_whole_numbers() {
    check(
        "x (int) : -7, 0, 4\ny (int) : 0, 2",
        &[
            ("x + y * 2 = 4", "0,2 4,0"),
            ("x - y - 2 == 0", "4,2"),
            ("x / y = -3 && x % y = -1", "-7,2"),
            ("-x > y + 5", "-7,0"),
            ("x = y", "0,0"),
            ("x * x <= 16 && 1 < y", "0,2 4,2"),
            ("x / y != 2", "-7,2 0,2"),
            ("y != 0 => x / y = 2", "-7,0 0,0 4,0 4,2"),
            ("x % 0 = 0", ""),
        ],
    );
}

#[test]
fn enums_are_compared_by_name() {
    check("a (enum) : x, y, 1.5\nb (enum) : y, z", &[("a = b", "y,y"), ("a = 1.5 && b != 'y'", "1.5,z")]);
}

#[test]
fn a_long_sum_stays_small() {
    let names: Vec<String> = (0..10).map(|index| format!("p{index}")).collect();
    let parameters: String = names.iter().map(|name| format!("{name} (int) : 0..9\n")).collect();
    let model = model(&format!("[Parameter]\n{parameters}[Constraint]\n{} = 45", names.join(" + ")));
    assert!(model.circuit.gates().len() < 5000);
    assert!(is_allowed(&model, &[9, 8, 7, 6, 5, 4, 3, 2, 1, 0]) && !is_allowed(&model, &[5; 10]));
}

#[test]
fn a_wide_range_and_a_long_chain_are_no_trouble() {
    let chain = vec!["on"; 20_000].join(" => ");
    let text = format!("[Parameter]\nx (int) : 1..10000\non (boolean)\n[Constraint]\nx * 3 % 7 > 5\n{chain}");
    assert!(model(&text).circuit.gates().len() < 3);
}
