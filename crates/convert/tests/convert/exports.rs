use deviate_convert::export::{Exported, Format, NoAddress, Settings};
use deviate_convert::import::Importer;
use deviate_flow::Flow;

fn export(format: Format, flow: &str) -> Exported {
    let settings = Settings {
        url: "http://localhost:3000".parse().ok(),
        variables: vec![("size".to_owned(), "Large".to_owned())],
        folder: "../flows/".to_owned(),
        ..Settings::default()
    };
    format.export(&Flow::parse(flow).unwrap(), &settings).unwrap()
}

#[test]
fn steps_become_playwrights_own_calls() {
    for (steps, code) in [
        (
            r#"click button "Remove" in row "Atlas""#,
            r#"page.getByRole("row", { name: "Atlas" }).getByRole("button", { name: "Remove" }).click()"#,
        ),
        (r#"fill "User" "sam${unique}""#, r#"page.getByLabel("User").fill("sam" + unique)"#),
        (r#"fill testid "word" nth 2 "${env.WORD}""#, r#"page.getByTestId("word").nth(1).fill(env("WORD"))"#),
        (r#"select "Size" "${size}""#, r#"choose(page.getByLabel("Size"), "Large")"#),
        ("read status as size\npress \"${size}\"", "page.keyboard.press(read.size)"),
        (r#"press "ctrl+KeyA""#, r#"page.keyboard.press("Control+a")"#),
        (r#"upload "Photo" "me.png""#, r#"besideTest("../flows/me.png")"#),
        (r#"expect checkbox "Gift" is "off""#, ".first()).not.toBeChecked()"),
        ("hurry\nclick button\nreload", "click({ noWaitAfter: true });\n  await page.reload()"),
        ("click button\nreload", "click();\n  page = await settled();\n  await page.reload()"),
    ] {
        let exported = export(Format::Playwright, &format!("open \"/\"\n{steps}"));
        assert!(exported.text.contains(code) && exported.losses.is_empty(), "{steps}: {exported:#?}");
    }
}

#[test]
fn a_finding_carries_its_own_check_and_no_other() {
    let checks = [
        ("Uncaught exception", "collectExceptions"),
        ("Server error", "collectServerErrors"),
        ("Broken text", "brokenText"),
        ("Blank page", "blankPage"),
    ];
    for title in checks.map(|(title, _)| title).into_iter().chain(["A happy path"]) {
        let text = export(Format::Playwright, &format!("# {title}: at last\nopen \"/\"")).text;
        checks.iter().for_each(|(own, helper)| assert_eq!(text.contains(helper), *own == title, "{title}: {text}"));
    }
}

#[test]
fn javascript_has_no_types() {
    let flow = "dialog dismiss\nopen \"/\"\nread status as sum\nalways main";
    assert!(export(Format::Playwright, flow).text.contains("(page: Page)"));
    let text = export(Format::PlaywrightJavaScript, flow).text;
    assert!(![": Page", ": string", ": Dialog", "import type", "@type {"].iter().any(|it| text.contains(it)), "{text}");
}

#[test]
fn what_a_format_cant_say_is_a_comment_and_is_reported() {
    let flow = "open \"/\"\nupload \"Photo\" \"me.png\"\nfill \"Word\" \"${word}\"\nexpect refusal\nclick button";
    for (format, lines) in [(Format::Playwright, &[3][..]), (Format::Recorder, &[2, 3, 4, 5])] {
        let Exported { text, losses } = export(format, flow);
        assert_eq!(losses.iter().map(|loss| loss.line).collect::<Vec<_>>(), lines);
        assert!(losses.iter().all(|loss| text.contains(&loss.message.replace('"', "\\\""))), "{text}");
    }
}

#[test]
fn a_recording_reads_back_as_the_flow_that_it_came_from() {
    let flow = r#"# Order
# Recorded at http://localhost:3000/
open "/shop"
# It's "quoted" */
fill textbox "Note" "a\n\u2028\\ $${b}"
press "Control+Enter"
hover link "Basket"
doubleclick css "tr"
back
"#;
    let recording = serde_json::from_str(&export(Format::Recorder, flow).text).unwrap();
    let test = Importer::default().recording(&recording).unwrap().remove(0);
    let lines = test
        .flow
        .to_string()
        .lines()
        .filter(|line| !line.contains("not carried over"))
        .map(|it| format!("{it}\n"))
        .collect::<String>();
    assert_eq!(lines, flow);
}

#[test]
fn a_recording_needs_the_apps_address() {
    let export = |flow: &str| Format::Recorder.export(&Flow::parse(flow).unwrap(), &Settings::default()).map(drop);
    assert_eq!(export("open \"/\""), Err(NoAddress));
    assert_eq!(export("open \"http://localhost:3000\"\nopen \"/next\""), Ok(()));
}

#[test]
fn a_finding_on_a_phone_is_exported_for_one() {
    let screen = Some(deviate_convert::export::Screen { width: 390, height: 844, is_handheld: true });
    let settings = Settings { url: "http://localhost:3000".parse().ok(), screen, ..Settings::default() };
    for (_, format) in Format::NAMES {
        let text = format.export(&Flow::parse("open \"/\"").unwrap(), &settings).unwrap().text;
        assert!(text.contains(": 390") && text.contains(": 844"), "{text}");
    }
}
