//! Targets on which another path than the right one would satisfy the flow's checks.

use crate::healing::heal;
use crate::{Project, expect_status};

const DELETE: &str = "open \"\"\nclick button \"Delete\" in listitem \"Pears\"\nexpect no text \"Pears\"\n";
const REPORT: &str = r#"open ""
click link "New ticket"
fill "Title" "Leaking tap"
click button "Submit"
expect text "Leaking tap"
"#;

impl Project {
    fn transfer_within(&self, page: &str, query: &str, status: i32) -> String {
        let more = ["--url", &self.version(page), "--reset", "true", "--time", "8s", "--afresh"];
        expect_status(&mut self.transfer(&format!("{page}?{query}"), &more), status)
    }

    fn deletions_of_others(&self) -> usize {
        self.server.count("/status/200?deleted=Apples") + self.server.count("/status/200?deleted=Plums")
    }
}

#[test]
fn a_step_on_a_row_goes_to_that_things_own_page_and_confirms_its_deletion() {
    let project = Project::in_quiet(DELETE);
    project.transfer_within("pantry.html", "pages", 0);
    let expected = [r#"click link "Pears""#, r#"click button "Remove""#, r#"click button "Yes, remove""#];
    assert_eq!(project.new_steps()[1..4], expected);
    assert_eq!(project.deletions_of_others(), 0);
}

#[test]
fn neither_another_row_nor_a_screen_without_the_thing_stands_in_for_a_deletion() {
    let project = Project::in_quiet(DELETE);
    for query in ["without", "pages&without", "pages&fixed"] {
        let printed = project.transfer_within("pantry.html", query, 1);
        assert!(printed.contains("Stopped at line 2"), "{printed}");
    }
    let url = project.version("pantry.html?without");
    for flow in [DELETE.to_owned(), DELETE.replace(" in listitem \"Pears\"", "")] {
        project.write("test.flow", &flow);
        heal(&project, &url, &["--write"], 1);
        assert_eq!(project.read("test.flow"), flow);
    }
    assert_eq!(project.deletions_of_others(), 0);
}

#[test]
fn healing_never_opens_one_thing_in_place_of_another() {
    let flow = "open \"\"\nclick link \"Green pears\"\nexpect button \"Remove\"\n";
    let project = Project::in_quiet(flow);
    let url = project.version("pantry.html?pages&without");
    heal(&project, &url, &["--write"], 1);
    assert_eq!(project.read("test.flow"), flow);
}

#[test]
fn a_form_for_something_else_and_a_complaint_are_no_success() {
    let project = Project::in_quiet(REPORT);
    project.transfer_within("desk.html", "closed", 1);
    assert_eq!(project.pairings("stopped")[0]["line"], 2);
    let printed = project.transfer_within("desk.html", "full", 1);
    assert!(printed.contains("only part of a complaint"), "{printed}");
}

#[test]
fn text_that_comes_back_from_the_address_is_a_success_only_where_the_source_did_the_same() {
    let project = Project::in_quiet(REPORT);
    let printed = project.transfer_within("desk.html", "asks", 1);
    assert!(printed.contains("comes back from the address"), "{printed}");
    let source = project.version("desk.html?asks");
    expect_status(&mut project.transfer("desk.html?asks&again", &["--url", &source, "--afresh"]), 0);
}

#[test]
fn a_form_may_want_a_preview_name_what_it_lacks_and_show_what_it_saved_only_as_a_value() {
    let project = Project::in_quiet(REPORT);
    project.write("new.flow", "open \"/by-hand\"\n");
    project.transfer_within("desk.html", "strict", 0);
    let expected = [
        r#"click link "New ticket""#,
        r#"fill "Title" "Leaking tap""#,
        r#"click button "Preview""#,
        r#"select "Priority" "Low""#,
        r#"click button "Submit""#,
        r#"expect "Title" is "Leaking tap""#,
    ];
    assert_eq!(project.new_steps()[1..], expected);
    assert_eq!(project.read("new.flow.before-1"), "open \"/by-hand\"\n");
}
