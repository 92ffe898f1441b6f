//! Each format in and out, with no browser. The real tools are run in the program's own tests.
#![cfg(test)]

mod exports;
mod paper;
mod recorder;
mod selenium;
mod side;
mod traces;

use deviate_convert::import::Imported;
use deviate_flow::Flow;

/// The lines below the heading. It also checks what holds for every import.
#[track_caller]
fn body(test: &Imported) -> Vec<String> {
    let text = test.flow.to_string();
    assert_eq!(Flow::parse(&text).as_ref(), Ok(&test.flow), "{text}");
    for loss in &test.losses {
        assert_eq!(test.flow.lines[loss.line - 1].comment(), Some(loss.message.as_str()));
    }
    text.lines().skip_while(|line| !line.starts_with("open ")).skip(1).map(str::to_owned).collect()
}
