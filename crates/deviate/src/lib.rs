//! Deviate's flows, covering arrays and oracles, for programs that check or generate tests.
//!
//! Nothing here drives an app or touches a file: that is for the `deviate` command. What this crate exports keeps
//! working in every later release. The `deviate-*` crates under it make no such promise.
//!
//! # A flow
//!
//! ```
//! use deviate::Flow;
//!
//! let flow: Flow = "Open \"/\"\r\nCLICK   button \"Buy\"".parse()?;
//! assert_eq!(flow.to_string(), "open \"/\"\nclick button \"Buy\"\n");
//!
//! let errors = Flow::parse("open \"/\"\nclik \"Buy\"").unwrap_err();
//! assert_eq!((errors[0].line(), errors[0].column()), (2, 1));
//! assert!(errors[0].fix().contains("click"));
//! # Ok::<(), deviate::FlowError>(())
//! ```
//!
//! # A covering array
//!
//! ```
//! use deviate::Model;
//!
//! let model: Model = r#"
//!     Country:  Norway, Germany, Japan
//!     Delivery: Standard, Express, Pickup
//!     Wrapped:  yes, no
//!     IF [Delivery] = "Pickup" THEN [Country] = "Germany";
//! "#.parse()?;
//!
//! let suite = model.cover(2)?;
//! assert_eq!(suite.header(), ["Country", "Delivery", "Wrapped"]);
//! assert_eq!(suite.rows().len(), 8);
//! assert!(suite.rows().iter().all(|row| row[1] != "Pickup" || row[0] == "Germany"));
//! # Ok::<(), deviate::Error>(())
//! ```
//!
//! # An oracle
//!
//! ```
//! use deviate::{Oracle, Verdict};
//!
//! let trusted = |weight: f64, height: f64| (100.0 * weight / (height * height)).round() / 100.0;
//! let grid = (0..10).flat_map(|row| (0..10).map(move |column| (row as f64, column as f64)));
//! let cases = grid.map(|(row, column)| [45.0 + 8.0 * row, 1.5 + 0.05 * column]);
//! let samples = cases.map(|[weight, height]| ([weight, height], trusted(weight, height)));
//! let oracle = Oracle::train(&["weight", "height"], "index", samples)?;
//!
//! let expected = oracle.expect(&[72.0, 1.83])?.expect("it is within the samples' range");
//! assert_eq!(expected.judge(21.5), Verdict::Pass);
//! assert_eq!(expected.judge(21.7), Verdict::Fail);
//! assert_eq!(oracle.expect(&[300.0, 1.83])?, None);
//! # Ok::<(), deviate::Error>(())
//! ```

#![warn(missing_docs)]

// The other modules beside this file are the program's.
mod library {
    pub mod covering;
    pub mod error;
    pub mod flow;
    pub mod oracle;
}

pub use library::covering::{Model, Suite};
pub use library::error::Error;
pub use library::flow::{Flow, FlowError};
pub use library::oracle::{Expectation, Oracle, Verdict};
