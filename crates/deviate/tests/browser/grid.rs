//! Browsers on a real grid, which is slow to start and so serves one test.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::hub::Hub;
use crate::server::Server;
use crate::{Project, expect_status, pages, printed, wait_until};

const SAVE: &str = "open \"/notes.html\"\nfill \"Title\" \"Plans\"\nclick \"Save\"\nexpect text \"Saved\"";

fn spawn(command: &mut Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn expect_released(hub: &Hub) {
    wait_until(|| hub.sessions().iter().all(|&sessions| sessions == 0));
}

#[test]
fn a_grid_runs_transfers_and_explores_whatever_becomes_of_its_nodes() {
    let (project, hub) = (Project::with_flow(SAVE), Hub::start());
    for browser in ["chrome", "firefox"] {
        // These use more of a browser than its page, and there are more workers than the grid has room for.
        let pages = |name: &str| ["downloads", "tabs", "uploads"].contains(&name.trim_end_matches(".html"));
        pages::expect_conformance(&project, pages, &["--remote", &hub.url, "--browser", browser, "--workers", "3"]);
        expect_released(&hub);
    }
    a_transfer_uses_two_copies(&project, &hub);
    a_full_grid_is_waited_for_and_ctrl_c_releases_it(&project, &hub);
    a_search_outlives_a_node(&project, hub);
}

fn a_transfer_uses_two_copies(project: &Project, hub: &Hub) {
    project.write("booking.flow", include_str!("../../demo/book-a-table.flow"));
    let ((_demo, source), other) = (project.demo(&["--fixed"]), Server::start());
    let mut transfer = project.program();
    transfer.args(["transfer", "booking.flow", "-o", "new.flow", "--url", &source, "--remote", &hub.url]);
    transfer.args(["--to", &project.version("bistro.html"), "--to", &format!("{}/versions/bistro.html", other.url)]);
    expect_status(&mut transfer, 0);
    assert!(!project.read("new.flow").contains(&other.url));
    expect_released(hub);
}

fn a_full_grid_is_waited_for_and_ctrl_c_releases_it(project: &Project, hub: &Hub) {
    let search =
        spawn(project.deviate("explore test.flow --time 10m --workers 3 --out first").args(["--remote", &hub.url]));
    wait_until(|| hub.sessions() == [1, 1]);
    let mut waiting = spawn(project.deviate("run test.flow").args(["--remote", &hub.url]));
    let mut said = BufReader::new(waiting.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("Waiting for the grid")));

    kill_process(Pid::from_child(&search), Signal::INT).unwrap();
    assert_eq!(search.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(waiting.wait().unwrap().code(), Some(0));
    expect_released(hub);
}

fn a_search_outlives_a_node(project: &Project, mut hub: Hub) {
    let before = project.server.count("/notes.html");
    let words = "explore test.flow --seed 1 --generations 2 --workers 2 --persona typist";
    let search = spawn(project.deviate(words).args(["--remote", &hub.url]));
    wait_until(|| hub.sessions() == [1, 1] && project.server.count("/notes.html") > before + 8);
    hub.nodes.pop();

    let output = search.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", printed(&output));
    let search = &project.report()["search"];
    assert!(search["runs"] == 24 && search["lost_runs"] == 0, "{search}");
    assert!(project.report()["findings"].as_array().unwrap().iter().all(|it| it["problem"]["check"] == "exception"));
    // The hub may still count the dead node's session.
    wait_until(|| hub.sessions().contains(&0));
}

fn answer(mut client: &TcpStream, value: Value) {
    let body = json!({"value": value}).to_string();
    write!(client, "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
}

/// A real hub shows a session only a moment before it answers the request, so this one is scripted to take longer.
#[test]
fn a_session_that_is_granted_after_ctrl_c_is_released() {
    let (project, hub) = (Project::with_flow(SAVE), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("http://{}", hub.local_addr().unwrap());
    let run = spawn(project.deviate("run test.flow").args(["--remote", &address]));
    let (process, (release, released)) = (Pid::from_child(&run), mpsc::channel());
    std::thread::spawn(move || {
        let slot = json!({"stereotype": {"browserName": "chrome"}, "session": {"sessionId": "late"}});
        let full = json!({"nodes": [{"availability": "UP", "maxSessions": 1, "slots": [slot]}]});
        let (mut waiting, mut looks) = (None, 0);
        for client in hub.incoming().map(Result::unwrap) {
            let head = BufReader::new(&client).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            match &Vec::from_iter(head)[0] {
                request if request.starts_with("POST") => waiting = Some(client),
                request if request.starts_with("DELETE") => {
                    release.send(request.clone()).unwrap();
                    answer(&client, Value::Null);
                }
                _ => {
                    looks += 1;
                    match looks {
                        1 => kill_process(process, Signal::INT).unwrap(),
                        3 => answer(waiting.as_ref().unwrap(), json!({"sessionId": "late", "capabilities": {}})),
                        _ => {}
                    }
                    answer(&client, full.clone());
                }
            }
        }
    });
    assert_eq!(run.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(released.try_recv().as_deref(), Ok("DELETE /session/late HTTP/1.1"));
}

#[test]
fn an_address_that_is_no_grid_is_named() {
    let project = Project::with_flow(SAVE);
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (address, part) in [
        (format!("http://ann:walnut-4711@{closed}"), "can't be reached"),
        (project.server.url.clone(), "is no Selenium Grid"),
        (format!("{}/private", project.server.url), "wants a user name and password"),
        (format!("{}/private", project.server.url.replace("://", "://ann:walnut-4711@")), "is no Selenium Grid"),
    ] {
        let output = expect_status(project.deviate("run test.flow").args(["--remote", &address]), 3)
            + &project.report().to_string();
        assert!(output.contains(part) && !output.contains("walnut"), "{output}");
    }
}
