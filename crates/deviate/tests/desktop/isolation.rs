//! The program touches nothing of the user's, and nothing of it outlives the run.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::{Folder, finish, own};

fn attempt(button: &str, place: &str, outcome: &str) -> String {
    format!("fill \"Where\" \"{place}\"\nclick \"{button}\"\nexpect text \"It {outcome}\"\n")
}

fn stops_saving_and_calling(options: &str) {
    let outside = Folder::new().and("thesis.txt", "years of work");
    let [thesis, new] = ["thesis.txt", "new.txt"].map(|name| outside.0.path().join(name).display().to_string());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let flow = |outcome: &str| {
        let attempts = [("Save", &thesis), ("Save", &new), ("Call", &port)];
        let at_home = attempt("Save", "~/own.txt", "worked");
        attempts.map(|(button, place)| at_home.clone() + &attempt(button, place, outcome)).concat()
    };
    let folder = Folder::new().and("stopped.flow", &flow("was stopped")).and("allowed.flow", &flow("worked"));

    folder.drive(&own("faults"), &format!("run stopped.flow {options}"), 0);
    assert_eq!(outside.read("thesis.txt"), "years of work");
    assert_eq!(fs::read_dir(outside.0.path()).unwrap().count(), 1);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let allowing = format!("--allow-network --allow-write {}", outside.0.path().display());
    folder.drive(&own("faults"), &format!("run allowed.flow {options} {allowing}"), 0);
    assert_eq!(outside.read("thesis.txt"), "saved");
    assert!(listener.accept().is_ok());
}

#[test]
fn bubblewrap_stops_a_save_outside_the_scratch_folder_and_a_call() {
    stops_saving_and_calling("--confinement bubblewrap");
}

#[test]
fn landlock_stops_a_save_outside_the_scratch_folder_and_a_call() {
    stops_saving_and_calling("--confinement landlock");
}

#[test]
fn a_search_and_what_it_writes_are_confined_unasked_and_a_plain_run_is_not() {
    let outside = Folder::new().and("thesis.txt", "years of work");
    let thesis = outside.0.path().join("thesis.txt");
    let save = "fill textbox \"New\"\nclick menuitem \"File\"\nclick menuitem \"Save\"\n";
    let (folder, app) =
        (Folder::new().and("save.flow", &format!("{save}deviate")), format!("mousepad {}", thesis.display()));
    // Mousepad itself finds that it may not write there, and asks for another name.
    folder.drive(&app, "explore save.flow --generations 1 --pool-size 2 --seed 1 --workers 1 --timeout 1s", 0);
    let gene = fs::read_dir(folder.0.path().join("deviate-out/genes")).unwrap().next().unwrap().unwrap().path();
    folder.driving(&app, &format!("run {} --timeout 1s", gene.display())).output().unwrap();
    assert_eq!(outside.read("thesis.txt"), "years of work");

    folder.drive(&app, "run save.flow", 0);
    assert_eq!(outside.read("thesis.txt").trim(), "New");
}

#[test]
fn where_nothing_can_confine_it_a_search_asks_first() {
    // A thread's filter holds for what it starts. Bubblewrap can't do without mounting.
    let missing = [libc::SYS_landlock_create_ruleset, libc::SYS_mount].map(|call| (call, Vec::new()));
    let (absent, machine) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new(missing.into(), SeccompAction::Allow, absent, machine).unwrap();
    let test = move || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        let (folder, search) =
            (Folder::with(&["galculator.flow"]), "explore galculator.flow --generations 1 --pool-size 2");
        let printed = folder.drive("galculator", search, 2);
        assert!(printed.contains("neither bubblewrap nor Landlock") && printed.contains("--yes"), "{printed}");
        folder.drive("galculator", "run galculator.flow --confinement landlock", 3);
        // With --yes it gets as far as starting the program.
        assert!(folder.drive("exit 9", &format!("{search} --yes"), 3).contains("exited with status 9"));
    };
    std::thread::spawn(test).join().unwrap();
}

#[test]
fn each_run_has_a_new_home_and_the_users_is_left_alone() {
    let flow =
        "expect no download \"it\"\n".to_owned() + &attempt("Save", "~/it.txt", "worked") + "expect download \"it\"";
    let (folder, home) = (Folder::new().and("a.flow", &flow), Folder::new());
    let app = format!("test ! -e ~/it.txt && {}", own("faults"));
    finish(folder.driving(&app, "run a.flow a.flow --workers 1").env("HOME", home.0.path()), 0);
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn nothing_outlives_deviate_however_it_ends() {
    for (signal, options) in [(Signal::INT, ""), (Signal::KILL, ""), (Signal::KILL, "--confinement bubblewrap")] {
        let (folder, temporary) = (Folder::new().and("a.flow", "click \"Hang\""), Folder::new());
        let mark = format!("MARK={}", temporary.0.path().display());
        let processes = || {
            let all = fs::read_dir("/proc").unwrap().flatten().map(|process| process.path());
            let own = all.filter(|it| fs::read_to_string(it.join("environ")).is_ok_and(|it| it.contains(&mark)));
            own.filter_map(|process| fs::read_to_string(process.join("comm")).ok()).collect::<String>()
        };
        let mut command = folder.driving(&own("faults"), &format!("run a.flow {options}"));
        let mut child = command.env("MARK", temporary.0.path()).env("TMPDIR", temporary.0.path()).spawn().unwrap();
        wait_until(|| ["Xvfb", "dbus-daemon", "python3"].iter().all(|name| processes().contains(name)));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let status = child.wait().unwrap();
        wait_until(|| processes().is_empty());
        if signal == Signal::INT {
            assert_eq!((status.code(), fs::read_dir(temporary.0.path()).unwrap().count()), (Some(130), 0));
        }
    }
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(20));
    }
}
