//! What a field is for, going by its type, its label and the value that it usually holds.

use deviate_play::risk::words;
use deviate_screen::{FieldKind, Widget};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Meaning {
    Text,
    Number,
    Date,
    Email,
    WebAddress,
    /// A phone number, a postcode or a card number, which people group in many ways.
    Code,
    /// The browser lets nothing but a valid value in.
    Picked,
}

pub(crate) fn is_date(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    parts.len() == 3
        && parts.iter().all(|part| (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Meaning {
    pub fn of(widget: &Widget, usual: &str) -> Self {
        let about = words(&format!("{} {}", widget.label(), widget.hint));
        let mentions = |list: &str| about.split(' ').any(|word| list.split(' ').any(|known| known == word));
        let is_grouped = usual.len() > 5 && usual.chars().all(|it| it.is_ascii_digit() || " -+()".contains(it));
        match widget.field.as_ref().map(|field| field.kind).unwrap_or_default() {
            FieldKind::Number => Self::Number,
            FieldKind::Email => Self::Email,
            FieldKind::Address => Self::WebAddress,
            FieldKind::Phone => Self::Code,
            FieldKind::Paragraphs | FieldKind::Password => Self::Text,
            FieldKind::Line if is_date(usual) || mentions("date datepicker birthday deadline due") => Self::Date,
            FieldKind::Line if mentions("phone telephone mobile zip postcode postal iban") => Self::Code,
            FieldKind::Line if usual.len() < 12 && usual.parse::<f64>().is_ok() => Self::Number,
            FieldKind::Line if is_grouped => Self::Code,
            FieldKind::Line if usual.contains('@') || mentions("email") => Self::Email,
            FieldKind::Line if usual.starts_with("http") || mentions("url website homepage") => Self::WebAddress,
            FieldKind::Line
                if usual.is_empty()
                    && mentions("amount quantity qty price age count rate years days hours percent total cost") =>
            {
                Self::Number
            }
            FieldKind::Line => Self::Text,
            _ => Self::Picked,
        }
    }
}
