use std::net::TcpListener;
use std::time::Duration;

use crate::server::Server;
use crate::{Project, expect_status};

const SAVE: &str = "open \"/notes.html\"\nfill \"Title\" \"${title}\"\nclick \"Save\"\nexpect text \"Saved\"\n";

#[test]
fn a_failure_names_its_line_and_the_nearest_candidates() {
    let project = Project::with_flow(&SAVE.replace("\"Save\"", "button \"Safe\""));
    let printed = expect_status(&mut project.deviate("run test.flow --var title=Plans --timeout 1s"), 1);
    assert!(printed.contains("test.flow:3") && printed.contains("button \"Save\""), "{printed}");
}

#[test]
fn the_browser_can_be_driven_over_a_websocket() {
    let project = Project::with_flow(SAVE);
    expect_status(project.deviate("run test.flow --var title=Plans").env("DEVIATE_WEBSOCKET", "1"), 0);
    assert_eq!(project.report()["status"], "passed");
}

#[test]
fn an_app_that_is_not_running_is_not_a_failed_test() {
    let project = Project::with_flow("open \"/\"");
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let printed = expect_status(project.program().args(["run", "test.flow", "--url", &closed.to_string()]), 3);
    assert!(printed.contains("Is the app running"), "{printed}");
}

#[test]
fn a_server_that_the_reset_restarts_is_waited_for() {
    let project = Project::with_flow("open \"/notes.html\"\nfill \"Title\" \"Back again\"");
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut command = project.program();
    command.args(["run", "test.flow", "--url", &address, "--reset", "echo > was-reset"]);
    let run = std::thread::spawn(move || expect_status(&mut command, 0));
    while !project.path("was-reset").exists() && !run.is_finished() {
        std::thread::sleep(Duration::from_millis(20));
    }
    std::thread::sleep(Duration::from_secs(1));
    let server = Server::start_at(&address);
    run.join().unwrap();
    assert!(server.count("/notes.html") > 0);
}

#[test]
fn a_server_that_never_answers_is_a_hang() {
    let project = Project::with_flow("open \"/never\"");
    let printed = expect_status(&mut project.deviate("run test.flow"), 1);
    assert!(printed.contains("did not answer GET /never"), "{printed}");
}

#[test]
fn a_reset_that_fails_stops_the_command_with_its_output() {
    let project = Project::with_flow("open \"/notes.html\"");
    let printed = expect_status(project.deviate("run test.flow").args(["--reset", "echo no database&& exit 4"]), 3);
    assert!(printed.contains("no database"), "{printed}");
    assert_eq!(project.server.requests(), [""; 0]);
}

#[test]
fn a_screenshot_is_the_same_whatever_the_secret() {
    let flow = "open \"/notes.html\"\nfill \"Key\" \"${env.KEY}\"\nclick \"Save\"\nexpect text \"Saved\"";
    let project = Project::with_flow(flow);
    let last_picture = |flow: &str, key: &str| {
        project.write("test.flow", flow);
        expect_status(project.deviate("run test.flow --screenshots").env("KEY", key), 0);
        let page = std::fs::read_to_string(project.path("deviate-out/report.html")).unwrap();
        page.rsplit_once("image/jpeg;base64,").unwrap().1.split(['"', ')', '\'']).next().unwrap().to_owned()
    };
    assert!(last_picture(flow, "walnut-17") == last_picture(flow, "quince-42"));
    let cut = flow.replace("notes.html", "cut.html");
    assert!(last_picture(&cut, "walnut-17-walnut-17-walnut") == last_picture(&cut, "quince-42-quince-42-quince"));
    let in_the_open = |key: &str| last_picture(&flow.replace("${env.KEY}", key), "");
    assert!(in_the_open("walnut-17") != in_the_open("quince-42"));
}

#[test]
fn inspect_lists_a_pages_targets_before_and_after_a_flow() {
    let project = Project::with_flow(&SAVE.replace("${title}", "Plans"));
    let address = format!("{}/notes.html", project.server.url.trim_end_matches('/'));
    let before = expect_status(project.program().args(["inspect", "--url", &address]), 0);
    assert!(before.contains("\ntextbox \"Title\"") && before.contains("\nbutton \"Save\""), "{before}");
    let after = expect_status(&mut project.deviate("inspect test.flow --all"), 0);
    assert!(after.contains("\"Saved") && !before.contains("Saved"), "{after}");
    assert!(!project.path("deviate-out").exists());
}

#[test]
fn what_init_writes_passes_and_doctor_agrees_while_the_app_is_up() {
    let project = Project::with_flow("");
    let (demo, url) = project.demo(&[]);
    expect_status(project.program().args(["init", "--url", &url]), 0);
    expect_status(project.program().args(["run", "first.flow"]), 0);
    assert!(expect_status(project.program().arg("doctor"), 0).contains(&format!("{url} opens")));
    drop(demo);
    assert!(expect_status(project.program().arg("doctor"), 3).contains("PROBLEM   App"));
}
