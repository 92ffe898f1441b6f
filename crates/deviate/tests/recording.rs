//! What `record` refuses before it starts a browser.
#![cfg(test)]

#[allow(dead_code, reason = "each test program uses a part of it")]
mod support;

use std::net::TcpListener;

use support::{Folder, Printed};

#[test]
fn bad_input_is_refused_with_a_fix() {
    let folder = Folder::new().and("kept.flow", "open \"/\"\n");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let driver = format!("--driver http://127.0.0.1:{port}");
    for (words, status, fix) in [
        ("-o x.flow".to_owned(), 2, "--url <URL>|--webdriver <PORT>"),
        ("--url /login -o x.flow".to_owned(), 2, "not a path"),
        (format!("--url localhost:{port} -o x.py"), 2, "ends in .flow"),
        (format!("--url localhost:{port} -o kept.flow"), 2, "add --force"),
        (format!("--url localhost:{port} -o none/x.flow"), 3, "a folder that exists"),
        #[cfg(target_os = "linux")]
        (format!("--url localhost:{port} -o kept.flow --force"), 3, "there is no display"),
        ("--webdriver 0 -o flows".to_owned(), 3, "name one with --driver"),
        ("--webdriver 0 -o flows --driver nonesuch".to_owned(), 2, "give a driver's path"),
        ("--webdriver 0 -o flows --insecure".to_owned(), 2, "cannot be used with"),
        (format!("--webdriver {port} -o flows {driver}"), 2, "the recorder's own port"),
        (format!("--webdriver 0 -o kept.flow/flows {driver}"), 3, "can't make the folder"),
        (format!("--webdriver 0 -o flows {driver} -- nonesuch"), 2, "the command that runs the suite"),
        #[cfg(unix)]
        (format!("--webdriver 0 -o flows {driver} -- /bin/sh -c :"), 3, "took no step through the recorder"),
    ] {
        let mut record = folder.deviate(&format!("record {words}"));
        Printed::from(record.env_clear().env("PATH", folder.0.path()).output().unwrap()).expect(status, &[fix]);
    }
    assert_eq!(folder.read("kept.flow"), "open \"/\"\n");
}
