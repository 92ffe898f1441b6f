use crate::{Folder, finish, own};

const WIDGET_FLOWS: [&str; 4] = ["widgets/files.flow", "widgets/form.flow", "widgets/lists.flow", "widgets/menus.flow"];

fn plays_every_widget(program: &str) {
    let folder = Folder::with(&[&WIDGET_FLOWS[..], &["home/notes.txt"]].concat());
    let printed = folder.drive(&own(program), &format!("run {}", WIDGET_FLOWS.join(" ")), 0);
    assert!(printed.contains("4 flows passed"), "{printed}");
}

#[test]
fn each_kind_of_widget_works_in_gtk() {
    plays_every_widget("gtk_widgets");
}

#[test]
fn each_kind_of_widget_works_in_qt() {
    plays_every_widget("qt_widgets");
}

#[test]
fn seven_times_six_is_42_and_not_43() {
    for app in ["galculator", "speedcrunch"] {
        let folder = Folder::with(&[&format!("{app}.flow")]);
        let wrong = folder.read(&format!("{app}.flow")).replace("42", "43");
        let folder = folder.and("wrong.flow", &wrong);
        let printed = folder.drive(app, &format!("run {app}.flow {app}.flow wrong.flow --timeout 1s"), 1);
        assert!(printed.contains("1 flow failed, 2 passed") && printed.contains("FAILED  wrong.flow"), "{printed}");
    }
}

#[test]
fn a_step_says_what_keeps_it_from_its_widget() {
    let behind = "click menuitem \"File\"\nclick \"Rename\"\nclick \"Send\"";
    let folder = Folder::new().and("a.flow", behind).and("b.flow", "click \"Undo\"").and("c.flow", "click css \"#a\"");
    let printed = folder.drive(&own("gtk_widgets"), "run a.flow b.flow c.flow --timeout 500ms", 1);
    for reason in ["stays covered by the dialog \"Rename\"", "stays disabled", "is for pages"] {
        assert!(printed.contains(reason), "{printed}");
    }
}

#[test]
fn every_target_that_inspect_prints_can_be_pasted_into_a_flow() {
    let folder = Folder::new().and("first.flow", "fill \"Name\" \"Ada\"");
    let printed = folder.driving(&own("qt_widgets"), "inspect first.flow --screenshot it.jpg").output().unwrap();
    let targets = crate::Printed::from(printed).expect(0, &[]);
    let line_of = |target: &str| targets.lines().find(|line| line.starts_with(target)).unwrap_or_default();
    assert!(line_of("textbox \"Name\"").ends_with("# is \"Ada\""), "{targets}");
    assert!(line_of("combobox \"Colour\"").contains("offers \"Red\" \"Green\""), "{targets}");
    assert!(std::fs::read(folder.0.path().join("it.jpg")).unwrap().starts_with(&[0xff, 0xd8]));

    let pasted = targets.lines().filter(|line| !line.starts_with('#')).map(|target| target.split(" #").next().unwrap());
    let pasted: String = pasted.map(|target| format!("read {target} as it\n")).collect();
    folder.and("pasted.flow", &pasted).drive(&own("qt_widgets"), "run pasted.flow", 0);
}

#[test]
fn a_script_of_the_papers_plays() {
    let script = "(# Renaming #)\n(\"Widgets\" \"File\")\n(\"Widgets\" \"Rename\")\nDeviate\n\
        (\"Rename\" \"New name\" \"solardat\")\n(\"Rename\" \"OK\")";
    let folder = Folder::new().and("rename.txt", script);
    finish(&mut folder.deviate("convert rename.txt -o rename.flow"), 0);
    let checked = folder.read("rename.flow") + "expect text \"Renamed to solardat\"";
    folder.and("checked.flow", &checked).drive(&own("gtk_widgets"), "run checked.flow rename.txt", 0);
}

#[test]
fn an_oracle_of_square_roots_judges_galculators_display() {
    let table = |root: fn(f64) -> f64| {
        let rows = (1..=40).map(|step| f64::from(step) * 2.5).map(|x| format!("{x},{}\n", root(x)));
        format!("x,root\n{}", rows.collect::<String>())
    };
    let folder = Folder::with(&["root.flow"]).and("true.csv", &table(f64::sqrt)).and("false.csv", &table(f64::cbrt));
    for (name, status) in [("true", 0), ("false", 1)] {
        finish(&mut folder.deviate(&format!("oracle train {name}.csv --output root -o {name}.oracle")), 0);
        folder.drive("galculator", &format!("run root.flow --oracle {name}.oracle --samples 4"), status);
    }
    assert_eq!(folder.report()["findings"][0]["problem"]["check"], "wrong-answer");
}
