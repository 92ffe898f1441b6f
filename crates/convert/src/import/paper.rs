//! The scripts of Kasik and George's paper: `("Window" "widget" arguments…)`, `Deviate` and `(# comments #)`.

use deviate_flow::{Flow, FlowError, Step, Target, Template};
use deviate_screen::{Container, Role};

use super::draft::Draft;

const EXAMPLE: &str = "write a window, a widget and any arguments, as in (\"Open Dialog\" \"file_name\" \"solardat\")";
/// Text that is copied from the paper has the curly ones.
const QUOTES: [char; 3] = ['"', '“', '”'];

/// No line of a flow starts with a bracket.
pub fn is_paper_script(text: &str) -> bool {
    let mut bracketed = Flow::source_lines(text).filter_map(|line| line.trim_start().strip_prefix('('));
    bracketed.any(|rest| rest.trim_start().starts_with(|first| first == '#' || QUOTES.contains(&first)))
}

enum Argument {
    Text(String),
    Number(usize),
}

struct Reader<'a> {
    whole: &'a str,
    rest: &'a str,
}

pub(super) fn read(text: &str) -> Result<Draft, FlowError> {
    let (mut reader, mut draft) = (Reader { whole: text, rest: text }, Draft::of_program());
    while !reader.skip_space().is_empty() && !draft.is_too_long() {
        let start = reader.rest;
        if let Some(comment) = reader.comment()? {
            Flow::source_lines(comment).map(str::trim).filter(|line| !line.is_empty()).for_each(|it| draft.comment(it));
        } else if reader.eat('(') {
            let arguments = reader.arguments(start)?;
            add(&mut draft, &arguments)
                .ok_or_else(|| reader.mistake(start, "this names no window and widget", EXAMPLE))?;
        } else if reader.word().eq_ignore_ascii_case("deviate") {
            draft.add(Step::Deviate);
        } else {
            return Err(reader.mistake(
                start,
                "this is neither a step nor `Deviate`",
                "put a comment between (# and #)",
            ));
        }
    }
    Ok(draft)
}

/// A number tells which of several widgets of one name is meant, and a text is what to enter or choose.
fn add(draft: &mut Draft, arguments: &[Argument]) -> Option<()> {
    use Argument::{Number, Text};
    let named = |role, name: &str| {
        Some(Target::described(role, Some(Template::literal(name)))).filter(|_| !name.trim().is_empty())
    };
    let (window, widget, rest) = match arguments {
        [Text(window), Text(widget), rest @ ..] => (window, widget, rest),
        [Text(word)] if word.eq_ignore_ascii_case("deviate") => {
            draft.add(Step::Deviate);
            return Some(());
        }
        _ => return None,
    };
    let window = Some(Template::literal(window)).filter(|_| !window.trim().is_empty());
    let mut target = Target { within: Some(Container { role: Role::WINDOW, name: window }), ..named(None, widget)? };
    let rest = match rest {
        [Number(nth @ 1..), rest @ ..] => {
            target.nth = Some(*nth);
            rest
        }
        _ => rest,
    };
    let spell = |argument: &Argument| match argument {
        Text(text) => text.clone(),
        Number(number) => number.to_string(),
    };
    match rest {
        [Number(0), ..] => draft.leave_out(&format!("{target} number 0"), "a flow counts widgets from 1"),
        [] if target.nth.is_some() => {
            draft.warn("the number below is read as which widget is meant. If it is a value, use `fill` or `select`");
            draft.add(Step::Click(target));
        }
        [] => draft.add(Step::Click(target)),
        [value, more @ ..] => {
            draft.add(Step::Fill(target, Template::literal(&spell(value))));
            more.iter()
                .for_each(|extra| draft.leave_out(&format!("the argument {}", spell(extra)), "a field takes one text"));
        }
    }
    Some(())
}

impl<'a> Reader<'a> {
    /// Returns what is left. Some lists are typed with commas.
    fn skip_space(&mut self) -> &'a str {
        self.rest = self.rest.trim_start_matches(|character: char| character.is_whitespace() || character == ',');
        self.rest
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let is_end =
            |character: char| character.is_whitespace() || "(),".contains(character) || QUOTES.contains(&character);
        let (word, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn comment(&mut self) -> Result<Option<&'a str>, FlowError> {
        let Some(inside) = self.rest.strip_prefix("(#") else { return Ok(None) };
        let unclosed = || self.mistake(self.rest, "this comment is never closed", "end it with #)");
        let (comment, rest) = inside.split_once("#)").ok_or_else(unclosed)?;
        self.rest = rest;
        Ok(Some(comment))
    }

    fn arguments(&mut self, start: &str) -> Result<Vec<Argument>, FlowError> {
        let mut arguments = Vec::new();
        loop {
            let here = self.skip_space();
            if self.eat(')') {
                return Ok(arguments);
            } else if here.starts_with(QUOTES) {
                arguments.push(Argument::Text(self.text()?));
            } else if self.comment()?.is_none() {
                match self.word() {
                    "" => return Err(self.mistake(start, "this step is never closed", "end it with )")),
                    word => {
                        arguments.push(word.parse().map_or_else(|_| Argument::Text(word.to_owned()), Argument::Number))
                    }
                }
            }
        }
    }

    fn text(&mut self) -> Result<String, FlowError> {
        let (mut characters, mut text) = (self.rest.chars(), String::new());
        let closers = if characters.next() == Some('"') { &QUOTES[..1] } else { &QUOTES[..] };
        loop {
            match characters.next() {
                Some(closer) if closers.contains(&closer) => break,
                Some('\\') if characters.as_str().starts_with(['"', '\\']) => text.extend(characters.next()),
                None | Some('\n' | '\r') => {
                    return Err(self.mistake(self.rest, "this text is never closed", "end it with \""));
                }
                Some(character) => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    /// `at` is all that is left of the script from the mistake on.
    fn mistake(&self, at: &str, message: &str, fix: &str) -> FlowError {
        let before = format!("{}^", &self.whole[..self.whole.len() - at.len()]);
        let (line, column) =
            (1..).zip(Flow::source_lines(&before).map(|line| line.chars().count())).last().unwrap_or((1, 1));
        let length = Flow::source_lines(at).next().map_or(1, |line| line.trim_end().chars().count());
        FlowError { line, column, length, message: message.to_owned(), fix: fix.to_owned() }
    }
}
