//! What gets a user started: `init`, `doctor`, completions and help.
#![cfg(test)]

mod support;

use support::{Folder, Printed};

fn run(folder: &Folder, line: &str) -> Printed {
    folder.deviate(line).output().unwrap().into()
}

#[test]
fn init_writes_what_is_missing_and_replaces_nothing() {
    let folder = Folder::new().and("first.flow", "back\n");
    let printed = run(&folder, "init --url localhost:9").expect(0, &[]);
    assert!(printed.contains("Wrote deviate.toml") && printed.contains("Kept first.flow"), "{printed}");
    assert!(folder.read("deviate.toml").contains("\nurl = \"localhost:9\"\n"));
    assert_eq!(folder.read("first.flow"), "back\n");

    run(&folder, r#"init deep/er --app say\"hi"#).expect(0, &[]);
    let options: toml::Table = folder.read("deep/er/deviate.toml").parse().unwrap();
    assert_eq!(options["app"].as_str(), Some(r#"say\"hi"#));
    deviate::Flow::parse(&folder.read("deep/er/first.flow")).unwrap();
    run(&folder, "init other --url http://ann:walnut@localhost").expect(2, &["${env.NAME}"]);
}

#[test]
fn doctor_names_what_is_missing_with_its_fix() {
    let folder = Folder::new();
    let doctor = || Printed::from(folder.deviate("doctor").env_clear().env("PATH", folder.0.path()).output().unwrap());
    let printed = doctor().expect(3, &[]);
    assert!(printed.contains("PROBLEM   Browser") && printed.contains("chromium-headless-shell"), "{printed}");
    assert!(printed.contains("optional  Desktop programs"), "{printed}");

    std::fs::write(folder.0.path().join("deviate.toml"), "urll = \"localhost\"\n").unwrap();
    let printed = doctor().expect(2, &[]);
    assert!(printed.contains("PROBLEM   Options") && printed.contains("did you mean `url`"), "{printed}");
}

#[test]
fn each_shell_gets_every_command_and_option() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = run(&Folder::new(), &format!("completions {shell}")).expect(0, &[]);
        assert!(script.contains("workbench") && script.contains("until-dry"), "{shell}");
    }
}

#[test]
fn each_commands_help_has_an_example_of_it() {
    let (folder, mut commands, mut seen) = (Folder::new(), vec!["deviate".to_owned()], 0);
    while let Some(command) = commands.pop() {
        let help = run(&folder, &format!("{} --help", &command["deviate".len()..])).expect(0, &[]);
        assert!(help.split_once("\nExample").is_some_and(|(_, it)| it.contains(&format!("{command} "))), "{help}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 20, "{seen}");
}
