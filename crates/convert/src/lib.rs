//! Other tools' tests to and from flows. It knows no drivers, and opens no files.

pub mod export;
mod home;
pub mod import;
mod loss;

pub use home::home;
pub use loss::Loss;

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the patterns in the source are valid")
}
