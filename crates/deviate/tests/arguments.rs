//! What the command line refuses, and what it lets through, before any browser starts.
#![cfg(test)]

use std::fs;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A folder to run in, and a port that stands for the app. Nothing may ever connect to it.
struct Project {
    folder: TempDir,
    app: TcpListener,
}

struct Ending {
    status: Option<i32>,
    said: String,
}

impl Project {
    fn with_flow(flow: impl AsRef<[u8]>) -> Self {
        let app = TcpListener::bind("127.0.0.1:0").unwrap();
        app.set_nonblocking(true).unwrap();
        let project = Self { folder: TempDir::new().unwrap(), app };
        project.write("buy.flow", flow);
        project
    }

    fn with_config(config: &str) -> Self {
        let project = Self::with_flow("open \"/\"");
        project.write("deviate.toml", project.fill_in(config));
        project
    }

    /// `0.0.0.0` is not loopback by its spelling, yet a connection to it would reach only this test's own port.
    fn fill_in(&self, text: &str) -> String {
        let port = self.app.local_addr().unwrap().port();
        text.replace("LOCAL", "http://127.0.0.1:PORT")
            .replace("REMOTE", "http://0.0.0.0:PORT")
            .replace("PORT", &port.to_string())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    /// No browser can be found, so good input ends in status 3.
    fn deviate(&self, line: &str) -> Ending {
        self.deviate_with(&[("DEVIATE_BROWSER", "no-such-browser")], line)
    }

    fn deviate_with(&self, environment: &[(&str, &str)], line: &str) -> Ending {
        let output = Command::new(env!("CARGO_BIN_EXE_deviate"))
            .args(self.fill_in(line).split(' '))
            .current_dir(&self.folder)
            .env_clear()
            .envs(environment.iter().copied())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert!(self.app.accept().is_err(), "the app was contacted");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "", "diagnostics belong on standard error");
        Ending { status: output.status.code(), said: String::from_utf8(output.stderr).unwrap() }
    }
}

impl Ending {
    #[track_caller]
    fn assert(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.said);
        for part in parts {
            assert!(self.said.contains(part), "no {part:?} in:\n{}", self.said);
        }
    }

    #[track_caller]
    fn assert_refused(&self, parts: &[&str]) {
        self.assert(2, parts);
    }

    #[track_caller]
    fn assert_accepted(&self) {
        self.assert(3, &["there is no browser at `no-such-browser`"]);
    }
}

#[test]
fn a_flow_that_cannot_work_is_refused_with_its_place_and_a_fix() {
    let cases: [(&[u8], &[&str]); 9] = [
        (b"open \"/\"\n  clik \"Buy\"", &["buy.flow:2:3", "did you mean `click`?"]),
        ("open “/”".as_bytes(), &["buy.flow:1:6", "curly quote"]),
        (b"open \"/\"\nclick \"Zo\xeb\"", &["buy.flow:2:10", "UTF-8"]),
        (b"# nothing yet\n", &["buy.flow has no steps"]),
        (b"click \"Buy\"", &["buy.flow:1:1", "no page is open yet"]),
        (b"open \"/${page}\"", &["buy.flow:1:8", "--var page=VALUE"]),
        (b"open \"/${env.TOKEN}\"", &["buy.flow:1:8", "TOKEN is not set"]),
        (b"open \"/${total}\"\nread \"Total\" as total", &["buy.flow:1:8", "in an earlier step"]),
        (b"open \"/\"\nupload \"Photo\" \"me.png\"", &["buy.flow:2:16", "no file me.png"]),
    ];
    for (flow, said) in cases {
        for command in ["run", "explore"] {
            Project::with_flow(flow).deviate(&format!("{command} buy.flow --url LOCAL")).assert_refused(said);
        }
    }
}

#[test]
fn the_mistakes_of_all_files_come_at_once() {
    let ending = Project::with_flow("opn \"/\"\nclick").deviate("run buy.flow gone.flow . --url LOCAL");
    ending.assert_refused(&["buy.flow:1:1", "buy.flow:2:6", "can't read gone.flow", "not the folder"]);
}

