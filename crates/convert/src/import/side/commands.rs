//! The commands that act.

use deviate_flow::{OPENS_A_TAB, Piece, Step, Target, Template};
use deviate_screen::DialogAnswer;
use serde_json::Value;

use super::{Reader, describe, locators};
use crate::import::passwords::sounds_secret;
use crate::import::{text_of, web_address};

/// Selenium's names for keys, where they are not a flow's without the underscores.
const KEYS: [(&str, &str); 5] =
    [("BKSP", "Backspace"), ("PGUP", "PageUp"), ("PGDN", "PageDown"), ("CTRL", "Control"), ("COMMAND", "Meta")];

impl Reader<'_> {
    /// The error is why it can't be carried over.
    pub(super) fn command(&mut self, name: &str, command: &Value) -> Result<(), String> {
        let name = name.strip_suffix("AndWait").unwrap_or(name);
        let (argument, value) = (self.text(&command["target"]), self.text(&command["value"]));
        let target = || locators::target(&argument).map(locators::first_of);
        match name {
            "open" => self.open(&argument),
            // Picking from a list is recorded as a click on the list, the choice, and a click on the option.
            "click" if matches!(self.draft.last_action(), Some(Step::Select(..))) && is_option(command) => {
                self.draft.pass_over(&describe(command));
            }
            "click" | "clickAt" => self.draft.add(Step::Click(target()?)),
            "doubleClick" | "doubleClickAt" => {
                let target = target()?;
                (0..2).for_each(|_| self.draft.take_back_click(&target));
                self.draft.add(Step::DoubleClick(target));
            }
            "mouseOver" => self.draft.add(Step::Hover(target()?)),
            "check" => self.draft.add(Step::Check(target()?, None)),
            "uncheck" => self.draft.add(Step::Uncheck(target()?)),
            "type" | "editContent" | "sendKeys" => self.enter(target()?, &value, command)?,
            "select" | "addSelection" => self.select(target()?, &value)?,
            "store" => {
                let variable = text_of(&command["value"]);
                self.draft
                    .other_secrets
                    .extend(argument.as_literal().filter(|_| sounds_secret(variable)).map(str::to_owned));
                self.draft.pass_over(&format!("store {variable}, whose value is filled in"));
                self.constants.insert(variable.to_owned(), argument);
            }
            "storeText" | "storeValue" => {
                self.constants.remove(text_of(&command["value"]));
                self.draft.add(Step::Read(target()?, text_of(&command["value"]).to_owned()));
            }
            "chooseCancelOnNextConfirmation" | "chooseCancelOnNextPrompt" => {
                self.draft.add(Step::Dialog(DialogAnswer::Dismiss))
            }
            "answerOnNextPrompt" => self.draft.add(Step::Dialog(DialogAnswer::Accept(Some(argument)))),
            "dismissConfirmation"
            | "dismissPrompt"
            | "webdriverChooseCancelOnVisibleConfirmation"
            | "webdriverChooseCancelOnVisiblePrompt" => {
                self.draft.answer_dialog(DialogAnswer::Dismiss);
            }
            "answerPrompt" | "webdriverAnswerOnVisiblePrompt" => {
                self.draft.answer_dialog(DialogAnswer::Accept(Some(argument)))
            }
            "selectWindow"
                if self.newest_tab.is_some() && self.newest_tab.as_deref() == argument.variables().next() =>
            {
                self.draft.pass_over(&describe(command));
            }
            "selectWindow" | "close" => return Err("a flow stays in the newest tab until the app closes it".into()),
            "acceptAlert"
            | "acceptConfirmation"
            | "chooseOkOnNextConfirmation"
            | "webdriverChooseOkOnVisibleConfirmation"
            | "selectFrame"
            | "storeWindowHandle"
            | "pause"
            | "setSpeed"
            | "echo"
            | "debugger"
            | "mouseOut" => {
                self.draft.pass_over(&describe(command));
            }
            "setWindowSize" => return Err(format!("for the same size, add --viewport {}", argument.to_text())),
            "runScript" | "executeScript" | "executeAsyncScript" => {
                self.constants.remove(text_of(&command["value"]));
                return Err("a flow runs no scripts".into());
            }
            _ => self.check(name, command)?,
        }
        if command["opensWindow"] == true {
            self.newest_tab = command["windowHandleName"].as_str().map(str::to_owned);
            self.draft.remark_on_last_action(OPENS_A_TAB);
        }
        Ok(())
    }

    fn open(&mut self, address: &Template) {
        match (address.as_literal(), &self.draft.home) {
            (Some(whole), _) if web_address(whole).is_some() => self.draft.open(whole),
            (Some(""), Some(home)) => self.draft.open(home.clone().as_str()),
            _ => {
                let clean = |piece: &Piece| match piece {
                    Piece::Literal(text) => Piece::Literal(super::without_credentials(text)),
                    variable => variable.clone(),
                };
                let cleaned: Template = address.pieces().iter().map(clean).collect();
                self.draft.reliances.extend((cleaned != *address).then_some(crate::import::Reliance::Credentials));
                self.draft.add(Step::Open(cleaned));
            }
        }
    }

    /// `${KEY_ENTER}` and its like stand between the texts.
    fn enter(&mut self, field: Target, value: &Template, command: &Value) -> Result<(), String> {
        let is_typed = text_of(&command["command"]).starts_with("sendKeys");
        if value.to_text().starts_with("C:\\fakepath\\") {
            return Err("a recording doesn't hold the file, so add an `upload` step".into());
        }
        let key_of = |piece: &Piece| match piece {
            Piece::Variable(name) => name.strip_prefix("KEY_").map(key_name),
            Piece::Literal(_) => None,
        };
        let mut held = String::new();
        for run in value.pieces().chunk_by(|one, other| key_of(one).is_none() && key_of(other).is_none()) {
            let text: Template = run.iter().cloned().collect();
            match key_of(&run[0]) {
                Some(key) if ["Control", "Shift", "Alt", "Meta"].iter().any(|it| it.eq_ignore_ascii_case(&key)) => {
                    held += &format!("{key}+")
                }
                None if held.is_empty() => self.write_into(&field, text, is_typed, command),
                key => {
                    if self.draft.last_action().and_then(Step::target).is_none_or(|(last, _)| *last != field)
                        && !matches!(self.draft.last_action(), Some(Step::Press(_)))
                    {
                        self.draft.add(Step::Click(field.clone()));
                    }
                    self.draft.press(&format!("{held}{}", key.unwrap_or_else(|| text.to_text())));
                }
            }
        }
        if value.pieces().is_empty() {
            self.write_into(&field, Template::default(), false, command);
        }
        Ok(())
    }

    /// `sendKeys` adds to a field's text, and a flow's steps replace it.
    fn write_into(&mut self, field: &Target, mut text: Template, is_typed: bool, command: &Value) {
        let is_same =
            |step: &Step| is_typed && matches!(step, Step::Fill(last, _) | Step::Type(last, _) if last == field);
        if let Some(Step::Fill(_, before) | Step::Type(_, before)) = self.draft.take_back(is_same) {
            text = before.pieces().iter().chain(text.pieces()).cloned().collect();
        }
        self.draft.take_back_click(field);
        self.draft.add(if is_typed { Step::Type(field.clone(), text) } else { Step::Fill(field.clone(), text) });
        self.draft.keep_secret(locators::is_secret(command));
    }

    fn select(&mut self, list: Target, option: &Template) -> Result<(), String> {
        let (start, rest) = match option.pieces() {
            [Piece::Literal(start), rest @ ..] => (start.as_str(), rest),
            all => ("", all),
        };
        let label = match start.split_once('=') {
            Some(("index" | "id", _)) => return Err("a flow picks by label".into()),
            Some(("label" | "value", label)) => label,
            _ => start,
        };
        let label = super::as_plain_text(label)?;
        self.draft.take_back_click(&list);
        let label = [Piece::Literal(label.to_owned())].into_iter().chain(rest.iter().cloned());
        self.draft.add(Step::Select(list, label.collect()));
        Ok(())
    }
}

fn key_name(name: &str) -> String {
    KEYS.iter().find(|(known, _)| *known == name).map_or_else(|| name.replace('_', ""), |(_, key)| (*key).to_owned())
}

fn is_option(command: &Value) -> bool {
    let last_part =
        text_of(&command["target"]).rsplit(['/', '>', '=', ' ']).find(|part| part.starts_with(char::is_alphabetic));
    last_part.is_some_and(|part| part.starts_with("option")) || text_of(&command["target"]).contains("/option[")
}
