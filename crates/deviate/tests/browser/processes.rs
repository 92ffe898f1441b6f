//! What becomes of the browsers when things end badly.

use std::fs;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{Project, printed, wait_until};

const SAVE: &str = "open \"/notes.html\"\nfill \"Title\" \"Plans\"\nclick \"Save\"\nexpect text \"Saved\"";

/// The browsers' profiles go to a folder of the project's, which tells its processes from anyone else's.
fn start(project: &Project, words: &str) -> Child {
    fs::create_dir(project.path("tmp")).unwrap();
    let mut command = project.deviate(words);
    command.env("TMPDIR", project.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Each process's id and command line.
fn browsers(project: &Project) -> Vec<(Pid, String)> {
    let profiles = project.path("tmp").display().to_string();
    let describe = |entry: fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        Some((id, fs::read_to_string(entry.path().join("cmdline")).ok().filter(|words| words.contains(&profiles))?))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(describe).collect()
}

#[test]
fn ctrl_c_writes_the_report_so_far_and_leaves_nothing_behind() {
    let project = Project::with_flow(SAVE);
    let child = start(&project, "explore test.flow --seed 1 --time 10m");
    wait_until(|| {
        project.files("deviate-out/findings").iter().any(|file| file.extension().is_some_and(|it| it == "flow"))
    });
    assert!(!browsers(&project).is_empty());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130), "{}", printed(&output));
    let report = project.report();
    assert_eq!((&report["status"], report["findings"].as_array().unwrap().len()), (&"interrupted".into(), 1));
    assert!(project.files("tmp").is_empty());
    wait_until(|| browsers(&project).is_empty());
}

#[test]
fn a_browser_that_dies_costs_one_run() {
    let project = Project::with_flow(&SAVE.replace("notes.html", "notes.html?fixed"));
    let child = start(&project, "explore test.flow --seed 1 --generations 1 --pool-size 12 --workers 1");
    wait_until(|| project.server.count("/notes.html") > 4);
    for (id, _) in browsers(&project).into_iter().filter(|(_, words)| !words.contains("--type=")) {
        // Debian starts the browser from a script, which may end by itself once the browser has.
        let _ = kill_process(id, Signal::KILL);
    }

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{}", printed(&output));
    let search = &project.report()["search"];
    assert!(search["runs"] == 12 && search["lost_runs"].as_u64() <= Some(1), "{search}");
    assert!(project.files("tmp").is_empty());
}
