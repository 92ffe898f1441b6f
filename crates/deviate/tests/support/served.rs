//! A server's process, which ends with the test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Served(pub Child);

impl Served {
    /// With the address on the first line that it prints.
    pub fn start(command: &mut Command) -> (Self, String) {
        let mut served = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let line = BufReader::new(served.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        (served, line.split(' ').find(|word| word.starts_with("http")).unwrap().to_owned())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
