//! Turns `deviate.toml` into the arguments that it stands for.

use std::error::Error;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use deviate_screen::closest_word;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::input::{Mistake, Source, address};
use crate::status::Failure;

pub const USUAL_FILE: &str = "deviate.toml";
const VERSION: &str = "1";
/// A dash joins a command to the one that it is part of.
const COMMANDS: [&str; 8] = ["run", "explore", "inspect", "transfer", "learn", "oracle-learn", "derive", "convert"];
/// Either one of a pair says what the app is, so the one that is typed, or in a command's own table, ousts the other.
const RIVALS: [(&str, &str); 4] = [("url", "app"), ("app", "url"), ("to", "to-app"), ("to-app", "to")];

type Key<'file> = Spanned<DeString<'file>>;
type Value<'file> = Spanned<DeValue<'file>>;

/// The file's arguments for the command `name`, less those that `typed` overrides.
pub fn arguments(definition: &Command, name: &str, typed: &ArgMatches) -> Result<Vec<String>, Failure> {
    if !COMMANDS.contains(&name) {
        return Ok(Vec::new());
    }
    let usual = Some(Path::new(USUAL_FILE)).filter(|path| path.exists());
    let Some(path) = typed.get_one::<PathBuf>("config").map(PathBuf::as_path).or(usual) else {
        return Ok(Vec::new());
    };
    let source = Source::read(path)?;
    let table = DeTable::parse(&source.text).map_err(|error| {
        let mistake = source.mistake_at(error.span().unwrap_or(0..0), error.message(), "");
        source.refuse(vec![Mistake { fix: fix_for_syntax(source.line(mistake.line)).to_owned(), ..mistake }])
    })?;
    let mut reader = Reader { source: &source, definition, name, typed, arguments: Vec::new(), mistakes: Vec::new() };
    reader.read_file(table.get_ref());
    if reader.mistakes.is_empty() { Ok(reader.arguments) } else { Err(source.refuse(reader.mistakes)) }
}

struct Reader<'a> {
    source: &'a Source,
    definition: &'a Command,
    name: &'a str,
    typed: &'a ArgMatches,
    arguments: Vec<String>,
    mistakes: Vec<Mistake>,
}

impl<'a> Reader<'a> {
    fn read_file(&mut self, file: &DeTable) {
        if let Some(version) = file.get("version").filter(|version| scalar(version).as_deref() != Some(VERSION)) {
            let message = format!("this Deviate reads only version {VERSION} of the file");
            return self.refuse(version.span(), &message, &format!("upgrade Deviate, or write version = {VERSION}"));
        }
        // A command's own table comes last, so that it wins.
        let (tables, shared): (Vec<_>, Vec<_>) = file.iter().partition(|(key, _)| COMMANDS.contains(&text_of(key)));
        for (key, value) in shared.into_iter().filter(|(key, _)| text_of(key) != "version") {
            self.read_entry(key, value, &COMMANDS);
        }
        for (command, table) in tables {
            for (key, value) in self.entries(command, table) {
                self.read_entry(key, value, &[text_of(command)]);
            }
        }
    }

    fn read_entry(&mut self, key: &Key, value: &Value, commands: &[&str]) {
        let long = if text_of(key) == "vars" { "var" } else { text_of(key) };
        let Some(option) = self.options(commands).into_iter().find(|option| option.get_long() == Some(long)) else {
            return self.refuse_key(key, commands);
        };
        let repeats = matches!(option.get_action(), ArgAction::Append);
        let words: Vec<String> = match value.get_ref() {
            _ if text_of(key) == "vars" => (self.entries(key, value).into_iter())
                .filter_map(|(name, value)| self.word(option, &format!("{}=", text_of(name)), value))
                .collect(),
            DeValue::Array(items) if repeats => items.iter().filter_map(|item| self.word(option, "", item)).collect(),
            _ if option.get_action().takes_values() => self.word(option, "", value).into_iter().collect(),
            DeValue::Boolean(is_on) => is_on.then(|| format!("--{long}")).into_iter().collect(),
            _ => return self.refuse(value.span(), &format!("`{long}` is a switch"), "write true or false, unquoted"),
        };
        let own = self.options(&[self.name]).into_iter().find(|own| {
            // `convert` takes one address where the others take several.
            *own == option || (long == "url" && own.get_long() == Some(long))
        });
        let Some(own) = own.filter(|_| commands.contains(&self.name)) else { return };
        if let Some(rival) = RIVALS.iter().find_map(|(one, other)| (*one == long).then_some(other)) {
            if self.options(&[self.name]).into_iter().any(|it| it.get_long() == Some(rival) && self.is_typed(it)) {
                return;
            }
            self.arguments.retain(|earlier| commands.len() > 1 || !earlier.starts_with(&format!("--{rival}=")));
        }
        let room = if matches!(own.get_action(), ArgAction::Append) { words.len() } else { 1 };
        // Several of these are copies of one app, so those of two places must not add up.
        let names_copies = ["url", "to", "reset"].contains(&long);
        if (repeats && !names_copies) || !self.is_typed(own) {
            self.arguments.retain(|earlier| !names_copies || !earlier.starts_with(&format!("--{long}=")));
            self.arguments.extend(words.into_iter().take(room));
        }
    }

