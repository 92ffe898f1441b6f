//! Turns a command line that was written for PICT into one for `deviate cover`.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;

use crate::status::Failure;

/// Any other command line comes back as it is.
pub fn translate(mut words: Vec<OsString>, definition: &Command) -> Result<Vec<OsString>, Failure> {
    if leaves_out_the_command(&words, definition) {
        words.insert(1, "cover".into());
    }
    let Some(cover) = definition.find_subcommand("cover").filter(|_| words.get(1).is_some_and(|it| it == "cover"))
    else {
        return Ok(words);
    };
    let (mut translated, mut is_value, mut is_past_options) = (Vec::new(), false, false);
    for word in words {
        let text = word.to_str().filter(|_| !is_value && !is_past_options).unwrap_or_default();
        is_past_options |= text == "--";
        is_value = takes_value(cover, text);
        match option(text).filter(|_| !is_value && text != "-h") {
            Some((letter, value)) => translated.extend(spell_out(text, letter, value)?.into_iter().map(Into::into)),
            None => translated.push(word),
        }
    }
    Ok(translated)
}

fn leaves_out_the_command(words: &[OsString], definition: &Command) -> bool {
    let program = words.first().and_then(|program| Path::new(program).file_stem());
    let is_model = |word: &OsString| {
        let (path, is_command) = (Path::new(word), word == "help" || definition.find_subcommand(word).is_some());
        !is_command && path.exists() && !path.is_dir() && path.extension().is_none_or(|it| it != "flow")
    };
    program.is_some_and(|name| name.eq_ignore_ascii_case("pict")) || words.get(1).is_some_and(is_model)
}

fn takes_value(command: &Command, word: &str) -> bool {
    command.get_arguments().filter(|option| option.get_action().takes_values()).any(|option| {
        option.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
            || option.get_short().is_some_and(|short| word == format!("-{short}"))
    })
}

/// One letter, and then a colon or nothing, which no usual path is.
fn option(word: &str) -> Option<(char, Option<&str>)> {
    let rest = word.strip_prefix(['/', '-'])?;
    let (letter, value) = rest.split_once(':').map_or((rest, None), |(letter, value)| (letter, Some(value)));
    let letter = letter.parse::<char>().ok().filter(|letter| letter.is_ascii_alphabetic() || *letter == '?')?;
    Some((letter.to_ascii_lowercase(), value))
}

fn spell_out(word: &str, letter: char, value: Option<&str>) -> Result<Vec<String>, Failure> {
    let long = match (letter, value) {
        ('o', Some(order)) => format!("--order={order}"),
        ('d', Some(character)) => format!("--value-separator={character}"),
        ('a', Some(character)) => format!("--alias-separator={character}"),
        ('n', Some(character)) => format!("--negative-prefix={character}"),
        ('e', Some(file)) => format!("--seed-rows={file}"),
        ('r', Some(seed)) => {
            let refusal =
                |_| Failure::bad_input(format!("the seed of `{word}` is no whole number"), "write /r:7, or /r");
            let seed = seed.parse::<i128>().map_err(refusal)? as u64;
            return Ok(vec!["--random".to_owned(), format!("--seed={seed}")]);
        }
        ('r', None) => "--random".to_owned(),
        ('c', None) => "--case-sensitive".to_owned(),
        ('s', None) => "--statistics".to_owned(),
        ('f', None | Some("text")) => "--format=tsv".to_owned(),
        ('f', Some("json")) => "--format=pict-json".to_owned(),
        ('?', None) => "--help".to_owned(),
        // PICT's hidden ones ask for its inner workings, or settle for less than a whole suite.
        ('v' | 'p', None) | ('x', _) => return Ok(Vec::new()),
        _ => {
            let fix = "PICT's are /o:N, /d:C, /a:C, /n:C, /e:FILE, /r, /r:N, /f:text, /f:json, /c and /s";
            return Err(Failure::bad_input(format!("there is no option `{word}`"), fix));
        }
    };
    Ok(vec![long])
}
