//! The workbench in a browser, tested with Deviate's own flows. They are in `tests/designer`.

use std::fs;
use std::process::Command;

use crate::server::TESTS;
use crate::{Project, Served, expect_status};

const SAVE: &str = "open \"/snag.html\"\nclick \"Save\"\nexpect text \"Saved\"\n";
const ORDER: &str = r#"open "/order.html"
select "Size" "${Size}"
check "Gift wrap" "${wrapping}"
click "Order"
expect text "Ordered"
"#;

impl Project {
    /// A command in the folder that the workbench is started in.
    fn in_work(&self) -> Command {
        fs::create_dir_all(self.path("work")).unwrap();
        let mut command = self.program();
        command.current_dir(self.path("work"));
        command
    }

    fn workbench(&self, app: &str, files: &[(&str, &str)]) -> (Served, String) {
        let mut command = self.in_work();
        files.iter().for_each(|(name, text)| self.write(&format!("work/{name}"), text));
        Served::start(command.args(["workbench", "--workers", "1", "--url", app]))
    }

    /// Some of its steps wait for a whole command of the workbench's.
    fn play(&self, flow: &str, workbench: &str) -> Command {
        let mut command = self.program();
        command.args(["run", &format!("{TESTS}/designer/{flow}"), "--timeout", "90s", "--url", workbench]);
        command
    }
}

#[test]
fn a_flow_is_written_mended_given_a_deviate_and_run() {
    let project = Project::with_flow("");
    let (_workbench, address) = project.workbench(&project.server.url, &[]);
    expect_status(&mut project.play("editing.flow", &address), 0);
    assert_eq!(project.read("work/save.flow"), SAVE.replacen('\n', "\ndeviate\n", 1));
}

#[test]
fn a_search_is_watched_and_stopped_and_its_finding_exported_ignored_and_replayed() {
    let project = Project::with_flow("");
    let (_workbench, address) = project.workbench(&project.server.url, &[("save.flow", SAVE)]);
    expect_status(&mut project.play("exploring.flow", &address), 0);
    assert!(project.read("work/deviate.toml").contains("no help today"));
    assert!(fs::read_to_string(&project.files("work/exported")[0]).unwrap().contains("@playwright/test"));
}

#[test]
fn a_document_is_reviewed_and_its_suite_names_the_failing_combination() {
    let project = Project::with_flow("");
    let (_workbench, address) = project.workbench(&project.server.url, &[("order.flow", ORDER)]);
    expect_status(&mut project.play("modelling.flow", &address), 0);
    assert!(project.read("work/order.pict").contains("\nwrapping: yes, no\n"));
}

#[test]
fn a_transfer_goes_on_with_another_candidate() {
    let project = Project::with_flow("");
    let (_demo, app) = project.demo(&["--fixed"]);
    let (_workbench, address) = project.workbench(&app, &[("book.flow", include_str!("../../demo/book-a-table.flow"))]);
    let target = format!("target={}", project.version("bistro.html"));
    expect_status(project.play("transferring.flow", &address).args(["--var", &target]), 0);
    assert!(project.read("work/book.transferred.flow").contains("click button \"Subscribe\"  # line 9"));
    assert!(!project.read("work/book.transferred.flow.before-1").contains("Subscribe"));
}

#[test]
fn an_oracle_is_trained_and_its_fit_and_failures_are_plotted() {
    let project = Project::with_flow("");
    let (_workbench, address) = project.workbench(&project.server.url, &[]);
    expect_status(&mut project.play("judging.flow", &address), 0);
    expect_status(project.in_work().args(["oracle", "check", "areas.oracle", "answers.csv"]), 1);
}

#[cfg(unix)]
#[test]
fn a_flow_that_the_workbench_runs_reaches_no_file_outside_its_folder() {
    let project = Project::with_flow("");
    let upload = "open \"/uploads.html\"\nupload css \"input\" nth 1 \"../test.flow\"\n";
    let open = format!("open \"file://{}\"\n", project.path("test.flow").display());
    let (_workbench, address) =
        project.workbench(&project.server.url, &[("upload.flow", upload), ("open.flow", &open)]);
    expect_status(&mut project.play("trespassing.flow", &address), 0);
}

#[cfg(unix)]
#[test]
fn a_search_of_the_workbench_finds_nothing() {
    let project = Project::in_quiet("");
    let designer = |name: &str| fs::read_to_string(format!("{TESTS}/designer/{name}")).unwrap();
    let decisions = r#"{ "version": 1, "documents": ["order.md"] }"#;
    let files = [("save.flow", SAVE), ("order.md", &designer("order.md")), ("order.decisions.json", decisions)];
    let (_workbench, address) = project.workbench(&project.server.url, &files);
    let samples = format!("{TESTS}/designer/areas.csv");
    expect_status(project.in_work().args(["oracle", "train", &samples, "--output", "area", "-o", "areas.oracle"]), 0);
    expect_status(project.in_work().args(["derive", "order.md", "-o", "order.pict"]), 0);
    expect_status(Command::new("cp").args(["-R", "work", "fresh"]).current_dir(&project.folder), 0);

    let mut explore = project.program();
    explore.args(["explore", &format!("{TESTS}/designer/wandering.flow"), "--url", &address, "--seed", "1"]);
    explore.args(["--generations", "1", "--pool-size", "8", "--reset", "rm -rf work/*; cp -R fresh/. work"]);
    // What is typed there would be taken for the address of an app.
    expect_status(explore.args(["--avoid", "Target"]), 0);
    assert!(project.report()["search"]["runs"].as_u64().unwrap() >= 8, "{}", project.report());
}
