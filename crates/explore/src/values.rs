//! What real people put into fields. None of it is an attack.

use deviate_screen::{FieldKind, Widget};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Entry {
    Plausible,
    Nothing,
    Apostrophe,
    Accents,
    TooMuch,
    Sentence,
    Spaces,
    Punctuation,
    Quotes,
    Symbols,
    OtherScript,
    Typo,
    OtherCase,
    Words,
    Zero,
    Negative,
    Fraction,
    Huge,
    Formatted,
    Limit,
    OtherSpelling,
    ImpossibleDate,
    FarDate,
    Incomplete,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Meaning {
    Text,
    Number,
    Date,
    Email,
    /// The browser lets nothing but a valid value in.
    Picked,
}

const SENTENCE: &str =
    "I am not sure what to put here so I have copied the whole of the message that you sent me last week about this";

/// A field, with the value that the flow or the app gives it.
pub(crate) struct Blank<'a> {
    widget: &'a Widget,
    usual: String,
    meaning: Meaning,
}

fn is_date(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    parts.len() == 3
        && parts.iter().all(|part| (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit()))
}

impl<'a> Blank<'a> {
    pub fn new(widget: &'a Widget, usual: &str) -> Self {
        let about = format!("{} {}", widget.label(), widget.hint).to_lowercase();
        let mentions = |words: &str| {
            about.split(|letter: char| !letter.is_alphabetic()).any(|word| words.split(' ').any(|known| known == word))
        };
        let meaning = match widget.field.as_ref().map(|field| field.kind).unwrap_or_default() {
            FieldKind::Number => Meaning::Number,
            FieldKind::Email => Meaning::Email,
            FieldKind::Range
            | FieldKind::Date
            | FieldKind::DateTime
            | FieldKind::Month
            | FieldKind::Week
            | FieldKind::Time
            | FieldKind::Colour => Meaning::Picked,
            FieldKind::Paragraphs | FieldKind::Password | FieldKind::Phone | FieldKind::Address => Meaning::Text,
            FieldKind::Line if is_date(usual) || mentions("date datepicker birthday deadline due") => Meaning::Date,
            FieldKind::Line if usual.len() < 12 && usual.parse::<f64>().is_ok() => Meaning::Number,
            FieldKind::Line if usual.contains('@') || mentions("email") => Meaning::Email,
            FieldKind::Line
                if usual.is_empty()
                    && mentions("amount quantity qty price age count rate years days hours percent total cost") =>
            {
                Meaning::Number
            }
            FieldKind::Line => Meaning::Text,
        };
        Self { widget, usual: usual.chars().take(200).collect(), meaning }
    }

    fn kind(&self) -> FieldKind {
        self.widget.field.as_ref().map(|field| field.kind).unwrap_or_default()
    }

