//! Makes signals of what a program writes to standard error, and of how it ends.

use std::collections::VecDeque;
use std::sync::LazyLock;

use deviate_screen::Signal;
use regex::Regex;

const LAST_LINES: usize = 20;
const TRACEBACK: &str = "Traceback (most recent call last):";

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns in the source are valid")
}

/// `(mousepad:412): Gtk-CRITICAL **: 12:30:01.123: …`, which Qt is told to print in the same way.
static LOGGED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:([\w-]+-)|\*\* \(.*\): |^\*\* )(CRITICAL|ERROR|WARNING) \*\*: (?:[\d:.]{12}: )?(.*)")
});
/// Of C's `assert`, GLib's `g_assert`, C++'s last resort and Rust.
static ASSERTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"Assertion [`'‘].* failed|^(?:[\w-]+:)?ERROR:\S+:\d+:|^terminate called |^thread '.*'.* panicked at ")
});
static FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\s+File "(?:.*/)?(.*)", line (\d+)"#));
/// What only reading the program brings about, and no user would meet.
static OF_ACCESSIBILITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\batk\b|_?atk_|at-?spi|\bspi_|\bimpl_[a-z]|dbind|accessib|requested invalid (tree )?cell")
});
/// GTK's complaints of its own layout, which come with the size of a window or the theme, and break nothing.
static OF_LAYOUT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"gtk_box_gadget_distribute|gtk_distribute_natural_allocation"));

#[derive(Default)]
pub(crate) struct Complaints {
    /// The start of a line that has not ended yet.
    unfinished: String,
    traceback: Vec<String>,
    last_lines: VecDeque<String>,
    signals: Vec<Signal>,
}

impl Complaints {
    /// What a program says while it is only being read is most likely the reading's doing, and at most a warning.
    pub fn read_excusing(&mut self, output: &str) {
        let earlier = self.signals.len();
        self.read(output);
        for signal in &mut self.signals[earlier..] {
            if let Signal::Critical(message) = signal {
                *signal = Signal::ConsoleError(std::mem::take(message));
            }
        }
    }

    pub fn read(&mut self, output: &str) {
        self.unfinished.push_str(output);
        let whole = self.unfinished.rfind('\n').map_or(0, |last| last + 1);
        let lines: String = self.unfinished.drain(..whole).collect();
        let mut signals: Vec<Signal> = lines.lines().filter_map(|line| self.read_line(line)).collect();
        signals.dedup();
        self.signals.extend(signals);
    }

    fn read_line(&mut self, line: &str) -> Option<Signal> {
        if line.trim().is_empty() || (OF_ACCESSIBILITY.is_match(line) && LOGGED.is_match(line)) {
            return None;
        }
        self.last_lines.push_back(line.to_owned());
        self.last_lines.drain(..self.last_lines.len().saturating_sub(LAST_LINES));
        if line.ends_with(TRACEBACK) || (!self.traceback.is_empty() && line.starts_with(' ')) {
            self.traceback.push(line.to_owned());
            return None;
        }
        if !self.traceback.is_empty() {
            let stack = std::mem::take(&mut self.traceback);
            let site =
                stack.iter().rev().find_map(|line| FRAME.captures(line)).map(|it| format!("{}:{}", &it[1], &it[2]));
            return Some(Signal::Exception {
                message: line.to_owned(),
                stack: format!("{}\n{line}", stack.join("\n")),
                scripts: Vec::new(),
                site: site.unwrap_or_default(),
                leaving: false,
            });
        }
        let Some(logged) = LOGGED.captures(line) else {
            return ASSERTION.is_match(line).then(|| Signal::Critical(line.trim().to_owned()));
        };
        let message = format!("{}{}: {}", logged.get(1).map_or("", |it| it.as_str()), &logged[2], logged[3].trim());
        let is_mild = &logged[2] == "WARNING" || OF_LAYOUT.is_match(line);
        Some(if is_mild { Signal::ConsoleError(message) } else { Signal::Critical(message) })
    }

