//! What the user is told when a program can't be driven.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::{Folder, finish};

fn folder() -> Folder {
    Folder::new().and("a.flow", "expect window")
}

#[test]
fn a_missing_xvfb_or_bus_comes_with_its_package() {
    let (folder, tools) = (folder(), Folder::new());
    let complaint = || finish(folder.driving("galculator", "run a.flow").env("PATH", tools.0.path()), 3);
    assert!(complaint().contains("apt install xvfb"));
    symlink(which::which("Xvfb").unwrap(), tools.0.path().join("Xvfb")).unwrap();
    assert!(complaint().contains("apt install dbus-daemon"));

    // A bus that knows of no service is what a system without at-spi2-core has.
    let settings = "<busconfig><listen>unix:tmpdir=/tmp</listen><policy context='default'><allow own='*'/>\
        <allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>";
    let (real, bare) = (which::which("dbus-daemon").unwrap(), tools.0.path().join("dbus-daemon"));
    fs::write(bare.with_extension("conf"), settings).unwrap();
    fs::write(&bare, format!("#!/bin/sh\nshift\nexec {} --config-file=\"$0.conf\" \"$@\"", real.display())).unwrap();
    fs::set_permissions(bare, fs::Permissions::from_mode(0o755)).unwrap();
    let printed = complaint();
    assert!(printed.contains("accessibility bus") && printed.contains("apt install at-spi2-core"), "{printed}");
}

#[test]
fn a_program_that_does_not_start_or_has_no_tree_could_not_be_run() {
    let printed = folder().drive("no-such-program", "run a.flow", 3);
    assert!(printed.contains("status 127 before it showed a window") && printed.contains("not found"), "{printed}");
    assert!(folder().drive("NO_AT_BRIDGE=1 galculator", "run a.flow", 3).contains("exposes no accessibility tree"));
}

#[test]
fn options_that_do_not_fit_are_bad_input() {
    for (line, complaint) in [
        ("run a.flow --url http://localhost:1", "--url and --app both"),
        ("run a.flow --home nowhere", "--home nowhere is no folder"),
        ("explore a.flow --export playwright", "--export writes tests for browsers"),
        ("transfer a.flow -o b.flow", "nothing says where the target is"),
    ] {
        assert!(folder().drive("galculator", line, 2).contains(complaint), "{line}");
    }
}

#[test]
fn a_typed_app_ousts_the_files_url_and_the_other_way_round() {
    let folder = folder().and("deviate.toml", "url = 'http://localhost:1'\n[inspect]\napp = 'exit 5'");
    assert!(folder.drive("exit 4", "run a.flow", 3).contains("status 4"));
    assert!(finish(&mut folder.deviate("inspect"), 3).contains("status 5"));
    assert!(finish(&mut folder.deviate("inspect a.flow --url http://localhost:1"), 2).contains("no page is open yet"));
}
