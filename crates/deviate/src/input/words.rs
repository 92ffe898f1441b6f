//! The user's word list: one value a line, under optional `[Label]` headings.

use std::path::Path;

use deviate_explore::Word;
use deviate_flow::Flow;
use deviate_screen::tidy;

use super::Source;
use crate::status::Failure;

const MOST_WORDS: usize = 2000;

pub fn read(path: &Path) -> Result<Vec<Word>, Failure> {
    let source = Source::read(path)?;
    let words = parse(&source.text);
    match words.len() {
        0 => Err(Failure::bad_input(format!("{} has no words", source.name), "write one value on each line")),
        1..=MOST_WORDS => Ok(words),
        count => Err(Failure::bad_input(
            format!("{} has {count} values, and a word list can have {MOST_WORDS}", source.name),
            "keep the likeliest: a search of some minutes types a few hundred",
        )),
    }
}

fn parse(text: &str) -> Vec<Word> {
    let (mut words, mut field) = (Vec::new(), String::new());
    for line in Flow::source_lines(text).map(str::trim) {
        if let Some(label) =
            line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|label| !label.contains(']'))
        {
            field = tidy(label).to_lowercase();
        } else if line.split_whitespace().next().is_some_and(|first| first != "#") {
            let text = serde_json::from_str(line).unwrap_or_else(|_| line.to_owned());
            words.push(Word { field: field.clone(), text });
        }
    }
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn headings_aim_values_and_quotes_keep_them_as_they_are() {
        let words = super::parse("#\u{a0}Ours\r\n Acme, Inc. \r\n\r\n[ Post CODE: ]\r\n#1\r\n\" [N1] \"\r\n12\" panel");
        let pairs: Vec<_> = words.iter().map(|word| (&*word.field, &*word.text)).collect();
        assert_eq!(
            pairs,
            [("", "Acme, Inc."), ("post code", "#1"), ("post code", " [N1] "), ("post code", "12\" panel")]
        );
    }
}
