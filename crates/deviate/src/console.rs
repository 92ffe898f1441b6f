//! Talks to the user. Unlike `println!`, nothing here panics when the reader has gone.

use std::io::{self, IsTerminal, Write};

use deviate_report::printable;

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
    for line in text.split('\n') {
        let _ = writeln!(stream, "{}", printable(line));
    }
}
