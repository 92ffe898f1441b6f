//! Tests of the real Playwright come in as traces, and exports are run by Playwright and by the Recorder's library.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::server::TESTS;
use crate::{Project, expect_status};

/// Each flow on `counter.html`, and a part of the error that its Playwright test must fail with, if any.
const EXPORTS: [(&str, Option<&str>); 5] = [
    (
        r#"# Text stays text: "`'); */ ${x} \
        open "/counter.html"
        fill "Note" "\"'`$${a}\\\n\u2028*/"
        expect "Said" is "%22'%60%24%7Ba%7D%5C%0A%E2%80%A8*%2F"
        type "user" "sam${unique}"
        fill "Word" "${env.WORD}"
        press "Enter"
        expect text "Hello sam${unique}, with 5"
        check "Gift wrap" "on"
        select "Size" "${size}"
        expect "Size" is "Large (XL)"
        select "Delivery" "Courier"
        expect radio "Courier" is "yes"
        upload "Photo" "sample:small.png"
        expect "Said" is "small.png has 124"
        click button "Remove" in row "Atlas"
        expect row "Atlas of Rivers"
        click button "Remove" near "Harbour"
        expect no text "Harbour"
        read "Total" as total
        expect "Total" is "1204" within 0.1%
        dialog accept "${total}"
        click button "Rename"
        expect "Said" is "$1,204.50"
        click "Subscribe"
        click link "Invoice"
        expect download "INVOICE"
        click link "Terms"  # opens a new tab
        expect url "/status/200""#,
        None,
    ),
    ("# Uncaught exception: other\nallow \"no order *\"\nopen \"/counter.html\"\nclick button \"trash\"", None),
    ("# Server error: it\nopen \"/status/503\"", Some("GET /status/503 gave HTTP 503")),
    ("open \"/counter.html\"\nfill \"Note\" \"Denied\"\nnever \"Said\" is \"Denied\"", Some("Denied")),
    ("open \"/counter.html\"\nexpect refusal\nfill \"User\" \"\"\nclick \"Sign in\"", Some("turn the input down")),
];