#[test]
fn a_flow_saved_on_windows_is_accepted() {
    let text = "\u{feff}Open\t\"/\"\r\nClick \"Zoë\"\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        Project::with_flow(bytes).deviate("run buy.flow --url LOCAL").assert_accepted();
    }
}

#[test]
fn variables_are_checked_with_their_values() {
    let project = Project::with_flow("open \"/\"\ncheck \"Wrap\" \"${wrap}\"");
    project.deviate("run buy.flow --url LOCAL --var wrap=on").assert_accepted();
    project.deviate("run buy.flow --url LOCAL --var wrap=maybe").assert_refused(&["buy.flow:2", "yes or no"]);
    project.deviate("run buy.flow --url LOCAL --var warp=on").assert_refused(&["did you mean ${warp}?"]);
    project.deviate("run buy.flow --url LOCAL --var wrap").assert_refused(&["NAME=VALUE"]);
}

#[test]
fn a_refusal_shows_no_secret() {
    let project = Project::with_flow("open \"/\"\nupload \"Key\" \"${env.TOKEN}\"");
    let ending = project.deviate_with(&[("TOKEN", "open-sesame")], "run buy.flow --url LOCAL");
    ending.assert_refused(&["${env.TOKEN}"]);
    assert!(!ending.said.contains("open-sesame"), "{}", ending.said);
}

#[test]
fn an_option_that_cannot_work_is_refused_with_a_fix() {
    let project = Project::with_flow("open \"/\"");
    for (line, said) in [
        ("run buy.flow", "add --url"),
        ("run buy.flow --url ./index.html", "not a path"),
        ("run buy.flow --url LOCAL --workers 0", "from 1 to 256"),
        ("run buy.flow --url LOCAL --config gone.toml", "can't read gone.toml"),
        ("explore buy.flow --url LOCAL --time soon", "such as 90s"),
        ("explore buy.flow --url LOCAL --mutation-rate 30", "from 0 to 1"),
        ("explore --url LOCAL --mode meander", "needs a flow"),
        ("explore buy.flow --url LOCAL --persona typist,expert", "impatient"),
        ("explore buy.flow --url LOCAL --words gone.txt", "can't read gone.txt"),
        ("explore buy.flow --url LOCAL --corpus buy.flow", "give --corpus a folder"),
        ("run buy.flow --url LOCAL --auth admin", "USER:PASSWORD"),
        ("run buy.flow --url LOCAL --viewport wide", "WIDTHxHEIGHT"),
        ("run buy.flow --url LOCAL --storage-state buy.flow", "line 1, column 1 is not JSON"),
    ] {
        project.deviate(line).assert_refused(&[said]);
    }
}

