use deviate_convert::import::{Imported, Importer, Unreadable};
use serde_json::{Value, json};

use crate::body;

/// Each command is a line of `command | target | value`.
fn import(tests: &[(&str, &str)]) -> Result<Vec<Imported>, Unreadable> {
    let command =
        |line: &str| Value::from_iter(["command", "target", "value"].into_iter().zip(line.split('|').map(str::trim)));
    let test = |(name, lines): &(&str, &str)| json!({ "name": name, "commands": Value::from_iter(lines.lines().map(command)) });
    Importer::default()
        .recording(&json!({ "url": "http://localhost:3000", "tests": Value::from_iter(tests.iter().map(test)) }))
}

#[track_caller]
fn flow_of(commands: &str) -> String {
    body(&import(&[("test", &format!("open | /\n{commands}"))]).unwrap()[0]).join("\n")
}

#[test]
fn commands_become_steps() {
    for (commands, steps) in [
        ("click | linkText=Log in", r#"click link "Log in""#),
        ("click | id=a:b\ntype | id=a:b | it's", r#"fill css "[id='a:b']" "it's""#),
        ("mouseOver | //nav/a", r#"hover xpath "//nav/a" nth 1"#),
        (
            "sendKeys | name=q | ab\nsendKeys | name=q | c${KEY_ENTER}",
            "type css \"[name='q']\" \"abc\"\npress \"Enter\"",
        ),
        ("sendKeys | id=q | ${KEY_CTRL}a", "click css \"#q\"\npress \"Control+a\""),
        ("click | id=s\nselect | id=s | label=A=B", r##"select css "#s" "A=B""##),
        ("verifyNotChecked | id=c", r##"expect no css "#c" is "yes""##),
        ("waitForElementNotPresent | css=.busy | 3000", r#"expect no css ".busy""#),
        (
            "storeText | id=t | sum\nassertValue | id=u | ${sum}",
            "read css \"#t\" as sum\nexpect css \"#u\" is \"${sum}\"",
        ),
        ("click | id=d\ndismissConfirmation", "dialog dismiss\nclick css \"#d\""),
        ("times | 2\ncheck | id=c\nend", "check css \"#c\"\ncheck css \"#c\""),
    ] {
        assert_eq!(flow_of(commands), steps);
    }
}

#[test]
fn what_a_condition_guards_is_not_played() {
    let flow =
        flow_of("if | ${count} > 1\nwhile | true\nend\nclick | id=delete\nend\n//click | id=off\nclick | id=after");
    let steps: Vec<&str> = flow.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(steps, [r##"click css "#after""##]);
    assert!(flow.contains("# not carried over: click id=delete") && flow.contains("id=off"), "{flow}");
}

#[test]
fn a_test_that_is_run_by_others_is_written_out_with_their_values() {
    let tests = import(&[
        ("sign in", "open | /login\ntype | id=user | ${user}\ntype | id=pw | ${word}\nrun | sign in"),
        ("right", "store | ann | user\nstore | abc | word\nrun | sign in"),
        ("wrong", "store | ann | user\nstore | xyz | word\nrun | sign in"),
    ])
    .unwrap();
    assert_eq!(body(&tests[0])[..2], [r##"fill css "#user" "ann""##, r##"fill css "#pw" "${env.PASSWORD}""##]);
    assert_eq!(body(&tests[1])[1], r##"fill css "#pw" "${env.PASSWORD_2}""##);
    assert!(tests[1].losses[0].message.contains("already running"));
    assert_eq!(tests.iter().map(|test| test.is_a_part).collect::<Vec<_>>(), [false, false, true]);
    assert!(tests.iter().all(|test| !test.flow.to_string().contains("abc")));
}

#[test]
fn a_test_with_no_page_of_its_own_gets_one_and_a_warning() {
    let test = import(&[("test", "click | id=go")]).unwrap().remove(0);
    assert_eq!((body(&test).len(), test.losses.len()), (1, 1));
}

#[test]
fn files_that_grow_without_end_are_refused_or_cut_short() {
    let nested = format!("{}click | id=a\n{}", "times | 1\n".repeat(40), "end\n".repeat(40));
    for (commands, part) in [("times | 99999999999\nend", "more than"), (nested.as_str(), "deep")] {
        assert!(import(&[("test", commands)]).unwrap_err().message.contains(part));
    }
    let doubling =
        format!("store | ab | text\n{}type | id=a | ${{text}}", "store | ${text}${text} | text\n".repeat(60));
    assert!(import(&[("test", &doubling)]).map_or(true, |tests| tests[0].flow.to_string().len() < 1 << 20));
}

#[test]
fn a_password_is_hidden_however_it_is_spelled() {
    let flow = flow_of(
        "type | id=loginPass | P@ss w0rd!\nopen | /in?a=P%40ss%20w0rd!&b=P%40ss+w0rd%21\n\
        executeScript | return 'Walnut-4711' | password\nstoreText | id=t | tenant\n\
        open | https://ann:Medlar-1234@host.test/${tenant}\nif | true\nopen | https://ann:Sloe-5555@host.test\nend",
    );
    assert!(["w0rd", "Walnut", "Medlar", "Sloe"].iter().all(|secret| !flow.contains(secret)), "{flow}");
}

#[test]
fn a_pattern_is_not_taken_for_text() {
    assert!(flow_of("assertText | id=t | glob:Hel*").contains("a flow has no patterns"));
    assert_eq!(flow_of("assertText | id=t | exact:Hel*"), r##"expect css "#t" is "Hel*""##);
}
