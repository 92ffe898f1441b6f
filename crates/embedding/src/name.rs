use crate::{ModelError, USUAL_MODEL};

const LONGEST_PART: usize = 96;

/// A model's name on the hub. Its parts are safe in a path and in an address.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub whole: &'a str,
    pub owner: &'a str,
    pub model: &'a str,
}

impl<'a> Name<'a> {
    pub fn parse(whole: &'a str) -> Result<Self, ModelError> {
        match whole.split_once('/') {
            Some((owner, model)) if is_part(owner) && is_part(model) => Ok(Self { whole, owner, model }),
            _ => Err(ModelError::Unusable {
                message: format!("the embedding model {whole:?} is neither a folder nor a name on Hugging Face"),
                fix: format!("name the folder that holds the model's files, or OWNER/NAME, such as {USUAL_MODEL}"),
            }),
        }
    }
}

fn is_part(part: &str) -> bool {
    (1..=LONGEST_PART).contains(&part.len())
        && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        && !part.starts_with('.')
        && !part.ends_with('.')
}
