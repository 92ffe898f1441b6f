use std::fs;

use crate::server::{Server, TESTS};
use crate::{Project, expect_status};

const NOTES: &str = r#"open "${page}"
fill "Key" "${env.NOTES_KEY}"
deviate
fill "Title" "Plans"
click button "Save"
expect text "Saved"
"#;
const SECRET: &str = "walnut-4711";

fn explore_notes(project: &Project, page: &str, status: i32) -> String {
    let words = format!("explore test.flow --var page={page} --seed 1 --generations 2 --workers 1");
    expect_status(project.deviate(&words).env("NOTES_KEY", SECRET), status)
}

#[test]
fn a_finding_is_short_replays_and_gives_no_secret_away() {
    let project = Project::with_flow(NOTES);
    let printed = explore_notes(&project, "/notes.html", 1);
    let [finding] = &project.files("deviate-out/findings")[..] else { panic!("{printed}") };
    let flow = fs::read_to_string(finding).unwrap();
    assert!(flow.contains("fill \"Title\" \"'\""), "{flow}");
    assert_eq!(flow.lines().filter(|line| !line.starts_with('#')).count(), 3, "{flow}");

    let files =
        ["", "/findings", "/genes"].into_iter().flat_map(|folder| project.files(&format!("deviate-out{folder}")));
    for text in files.filter_map(|file| fs::read_to_string(file).ok()).chain([printed]) {
        assert!(!text.contains("walnut") && !text.contains('\u{1b}'), "{text}");
    }
    let page = fs::read_to_string(project.path("deviate-out/report.html")).unwrap();
    assert!(page.contains("image/jpeg") && page.contains("onerror") && !page.contains("<img src=x"));

    let report = project.report();
    expect_status(project.deviate("run").arg(finding).env("NOTES_KEY", SECRET), 1);
    assert_eq!(project.report(), report);
    assert!(project.path("deviate-out/replay/report.html").exists());
    project.write("fixed.flow", &flow.replace("notes.html", "notes.html?fixed"));
    expect_status(project.deviate("run fixed.flow").env("NOTES_KEY", SECRET), 0);
}

#[test]
fn a_stored_corpus_brings_its_finding_back_and_a_known_finding_fails_nothing() {
    let project = Project::with_flow(NOTES);
    fs::copy(format!("{TESTS}/stored/corpus-1.json"), project.path("corpus.json")).unwrap();
    // A novice who only skips steps can't find this bug, so it comes from the corpus.
    let words = "explore test.flow --var page=/notes.html --generations 1 --pool-size 2 --persona skipper --corpus .";
    expect_status(project.deviate(words).env("NOTES_KEY", SECRET), 1);
    assert!(!fs::read_to_string(project.path("corpus.json")).unwrap().contains("walnut"));

    let signature = &project.report()["findings"][0]["signature"];
    project.write("deviate.toml", &format!("[explore]\nignore = [{signature}]"));
    expect_status(project.deviate(words).env("NOTES_KEY", SECRET), 0);
    assert_eq!((project.files("deviate-out/findings").len(), project.files("deviate-out/ignored").len()), (0, 1));
}

#[test]
fn the_same_seed_writes_the_same_genes_when_nothing_fails() {
    let project = Project::with_flow(NOTES);
    let genes = || {
        explore_notes(&project, "/notes.html?fixed", 0);
        project.files("deviate-out/genes").iter().map(|gene| fs::read_to_string(gene).unwrap()).collect::<Vec<_>>()
    };
    let first = genes();
    assert!(!first.is_empty());
    assert_eq!(first, genes());
}

#[test]
fn strays_stay_on_the_origin_and_off_what_is_to_be_avoided() {
    let other = Server::start();
    let project = Project::with_flow(&format!("open \"/exits.html?away={}/status/200\"\nclick \"Finish\"", other.url));
    let words = "explore test.flow --seed 1 --generations 1 --pool-size 16 --avoid danger";
    expect_status(&mut project.deviate(words), 0);
    assert_eq!(other.requests(), [""; 0]);
    assert_eq!(project.server.count("/status/200?signout") + project.server.count("/status/200?danger"), 0);

    expect_status(project.deviate(words).args(["--allow-origin", &other.url]), 0);
    assert!(other.count("/status/200") > 0);
}

