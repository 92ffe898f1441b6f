use crate::{Project, expect_status};

/// Replays every finding on the demo app, and returns how many of them failed.
fn failing_replays(project: &Project, more: &[&str], status: i32) -> usize {
    let (_served, url) = project.demo(more);
    let findings = project.files("deviate-out/findings");
    expect_status(project.program().args(["run", "--url", &url, "--out", "replay"]).args(findings), status);
    let report = std::fs::read_to_string(project.path("replay/junit.xml")).unwrap();
    report.matches("<failure").count()
}

#[test]
fn the_demos_findings_fail_until_its_bugs_are_fixed() {
    let project = Project::in_quiet("");
    let printed = expect_status(project.program().args(["demo", "--port", "0", "--seed", "1", "--time", "8s"]), 0);
    assert!(printed.contains("report.html"), "{printed}");
    let findings = project.files("deviate-out/findings").len();
    assert!(findings > 0, "{printed}");
    assert_eq!(failing_replays(&project, &[], 1), findings);
    assert_eq!(failing_replays(&project, &["--fixed"], 0), 0);
}