    fn is_typed(&self, option: &Arg) -> bool {
        self.typed.value_source(option.get_id().as_str()).is_some_and(|source| source != ValueSource::DefaultValue)
    }

    /// The value as an argument, if the option's own parser takes it.
    fn word(&mut self, option: &Arg, prefix: &str, value: &Value) -> Option<String> {
        let long = option.get_long()?;
        let checked =
            scalar(value).ok_or_else(|| "give one text in quotes, or one number".to_owned()).and_then(|text| {
                if ["url", "to", "remote"].contains(&long) {
                    address::check(&text)?;
                }
                let word = format!("--{long}={prefix}{text}");
                let alone = Command::new("deviate").no_binary_name(true).arg(option.clone());
                alone.try_get_matches_from([&word]).map(|_| word).map_err(|error| fix_for(option, &error))
            });
        checked.map_err(|fix| self.refuse(value.span(), &format!("`{long}` can't have this value"), &fix)).ok()
    }

    fn options(&self, commands: &[&str]) -> Vec<&'a Arg> {
        let commands =
            commands.iter().filter_map(|name| name.split('-').try_fold(self.definition, Command::find_subcommand));
        let is_option = |option: &&Arg| option.get_long().is_some_and(|long| long != "config");
        commands.flat_map(Command::get_arguments).filter(is_option).collect()
    }

    fn entries<'file>(
        &mut self,
        key: &Key,
        value: &'file Value<'file>,
    ) -> Vec<(&'file Key<'file>, &'file Value<'file>)> {
        let DeValue::Table(table) = value.get_ref() else {
            let name = text_of(key);
            let fix = format!("write [{name}] on a line of its own, and its entries below");
            self.refuse(key.span(), &format!("`{name}` is a table"), &fix);
            return Vec::new();
        };
        table.iter().collect()
    }

    fn refuse_key(&mut self, key: &Key, commands: &[&str]) {
        let name = text_of(key);
        let longs = |commands| self.options(commands).into_iter().filter_map(Arg::get_long);
        let fix = if name == "version" || longs(&COMMANDS).any(|long| long == name) {
            "move it to the top of the file, above the first [table]".to_owned()
        } else {
            let known: Vec<&str> = longs(commands).chain(COMMANDS).chain(["vars", "version"]).collect();
            closest_word(name, known).map_or_else(
                || "the keys are the options of `deviate explore --help`, without the dashes in front".to_owned(),
                |closest| format!("did you mean `{closest}`?"),
            )
        };
        self.refuse(key.span(), &format!("there is no option `{name}` here"), &fix);
    }

    fn refuse(&mut self, span: Range<usize>, message: &str, fix: &str) {
        self.mistakes.push(self.source.mistake_at(span, message, fix));
    }
}

fn text_of<'key>(key: &'key Key) -> &'key str {
    key.get_ref()
}

fn scalar(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix()).ok().map(|it| it.to_string()),
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        DeValue::Datetime(date) => Some(date.to_string()),
        DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

fn fix_for_syntax(line: &str) -> &'static str {
    if line.contains('\u{a0}') {
        "this line has a no-break space, as text copied from a web page may; type a plain space"
    } else {
        "write each option as name = \"value\", in straight quotes; a Windows path goes in 'single quotes'"
    }
}

fn fix_for(option: &Arg, error: &clap::Error) -> String {
    let choices: Vec<String> = option.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    match error.source() {
        Some(reason) => reason.to_string(),
        None if choices.is_empty() => "give it a value, or remove the line".to_owned(),
        None => format!("write one of {}", choices.join(", ")),
    }
}
