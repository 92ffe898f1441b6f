use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use deviate_events::{Check, Event, Origin, Picture};
use deviate_report::{Command, Ending};
use deviate_screen::Bounds;

use crate::fixture::*;

fn pictured(number: usize) -> Event {
    let mut finding = finding(number, "boom");
    let outline = Some(Bounds { left: 105.0, top: 205.0, width: 50.0, height: 20.0 });
    finding.steps[1].picture = Some(Picture { outline, ..picture(b"the cart") });
    finding.steps[2].picture = Some(picture(b"the cart"));
    finding.picture = Some(picture(b"the error page"));
    Event::Finding(finding)
}

#[test]
fn findings_come_first_with_all_their_evidence() {
    let warning = Event::Warning(problem(Check::BrokenLink, "a dead link"));
    let noise = Event::Noise(problem(Check::Exception, "always there"));
    let html = explore(vec![warning, noise, flaky(0, "rare"), pictured(1), progress()]).html;
    assert_in_order(
        &html,
        &[
            r#"id="finding-1""#,
            "open home",
            r#"<li class="stray">"#,
            "fill Quantity -1",
            "a negative number",
            r#"<rect class="outline" x="100" y="200" width="60" height="30""#,
            "fails here",
            "The screen at the end",
            "at cart.js:7",
            "deviate run ",
            "# flow 1: boom",
            r#"id="flaky-1""#,
            "failed in 2 of 5 replays",
            "always there",
            "a dead link",
            "75%",
            "pullback",
        ],
    );
}

#[test]
fn only_a_long_way_to_the_first_stray_is_folded() {
    let mut long = finding(0, "boom");
    long.steps.splice(0..0, vec![step("click Next", Origin::Flow); 9]);
    let html = explore(vec![Event::Finding(long), found(1, "short")]).html;
    assert_eq!(html.matches("follow the flow").count(), 1);
    assert!(html.contains("Steps 1 to 8 follow the flow"));
    assert_eq!(html.matches(r#"class="own lead-in""#).count(), 8);
}

#[test]
fn a_thumbnail_closes_in_on_the_widget_and_stays_on_the_screen() {
    let html = explore(vec![pictured(0)]).html;
    assert!(html.contains(r#"viewBox="2 135 256 160""#));
    let mut finding = finding(0, "boom");
    let outline = Some(Bounds { left: 1270.0, top: -10.0, width: 50.0, height: 20.0 });
    finding.steps[1].picture = Some(Picture { outline, ..picture(b"a corner") });
    assert!(explore(vec![Event::Finding(finding)]).html.contains(r#"viewBox="1024 0 256 160""#));
}

#[test]
fn a_picture_is_embedded_once() {
    let html = explore(vec![pictured(0), pictured(1)]).html;
    assert_eq!(html.matches("data:image/jpeg").count(), 2);
    assert_eq!(html.matches(&STANDARD.encode(b"the cart")).count(), 1);
    assert!(html.matches(r##"href="#picture-0""##).count() >= 4);
}

#[test]
fn it_refers_to_nothing_outside_itself() {
    let html = explore([hostile_events(), vec![pictured(0), progress()]].concat()).html;
    assert!(html.split("href=\"").skip(1).all(|target| target.starts_with('#') || target.starts_with("data:")));
    assert!(!html.contains(" src=") && !html.contains("url(") && !html.contains("@import"));
}

#[test]
fn a_halt_shows_the_last_strays_and_the_failing_screen() {
    let html = explore(vec![played("buy.flow", Some("no such button")), halted()]).html;
    let picture = STANDARD.encode(b"last screen");
    assert_in_order(&html, &["no longer passes", "click Wipe", "buy.flow:4", "click Pay", "#picture-0", &picture]);
}

#[test]
fn the_apps_text_stays_text() {
    for command in [Command::Run, Command::Explore] {
        let html = report(invocation(command), hostile_events(), Ending::CouldNotRun(HOSTILE.to_owned())).html;
        assert_only_text(&html);
        assert_eq!(html.matches("<script>").count(), 1);
        assert!(html.contains("alert(1)") && !html.contains("\"']]"));
    }
}
