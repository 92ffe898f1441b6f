//! Real Selenium tests go in through the recorder, and findings come out as Selenium tests.

use std::process::Command;

use crate::server::TESTS;
use crate::{Project, expect_status};

const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/python-tests/bin/python");
const PYTEST: [&str; 7] = ["-B", "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"];

/// With a driver's path, Selenium never starts its manager, which would go online.
fn offline<'command>(command: &'command mut Command, url: &str) -> &'command mut Command {
    let driver = which::which("chromedriver").expect("`make test` installs chromedriver");
    command.env("SE_CHROMEDRIVER", driver).env("SE_OFFLINE", "true").env("SE_AVOID_STATS", "true").env("BASE_URL", url)
}

fn record(project: &Project, suite: &str, url: &str) -> String {
    let mut record = project.program();
    record.args(["record", "--webdriver", "0", "-o", "flows", "--", PYTHON]).args(PYTEST);
    expect_status(offline(record.arg(format!("{TESTS}/selenium/{suite}")), url), 0)
}

fn pytest(project: &Project, tests: &str, url: &str, status: i32) -> String {
    let mut pytest = Command::new(PYTHON);
    pytest.current_dir(&project.folder).args(PYTEST).arg(tests).env("PASSWORD", "walnut-4711");
    expect_status(offline(&mut pytest, url), status)
}

#[test]
fn a_selenium_test_is_explored_and_comes_back_as_one_that_fails() {
    let project = Project::with_flow("");
    let (_planted, url) = project.demo(&[]);
    record(&project, "test_booking.py", &url);
    assert_eq!(
        project.read("flows/book-a-table.flow").split_once('\n').unwrap().1,
        include_str!("../recorded/booking.flow")
    );

    let search = "explore flows/book-a-table.flow --seed 1 --workers 1 --generations 1 --pool-size 2 --export selenium";
    expect_status(project.program().args(search.split(' ')).args(["--shrink-time", "1ms", "--url", &url]), 1);
    let findings = project.report()["findings"].as_array().unwrap().len();
    let failures = pytest(&project, "deviate-out", &url, 1);
    assert!(failures.contains(&format!("\n{findings} failed in")), "{failures}");
    assert_eq!(failures.matches("in expect_no_problems").count(), findings, "{failures}");

    // That was in the export's own browser. This is in the suite's.
    project.write("conftest.py", include_str!("../selenium/conftest.py"));
    let (_fixed, url) = project.demo(&["--fixed"]);
    assert!(pytest(&project, "deviate-out", &url, 0).contains(&format!("\n{findings} passed in")));
}

#[test]
fn each_kind_of_command_becomes_a_step_that_replays_and_exports() {
    let project = Project::with_flow("");
    let printed = record(&project, "test_studio.py", &project.server.url);
    assert_eq!(
        project.read("flows/everything.flow").split_once('\n').unwrap().1,
        include_str!("../recorded/studio.flow")
    );
    assert!(printed.contains("not carried over: the script localStorage.token"), "{printed}");
    assert!(!printed.contains("walnut") && !printed.contains("quince"), "{printed}");
    expect_status(project.deviate("run flows/everything.flow").env("PASSWORD", "walnut-4711"), 0);

    expect_status(project.program().args(["convert", "flows/everything.flow", "-o", "test_everything.py"]), 0);
    project.write("conftest.py", include_str!("../selenium/conftest.py"));
    pytest(&project, "test_everything.py", &project.server.url, 0);
}

#[test]
fn an_export_fails_on_each_kind_of_finding_unless_that_is_allowed() {
    let project = Project::with_flow("");
    project.write("conftest.py", include_str!("../selenium/conftest.py"));
    let cases = [
        ("Uncaught exception", "click \"Reject\"", Some("uncaught RangeError: refused")),
        ("Server error", "click \"Post\"", Some("/status/503 gave HTTP 503")),
        ("Blank page", "click \"Empty\"", Some("blank page at /blank")),
        ("Server error", "allow \"POST /status/* gave\"\nclick \"Post\"", None),
    ];
    for (number, (title, steps, _)) in cases.iter().enumerate() {
        project.write("test.flow", &format!("# {title}: as planted\nopen \"/checks.html\"\n{steps}"));
        expect_status(project.program().args(["convert", "test.flow", "-o", &format!("test_{number}.py")]), 0);
    }
    let printed = pytest(&project, ".", &project.server.url, 1);
    let is_reported = |message: &str| printed.contains(&format!("AssertionError: {message}"));
    assert!(cases.iter().filter_map(|case| case.2).all(is_reported), "{printed}");
    assert!(printed.contains("\n3 failed, 1 passed in"), "{printed}");
}
