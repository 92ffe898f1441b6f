use std::{fs, io};

use deviate_events::{Event, Gene};
use deviate_report::{Command, Ending, Reporter};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::fixture::*;

const MANIFEST: &str = ".deviate-manifest.json";

fn everything() -> Vec<Event> {
    let gene = Gene { score: 1, finished: true, flow: String::new() };
    vec![found(0, "old"), flaky(1, "old"), ignored(2, "old"), Event::Genes(vec![gene])]
}

#[test]
fn a_new_search_removes_its_own_stale_flows_and_a_run_does_not() {
    let out = tempdir().unwrap();
    let counts = || ["findings", "flaky", "genes", "ignored"].map(|folder| names(out.path().join(folder)).len());
    explore_in(out.path(), everything());
    report_in(out.path(), invocation(Command::Run), vec![played("buy.flow", None)], Ending::Completed);
    assert_eq!(counts(), [1; 4]);
    let reported = explore_in(out.path(), Vec::new());
    assert_eq!(counts(), [0; 4]);
    assert_eq!(reported.diagnostics, "");
    assert_eq!(
        names(out.path()),
        [MANIFEST, "findings", "flaky", "genes", "ignored", "junit.xml", "report.html", "report.json"]
    );
}

#[test]
fn the_users_files_are_never_overwritten() {
    let out = tempdir().unwrap();
    let theirs =
        ["report.html", "report.json", "junit.xml", "findings/01-crash-old.flow", "findings/my.flow", MANIFEST];
    fs::create_dir(out.path().join("findings")).unwrap();
    theirs.iter().for_each(|name| fs::write(out.path().join(name), "mine").unwrap());
    for _ in 0..2 {
        let reported = explore_in(out.path(), everything());
        assert_eq!(theirs.map(|name| read(out.path().join(name))), ["mine"; 6]);
        assert_eq!(reported.summary.report, out.path().join("report-2.html"));
        assert_in_order(
            &reported.diagnostics,
            &["01-crash-old-2.flow", "junit-2.xml", "report-2.html", "report-2.json"],
        );
        assert_in_order(&reported.results, &["deviate run", "01-crash-old-2.flow", "report-2.html"]);
    }
}

#[test]
fn an_edited_file_becomes_the_users() {
    let out = tempdir().unwrap();
    explore_in(out.path(), everything());
    let edited = ["findings/01-crash-old.flow", "report.html"].map(|name| out.path().join(name));
    edited.iter().for_each(|path| fs::write(path, "edited").unwrap());
    let reported = explore_in(out.path(), Vec::new());
    assert_eq!(edited.map(read), ["edited"; 2]);
    assert!(reported.diagnostics.contains("01-crash-old.flow has been edited"));
}

#[test]
fn a_finding_that_is_edited_during_the_search_stays() {
    let out = tempdir().unwrap();
    let path = out.path().join("findings/01-crash-old.flow");
    let reporter = start(out.path());
    reporter.handle(found(0, "old"));
    fs::write(&path, "edited").unwrap();
    reporter.handle(Event::FindingMerged(0));
    assert_eq!(read(&path), "edited");
}

#[test]
fn a_manifest_cannot_lead_outside_the_folder() {
    let parent = tempdir().unwrap();
    let (out, outside) = (parent.path().join("out"), parent.path().join("outside.flow"));
    explore_in(&out, everything());
    fs::copy(out.join("findings/01-crash-old.flow"), &outside).unwrap();
    let manifest: Value = serde_json::from_str(&read(out.join(MANIFEST))).unwrap();
    let hash = manifest["written_by_deviate"]["findings/01-crash-old.flow"].as_str().unwrap();
    let entries =
        json!({ "findings/../../outside.flow": hash, "../outside.flow": hash, outside.to_str().unwrap(): hash });
    fs::write(out.join(MANIFEST), json!({ "written_by_deviate": entries }).to_string()).unwrap();
    explore_in(&out, Vec::new());
    assert!(outside.exists());
}

#[cfg(unix)]
#[test]
fn links_are_neither_followed_nor_replaced() {
    use std::os::unix::fs::symlink;

    let parent = tempdir().unwrap();
    let (out, outside) = (parent.path().join("out"), parent.path().join("outside"));
    explore_in(&out, everything());
    fs::rename(out.join("findings"), &outside).unwrap();
    symlink(&outside, out.join("findings")).unwrap();
    fs::remove_file(out.join("report.html")).unwrap();
    symlink(outside.join("nowhere"), out.join("report.html")).unwrap();

    explore_in(&out, vec![found(0, "new")]);
    assert_eq!(names(&outside), ["01-crash-old.flow"]);
    assert_eq!(names(out.join("findings-2")), ["01-crash-new.flow"]);
    assert!(out.join("report.html").is_symlink());
    explore_in(&out, Vec::new());
    assert!(names(out.join("findings-2")).is_empty());
}

#[test]
fn reports_are_as_readable_as_any_new_file() {
    let out = tempdir().unwrap();
    fs::write(out.path().join("usual"), "").unwrap();
    explore_in(out.path(), Vec::new());
    let permissions = |name| fs::metadata(out.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("report.html"), permissions("usual"));
}

#[test]
fn an_unusable_folder_fails_at_the_start() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(Reporter::with_streams(file.path(), invocation(Command::Run), io::sink(), io::sink()).is_err());
}

#[test]
fn findings_come_back_when_the_folder_is_removed_during_the_search() {
    let out = tempdir().unwrap();
    let reporter = start(out.path());
    reporter.handle(found(0, "kept"));
    fs::remove_dir_all(out.path()).unwrap();
    reporter.finish(Ending::Completed).unwrap();
    assert_eq!(names(out.path().join("findings")), ["01-crash-kept.flow"]);
}

#[test]
fn the_summary_is_printed_even_when_nothing_can_be_written() {
    let parent = tempdir().unwrap();
    let (out, results) = (parent.path().join("out"), Buffer::default());
    let reporter = Reporter::with_streams(&out, invocation(Command::Explore), results.clone(), io::sink()).unwrap();
    fs::remove_dir_all(&out).unwrap();
    fs::write(&out, "in the way").unwrap();
    reporter.handle(found(0, "unsaved"));
    assert!(reporter.finish(Ending::Completed).is_err());
    assert!(results.text().contains("Finding 1. Crash: unsaved"));
    assert!(!results.text().contains("deviate run") && !results.text().contains("Report:"));
}
