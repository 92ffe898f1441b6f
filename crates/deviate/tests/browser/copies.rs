//! Workers that each have a copy of the app.

use std::net::TcpListener;

use crate::server::Server;
use crate::{Project, expect_status};

const SAVE: &str = "open \"/notes.html\"\nfill \"Title\" \"Plans\"\nclick \"Save\"\nexpect text \"Saved\"";

#[test]
fn each_copy_is_reset_by_its_own_command_and_a_finding_belongs_to_none() {
    let (project, other) = (Project::with_flow(SAVE), Server::start());
    let mut search = project.deviate("explore test.flow --seed 1 --generations 2 --persona typist --cookie id=7");
    expect_status(search.args(["--url", &other.url, "--reset", "echo >> reset-{worker}"]), 1);
    for (server, resets) in [(&project.server, "reset-1"), (&other, "reset-2")] {
        assert!(project.read(resets).len() > 1 && server.count("/notes.html") >= project.read(resets).len());
        assert!(server.header("cookie").len() >= server.count("/notes.html"));
    }
    let report = project.report();
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
    assert!(!report.to_string().contains(&other.url) && !report.to_string().contains("{worker}"), "{report}");
}

#[test]
fn the_command_lines_copies_replace_the_files_and_one_that_is_down_is_named() {
    let project = Project::with_flow("open \"./?shop\"\nopen \"/slow\"");
    project.write("other.flow", "open \"./?shop\"\nopen \"/slow\"");
    let closed = format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    project.write("deviate.toml", &format!("url = [{:?}, {closed:?}]", project.server.url));
    let mut run = project.program();
    let printed = expect_status(run.args(["run", "test.flow", "other.flow"]), 3);
    assert!(printed.contains(&format!("{closed} can't be reached")), "{printed}");

    expect_status(run.args(["--workers", "2", "--url", &format!("{}/copy{{worker}}/", project.server.url)]), 0);
    assert_eq!([project.server.count("/copy1/?shop"), project.server.count("/copy2/?shop")], [1, 1]);
}
