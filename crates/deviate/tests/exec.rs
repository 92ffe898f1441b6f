//! `deviate cover --exec`, with the shell as the program under test.
#![cfg(test)]
#![cfg(unix)]

use std::fs;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

const MODEL: &str =
    "Country: Ireland, Norway, Japan\nDelivery: Post, Express\nGift wrap: yes, no\nInvoice: Email, Paper\n";

struct Project(TempDir);

impl Project {
    fn new(model: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("model.pict"), model).unwrap();
        Self(folder)
    }

    fn command(&self, script: &str, options: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deviate"));
        command.current_dir(&self.0).args(["cover", "model.pict", "--time", "0", "--exec", script]).args(options);
        command
    }

    /// Standard output and standard error.
    #[track_caller]
    fn run(&self, script: &str, options: &[&str], status: i32) -> (String, String) {
        let output = self.command(script, options).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{out}{errors}");
        (out, errors)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }
}

fn titles(printed: &str) -> Vec<&str> {
    printed.lines().filter_map(|line| line.strip_prefix("Failing combination: ")).collect()
}

#[test]
fn two_combinations_are_named_with_their_output() {
    let script = r#"case "$Country $Delivery $Gift_wrap $Invoice" in
        "Norway Express yes "*) echo no tariff >&2; exit 1;; Japan*Paper) exit 1;; esac"#;
    let (printed, said) = Project::new(MODEL).run(script, &["--strength", "3", "--workers", "3"], 1);
    assert_eq!(titles(&printed), ["Country=Japan, Invoice=Paper", "Country=Norway, Delivery=Express, Gift wrap=yes"]);
    assert!(printed.contains("    | no tariff\n") && said.contains("`Gift wrap` is $Gift_wrap"), "{printed}{said}");
}

#[test]
fn values_never_pass_through_the_shell_or_replace_its_own_variables() {
    let project = Project::new("PATH: $(touch ran); `touch ran` \"a\" 'b'\n2nd: x\n色: y\n");
    project.run(r#"printf '%s\n' "$ROW_PATH" "$ROW_2nd$ROW_3" | cat > seen"#, &[], 0);
    assert_eq!(project.read("seen"), "$(touch ran); `touch ran` \"a\" 'b'\nxy\n");
    assert!(!project.0.path().join("ran").exists());
}

#[test]
fn names_that_would_share_a_variable_are_refused() {
    let (_, said) = Project::new("a b: 1, 2\na-b: 1, 2\n").run("true", &[], 2);
    assert!(said.contains("model.pict:2") && said.contains("would both be $a_b"), "{said}");
}

#[test]
fn a_negative_value_must_be_turned_down_and_not_crash() {
    let project = Project::new("Age: 30, ~-1, ~old, ~999\nPlan: free, paid\n");
    let script = "case $Age in -1) exit 2;; old) kill -TERM $$;; esac";
    let account: Value = serde_json::from_str(&project.run(script, &["--format", "json"], 1).0).unwrap();
    let found = |index: usize| &account["combinations"][index];
    assert_eq!(found(0)["combination"], json!([{"name": "Age", "value": "old", "negative": true}]));
    assert_eq!(found(0)["failure"], "crashed with signal 15");
    assert!(found(1)["failure"].as_str().unwrap().contains("accepted") && found(2).is_null(), "{account}");
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_fails_nothing() {
    let (printed, _) = Project::new(MODEL).run("test -e once || { touch once; exit 1; }", &[], 0);
    assert!(printed.starts_with("Flaky") && titles(&printed).is_empty(), "{printed}");
}

#[test]
fn no_value_is_blamed_when_every_row_fails_or_the_runs_are_used_up() {
    assert!(Project::new(MODEL).run("false", &[], 1).0.starts_with("Every row fails"));
    let (printed, _) = Project::new(MODEL).run("test $Country != Japan", &["--max-probes", "1"], 1);
    assert!(titles(&printed).is_empty() && printed.contains("raise --max-probes"), "{printed}");
}

#[test]
fn a_table_format_gives_each_rows_verdict() {
    let project = Project::new("A: 1, 2\n");
    project.run("test $A = 1", &["-o", "verdicts.tsv"], 1);
    assert!(["A\tverdict\n", "1\tpassed\n", "2\tfailed\n"].iter().all(|it| project.read("verdicts.tsv").contains(it)));
}

#[test]
fn a_command_that_is_not_found_could_not_run() {
    let (printed, said) = Project::new(MODEL).run("./no-such-program", &[], 3);
    assert!(printed.is_empty() && said.contains("no-such-program"), "{said}");
}

#[test]
fn a_row_that_hangs_fails() {
    let (printed, _) = Project::new("A: 1\n").run("sleep 600", &["--timeout", "50ms"], 1);
    assert!(printed.contains("did not end within"), "{printed}");
}

#[test]
fn ctrl_c_ends_the_command_with_all_that_it_started() {
    let project = Project::new(MODEL);
    assert!(Command::new("mkfifo").arg(project.0.path().join("held")).status().unwrap().success());
    let mut command = project.command("sleep 600 > held & wait", &[]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // Opening returns once the command's own child has the pipe, and reading once that child has gone.
    let mut held = fs::File::open(project.0.path().join("held")).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    std::io::copy(&mut held, &mut std::io::sink()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stdout).starts_with("Interrupted."));
}

#[test]
fn a_row_that_cannot_run_is_named_and_earlier_failures_are_kept() {
    let (out, errors) = Project::new(MODEL).run("[ -e ran ] && exit 127; touch ran; exit 1", &[], 3);
    assert!(errors.contains("exit status 127 with Country="), "{errors}");
    assert!(out.contains("1 failed"), "{out}");
}
