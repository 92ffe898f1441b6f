use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use tokenizers::{Tokenizer, TruncationParams};

use crate::configuration::Configuration;
use crate::error::Flaw;
use crate::listing::TOKENIZER;

const MOST_TOKENS: usize = 64;
/// The tokenizer reads a whole text before it cuts it.
const MOST_BYTES: usize = 4096;
/// Its rune is in few vocabularies, so the token for the unknown is tried too.
const TRIAL_TEXT: &str = "A trial \u{16a0}";

pub struct Splitter {
    tokenizer: Tokenizer,
    vocabulary: usize,
    most_tokens: usize,
}

impl Splitter {
    pub fn read(folder: &Path, configuration: &Configuration) -> Result<Self, Flaw> {
        let most_tokens = MOST_TOKENS.min(configuration.positions);
        let tokenizer = guarded(|| {
            let mut tokenizer = Tokenizer::from_file(folder.join(TOKENIZER))?;
            let truncation = TruncationParams { max_length: most_tokens, ..TruncationParams::default() };
            tokenizer.with_padding(None).with_truncation(Some(truncation))?;
            Ok(tokenizer)
        })?;
        let splitter = Self { tokenizer, vocabulary: configuration.vocabulary, most_tokens };
        splitter.check(splitter.tokenizer.get_vocab(true).into_values())?;
        splitter.split(TRIAL_TEXT)?;
        Ok(splitter)
    }

    /// Every token and every position that this gives has a row in the model.
    pub fn split(&self, text: &str) -> Result<Vec<usize>, Flaw> {
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        let encoding = guarded(|| self.tokenizer.encode_fast(text, true))?;
        self.check(encoding.get_ids().iter().copied().take(self.most_tokens))
    }

    fn check(&self, tokens: impl Iterator<Item = u32>) -> Result<Vec<usize>, Flaw> {
        let tokens: Vec<usize> = tokens.map(|token| token as usize).collect();
        if tokens.iter().any(|&token| token >= self.vocabulary) {
            return Err(corrupt(format!("it has tokens beyond the model's {}", self.vocabulary)));
        }
        Ok(tokens)
    }
}

/// The library panics on some malformed files.
fn guarded<T>(work: impl FnOnce() -> tokenizers::Result<T>) -> Result<T, Flaw> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| corrupt("it is malformed"))?.map_err(corrupt)
}

fn corrupt(reason: impl Display) -> Flaw {
    Flaw::corrupt(TOKENIZER, reason)
}
