//! Talks to the user. Unlike `println!`, nothing here panics when the reader has gone.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use deviate_play::Secrets;
use deviate_report::printable;

static SECRETS: OnceLock<Secrets> = OnceLock::new();

thread_local! {
    static CAPTURED: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
}

/// Returns what the work says and tells on this thread, in place of printing it.
pub fn capture<T>(work: impl FnOnce() -> T) -> (T, String) {
    let outer = CAPTURED.replace(Some(Vec::new()));
    let result = work();
    (result, String::from_utf8_lossy(&CAPTURED.replace(outer).unwrap_or_default()).trim_end().to_owned())
}

/// For the rest of the command. Warnings quote users' files, and come from readers that know of no secrets.
pub fn hide(secrets: &Secrets) {
    SECRETS.get_or_init(|| secrets.clone());
}

/// A result, on standard output.
pub fn say(text: &str) {
    write_lines(io::stdout().lock(), text);
}

/// A diagnostic, on standard error.
pub fn tell(text: &str) {
    write_lines(io::stderr().lock(), text);
}

/// Whether the user agrees, or `None` when there is nobody to ask.
pub fn ask(question: &str) -> Option<bool> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return None;
    }
    write!(io::stderr(), "{} [y/N] ", printable(question)).ok()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).ok()?;
    Some(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn write_lines(mut stream: impl Write, text: &str) {
    let text = SECRETS.get().map_or_else(|| text.to_owned(), |secrets| secrets.scrub(text));
    CAPTURED.with_borrow_mut(|captured| {
        let stream: &mut dyn Write = if let Some(captured) = captured { captured } else { &mut stream };
        for line in text.split('\n') {
            let _ = writeln!(stream, "{}", printable(line));
        }
    });
}
