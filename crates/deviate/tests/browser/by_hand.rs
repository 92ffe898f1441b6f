//! `deviate record --url`, on a virtual display with real input.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Project, Served, expect_status};

struct Person<'project> {
    project: &'project Project,
    display: String,
}

impl Person<'_> {
    fn flow(&self) -> String {
        fs::read_to_string(self.project.path("hand.flow")).unwrap_or_default()
    }

    #[track_caller]
    fn wait_for<Thing>(&self, what: &str, mut look: impl FnMut() -> Option<Thing>) -> Thing {
        let start = Instant::now();
        loop {
            match look() {
                Some(thing) => return thing,
                None => assert!(start.elapsed() < Duration::from_secs(60), "no {what} after:\n{}", self.flow()),
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn send(&self, words: &str) {
        expect_status(Command::new("xdotool").env("DISPLAY", &self.display).args(words.split(' ')), 0);
    }

    /// Where the page last said that an element is.
    fn place(&self, id: &str) -> Option<String> {
        let requests = self.project.server.requests();
        let places = requests.iter().rev().find_map(|request| request.split_once("?places="))?.1;
        places.split(',').find_map(|place| Some(place.strip_prefix(id)?.strip_prefix(':')?.replace(':', " ")))
    }

    fn sees(&self, id: &str) {
        self.wait_for(id, || self.place(id));
    }

    /// It tries again, since the browser's own bars may still be moving the page.
    fn points_at(&self, id: &str) {
        self.wait_for(id, || {
            self.send(&format!("mousemove {}", self.place(id)?));
            self.place(&format!("over-{id}"))
        });
    }

    fn clicks(&self, id: &str) {
        self.points_at(id);
        self.send("click 1");
    }

    #[track_caller]
    fn until_written(&self, last_line: &str) {
        self.wait_for(last_line, || self.flow().trim_end().ends_with(last_line).then_some(()));
    }

    /// A native dialog takes no keys in its first moments.
    fn insists(&self, keys: &str, until: &str) {
        self.wait_for(until, || {
            self.send(keys);
            std::thread::sleep(Duration::from_millis(300));
            self.flow().contains(until).then_some(())
        });
    }
}

#[test]
fn a_persons_input_becomes_clean_steps_that_replay() {
    let project = Project::in_quiet("");
    let mut display = Command::new("Xvfb");
    display.args("-displayfd 1 -nolisten tcp -screen 0 1400x900x24".split(' ')).stdout(Stdio::piped());
    let mut display = Served(display.spawn().expect("`make test` installs Xvfb"));
    let number = BufReader::new(display.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let person = Person { project: &project, display: format!(":{number}") };
    let mut record = project.program();
    record.args(["record", "-o", "hand.flow", "--url", &format!("{}/studio.html", project.server.url)]);
    record.env("DISPLAY", &person.display).env_remove("WAYLAND_DISPLAY").env_remove("DEVIATE_BROWSER");
    let mut recorder = Served(record.stderr(fs::File::create(project.path("said")).unwrap()).spawn().unwrap());

    person.until_written("open \"/studio.html\"");
    person.clicks("user");
    person.send("key A n x BackSpace n Tab type walnut-4711");
    person.send("key Tab Down shift+Tab Return");
    person.until_written("press \"Enter\"");
    for id in ["gift", "news", "idle"] {
        person.clicks(id);
    }
    for id in ["account", "idle", "account"] {
        person.points_at(id);
    }
    person.clicks("profile");
    person.points_at("more");
    person.clicks("tools");
    person.until_written("click button \"Export\"");
    person.send("key F8");
    person.clicks("status");
    person.points_at("save");
    person.send("keydown alt click 1 keyup alt");
    person.points_at("title");
    person.send("click --repeat 2 --delay 20 1");
    person.until_written("doubleclick \"Untitled\"");
    person.clicks("remove");
    person.insists("key Escape", "dialog dismiss");
    person.clicks("notes");
    person.send("key End exclam");
    for id in ["framed", "shadowed", "next"] {
        person.clicks(id);
    }
    person.sees("pagenext");
    person.send("key alt+Left");
    person.until_written("back");
    person.send("key F5");
    person.until_written("reload");
    person.send("key ctrl+w");
    let status = person.wait_for("end", || recorder.0.try_wait().unwrap());

    let said = project.read("said");
    assert!(status.success() && said.contains("fill \"User\" \"Ann\"") && !said.contains("walnut"), "{said}");
    // An Escape that came after the dialog had gone is a step, and rightly so.
    let flow = person.flow().replace("press \"Escape\"\n", "");
    assert_eq!(flow.split_once('\n').unwrap().1, include_str!("../recorded/by-hand.flow"));
    assert_eq!(project.server.count("/status/200?F8"), 0);
    expect_status(project.deviate("run hand.flow").env("PASSWORD", "walnut-4711"), 0);
}
