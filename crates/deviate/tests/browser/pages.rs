//! Each page in `tests/pages` holds its own flows in comments. One that starts `<!-- passes` must pass, and one that
//! starts `<!-- fails: PART OF THE ERROR` must fail. One that starts `<!-- finds: PART | PART` must pass, and a search
//! from it must find those failures and no others.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::server::TESTS;
use crate::{Project, expect_status};

/// Writes each flow, and returns its verdict by its file's name.
fn write_flows(project: &Project, is_wanted: impl Fn(&str) -> bool) -> BTreeMap<String, String> {
    let mut verdicts = BTreeMap::new();
    for entry in fs::read_dir(format!("{TESTS}/pages")).unwrap() {
        let path = entry.unwrap().path();
        let (name, page) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        if !is_wanted(name) {
            continue;
        }
        project.write(name, &page);
        for (index, comment) in page.split("<!-- ").enumerate().skip(1) {
            let (verdict, steps) = comment.split_once("-->").unwrap().0.split_once('\n').unwrap();
            assert!(verdict == "passes" || verdict.starts_with("fails: ") || verdict.starts_with("finds: "), "{name}");
            let flow = format!("{name}-{index}.flow");
            project.write(&flow, &format!("open \"/{name}\"\n{steps}"));
            verdicts.insert(flow, verdict.to_owned());
        }
    }
    verdicts
}

fn says(problem: &Value, part: &str) -> bool {
    ["message", "detail"].iter().any(|key| problem[key].as_str().is_some_and(|text| text.contains(part)))
}

#[test]
fn every_page_behaves_as_its_flows_say_in_chromium() {
    expect_conformance(&Project::with_flow(""), |_| true, &["--workers", "2"]);
}

#[test]
fn every_page_behaves_as_its_flows_say_in_firefox() {
    expect_conformance(&Project::with_flow(""), |_| true, &["--workers", "2", "--browser", "firefox"]);
}

/// What every driver must pass.
pub fn expect_conformance(project: &Project, is_wanted: impl Fn(&str) -> bool, options: &[&str]) {
    let verdicts = write_flows(project, &is_wanted);
    expect_status(project.deviate("run --timeout 3s").args(options).args(verdicts.keys()), 1);

    let report = project.report();
    let played = report["played"].as_array().unwrap();
    assert_eq!(played.len(), verdicts.len());
    let is_wrong = |flow: &&Value| match verdicts[flow["source"].as_str().unwrap()].strip_prefix("fails: ") {
        None => !flow["problem"].is_null(),
        Some(part) => !says(&flow["problem"], part),
    };
    let describe = |flow: &Value| format!("{}:{} {}\n", flow["source"], flow["line"], flow["problem"]);
    assert_eq!(played.iter().filter(is_wrong).map(describe).collect::<String>(), "");

    if is_wanted("checks.html") {
        let warnings = report["warnings"].to_string();
        assert!(
            warnings.contains("only a warning") && warnings.contains("GET /status/404 gave HTTP 404"),
            "{warnings}"
        );
    }
}

#[test]
fn a_search_finds_the_bugs_that_each_page_hides() {
    let project = Project::with_flow("");
    let verdicts = write_flows(&project, |_| true);
    let search = |(flow, verdict): (&String, &String)| {
        let wanted: Vec<&str> = verdict.strip_prefix("finds: ")?.split(" | ").collect();
        let size = 8 + 8 * wanted.len();
        let words = format!("explore {flow} --seed 1 --workers 1 --generations 1 --pool-size {size} --shrink-time 1ms");
        project.deviate(&words).args(["--out", &format!("out/{flow}")]).output().unwrap();
        let report: Value =
            serde_json::from_slice(&fs::read(project.path(&format!("out/{flow}/report.json"))).unwrap()).unwrap();
        let found: Vec<&Value> =
            report["findings"].as_array().unwrap().iter().map(|finding| &finding["problem"]).collect();
        let is_right = wanted.iter().all(|part| found.iter().any(|problem| says(problem, part)))
            && found.iter().all(|problem| wanted.iter().any(|part| says(problem, part)));
        let messages: Vec<&Value> = found.iter().map(|problem| &problem["message"]).collect();
        (!is_right).then(|| format!("{flow}: {} {messages:?}\n", report["summary"]))
    };
    // One worker makes a search repeatable, and two searches side by side keep both cores at work.
    let queue = std::sync::Mutex::new(verdicts.iter());
    let take_turns = || std::iter::from_fn(|| queue.lock().unwrap().next()).filter_map(search).collect::<String>();
    let wrong = std::thread::scope(|scope| {
        let other = scope.spawn(take_turns);
        take_turns() + &other.join().unwrap()
    });
    assert_eq!(wrong, "");
}
