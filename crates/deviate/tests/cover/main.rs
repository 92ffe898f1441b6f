//! `deviate cover`, as a user runs it.
#![cfg(test)]

mod extending;
mod generating;
mod measuring;
mod pict;
#[cfg(unix)]
mod processes;

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const FORM: &str = r#"Country: Norway, Peru
Delivery: Standard, Express | Fast
Gift: yes, no
IF [Country] = "Norway" THEN [Delivery] = "Standard";
"#;

struct Folder(TempDir);

struct Printed {
    status: Option<i32>,
    out: String,
    said: String,
}

impl Folder {
    /// The model is `form.pict`.
    fn with_model(text: &str) -> Self {
        Self(TempDir::new().unwrap()).and("form.pict", text)
    }

    fn and(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace()).current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn deviate(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_deviate"), line)
    }

    fn cover(&self, options: &str) -> Printed {
        self.deviate(&format!("cover form.pict {options}")).output().unwrap().into()
    }
}

impl From<Output> for Printed {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [out, said] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), out, said }
    }
}

impl Printed {
    /// With no parts, standard error must be empty.
    #[track_caller]
    fn expect(self, status: i32, parts: &[&str]) -> String {
        let is_said = parts.iter().all(|part| self.said.contains(part)) && parts.is_empty() == self.said.is_empty();
        assert!(self.status == Some(status) && is_said, "{:?}, wanting {parts:?}:\n{}", self.status, self.said);
        self.out
    }
}

/// Parameters `p0`, `p1` and so on, with the same values each.
fn uniform(parameters: usize, values: usize) -> String {
    let list = (0..values).map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
    (0..parameters).map(|index| format!("p{index}: {list}\n")).collect()
}
