use crate::{Project, expect_status};

/// For the demo app as it was before two labels changed.
const STALE: &str = "# Book\r
OPEN \"/\"\r
fill \"Number of people\" \"2\"  # two of us\r
select \"Time\" \"19:30\"\r
click button \"Find a table\"\r
fill \"Name\" \"Ada Byron\"\r
click button \"Review booking\"\r
expect text \"2 guests\"\r
click css \"button.confirm-reservation\"\r
expect text \"Your table is booked\"\r
";

pub fn heal(project: &Project, url: &str, more: &[&str], status: i32) -> String {
    let mut command = project.program();
    command.args(["run", "test.flow", "--url", url, "--timeout", "1s", "--heal", "--heal-time", "6s"]);
    expect_status(command.args(more), status)
}

#[test]
fn a_healed_flow_is_printed_as_a_diff_and_written_only_when_asked() {
    let project = Project::with_flow(STALE);
    let (_demo, url) = project.demo(&["--fixed"]);
    let printed = heal(&project, &url, &[], 0);
    assert!(printed.contains("\n+fill \"Guests\" \"2\"  # two of us\r\n"), "{printed}");
    assert_eq!(project.read("test.flow"), STALE);

    heal(&project, &url, &["--write"], 0);
    let healed = STALE.replace("Number of people", "Guests");
    assert_eq!(
        project.read("test.flow"),
        healed.replace("css \"button.confirm-reservation\"", "button \"Confirm booking\"")
    );
    expect_status(project.program().args(["run", "test.flow", "--url", &url]), 0);
}

#[test]
fn a_control_that_has_moved_into_a_menu_gains_the_step_that_opens_it() {
    let flow = "open \"/versions/bistro.html\"\nclick link \"Our story\"\nexpect text \"former lamp shop\"\n";
    let project = Project::with_flow(flow);
    heal(&project, &project.server.url, &["--write"], 0);
    assert_eq!(project.read("test.flow"), flow.replace("click", "click button \"More\"\nclick"));
}

#[test]
fn a_check_is_never_healed_and_a_real_bug_stays_red() {
    let project = Project::with_flow("");
    let (_demo, url) = project.demo(&[]);
    let reworded = STALE.replace("Your table is booked", "Your table is reserved");
    let only_reworded = include_str!("../../demo/book-a-table.flow").replace("is booked", "is reserved");
    // The demo's server can't take an accent.
    for flow in [reworded, only_reworded, STALE.replace("Ada", "Zoë")] {
        project.write("test.flow", &flow);
        let printed = heal(&project, &url, &["--write"], 1);
        assert!(!printed.contains("+++"), "{printed}");
        assert_eq!(project.read("test.flow"), flow);
    }
}
