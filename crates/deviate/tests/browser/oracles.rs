//! Oracles that learn from an app, and judge one.

use std::fs;

use crate::{Project, expect_status};

const SAVINGS: &str = r#"open "/savings.html"
fill "Deposit" "${deposit}"
fill "Years" "${years}"
select "Account" "${account}"
click "Calculate"
read "Balance" as balance
"#;

const OPTIONS: &str = r#"fill-decimal = "comma"
timeout = "2s"
[oracle-learn]
range = ["deposit=500.00..9000.00", "years=1..20", "account=Plain,Fixed"]
"#;

fn savings() -> Project {
    let project = Project::in_quiet(SAVINGS);
    project.write("deviate.toml", OPTIONS);
    project
}

#[test]
fn an_oracle_is_learned_from_one_version_and_names_the_region_where_another_is_wrong() {
    let project = savings();
    let printed =
        expect_status(&mut project.deviate("oracle learn test.flow --precision 0.5% --samples 60 -o it.oracle"), 0);
    assert!(printed.contains("reached the wanted precision"), "{printed}");
    assert!(project.report()["gathering"]["samples"].as_u64().unwrap() < 60);

    let run = |options: &str| project.deviate(&format!("run test.flow --oracle it.oracle {options}"));
    let printed = expect_status(&mut run("--samples 4 --cookie delay=1"), 0);
    assert!(printed.contains("4 samples passed."), "{printed}");

    expect_status(&mut run("--samples 20 --cookie bug=1"), 1);
    let findings = &project.report()["findings"];
    assert_eq!(findings.as_array().unwrap().len(), 1, "{findings}");
    assert_eq!(findings[0]["region"], "years above 12 and account is Fixed");
    assert_eq!(findings[0]["problem"]["check"], "wrong-answer");
    assert!(project.read("deviate-out/report.html").contains("balance: expected against actual"));
    assert!(project.read("deviate-out/junit.xml").contains("years above 12"));

    fs::remove_file(project.path("it.oracle")).unwrap();
    for (options, status) in [("run --cookie bug=1", 1), ("run", 0)] {
        expect_status(project.deviate(options).args(project.files("deviate-out/findings")), status);
    }
}

#[test]
fn where_the_trusted_app_gave_no_answer_none_is_expected() {
    let project = savings();
    let printed =
        expect_status(&mut project.deviate("oracle learn test.flow --samples 30 -o it.oracle --cookie limit=1"), 0);
    assert!(printed.contains("We insure no more") && printed.contains("without an answer"), "{printed}");
    let printed = expect_status(
        &mut project.deviate("run test.flow --oracle it.oracle --samples 16 --seed 1 --cookie limit=1"),
        0,
    );
    assert!(printed.contains("unknown."), "{printed}");
}

#[test]
fn a_placeholder_is_not_learned_in_place_of_a_late_answer() {
    let project = savings();
    expect_status(&mut project.deviate("oracle learn test.flow --samples 10 -o it.oracle --cookie delay=1"), 0);
    let samples = expect_status(project.program().args(["oracle", "show", "it.oracle", "--samples"]), 0);
    assert!(samples.lines().count() == 11 && !samples.contains(",0\n"), "{samples}");
}

#[test]
fn a_list_gets_only_the_sampled_numbers_and_a_thousandfold_answer_fails() {
    let project = Project::in_quiet(
        "open \"/dose.html\"\nfill \"Weight\" \"${weight}\"\nselect \"Doses\" \"${doses}\"\nread \"Each\" as each",
    );
    let row = |it: u32| {
        format!("{},{},{:.3}\n", 30 + it * 2, 2 << (it % 3), f64::from(30 + it * 2) / 3.7 / f64::from(2 << (it % 3)))
    };
    project.write("doses.csv", &format!("weight,doses,each\n{}", (0..18).map(row).collect::<String>()));
    expect_status(project.program().args("oracle train doses.csv --output each -o it.oracle".split(' ')), 0);
    let run = "run test.flow --oracle it.oracle --samples 6 --decimal point --timeout 300ms";
    assert!(!expect_status(&mut project.deviate(run), 0).contains("failed"));
    assert!(expect_status(&mut project.deviate(&format!("{run} --cookie bug=1")), 1).contains("too high"));
    for (options, status) in [("run --timeout 300ms --cookie bug=1", 1), ("run", 0)] {
        expect_status(project.deviate(options).args(project.files("deviate-out/findings")), status);
    }
}

#[test]
fn a_flow_that_never_gets_a_number_fails_and_leaves_no_oracle() {
    let project = savings();
    project.write("test.flow", &SAVINGS.replace("read \"Balance\"", "read button"));
    let printed = expect_status(&mut project.deviate("oracle learn test.flow -o it.oracle --timeout 300ms"), 1);
    assert!(printed.contains("test.flow:6") && printed.contains("expected one number"), "{printed}");
    assert!(!project.path("it.oracle").exists());
}
