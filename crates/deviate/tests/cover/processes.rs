//! Signals, pipes and links.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};

use rustix::process::{Pid, Signal, kill_process};

use crate::{FORM, Folder, Printed, uniform};

#[test]
fn it_answers_to_the_name_pict() {
    let folder = Folder::with_model(FORM);
    let link = folder.0.path().join("pict");
    symlink(env!("CARGO_BIN_EXE_deviate"), &link).unwrap();
    let pict = |line| Printed::from(folder.command(&link, line).output().unwrap());
    assert_eq!(pict("form.pict /o:1").expect(0, &[]).lines().count(), 3);
    pict("run").expect(2, &["can't read run"]);
}

#[test]
fn long_work_shows_progress_and_ctrl_c_prints_a_complete_suite() {
    let folder = Folder::with_model(&uniform(20, 6));
    let mut child = folder.deviate("cover form.pict --time 5m --threads 1").spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("rows so far")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let suite = Printed::from(child.wait_with_output().unwrap()).expect(130, &[]);
    assert!(said.any(|line| line.starts_with("Interrupted")));
    folder.and("suite.tsv", &suite).cover("--measure suite.tsv").expect(0, &[]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with_model(&uniform(2, 200));
    for format in ["tsv", "csv"] {
        let mut child = folder.deviate(&format!("cover form.pict --time 0 --format {format}")).spawn().unwrap();
        drop(child.stdout.take());
        Printed::from(child.wait_with_output().unwrap()).expect(0, &[]);
    }
}

#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    let folder = Folder::with_model(FORM).and("suite.tsv", "");
    let path = folder.0.path().join("suite.tsv");
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    symlink(&path, folder.0.path().join("link")).unwrap();
    folder.cover("-o link").expect(0, &[]);
    assert_eq!(folder.read("suite.tsv"), folder.cover("-o /dev/stdout").expect(0, &[]));
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
}