#[test]
fn an_endless_loop_costs_one_run_and_is_a_finding() {
    let project = Project::with_flow("open \"/freeze.html\"\nclick \"Finish\"\nexpect button \"Done\"");
    // Only with one worker does the seed decide whether one of so few runs presses the button.
    let words = "explore test.flow --seed 1 --generations 1 --pool-size 4 --workers 1 --shrink-time 1s --timeout 1s";
    let printed = expect_status(&mut project.deviate(words), 1);
    let report = project.report();
    assert_eq!(report["findings"][0]["problem"]["check"], "hang", "{printed}");
    assert_eq!(report["search"]["runs"], 4);
}

#[test]
fn every_run_starts_as_a_new_visitor() {
    let project = Project::with_flow("open \"/storage.html\"\nclick \"Finish\"");
    expect_status(&mut project.deviate("explore test.flow --seed 1 --generations 1 --pool-size 4 --workers 1"), 0);
    assert_eq!(project.server.count("/status/200?stale"), 0);
    assert!(project.server.count("/status/200?fresh") >= 6);
}

#[test]
fn every_run_starts_as_a_new_visitor_in_firefox_whether_or_not_its_context_is_kept() {
    let project = Project::with_flow("open \"/storage.html?no-database\"\nclick \"Finish\"");
    project.write("other.flow", "open \"/storage.html\"\nclick \"Finish\"");
    let words = "explore test.flow other.flow --generations 1 --pool-size 2 --persona skipper --workers 1";
    expect_status(project.deviate(words).args(["--browser", "firefox"]), 0);
    assert_eq!(project.server.count("/status/200?stale"), 0);
    assert!(project.server.count("/status/200?fresh") >= 6);
}

#[test]
fn a_task_done_with_other_values_is_not_done_again_and_evaluated_modules_count_as_code() {
    let project = Project::with_flow(
        "open \"/bundle.html\"\ndeviate\nfill \"Title\" \"Plans\"\nclick \"Save\"\nexpect text \"Plans\"",
    );
    let search = "explore test.flow --persona typist --seed 1 --generations 1 --pool-size 4 --workers 1";
    expect_status(&mut project.deviate(search), 0);
    let genes = project.files("deviate-out/genes");
    let genes: String = genes.iter().map(|gene| fs::read_to_string(gene).unwrap()).collect();
    assert!(genes.contains("types something else") && !genes.contains("again"), "{genes}");
    assert_eq!(project.report()["search"]["finished_runs"], 4);
    // The module, and the function in it.
    assert_eq!(project.report()["search"]["functions"], 2);
}

#[test]
fn a_flow_that_fails_undisturbed_is_never_nothing_found() {
    let project = Project::with_flow("open \"/notes.html\"\nclick \"Publish\"");
    let printed = expect_status(&mut project.deviate("explore test.flow --timeout 1s"), 1);
    assert!(printed.contains("test.flow:2"), "{printed}");
    assert_eq!(project.report()["status"], "halted");
    assert!(fs::read_to_string(project.path("deviate-out/report.html")).unwrap().contains("image/jpeg"));
}

#[test]
fn the_flows_own_steps_may_pass_through_another_origin() {
    let (project, other) = (Project::with_flow(""), Server::start());
    let sign_on = format!("/redirect?{}/redirect?{}/notes.html?fixed", other.url, project.server.url);
    project.write("test.flow", &format!("open \"{sign_on}\"\nclick \"Save\"\nexpect text \"Saved\""));
    expect_status(&mut project.deviate("explore test.flow --seed 1 --generations 1 --pool-size 4"), 0);
    assert!(project.report()["search"]["finished_runs"].as_u64() > Some(0));
}

#[test]
fn nothing_loses_the_account_however_it_is_reached() {
    let project = Project::with_flow("open \"/account.html\"\nclick \"My note\"\nclick button \"Delete\"");
    expect_status(&mut project.deviate("explore test.flow --seed 1 --generations 2"), 0);
    assert_eq!(project.server.count("/status/200?lost"), 0, "{:?}", project.server.requests());
}

#[test]
fn shrinking_one_bug_does_not_slip_to_its_twin() {
    let flow = "open \"/twins.html\"\nfill \"Name\" \"Ada\"\nfill \"Amount\" \"2\"\nclick \"Add\"";
    let project = Project::with_flow(flow);
    expect_status(&mut project.deviate("explore test.flow --seed 1 --generations 3 --workers 1"), 1);
    let flows: Vec<String> =
        project.files("deviate-out/findings").iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    assert_eq!(flows.len(), 2, "{flows:#?}");
    assert!(
        flows.iter().any(|flow| flow.contains("\"Name\" \"é\"") && flow.contains("\"Amount\" \"2\"")),
        "{flows:#?}"
    );
}
