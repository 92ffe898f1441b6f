use deviate_convert::export::{Exported, Format, Settings};
use deviate_flow::Flow;

fn export(flow: &str) -> Exported {
    let settings = Settings { folder: "../flows/".to_owned(), ..Settings::default() };
    Format::Selenium.export(&Flow::parse(flow).unwrap(), &settings).unwrap()
}

#[test]
fn each_step_is_a_call_whose_definition_comes_along() {
    for (steps, code) in [
        (
            r#"click button "Go" in row "Atlas" nth 2"#,
            r#"click(Target("button", "Go", within=("row", "Atlas"), nth=2))"#,
        ),
        (
            r#"doubleclick "Go" in main near "Top""#,
            r#"double_click(Target(name="Go", within=("main", None), near="Top"))"#,
        ),
        (r#"type css "a" "{x}\"\\\n\u2028$${y}""#, r#"type(Target(css="a"), "{x}\"\\\n\u2028${y}")"#),
        (r#"fill testid "a" "b${unique}${env.C}""#, r#"fill(Target(testid="a"), "b" + unique + os.environ["C"])"#),
        (
            "read status as size\nselect combobox nth 1 \"${size}\"",
            r#"select(Target("combobox", nth=1), read["size"])"#,
        ),
        (r#"uncheck xpath "//input""#, r#"uncheck(Target(xpath="//input"))"#),
        (r#"press "ctrl+KeyA""#, r#"press("Control+a")"#),
        (r#"upload "Photo" "me.png""#, r#"upload(Target(name="Photo"), beside_test("../flows/me.png"))"#),
        (r#"upload "Photo" "sample:large.png""#, r#"upload(Target(name="Photo"), sample_file("large.png"))"#),
        ("dialog dismiss\nreload", "answer_dialogs(False)\n    app.reload()"),
        (r#"expect status is "12" within 1%"#, r#"expect(has_number(Target("status"), "12", "1%"))"#),
        (r#"expect no download "csv""#, r#"expect_no(downloaded("csv"))"#),
        (r#"never url "/denied""#, "never(url_holds(\"/denied\"))\n    app.open"),
        (
            "expect refusal\nscroll",
            "open(\"/\")\n    with pytest.raises(exceptions.TimeoutException):\n        app.scroll()",
        ),
    ] {
        let Exported { text, losses } = export(&format!("open \"/\"\n{steps}"));
        assert!(text.contains(&format!("    app.{code}")) && losses.is_empty(), "{steps}: {losses:?}\n{text}");
        let method = code.split('(').next().unwrap();
        assert!(text.contains(&format!("def {method}(self")) && !text.contains("def forward("), "{steps}");
        assert!(!text.contains(".js\"") && !text.contains("export function"), "{steps}");
    }
}

#[test]
fn a_finding_carries_its_own_check_and_what_is_allowed() {
    let text = export("# Server error: GET /a gave HTTP 500\nallow \"/noise\"\nopen \"/a\"").text;
    let test =
        "app.watch_for(server_errors, allow=(\"/noise\",))\n    app.open(\"/a\")\n    app.expect_no_problems()\n";
    assert!(text.contains(test) && text.contains("def server_errors(") && !text.contains("def blank_page("), "{text}");
}

#[test]
fn what_webdriver_cannot_do_is_a_comment_and_is_reported() {
    let exported = export("open \"/\"\nhurry\nclick button\npress \"CapsLock\"\nfill \"Name\" \"${name}\"");
    assert_eq!(exported.losses.iter().map(|loss| loss.line).collect::<Vec<_>>(), [3, 4, 5]);
    assert!(exported.losses.iter().all(|loss| exported.text.contains(&format!("    # {}\n", loss.message))));
}

#[test]
fn pytest_can_collect_it_whatever_the_flow_is_called() {
    assert_eq!(Format::Selenium.file_name("01-blank.page"), "test_01_blank_page.py");
    assert!(export("# coding: 7-bit \"\"\"").text.contains("def test_coding_7_bit(app: App) -> None:\n    pass\n"));
}