impl Project {
    /// With a configuration for Playwright, and the packages where Node looks for them.
    fn with_node() -> Self {
        let project = Self::with_flow("");
        std::os::unix::fs::symlink(format!("{TESTS}/../../../node_modules"), project.path("node_modules")).unwrap();
        project.write("package.json", r#"{ "type": "module" }"#);
        ["playwright.config.js", "replay.js"].iter().for_each(|name| project.copy(name, ""));
        project
    }

    fn copy(&self, name: &str, folder: &str) {
        fs::create_dir_all(self.path(folder)).unwrap();
        fs::copy(format!("{TESTS}/playwright/{name}"), self.path(folder).join(name)).unwrap();
    }

    fn node(&self, script: &str) -> Command {
        let mut node = Command::new("node");
        let browser =
            ["chromium-headless-shell", "chromium", "google-chrome"].into_iter().find_map(|it| which::which(it).ok());
        node.arg(script).current_dir(&self.folder).env("BROWSER_PATH", browser.expect("Chromium is on the PATH"));
        node
    }

    /// Each test's errors, by its project and its file. `apps` is as `playwright.config.js` says.
    fn playwright(&self, apps: Value, trace: &str) -> BTreeMap<(String, String), String> {
        let mut node = self.node("node_modules/@playwright/test/cli.js");
        let output = node.args(["test", "--trace", trace]).env("APPS", apps.to_string()).env("WORD", "hazel").output();
        assert!(self.path("results.json").exists(), "{output:?}");
        let mut results: Value = serde_json::from_str(&self.read("results.json")).unwrap();
        assert_eq!(results["errors"], json!([]));
        let (mut errors, mut suites) = (BTreeMap::new(), vec![results.take()]);
        let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
        while let Some(suite) = suites.pop() {
            suites.extend(items(&suite["suites"]));
            for (spec, test) in items(&suite["specs"])
                .iter()
                .flat_map(|spec| items(&spec["tests"]).into_iter().map(move |it| (spec, it)))
            {
                let key = [&test["projectName"], &spec["file"]].map(|it| it.as_str().unwrap().to_owned());
                let error = test["results"][0]["error"]["message"].as_str().unwrap_or_default();
                assert_eq!(error.is_empty(), test["results"][0]["status"] == "passed", "{test}");
                errors.entry(key.into()).or_insert_with(String::new).push_str(error);
            }
        }
        errors
    }

    fn convert(&self, words: &str) -> String {
        expect_status(self.program().arg("convert").args(words.split(' ')), 0)
    }
}

#[test]
fn a_playwright_test_is_explored_and_its_findings_fail_until_the_app_is_fixed() {
    let project = Project::with_node();
    let [(_planted, planted), (_fixed, fixed)] = [&[][..], &["--fixed"]].map(|more| project.demo(more));
    project.copy("booking.spec.js", "booking");
    project.copy("counter.spec.js", "counter");
    let errors = project.playwright(json!({ "booking": planted, "counter": project.server.url }), "on");
    assert!(errors.len() == 2 && errors.values().all(String::is_empty), "{errors:#?}");
    the_suite_converts_and_its_flows_pass(&project);

    let trace =
        project.files("test-results").into_iter().find(|folder| folder.to_string_lossy().contains("book-a-table"));
    let search = "--seed 1 --workers 1 --generations 1 --pool-size 12 --shrink-time 1ms --export playwright,recorder";
    expect_status(project.program().arg("explore").arg(trace.unwrap().join("trace.zip")).args(search.split(' ')), 1);
    let findings = project.report()["findings"].as_array().unwrap().clone();
    assert!(findings.len() >= 3, "{findings:#?}");

    // Playwright is slow to start, so one run takes these too.
    export_flows_of_every_kind(&project);
    let apps = json!({ "deviate-out planted": planted, "deviate-out fixed": fixed, "exports": project.server.url });
    let errors = project.playwright(apps, "off");
    assert_eq!(errors.len(), 2 * findings.len() + EXPORTS.len());
    for (error, (flow, part)) in errors.values().skip(2 * findings.len()).zip(EXPORTS) {
        assert!(part.map_or(error.is_empty(), |part| error.contains(part)), "{flow}\n{error}");
    }
    for finding in &findings {
        let file = finding["file"].as_str().unwrap().replace(".flow", ".spec.ts");
        let error_on =
            |app: &str| errors.iter().find(|(key, _)| key.0.ends_with(app) && key.1.ends_with(&file)).unwrap().1;
        let message = finding["problem"]["message"].as_str().unwrap().replace('"', "\\\"");
        assert!(error_on("planted").contains(&message), "{message}: {}", error_on("planted"));
        assert_eq!(error_on("fixed"), "", "{file}");
    }
    the_recordings_fail_until_the_app_is_fixed(&project, &findings, &fixed);
}

fn the_suite_converts_and_its_flows_pass(project: &Project) {
    let printed = project.convert("test-results -o flows");
    let relying = ["API requests", "page.route", "storageState"]
        .map(|what| printed.split("\n\n").find(|list| list.starts_with("These") && list.contains(what)));
    assert!(
        relying.iter().all(|list| list.is_some_and(|list| list.ends_with(":\n  flows/lean-on-fixtures.flow"))),
        "{printed}"
    );
    let flow = project.read("flows/use-the-counter.flow");
    for part in ["# sign in", r#"select "Size" "Large (XL)""#, r#"in row "Harbour""#, r#""../counter/counter.spec.js""#]
    {
        assert!(flow.contains(part), "{flow}");
    }
    assert_eq!(flow.matches("hover checkbox").count(), 1, "{flow}");
    assert!(!(printed + &flow).contains("walnut"), "{flow}");
    expect_status(project.program().args(["run", "flows/use-the-counter.flow"]).env("PASSWORD", "walnut-4711"), 0);
}

fn the_recordings_fail_until_the_app_is_fixed(project: &Project, findings: &[Value], fixed: &str) {
    project.convert(&format!("deviate-out/findings -o fixed --format recorder --url {fixed}"));
    // The first and the last are of different checks, and each replay takes seconds.
    let recording = |finding: &Value| finding["file"].as_str().unwrap().replace(".flow", ".json");
    let planted = [&findings[0], &findings[findings.len() - 1]].map(|it| format!("deviate-out/{}", recording(it)));
    let fixed = [0, findings.len() - 1].map(|index| project.files("fixed").remove(index));
    let output = project.node("replay.js").args(planted).args(fixed).output().unwrap();
    let verdicts = ["failed its check", "failed its check", "passed", "passed"];
    assert_eq!(crate::printed(&output).trim(), json!(verdicts).to_string());
}

fn export_flows_of_every_kind(project: &Project) {
    for (index, (flow, _)) in EXPORTS.iter().enumerate() {
        project.write("test.flow", flow);
        project.convert(&format!("test.flow -o exports/{index}.spec.{} --var size=large", ["ts", "js"][index % 2]));
    }
}
