//! Each page in `tests/pages` holds its own flows in comments: `<!-- passes` or `<!-- fails: PART OF THE ERROR`.

use std::collections::BTreeMap;
use std::fs;

use crate::server::TESTS;
use crate::{Project, expect_status};

/// Writes each flow, and returns what its error must hold, if it is to fail.
fn write_flows(project: &Project) -> BTreeMap<String, Option<String>> {
    let mut expected = BTreeMap::new();
    for entry in fs::read_dir(format!("{TESTS}/pages")).unwrap() {
        let path = entry.unwrap().path();
        let (name, page) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        project.write(name, &page);
        for (index, comment) in page.split("<!-- ").enumerate().skip(1) {
            let (verdict, steps) = comment.split_once("-->").unwrap().0.split_once('\n').unwrap();
            let flow = format!("{name}-{index}.flow");
            project.write(&flow, &format!("open \"/{name}\"\n{steps}"));
            expected.insert(flow, (verdict != "passes").then(|| verdict.strip_prefix("fails: ").unwrap().to_owned()));
        }
    }
    expected
}

#[test]
fn every_page_behaves_as_its_flows_say() {
    let project = Project::with_flow("");
    let expected = write_flows(&project);
    expect_status(project.deviate("run --workers 2 --timeout 3s").args(expected.keys()), 1);

    let report = project.report();
    let played = report["played"].as_array().unwrap();
    assert_eq!(played.len(), expected.len());
    let is_wrong = |flow: &&serde_json::Value| match (&expected[flow["source"].as_str().unwrap()], &flow["problem"]) {
        (None, problem) => !problem.is_null(),
        (Some(part), problem) => {
            !["message", "detail"].iter().any(|key| problem[key].as_str().is_some_and(|text| text.contains(part)))
        }
    };
    let describe = |flow: &serde_json::Value| format!("{}:{} {}\n", flow["source"], flow["line"], flow["problem"]);
    assert_eq!(played.iter().filter(is_wrong).map(describe).collect::<String>(), "");

    let warnings = report["warnings"].to_string();
    assert!(warnings.contains("only a warning") && warnings.contains("GET /status/404 gave HTTP 404"), "{warnings}");
}
