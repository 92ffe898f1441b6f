//! Flows that are played once for each row.

use std::fs;

use serde_json::{Value, json};

use crate::{Project, expect_status};

const ORDER: &str = r#"open "/order.html"
fill "Count" "${count}"
select "Size" "${Size}"
check "Gift wrap" "${gift_wrap}"
click "Order"
expect text "Ordered"
"#;

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Each finding fails while its bug is there, and passes once that is fixed.
fn replay_findings(project: &Project, count: usize) {
    for (options, status, summary) in [("", 1, "flows failed"), (" --cookie fixed=1", 0, "flows passed")] {
        let mut command = project.deviate(&format!("run --timeout 1s{options}"));
        let printed = expect_status(command.args(project.files("deviate-out/findings")).env("KEY", "walnut"), status);
        assert!(printed.contains(&format!("{count} {summary}.")), "{printed}");
    }
}

#[test]
fn a_models_failing_combinations_are_named_and_become_findings() {
    let project = Project::with_flow(ORDER);
    project.write("order.pict", "Count: 2, 3, ~0\nSize: Small, Large\nGift wrap: yes, no\n");
    project.write("deviate.toml", "model = \"order.pict\"\n");
    let printed = expect_status(&mut project.deviate("run test.flow --workers 2"), 1);
    assert!(
        printed.contains("values   Size=Large, Gift wrap=yes\n") && printed.contains("values   Count=~0\n"),
        "{printed}"
    );

    let findings = &project.report()["findings"];
    assert_eq!(each(&each(findings, "problem"), "check"), json!(["accepted", "exception"]));
    assert_eq!(each(&findings[1]["combination"], "value"), json!(["Large", "yes"]));
    assert!(findings[1]["flow"].as_str().unwrap().contains("click \"Order\"\n# The step above fails"));
    for report in ["report.html", "junit.xml"] {
        let text = fs::read_to_string(project.path("deviate-out").join(report)).unwrap();
        assert!(text.contains("Size=Large, Gift wrap=yes"), "{report}");
    }
    replay_findings(&project, 2);
}

#[test]
fn each_row_of_a_data_file_is_judged_and_its_values_stay_text() {
    let steps = "fill \"Note\" \"${env.KEY}\"\nfill \"Note\" \"${Note}\"\nclick";
    let project = Project::with_flow(&ORDER.replace("click", steps).replace("\"Ordered\"", "\"Ordered: ${Note}\""));
    let rows = [
        "Count;Size;Gift wrap;Note",
        "1;Small;yes;~~5",
        "~;Small;no;",
        "1;~Huge;no;",
        "~many;Small;no;walnut",
        "1;Large;yes;\"<b>${count} \"\"x\"\"\"",
    ];
    project.write("orders.csv", &rows.join("\r\n"));
    let mut command = project.deviate("run test.flow --data orders.csv --timeout 1s");
    let printed = expect_status(command.env("KEY", "walnut"), 1);

    let report = project.report();
    assert_eq!(each(&report["rows"], "verdict"), json!(["passed", "turned-down", "turned-down", "failed", "failed"]));
    assert_eq!(each(&report["rows"], "data_line"), json!([2, 3, 4, 5, 6]));
    assert!(report["findings"][1]["flow"].as_str().unwrap().contains(r#"fill "Note" "<b>$${count} \"x\"""#));
    let page = fs::read_to_string(project.path("deviate-out/report.html")).unwrap();
    assert!(!page.contains("<b>") && [printed, page, report.to_string()].iter().all(|text| !text.contains("walnut")));
    replay_findings(&project, 2);
}

#[test]
fn a_negative_row_that_stops_before_its_value_is_given_has_not_been_turned_down() {
    let project = Project::with_flow("open \"/order.html\"\nfill \"Amount\" \"${Count}\"\nexpect text \"Ordered\"");
    project.write("orders.csv", "Count\n~0\n");
    let printed = expect_status(&mut project.deviate("run test.flow --data orders.csv --timeout 300ms"), 1);
    assert!(printed.contains("there is no \"Amount\""), "{printed}");
}

const SEATS: &str = r#"open "/seats.html"
select "Seats" "${Seats}"
select "Row" "${Row}"
fill "Code" "${Code}"
click "Book"
expect text "Booked"
expect "Total" is "${Total}"
"#;

#[test]
fn a_negative_value_is_judged_by_what_the_app_really_got() {
    let project = Project::with_flow(SEATS);
    let rows = [
        ("1,Wide,ab,5", "passed"),
        ("~0,A,ab,", "turned-down"),
        ("1,~Wide,ab,", "turned-down"),
        ("1,A,~abcdef,", "turned-down"),
        ("~12,A,ab,", "failed"),
        ("1,A,~ab,", "failed"),
    ];
    project.write("seats.csv", &format!("Seats,Row,Code,Total\n{}", rows.map(|(row, _)| row).join("\n")));
    let printed = expect_status(&mut project.deviate("run test.flow --data seats.csv --timeout 500ms"), 1);
    assert_eq!(each(&project.report()["rows"], "verdict"), json!(rows.map(|(_, verdict)| verdict)));
    assert!(printed.contains(r#"has no "Wide", so `select` took "Extra Wide""#), "{printed}");
}

#[test]
fn rows_that_prove_little_get_a_warning() {
    let project = Project::with_flow(&SEATS.replace("expect text \"Booked\"\n", ""));
    project.write("seats.csv", "Seats,Row,Code,Total\n~12,A,~ab,\nTotal,,,5\n");
    let printed = expect_status(&mut project.deviate("run test.flow --data seats.csv --timeout 300ms"), 1);
    for warning in ["several negative values", "row of totals", "test.flow:6 expects a value that a negative row"] {
        assert!(printed.contains(warning), "{printed}");
    }
}

#[test]
fn a_models_warnings_hold_no_secret() {
    let project = Project::with_flow("open \"/order.html\"\nfill \"Note\" \"${Note}${env.KEY}\"");
    project
        .write("order.pict", "Note: plain, walnut\n[Note] <> \"walnut\";\nIF [Note] = \"walnut\" THEN [Gone] = 1;\n");
    let printed = expect_status(project.deviate("run test.flow --model order.pict").env("KEY", "walnut"), 0);
    assert!(printed.contains("can never be `${env.KEY}`") && !printed.contains("walnut"), "{printed}");
}
