//! Says why a model has no suite.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use deviate_cover::{Excess, Refusal};

use super::model::ModelFile;
use crate::figures::{self, grouped};
use crate::status::{Failure, Status};

const MOST_LINES_SHOWN: usize = 30;

impl ModelFile {
    pub fn refuse(&self, refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Contradiction(constraints) => self.contradiction(&self.lines_of(&constraints)),
            Refusal::TooLarge { strength, tuples, excess, fitting_strength } => {
                let limit = match excess {
                    Excess::Tuples { most } => format!(", and the limit is {}", grouped(most)),
                    Excess::ParameterSets { count, most } => {
                        format!(" in {} sets of parameters, and the limit is {} sets", grouped(count), grouped(most))
                    }
                    Excess::Rows { count, most } => {
                        format!(" that need {} rows or more, and the limit is {} rows", grouped(count), grouped(most))
                    }
                };
                let (name, tuples) = (&self.source.name, grouped(tuples));
                let message = format!("{name} is too large at strength {strength}: it has {tuples} tuples{limit}");
                Failure::bad_input(message, self.what_to_lower(strength, fitting_strength))
            }
            Refusal::Interrupted => {
                Failure { status: Status::Interrupted, text: "interrupted before there was a result".to_owned() }
            }
        }
    }

    fn what_to_lower(&self, strength: usize, fitting_strength: Option<usize>) -> String {
        let largest = self.model.parameters.iter().rev().max_by_key(|parameter| parameter.values.len());
        let largest =
            largest.map_or_else(String::new, |it| format!(" (`{}` has the most, {})", it.name, it.values.len()));
        let otherwise = format!("use fewer parameters, or fewer values{largest}");
        match fitting_strength {
            Some(lower) => format!("lower --strength to {lower}; or {otherwise}"),
            None if self.model.groups.iter().any(|group| group.strength >= Some(strength)) => {
                format!("lower the strength that the model gives its sub-models or relations; or {otherwise}")
            }
            None => otherwise,
        }
    }

    fn contradiction(&self, lines: &[usize]) -> Failure {
        let (message, mut fix) = match lines {
            [] => return Failure::bad_input("no row is valid", "give each parameter a value that is not negative"),
            [line] => (format!("no row can satisfy line {line}"), "correct it, or remove it".to_owned()),
            _ => (
                format!("the constraints on {} contradict each other", figures::lines(lines)),
                "no row can satisfy them all, so change or remove one".to_owned(),
            ),
        };
        if self.model.parameters.iter().flat_map(|parameter| &parameter.values).any(|value| value.is_negative) {
            fix.push_str("; a row can also have only one negative value");
        }
        let snippets = lines.iter().take(MOST_LINES_SHOWN).map(|&number| {
            let line = self.source.line(number).trim_end();
            let whole = AnnotationKind::Primary.span(line.len() - line.trim_start().len()..line.len());
            Snippet::source(line).line_start(number).path(&self.source.name).annotation(whole)
        });
        let report = Level::ERROR.primary_title(message).elements(snippets).element(Level::HELP.message(fix));
        Failure { status: Status::BadInput, text: Renderer::plain().render(&[report]) }
    }
}
