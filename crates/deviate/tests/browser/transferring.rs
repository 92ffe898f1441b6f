use std::process::Command;

use serde_json::Value;

use crate::{Project, expect_status};

const BOOKING: &str = include_str!("../../demo/book-a-table.flow");
const BOOKED: &str = "/status/200?booked=2,19:30,Ada%20Byron";
const NOTICE: &str = r#"# Post a notice
open "./board.html"
fill "Your name" "Ada Byron"
fill "Title" "${title}"
click button "Save"
expect text "${title}"
"#;

impl Project {
    pub fn version(&self, page: &str) -> String {
        format!("{}/versions/{page}", self.server.url)
    }

    pub fn transfer(&self, page: &str, more: &[&str]) -> Command {
        let mut command = self.program();
        command.args(["transfer", "test.flow", "-o", "new.flow", "--to", &self.version(page)]).args(more);
        command
    }

    fn transfer_notice(&self, page: &str, more: &[&str]) -> Command {
        let mut command = self.transfer(page, &["--url", &self.version("board.html"), "--var", "title=Lost umbrella"]);
        command.args(more);
        command
    }

    fn replay(&self, page: &str, more: &[&str]) -> Command {
        let mut command = self.program();
        command.args(["run", "new.flow", "--out", "replay", "--url", &self.version(page)]).args(more);
        command
    }

    /// Without their comments.
    pub fn new_steps(&self) -> Vec<String> {
        let flow = self.read("new.flow");
        let steps = flow.lines().filter(|line| !line.starts_with('#'));
        steps.map(|line| line.split("  #").next().unwrap().to_owned()).collect()
    }

    pub fn pairings(&self, fate: &str) -> Vec<Value> {
        let steps = self.report()["transfer"]["steps"].as_array().unwrap().clone();
        steps.into_iter().filter(|step| step["fate"] == fate).collect()
    }
}

#[test]
fn the_demos_flow_is_carried_to_an_app_with_other_words_another_order_and_more_fields() {
    let project = Project::with_flow(BOOKING);
    let (_demo, url) = project.demo(&["--fixed"]);
    expect_status(&mut project.transfer("bistro.html", &["--url", &url]), 0);
    let steps = project.new_steps();
    for step in [r#"click button "More""#, r#"fill "Party size" "2""#, r#"check "19:30""#, r#"expect text "2 people""#]
    {
        assert!(steps.iter().any(|own| own == step), "{step} is not in {steps:#?}");
    }
    assert!(project.read("new.flow").contains(r#"# line 6: fill "Name" "Ada Byron" (0."#));
    assert!(project.pairings("added").iter().any(|it| it["target"].as_str().unwrap().contains("Phone number")));
    assert!(project.read("deviate-out/report.html").matches("data:image/jpeg").count() > 8);

    // Neither the model nor the source is needed from here on.
    let bookings = project.server.count(BOOKED);
    expect_status(project.replay("bistro.html", &[]).env("DEVIATE_CACHE", "nowhere").env("HF_HUB_OFFLINE", "1"), 0);
    assert_eq!(project.server.count(BOOKED), bookings + 1);
    assert_eq!(project.server.count("/status/200?subscribed"), 0);
}

#[test]
fn a_learned_app_guides_a_transfer_across_a_redesign_with_its_source_gone_and_no_model() {
    let project = Project::with_flow(BOOKING);
    let (demo, url) = project.demo(&["--fixed"]);
    expect_status(project.program().args(["learn", "test.flow", "--url", &url, "-o", "demo.json"]), 0);
    drop(demo);
    let mut transfer = project.transfer("tavern.html", &["--learned", "demo.json"]);
    let printed = expect_status(transfer.env("DEVIATE_CACHE", "empty").env("HF_HUB_OFFLINE", "1"), 0);
    assert!(printed.contains("without embeddings"), "{printed}");
    let bookings = project.server.count(BOOKED);
    expect_status(&mut project.replay("tavern.html", &[]), 0);
    assert_eq!(project.server.count(BOOKED), bookings + 1, "{}", project.read("new.flow"));
}

#[test]
fn an_app_that_lacks_the_feature_is_no_success() {
    let project = Project::in_quiet(BOOKING);
    project.write("new.flow", "open \"/mine\"\n");
    let learned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/learned-1.json");
    let printed = expect_status(&mut project.transfer("takeaway.html", &["--learned", learned, "--time", "8s"]), 1);
    assert!(printed.contains("Stopped at line"), "{printed}");
    assert_eq!(project.report()["status"], "failed");
    assert!(!project.pairings("stopped")[0]["candidates"].as_array().unwrap().is_empty());
    assert!(!project.new_steps().iter().any(|step| step.starts_with("expect")));
    assert_eq!(project.server.count("/status/200?deleted"), 0);
    assert_eq!(project.read("new.flow.before-1"), "open \"/mine\"\n");
    expect_status(&mut project.replay("takeaway.html", &[]), 0);
}

#[test]
fn text_that_is_only_shown_back_is_no_proof_and_the_targets_own_noise_is_allowed() {
    let project = Project::with_flow(NOTICE);
    expect_status(&mut project.transfer_notice("gazette.html?noisy", &["--to-var", "title=Found keys"]), 0);
    let expected = [
        r#"allow "uncaught Error: no adverts""#,
        r#"open "./gazette.html?noisy""#,
        r#"hover "Actions""#,
        r#"click link "Write a notice""#,
        r#"fill "First name" "Ada""#,
        r#"fill "Last name" "Byron""#,
        r#"fill "Subject" "${title}""#,
        r#"click button "Next""#,
        r#"click button "Publish""#,
        r#"expect text "${title}""#,
    ];
    assert_eq!(project.new_steps(), expected);
    assert_eq!(project.report()["noise"].as_array().unwrap().len(), 1);
    assert_eq!(project.server.count("/status/200?deleted"), 0);
    expect_status(&mut project.replay("gazette.html", &["--var", "title=Any other"]), 0);
}

#[test]
fn a_target_that_saves_nothing_or_fails_in_saving_is_no_success() {
    let project = Project::in_quiet(NOTICE);
    let printed = expect_status(&mut project.transfer_notice("gazette.html?forgetful", &["--time", "6s"]), 1);
    assert!(printed.contains("nothing was saved"), "{printed}");
    let printed = expect_status(&mut project.transfer_notice("gazette.html?crashing", &["--afresh"]), 1);
    assert!(printed.contains("TypeError: no press"), "{printed}");
    assert!(!project.read("new.flow").contains("allow"));
}

#[test]
fn a_transfer_goes_on_from_the_line_that_the_user_mends() {
    let project = Project::in_quiet(&NOTICE.replace("${title}", "${env.TITLE}"));
    let transfer = || {
        let mut command = project.transfer_notice("gazette.html", &["--avoid", "write a", "--time", "5s"]);
        command.env("TITLE", "walnut-4711");
        command
    };
    expect_status(&mut transfer(), 1);
    let unfinished = project.read("new.flow");
    assert!(unfinished.contains("# STOPPED at line 3"), "{unfinished}");
    project.write("new.flow", &format!("{unfinished}hover \"Actions\"\nclick link \"Write a notice\"\n"));
    let printed = expect_status(&mut transfer(), 0);
    assert_eq!(project.pairings("given").len(), 2);
    for text in [printed, project.read("new.flow"), project.read("deviate-out/report.html")] {
        assert!(!text.contains("walnut-4711") && !text.contains("STOPPED"), "{text}");
    }
}
