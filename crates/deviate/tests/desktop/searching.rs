use crate::{Folder, own};

#[test]
fn a_crash_two_dialogs_off_the_path_is_found_shrunk_and_replayed() {
    let folder = Folder::with(&["planner.flow"]);
    let search = "explore planner.flow --generations 1 --workers 1 --seed 2 --shrink-time 2m";
    folder.drive(&own("planner"), search, 1);
    let report = folder.report();
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{}", report["findings"]) };
    assert_eq!(finding["problem"]["message"], "the program died of SIGSEGV");
    let steps = finding["steps"].as_array().unwrap().iter().filter(|step| step["origin"] == "stray");
    let strays: Vec<&str> = steps.map(|step| step["text"].as_str().unwrap()).collect();
    assert_eq!(strays, ["click button \"Settings…\"", "click button \"Reminders…\"", "click button \"Remove\""]);

    let replay = format!("run deviate-out/{}", finding["file"].as_str().unwrap());
    assert!(folder.drive(&own("planner"), &replay, 1).contains("SIGSEGV"));
    let fixed = std::fs::read_to_string(format!("{}/planner.py", crate::PROGRAMS)).unwrap();
    folder.and("fixed.py", &fixed.replace("ctypes.string_at(0)", "return")).drive(
        "/usr/bin/python3 fixed.py",
        &replay,
        0,
    );
}

#[test]
fn the_papers_experiment_runs_in_each_mode() {
    let folder = Folder::with(&["edit.flow", "home/notes.txt"]);
    for mode in ["pullback", "meander", "standalone"] {
        let search = format!("explore edit.flow --home home --mode {mode} --reward paper --seed 1 --workers 1");
        folder.drive("mousepad", &format!("{search} --generations 1 --pool-size 2 --gene-length 16"), 0);
        let search = &folder.report()["search"];
        let count = |name: &str| search[name].as_u64().unwrap();
        assert!(
            count("runs") >= 2 && (1..=count("moves")).contains(&count("moves_in_same_window")),
            "{mode}: {search}"
        );
        assert!(mode != "pullback" || count("finished_runs") > 0, "{search}");
    }
    assert_eq!(folder.read("home/notes.txt"), "Buy milk\n");
}

#[test]
fn a_flow_transfers_from_mousepad_to_featherpad() {
    let folder = Folder::with(&["edit.flow", "home/notes.txt"]);
    // The saved file is then the only check.
    let flow = folder.read("edit.flow").replace("expect textbox", "# expect textbox");
    let folder = folder.and("edit.flow", &flow);
    folder.drive("mousepad", "transfer edit.flow --to featherpad --home home -o new.flow", 0);
    // The new flow is judged by the file that it leaves, and not by its own expectations.
    let app = "ln -s \"$PWD/home/notes.txt\" ~ && exec featherpad";
    let unchecked = folder.read("new.flow").replace("\nexpect download", "\n#");
    let folder = folder.and("unchecked.flow", &unchecked);
    folder.drive(app, "run unchecked.flow", 0);
    assert_eq!(folder.read("home/notes.txt").trim(), "Buy milk and bread");
}