    pub fn last_words(&self) -> String {
        Vec::from(self.last_lines.clone()).join("\n")
    }

    /// What has been read since the last call, and the program's end if it has a `status` that says it failed.
    pub fn take(&mut self, status: Option<i32>) -> Vec<Signal> {
        let cause = self.signals.iter().rev().find_map(|signal| match signal {
            Signal::Exception { message, .. } | Signal::Critical(message) => Some(format!(", after {message}")),
            _ => None,
        });
        let how = status.filter(|status| *status != 0).map(|status| how_it_ended(status) + &cause.unwrap_or_default());
        self.signals.extend(how.map(|how| Signal::Died { how, last_words: self.last_words() }));
        std::mem::take(&mut self.signals)
    }
}

pub(crate) fn how_it_ended(status: i32) -> String {
    let name = match status - 128 {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        signal @ 1..32 => return format!("the program died of signal {signal}"),
        _ => return format!("the program exited with status {status}"),
    };
    format!("the program died of {name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(output: &str) -> Vec<Signal> {
        let mut complaints = Complaints::default();
        complaints.read(output);
        complaints.take(None)
    }

    #[test]
    fn criticals_and_assertions_lose_their_time_and_process() {
        for (line, message) in [
            (
                "(pad:41): Gtk-CRITICAL **: 12:30:01.123: gtk_x: assertion 'a' failed",
                "Gtk-CRITICAL: gtk_x: assertion 'a' failed",
            ),
            ("** (pad:41): CRITICAL **: 12:30:01.123: no file", "CRITICAL: no file"),
            ("(pad:41): GLib-GObject-ERROR **: 12:30:01.123: no type", "GLib-GObject-ERROR: no type"),
            (
                "Qt-ERROR **: ASSERT: \"i < size\" in file a.h, line 5",
                "Qt-ERROR: ASSERT: \"i < size\" in file a.h, line 5",
            ),
            ("pad: a.c:7: save: Assertion `path' failed.", "pad: a.c:7: save: Assertion `path' failed."),
            ("Pad:ERROR:a.c:7:save: assertion failed: (path)", "Pad:ERROR:a.c:7:save: assertion failed: (path)"),
        ] {
            assert_eq!(read(&format!("\n{line}\n")), [Signal::Critical(message.to_owned())]);
        }
    }

    #[test]
    fn warnings_chatter_and_what_reading_causes_are_no_failures() {
        assert_eq!(
            read("(a:1): Gtk-WARNING **: 12:30:01.123: b\n"),
            [Signal::ConsoleError("Gtk-WARNING: b".to_owned())]
        );
        assert_eq!(read("ERROR: no network\nCRITICAL:root:low battery\nSaved, no assertion failed\n"), []);
        assert_eq!(read("(a:1): Atk-CRITICAL **: 12:30:01.123: atk_text_get_text: assertion 'a' failed\n"), []);
    }

    #[test]
    fn a_critical_during_a_reading_is_a_warning() {
        let mut complaints = Complaints::default();
        complaints.read("Qt-CRITICAL **: own\n");
        complaints.read_excusing("Qt-CRITICAL **: asked for\n");
        assert!(matches!(complaints.take(Some(0))[..], [Signal::Critical(_), Signal::ConsoleError(_)]));
    }

    #[test]
    fn a_traceback_may_come_in_pieces_and_explains_an_exit() {
        let mut complaints = Complaints::default();
        complaints.read("Traceback (most recent call last):\n  File \"/a/b.py\", line 3, in c\n    d()\nKey");
        assert_eq!(complaints.take(None), []);
        complaints.read("Error: 'e'\n");
        let signals = complaints.take(Some(1));
        let [Signal::Exception { site, .. }, Signal::Died { how, .. }] = &signals[..] else { panic!("{signals:?}") };
        assert_eq!([site, how], ["b.py:3", "the program exited with status 1, after KeyError: 'e'"]);
    }
}
