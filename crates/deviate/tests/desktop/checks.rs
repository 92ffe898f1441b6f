use crate::{Folder, finish, own};

#[test]
fn each_way_to_fail_is_told_from_the_others_and_from_quitting() {
    let verdicts = [
        ("Hang", Some(("hang", "stopped responding"))),
        ("Segfault", Some(("crash", "died of SIGSEGV"))),
        ("Late abort", Some(("crash", "died of SIGABRT"))),
        ("Exit", Some(("crash", "exited with status 3"))),
        ("Assert", Some(("crash", "Assertion `count > 0' failed"))),
        ("Critical", Some(("critical", "gtk_window_resize: assertion 'width > 0' failed"))),
        ("Traceback", Some(("exception", "KeyError: 'missing'"))),
        ("Quit", None),
        ("Chatter", None),
        ("Slow", None),
    ];
    let file = |button: &str| format!("{}.flow", button.replace(' ', "-"));
    let write = |folder: Folder, (button, _): &(&str, _)| folder.and(&file(button), &format!("click \"{button}\""));
    let folder = verdicts.iter().fold(Folder::new(), write);
    folder.drive(&own("faults"), &format!("run {}", verdicts.map(|(button, _)| file(button)).join(" ")), 1);
    let report = folder.report();
    for (button, verdict) in verdicts {
        let played = report["played"].as_array().unwrap().iter().find(|it| it["source"] == file(button)).unwrap();
        let problem = &played["problem"];
        let is_so =
            |(check, words)| problem["check"] == check && problem["message"].as_str().unwrap().contains::<&str>(words);
        assert!(verdict.map_or(problem.is_null(), is_so), "{button}: {problem}");
    }
    assert!(folder.read("deviate-out/report.html").contains("data:image/jpeg;base64,"));
}

#[test]
fn what_the_program_says_as_it_starts_fails_a_run_unless_it_is_allowed() {
    let app = "echo 'Qt-CRITICAL **: no theme' >&2; exec speedcrunch";
    let folder = Folder::new().and("a.flow", "expect window").and("b.flow", "allow \"no theme\"\nexpect window");
    let printed = folder.drive(app, "run a.flow b.flow", 1);
    assert!(printed.contains("FAILED  a.flow") && printed.contains("passed  b.flow"), "{printed}");
}

#[test]
fn reading_a_program_sets_off_no_critical_of_its_own() {
    // GTK logs one for each tab of this dialog as it closes, if anyone listens to its accessibility events.
    let flow = "click menuitem \"File\"\nclick \"Print\"\nexpect tab\nback\nexpect no dialog";
    Folder::new().and("a.flow", flow).drive("mousepad", "run a.flow --confinement any", 0);
}

#[test]
fn a_secret_reaches_no_output() {
    let folder = Folder::new().and("a.flow", "fill testid \"place\" \"${env.CODE}\"\nexpect textbox is \"other\"");
    for (line, status) in [("run a.flow --timeout 200ms", 1), ("inspect a.flow --timeout 200ms", 1)] {
        let printed = finish(folder.driving(&own("faults"), line).env("CODE", "walnut-4711"), status);
        let all = printed + &folder.read("deviate-out/report.json");
        assert!(all.contains("${env.CODE}") && !all.contains("walnut"), "{all}");
    }
}
