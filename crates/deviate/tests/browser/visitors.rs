//! Getting through the app's door, and the screen that it is seen on.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::server::{Server, TESTS};
use crate::{Project, Served, expect_status};

const SHORT_SEARCH: &str = "explore test.flow --seed 1 --generations 1 --pool-size 4 --workers 1";

/// Runs and explores the project's flow, and returns all that is printed and reported.
fn passes(project: &Project, options: &[&str]) -> String {
    let outputs = ["run test.flow", SHORT_SEARCH].map(|words| {
        expect_status(project.deviate(words).args(options).env("TEAM", "blue-team"), 0) + &project.report().to_string()
    });
    outputs.concat()
}

#[test]
fn a_password_and_headers_go_to_the_app_and_nowhere_else() {
    let other = Server::start();
    let flow = format!("open \"/private/visitor.html?{}/private/status/200\"\nexpect text \"got 200\"", other.url);
    let project = Project::with_flow(&flow);
    let headers = ["--header", "X-Team: ${env.TEAM}", "--header", "X-Api-Key=quince-0815"];
    let output = passes(&project, &[&headers[..], &["--auth", "ann:walnut-4711"]].concat());
    assert!(["walnut", "quince", "blue-team"].iter().all(|secret| !output.contains(secret)), "{output}");
    assert_eq!(project.server.header("x-team"), vec!["blue-team"; project.server.requests().len()]);
    assert!(other.count("/private") > 0);
    assert_eq!([other.header("authorization"), other.header("x-team"), other.header("x-api-key")].concat(), [""; 0]);

    let in_address = project.server.url.replace("://", "://ann:walnut-4711@");
    expect_status(project.program().args(["run", "test.flow", "--url", &in_address]), 0);
    let printed = expect_status(&mut project.deviate("run test.flow --auth ann:wrong-one --timeout 1s"), 3);
    assert!(printed.contains("--auth"), "{printed}");
}

#[test]
fn every_run_starts_with_the_given_cookies_and_storage_which_the_app_may_change() {
    let steps = "expect text \"plan gold; id=7; theme=dark\"\nclick \"Forget\"\nexpect text \"plan none\"";
    let project = Project::with_flow(&format!("open \"/visitor.html\"\n{steps}"));
    let state = serde_json::json!({
        "cookies": [{
            "name": "id", "value": "7", "domain": "127.0.0.1", "path": "/", "expires": -1,
            "httpOnly": false, "secure": false, "sameSite": "Lax",
        }],
        "origins": [{"origin": project.server.url, "localStorage": [{"name": "plan", "value": "gold"}]}],
    });
    project.write("state.json", &state.to_string());
    passes(&project, &["--storage-state", "state.json", "--cookie", "theme=dark"]);

    project.write("state.json", "{\"cookies\": [\n\"walnut\"]}");
    let printed = expect_status(&mut project.deviate("run test.flow --storage-state state.json"), 2);
    assert!(printed.contains("line 2") && !printed.contains("walnut"), "{printed}");
}

#[test]
fn the_screen_can_be_a_phone_or_of_any_size() {
    let project = Project::with_flow("open \"/visitor.html\"\nclick \"Forget\"\nexpect text \"${screen}\"");
    passes(&project, &["--device", "phone", "--var", "screen=390x844 mobile touch;"]);
    passes(&project, &["--viewport", "800x600", "--var", "screen=800x600 desktop;"]);
    // A page that was not made for phones is shown zoomed out.
    project.write("test.flow", "open \"/input.html\"\nclick \"Far down\"\nexpect \"Said\" is \"far\"");
    expect_status(&mut project.deviate("run test.flow --device phone"), 0);
}

#[test]
fn a_self_signed_certificate_is_accepted_only_on_request() {
    let project = Project::with_flow("open \"/notes.html\"\nclick \"Save\"");
    let openssl = |words: &str| {
        let mut command = Command::new("openssl");
        command.args(words.split(' ')).arg(project.path("both.pem")).current_dir(format!("{TESTS}/apps"));
        command
    };
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout";
    expect_status(openssl(request).arg("-out").arg(project.path("both.pem")), 0);
    let mut served = Served(openssl("s_server -WWW -accept 127.0.0.1:0 -cert").stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(served.0.stdout.as_mut().unwrap()).lines();
    let url = lines.find_map(|line| Some(format!("https://{}", line.unwrap().strip_prefix("ACCEPT ")?))).unwrap();

    let printed = expect_status(project.program().args(["run", "test.flow", "--url", &url]), 3);
    assert!(printed.contains("--insecure"), "{printed}");
    expect_status(project.program().args(["run", "test.flow", "--insecure", "--url", &url]), 0);
}

/// Returns how often a search of 12 runs signed in. Checking the flow takes 3.
fn sign_ins(query: &str, options: &str) -> usize {
    let steps = "fill \"Password\" \"open sesame\"\nclick \"Sign in\"\nclick \"Add\"\nexpect text \"Added\"";
    let project = Project::with_flow(&format!("open \"/members.html{query}\"\n{steps}"));
    let words =
        format!("explore test.flow --seed 1 --generations 1 --pool-size 12 --workers 1 --persona typist{options}");
    let printed = expect_status(&mut project.deviate(&words), 0);
    assert!(printed.contains("Nothing found"), "{printed}");
    assert!(project.report()["search"]["finished_runs"].as_u64() >= Some(11), "{printed}");
    project.server.count("/status/200?signed-in")
}

#[test]
fn signing_in_is_done_once_unless_the_session_is_lost_or_remembers_too_much() {
    assert_eq!(sign_ins("", ""), 3 + 1);
    assert_eq!(sign_ins("", " --always-sign-in"), 3 + 12);
    assert_eq!(sign_ins("?once", ""), 3 + 12);
    assert!(sign_ins("?tally", "") >= 3 + 11);
}