    /// The entries that suit it, the commonest first.
    pub fn entries(&self) -> &'static [Entry] {
        use Entry::*;
        match self.meaning {
            Meaning::Text => &[
                Plausible,
                Apostrophe,
                Accents,
                TooMuch,
                Nothing,
                Quotes,
                Punctuation,
                Spaces,
                Symbols,
                OtherScript,
                Sentence,
                Typo,
                OtherCase,
                Zero,
            ],
            Meaning::Number if self.kind() == FieldKind::Number => {
                &[Plausible, Nothing, Zero, Negative, Fraction, Huge, Limit]
            }
            Meaning::Number => &[Plausible, Words, Nothing, Zero, Negative, Fraction, Huge, Formatted, Spaces, Limit],
            Meaning::Date => &[Plausible, OtherSpelling, Nothing, ImpossibleDate, FarDate, Words, Incomplete, Spaces],
            Meaning::Email => {
                &[Plausible, Apostrophe, Accents, OtherCase, Nothing, Spaces, Symbols, Incomplete, TooMuch]
            }
            Meaning::Picked => &[Plausible, Nothing, FarDate, Limit],
        }
    }

    /// `allele` picks among the ways to make this kind of entry.
    pub fn text(&self, entry: Entry, allele: u32) -> String {
        let one_of = |texts: &[&str]| texts[allele as usize % texts.len()].to_owned();
        let usual = if self.usual.is_empty() { self.plausible(0) } else { self.usual.clone() };
        let address =
            |name: String| format!("{name}@{}", usual.rsplit_once('@').map_or("example.test", |(_, host)| host));
        match (entry, self.meaning) {
            (Entry::Plausible, _) => self.plausible(allele),
            (Entry::Nothing, _) => String::new(),
            (Entry::Apostrophe, Meaning::Email) => address("sean.o'neill".to_owned()),
            (Entry::Accents, Meaning::Email) => address("zoë".to_owned()),
            (Entry::Symbols, Meaning::Email) => address("sam+shop".to_owned()),
            (Entry::TooMuch, Meaning::Email) => address("firstname.middlename.".repeat(12) + "lastname"),
            (Entry::Incomplete, Meaning::Email) => one_of(&["sam@example", "sam", "sam@example,test"]),
            (Entry::Apostrophe, _) => one_of(&["O'Neill", "Sam's choice", "it's"]),
            (Entry::Accents, _) => one_of(&["Zoë Müller", "José Núñez", "Crème brûlée"]),
            (Entry::TooMuch, _) => [SENTENCE; 12][..[3, 3, 12][allele as usize % 3]].join(". "),
            (Entry::Sentence, _) if self.kind() == FieldKind::Paragraphs => {
                format!("Hello,\n\n{SENTENCE}.\n\n- one\n- two")
            }
            (Entry::Sentence, _) => SENTENCE.to_owned(),
            (Entry::Spaces, _) => one_of(&[&format!(" {usual} "), "   ", &format!("{usual}\u{a0}")]),
            (Entry::Punctuation, _) => one_of(&["???", "...", "-", "*"]),
            (Entry::Quotes, _) => one_of(&[&format!("12\" {usual}"), &format!("\"{usual}"), &format!("{usual} (new")]),
            (Entry::Symbols, _) => one_of(&["50% off & more, #1 a/b", "C++ [draft] <3", "a\\b: $5 + tax; 100%"]),
            (Entry::OtherScript, _) => one_of(&["Thanks 🙂 山田", "Привет 👍", "مرحبا 🎉 it’s"]),
            (Entry::Typo, _) => {
                let slip = allele as usize % usual.chars().count();
                usual
                    .chars()
                    .enumerate()
                    .flat_map(|(index, letter)| std::iter::repeat_n(letter, if index == slip { 2 } else { 1 }))
                    .collect()
            }
            (Entry::OtherCase, _) if usual == usual.to_uppercase() => usual.to_lowercase(),
            (Entry::OtherCase, _) => usual.to_uppercase(),
            (Entry::Words, Meaning::Date) => one_of(&["tomorrow", "next week"]),
            (Entry::Words, _) => one_of(&["two", "a few", "n/a"]),
            (Entry::Zero, _) => "0".to_owned(),
            (Entry::Negative, _) => one_of(&["-1", "-25"]),
            (Entry::Fraction, _) if self.kind() == FieldKind::Number => one_of(&["1.5", "0.001"]),
            (Entry::Fraction, _) => one_of(&["1.5", "1,5", "0.001"]),
            (Entry::Huge, _) => one_of(&["99999999999999999999", "10000000000", "1000"]),
            (Entry::Formatted, _) => {
                one_of(&["1,000", &format!("${usual}"), "1 000,50", &format!("{usual}%"), &format!("0{usual}")])
            }
            (Entry::Limit, _) => self.limit(allele).unwrap_or_else(|| self.plausible(allele)),
            (Entry::OtherSpelling, _) => one_of(&["31/12/2030", "12/31/30", "31.12.2030", "31 Dec 2030", "2030-12-31"]),
            (Entry::ImpossibleDate, _) => self.date("2031", "02", "30"),
            (Entry::FarDate, _) => self.date(&one_of(&["0001", "9999", "1899"]), "01", "01"),
            (Entry::Incomplete, _) => one_of(&["12/2030", "2030", "31/12"]),
        }
    }

    fn plausible(&self, allele: u32) -> String {
        let one_of = |texts: &[&str]| texts[allele as usize % texts.len()].to_owned();
        match (self.meaning, self.kind()) {
            (_, FieldKind::Colour) => one_of(&["#336699", "#ffffff"]),
            (_, FieldKind::Time) => one_of(&["09:30", "00:00", "23:59"]),
            (_, FieldKind::Range) => self.limit(allele).unwrap_or_else(|| one_of(&["0", "100"])),
            (_, FieldKind::Phone) => one_of(&["020 7946 0000", "+44 (20) 7946-0000"]),
            (_, FieldKind::Address) => one_of(&["https://example.test/", "www.example.test"]),
            (Meaning::Date | Meaning::Picked, _) => self.date(&one_of(&["2032", "2020"]), "02", "29"),
            (Meaning::Number, _) => one_of(&["3", "1", "12", "99"]),
            (Meaning::Email, _) => "sam@example.test".to_owned(),
            (Meaning::Text, _) => one_of(&["Sam", "Garden", "Winter 24"]),
        }
    }

    fn limit(&self, allele: u32) -> Option<String> {
        let field = self.widget.field.as_ref()?;
        let limits: Vec<&String> = field.minimum.iter().chain(&field.maximum).collect();
        limits.get(allele as usize % limits.len().max(1)).map(|limit| (*limit).clone())
    }

    /// A date, spelled as this field spells them.
    fn date(&self, year: &str, month: &str, day: &str) -> String {
        let separator =
            self.usual.chars().find(|letter| !letter.is_ascii_digit()).filter(|_| is_date(&self.usual)).unwrap_or('-');
        match self.kind() {
            FieldKind::DateTime => format!("{year}-{month}-{day}T00:00"),
            FieldKind::Month => format!("{year}-{month}"),
            FieldKind::Week => format!("{year}-W{month}"),
            _ if !is_date(&self.usual) || self.usual.find(separator) == Some(4) => {
                [year, month, day].join(&separator.to_string())
            }
            _ => [day, month, year].join(&separator.to_string()),
        }
    }
}
