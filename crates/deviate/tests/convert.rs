//! `deviate convert` as a user runs it: which files it reads, writes and leaves alone.
#![cfg(test)]

mod support;

use std::fs;

use support::{Folder, Printed};

const RECORDING: &str = r##"{"title": "Sign in", "steps": [
  {"type": "navigate", "url": "http://localhost:3000/"},
  {"type": "change", "selectors": ["#password"], "value": "walnut-4711"},
  {"type": "emulateNetworkConditions"}]}"##;
const PROJECT: &str = r#"{"url": "http://localhost:4000", "tests": [
  {"name": "Sign in", "commands": [{"command": "open", "target": "/one"}]},
  {"name": "../Sign out", "commands": [{"command": "open", "target": "/two"}]}]}"#;

fn run(folder: &Folder, line: &str) -> Printed {
    folder.deviate(line).output().unwrap().into()
}

#[test]
fn no_test_takes_the_place_of_another() {
    let flow = "open \"/\"";
    let folder = Folder::new().and("вход.flow", flow).and("выход.flow", flow).and("in.json", RECORDING);
    let folder =
        folder.and("tsconfig.json", "{ // no recording\n}").and("deviate.toml", "url = ['http://a.test', 'b.test']");
    assert_eq!(run(&folder, "convert . -o out --format selenium").status, Some(0));
    assert_eq!(fs::read_dir(folder.0.path().join("out")).unwrap().count(), 3);
    assert!(folder.read("out/test_flow_2.py").contains("http://a.test/"));

    let folder = Folder::new().and("one.side", PROJECT).and("other.side", PROJECT);
    assert_eq!([0, 0].map(|_| run(&folder, "convert one.side -o flows").status), [Some(0); 2]);
    run(&folder, "convert other.side -o flows").expect(2, &["was converted from another file"]);
}

#[test]
fn it_says_what_was_lost_and_which_variable_to_set() {
    let folder = Folder::new().and("in.json", RECORDING);
    let said = run(&folder, "convert in.json -o new/in.flow").expect(0, &["new/in.flow:5: not carried over: step 3"]);
    assert!(said.contains("variable PASSWORD") && !(said + &folder.read("new/in.flow")).contains("walnut"));
    run(&folder, "convert new/in.flow -o in.spec.ts").expect(0, &[]);
    assert!(folder.read("in.spec.ts").contains(r#"baseURL ?? "http://localhost:3000/""#));
}

#[test]
fn it_replaces_its_own_files_and_no_edited_one() {
    let folder = Folder::new().and("a.flow", "open \"http://localhost:3000\"").and("b.flow", "open \"/b\"");
    for output in ["x.spec.ts", "x.json"] {
        let line = format!("convert b.flow -o {output} --url localhost:3000");
        run(&folder, &format!("convert a.flow -o {output}")).expect(0, &[]);
        fs::write(folder.0.path().join(output), folder.read(output).replace('\n', "\r\n")).unwrap();
        run(&folder, &line).expect(0, &[]);
        fs::write(folder.0.path().join(output), folder.read(output).replace("/b", "/mine")).unwrap();
        run(&folder, &line).expect(2, &["did not write", "--force"]);
        assert!(folder.read(output).contains("/mine"));
        run(&folder, &format!("{line} --force")).expect(0, &[]);
    }
    run(&folder, "convert x.json -o ./x.json --force").expect(2, &["is an input"]);
}

#[test]
fn each_test_of_a_folder_gets_a_name_of_its_own_and_a_bad_file_stops_no_other() {
    let folder =
        Folder::new().and("a.json", RECORDING).and("b.side", PROJECT).and("results.json", "{}").and("trace.zip", "PK");
    run(&folder, "convert . -o flows").expect(2, &["trace.zip is not a whole zip archive"]);
    assert!(folder.read("flows/sign-in.flow").contains("#password"));
    assert!(
        folder.read("flows/sign-in-2.flow").contains("/one") && folder.read("flows/sign-out.flow").contains("/two")
    );
    run(&folder, "convert flows -o tests --format playwright").expect(0, &[]);
    assert_eq!(fs::read_dir(folder.0.path().join("tests")).unwrap().count(), 3);
}

#[test]
fn a_projects_other_tests_go_beside_the_first() {
    let folder = Folder::new().and("b.side", PROJECT);
    run(&folder, "convert b.side -o b.flow").expect(0, &[]);
    assert!(folder.read("b.flow").contains("/one") && folder.read("b-sign-out.flow").contains("/two"));
}

#[test]
fn bad_input_comes_with_a_fix() {
    let folder = Folder::new().and("a.flow", "open \"/\"").and("a.spec.ts", "").and("cut.json", "{\n\"steps\": [");
    let folder = folder.and("a.json", RECORDING).and("b.side", PROJECT).and("none.json", r#"{"steps": []}"#);
    fs::create_dir(folder.0.path().join("empty")).unwrap();
    for (line, parts) in [
        ("convert empty -o flows", ["no trace", "--trace on"]),
        ("convert a.spec.ts -o x.flow", ["source", "--trace on"]),
        ("convert cut.json -o x.flow", ["cut.json is not JSON", "line 2 column 10"]),
        ("convert a.flow -o x.flow", ["a flow already", "x.spec.ts"]),
        ("convert a.flow -o x.txt", ["doesn't say what to write", "x.flow"]),
        ("convert a.flow -o x.json", ["where the app is", "--url"]),
        ("convert missing.zip -o x.flow", ["can't read missing.zip", "path"]),
        ("explore none.json none.json", ["note: none.json does nothing", "has no test"]),
        ("run a.json b.side", ["recorded at http://localhost:3000/", "--url"]),
    ] {
        run(&folder, line).expect(2, &parts);
    }
}