#[test]
fn a_corpus_that_cannot_be_read_is_refused_and_left_as_it_is() {
    let project = Project::with_flow("open \"/\"");
    for (stored, said) in [(r#"{"version": 2}"#, "upgrade Deviate"), (r#"{"version": 1, "genes": 3}"#, "line 1")] {
        project.write("corpus.json", stored);
        project.deviate("explore buy.flow --url LOCAL --corpus .").assert_refused(&["corpus.json", said]);
        assert_eq!(fs::read_to_string(project.folder.path().join("corpus.json")).unwrap(), stored);
    }
}

#[test]
fn the_config_file_supplies_options() {
    let project = Project::with_config(
        "\u{feff}version = 1\r\nurl = 'LOCAL'\r\navoid = ['Delete']\r\n[vars]\r\npage = 7\r\n[explore]\r\ntime = 30",
    );
    project.write("buy.flow", "open \"/${page}\"");
    project.deviate("run buy.flow").assert_accepted();
    project.deviate("explore buy.flow").assert_accepted();
}

#[test]
fn the_command_line_beats_the_environment_which_beats_a_table_which_beats_the_top() {
    let project = Project::with_config("url = 'LOCAL'\nbrowser = 'from-top'\n[run]\nbrowser = 'from-table'");
    let environment = [("DEVIATE_BROWSER", "from-environment")];
    project.deviate_with(&[], "explore buy.flow").assert(3, &["`from-top`"]);
    project.deviate_with(&[], "run buy.flow").assert(3, &["`from-table`"]);
    project.deviate_with(&environment, "run buy.flow").assert(3, &["`from-environment`"]);
    project.deviate_with(&environment, "run buy.flow --browser typed").assert(3, &["`typed`"]);
}

#[test]
fn a_mistake_in_the_config_file_has_its_place_and_a_fix() {
    for (config, place, said) in [
        ("url = “LOCAL”", "1:7", "straight quotes"),
        ("workers\u{a0}= 2", "1:", "no-break space"),
        ("\nwokers = 2", "2:1", "did you mean `workers`?"),
        ("shrink_time = 5", "1:1", "did you mean `shrink-time`?"),
        ("workers = 0", "1:11", "from 1 to 256"),
        ("workers = [1, 2]", "1:11", "one number"),
        ("headed = 'yes'", "1:10", "true or false"),
        ("[explore]\nmode = 'wander'", "2:8", "pullback, meander, standalone"),
        ("[run]\ngenerations = 1", "2:1", "move it to the top"),
        ("vars = 'user=admin'", "1:1", "write [vars]"),
        ("version = 2", "1:11", "upgrade Deviate"),
    ] {
        let ending = Project::with_config(config).deviate("run buy.flow --url LOCAL");
        ending.assert_refused(&[&format!("deviate.toml:{place}"), said]);
    }
}

#[test]
fn exploring_another_machine_needs_a_yes() {
    let project = Project::with_flow("open \"/\"");
    project.write("away.flow", project.fill_in("open \"REMOTE/\""));
    for line in [
        "explore buy.flow --url REMOTE",
        "explore --url REMOTE",
        "explore away.flow",
        "explore away.flow --url LOCAL",
        "explore buy.flow --url LOCAL --allow-origin REMOTE",
    ] {
        // Status 2, and not the missing browser's 3, shows that the refusal comes before a browser is looked for.
        project.deviate(line).assert_refused(&["is not on this machine", "--yes"]);
        project.deviate(&format!("{line} --yes")).assert_accepted();
    }
    project.deviate("run buy.flow --url REMOTE").assert_accepted();
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_browser_it_says_what_to_install() {
    let ending = Project::with_flow("open \"/\"").deviate_with(&[("PATH", "")], "run buy.flow --url LOCAL");
    ending.assert(3, &["no browser found", "chromium-headless-shell"]);
}

#[test]
fn the_demo_writes_its_flow_but_never_over_an_edited_one() {
    let project = Project::with_flow("");
    let flow = project.folder.path().join("book-a-table.flow");
    for _ in 0..2 {
        project.deviate("demo --port 0 --out .").assert_accepted();
    }
    fs::write(&flow, "# mine").unwrap();
    project.deviate("demo --port 0 --out .").assert_refused(&["book-a-table.flow", "--out"]);
    assert_eq!(fs::read_to_string(flow).unwrap(), "# mine");
}

#[test]
fn the_demo_keeps_to_a_port_that_was_asked_for() {
    Project::with_flow("").deviate("demo --port PORT").assert(3, &["choose another port"]);
}

const ORDER: &str = "open \"/\"\nselect \"Size\" \"${size}\"\ncheck \"Gift wrap\" \"${Gift wrap}\"";

#[test]
fn a_model_and_a_flow_that_do_not_fit_are_reported() {
    let project = Project::with_flow(ORDER);
    let with_model = |model: &str| {
        project.write("buy.pict", model);
        project.deviate("run buy.flow --url LOCAL --model buy.pict")
    };
    with_model("Size: S, L\nGift wrap: yes, no\nColour: red").assert(3, &["buy.pict:3", "doesn't use `Colour`"]);
    with_model("Size: S, L").assert(2, &["buy.flow:3", "${Gift wrap} has no value", "the parameter to buy.pict"]);
    with_model("Size: S, L\nGift wrap: yes, maybe").assert(2, &["buy.pict:2", "can't take \"maybe\" at buy.flow:3"]);
}

#[test]
fn data_that_can_not_be_played_is_refused_with_its_line() {
    let project = Project::with_flow(format!("{ORDER}\nexpect text \"${{Total}}\""));
    project.write("buy.pict", "Size: S, L\nGift wrap: yes, no\nTotal: 5\nIF [Size] = \"L\" THEN [Gift wrap] = \"no\";");
    let with_data = |rows: &str, options: &str| {
        project.write("buy.csv", format!("Size,Gift wrap,Total\n{rows}"));
        project.deviate(&format!("run buy.flow --url LOCAL --data buy.csv{options}"))
    };
    with_data("", "").assert(2, &["buy.csv has no rows"]);
    with_data("S,yes,5\nL,maybe,5", "").assert(2, &["buy.csv:3", "can't take \"maybe\""]);
    with_data("S,yes,~5", "").assert(2, &["buy.csv:2", "write ~~"]);
    with_data("S,yes,5", " --var Total=6").assert(3, &["${Total} comes from buy.csv"]);
    with_data("XL,yes,5", " --model buy.pict").assert(2, &["buy.csv:2", "`Size` has no value `XL`"]);
    with_data("L,yes,5", " --model buy.pict").assert(2, &["buy.csv:2", "ruled out by line 4 of buy.pict"]);
}

#[test]
fn options_for_rows_at_the_top_of_the_file_leave_explore_alone() {
    let project = Project::with_config("url = \"LOCAL\"\nmodel = \"no.pict\"\nstrength = 3\nseed = 7");
    project.deviate("explore buy.flow").assert(3, &["no-such-browser"]);
    project.deviate("run buy.flow").assert(2, &["can't read no.pict"]);
}

#[test]
fn a_refusal_needs_a_step_to_refuse_and_is_not_explored() {
    Project::with_flow("open \"/\"\nexpect refusal")
        .deviate("run buy.flow --url LOCAL")
        .assert(2, &["no step follows"]);
    let project = Project::with_flow("open \"/\"\nexpect refusal\nclick \"Pay\"");
    project.deviate("explore buy.flow --url LOCAL").assert(2, &["buy.flow:2 expects a refusal"]);
}

#[test]
fn a_transfer_that_cannot_work_is_refused_before_any_app_is_touched() {
    let project = Project::with_flow("open \"/\"\nfill \"Name\" \"${name}\"\nexpect text \"Saved\"");
    project.write("unchecked.flow", "open \"/\"\nclick \"Save\"");
    project.write("other.json", include_str!("stored/learned-1.json"));
    project.write("newer.json", r#"{"version": 2}"#);
    project.write("mended.flow", "open \"/\"\n# STOPPED at line 2\nclik \"Save\"");
    let cases = [
        ("unchecked.flow --url LOCAL --to LOCAL -o new.flow", "expects nothing"),
        ("buy.flow --url LOCAL --to /shop -o new.flow", "--to is not a usable address"),
        ("buy.flow --url LOCAL --to LOCAL -o new.flow --to-var name=Ada", "--var name=VALUE"),
        ("buy.flow --url LOCAL --to LOCAL --var name=Ada -o buy.flow", "is an input"),
        ("buy.flow --url LOCAL --to LOCAL --var name=Ada -o mended.flow", "mended.flow:3:1"),
        ("buy.flow --url LOCAL --to REMOTE --var name=Ada -o new.flow", "add --yes"),
        ("buy.flow --to LOCAL --var name=Ada -o new.flow --learned other.json", "learn it again"),
        ("buy.flow --to LOCAL --var name=Ada -o new.flow --learned newer.json", "has version 2"),
        ("buy.flow --to LOCAL --var name=Ada -o new.flow --learned buy.flow", "is not a learned app"),
    ];
    for (line, part) in cases {
        project.deviate(&format!("transfer {line}")).assert_refused(&[part]);
    }
    project
        .write("deviate.toml", project.fill_in("url = \"LOCAL\"\n[transfer]\nto-var = [\"name=Bo\"]\ntime = \"9s\""));
    project.deviate("transfer buy.flow --to LOCAL --var name=Ada -o new.flow").assert_accepted();
    project.deviate("run buy.flow --var name=Ada --heal --embedding-model ./nowhere").assert_refused(&["nowhere"]);
}
