//! One try at one step.

use std::path::PathBuf;

use deviate_flow::{Step, Target, Template, parse_tick};
use deviate_screen::{Action, DialogAnswer, Need, Refusal, Role, Widget, WidgetId};

use crate::{Player, Sample, Stop, Veto};

const MOST_CANDIDATES: usize = 5;

impl Player<'_> {
    /// Returns the widget that it used. It is `Stuck` if waiting might help.
    pub(crate) fn attempt(&mut self, step: &Step, takes_partial: bool, veto: Veto) -> Result<Option<Widget>, Stop> {
        match step {
            Step::Expect { negated, claim } => return self.expect(*negated, claim, takes_partial).map(|()| None),
            Step::Dialog(DialogAnswer::Accept(text)) => {
                self.dialog_answer = Some(DialogAnswer::Accept(text.as_ref().map(|text| self.fill_in(text))));
            }
            Step::Dialog(DialogAnswer::Dismiss) => self.dialog_answer = Some(DialogAnswer::Dismiss),
            Step::Hurry => self.is_in_a_hurry = true,
            Step::Rule { negated, claim } => {
                self.rules.push((*negated, claim.clone()));
                if !self.screen.url.is_empty() {
                    self.look()?;
                }
            }
            _ => {}
        }
        if step.is_action() {
            self.driver.answer_dialogs(self.dialog_answer.clone().unwrap_or(DialogAnswer::Accept(None)));
        }
        let widget = match step.target() {
            Some((target, need)) => {
                let index = self.resolve(step, target, need, takes_partial)?;
                if step.is_action() && veto(&self.screen, index) {
                    return Err(self.missing(target, need));
                }
                let widget = self.screen.widgets[index].clone();
                self.screen_used = self.keeps_screens.then(|| self.screen.clone());
                self.take_picture(Some(widget.id));
                if step.is_action() {
                    self.last_action = (self.screen.window(), Some(widget.clone()));
                }
                self.use_widget(step, index).map_err(|stop| self.blame(stop, target))?;
                Some(widget)
            }
            None if step.is_action() => {
                self.take_picture(None);
                self.last_action = (self.screen.window(), None);
                self.use_window(step).map_err(|stop| self.blame(stop, step))?;
                None
            }
            None => None,
        };
        if step.is_action() {
            self.dialog_answer = None;
        }
        Ok(widget)
    }

    fn resolve(&mut self, step: &Step, target: &Target, need: Need, takes_partial: bool) -> Result<usize, Stop> {
        let mut lookup = self.look_up(target, need)?;
        // Radio buttons often have nothing around them but a line of text before.
        if let (true, Step::Select(_, label), Some(name)) = (lookup.matches.is_empty(), step, target.name()) {
            let radio =
                Target { near: Some(name.clone()), ..Target::described(Some(Role::RADIO), Some(label.clone())) };
            lookup = self.look_up(&radio, Need::Tick)?;
        }
        if lookup.matches.is_empty() && matches!(step, Step::Fill(..)) && takes_partial {
            lookup = self.look_up(target, Need::Choice)?;
            lookup.matches.retain(|&index| !lookup.partial && self.screen.widgets[index].options.is_some());
        }
        // Most sites hide the field that takes files, and have a button open its chooser.
        if lookup.matches.is_empty() && need == Need::File {
            lookup = self.look_up(target, Need::Pointer)?;
            lookup.matches.retain(|&index| self.screen.widgets[index].interactive);
        }
        match lookup.matches[..] {
            [index] if takes_partial || !lookup.partial => Ok(index),
            [] | [_] => Err(self.missing(target, need)),
            _ => {
                let message = format!("{target} matches {} widgets", lookup.matches.len());
                let detail = format!("Name one of them:\n{}", self.list(&lookup.matches, need));
                Err(self.stuck(message, detail, None))
            }
        }
    }

    pub(crate) fn missing(&self, target: &Target, need: Need) -> Stop {
        let candidates = self.screen.nearest_candidates(&target.map(|text| self.fill_in(text)), need, MOST_CANDIDATES);
        let page = self.setup.secrets.excerpt(&self.screen.url, 200);
        let detail = match candidates[..] {
            [] => format!("Nothing like it is on {page}"),
            _ => format!("The nearest on {page}:\n{}", self.list(&candidates, need)),
        };
        self.stuck(format!("there is no {target}"), detail, None)
    }

    /// Widgets as targets that can be pasted into the flow.
    fn list(&self, widgets: &[usize], need: Need) -> String {
        let spell = |&index: &usize| {
            let widget = &self.screen.widgets[index];
            let plain = || {
                deviate_screen::Target::described(
                    Some(widget.role).filter(|role| *role != Role::TEXT),
                    Some(widget.label().to_owned()),
                )
            };
            let target = self.screen.describe(index, need).filter(|_| widget.role != Role::TEXT).unwrap_or_else(plain);
            // A name that was cut short may end in the middle of a secret.
            let is_secret = self.setup.secrets.scrub(widget.label()) != widget.label();
            format!("  {}", if is_secret { plain() } else { target }.map(|text| self.setup.secrets.template(text)))
        };
        widgets.iter().take(MOST_CANDIDATES * 2).map(spell).collect::<Vec<_>>().join("\n")
    }

    fn use_window(&mut self, step: &Step) -> Result<(), Stop> {
        let action = match step {
            Step::Open(address) => {
                let url = self.setup.url.join(&self.fill_in(address));
                let url = url.map_err(|error| self.refuse(format!("is not an address: {error}")))?;
                // A browser has several schemes that show files, so those that don't are listed.
                if self.setup.fence.is_some() && !["http", "https", self.setup.url.scheme()].contains(&url.scheme()) {
                    return Err(self.refuse("is no web address, and the workbench opens no other".to_owned()));
                }
                Action::Open(url.into())
            }
            Step::Press(key) => {
                Action::Press(self.fill_in(key).parse().map_err(|fix| self.refuse(format!("names no key: {fix}")))?)
            }
            Step::Back => Action::Back,
            Step::Forward => Action::Forward,
            Step::Scroll => Action::Scroll,
            _ => Action::Reload,
        };
        self.send(&action)
    }

    fn use_widget(&mut self, step: &Step, index: usize) -> Result<(), Stop> {
        let id = self.screen.widgets[index].id;
        match step {
            Step::Click(_) => self.send(&Action::Click(id)),
            Step::DoubleClick(_) => self.send(&Action::DoubleClick(id)),
            Step::Hover(_) => self.send(&Action::Hover(id)),
            Step::Fill(_, value) if self.screen.widgets[index].options.is_some() => {
                self.fill_list(index, &self.fill_in(value))
            }
            Step::Fill(_, text) => self.enter(index, text, Action::Fill),
            Step::Type(_, text) => self.enter(index, text, Action::Type),
            Step::Select(_, label) => self.select(index, &self.fill_in(label)),
            Step::Check(_, None) => self.tick(index, true),
            Step::Check(_, Some(tick)) => match parse_tick(&self.fill_in(tick)) {
                Some(wanted) => self.tick(index, wanted),
                None => Err(self.refuse(format!("takes yes or no, not \"{}\"", self.fill_in(tick)))),
            },
            Step::Uncheck(_) => self.tick(index, false),
            Step::Upload(_, file) => self.send(&Action::Upload(id, self.file_to_upload(file)?)),
            Step::Read(target, name) => {
                self.values_read.insert(name.clone(), self.value_of(&self.screen, target, index));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn file_to_upload(&self, file: &Template) -> Result<PathBuf, Stop> {
        let name = self.fill_in(file);
        let path = match Sample::named(&name) {
            Some(Ok(sample)) => self.setup.samples.path(&sample).map_err(|error| error.to_string()),
            Some(Err(fix)) => Err(fix.to_owned()),
            None => match std::path::absolute(self.script.folder.join(&name)).ok().filter(|path| path.is_file()) {
                Some(path) if self.setup.is_within_fence(&path) => Ok(path),
                Some(_) => Err("it lies outside the workbench's folder".to_owned()),
                None => Err("there is no such file beside the flow".to_owned()),
            },
        };
        path.map_err(|reason| self.refuse(format!("can't be given {file}: {reason}")))
    }

    /// `blame` words the message, once it knows what refused.
    pub(crate) fn refuse(&self, reason: String) -> Stop {
        self.stuck(String::new(), String::new(), Some(Refusal::Impossible(reason)))
    }

    fn enter(&mut self, index: usize, text: &Template, action: fn(WidgetId, String) -> Action) -> Result<(), Stop> {
        if self.screen.widgets[index].field.is_none() && !self.screen.widgets[index].takes_keys {
            return Err(self.refuse("takes no text".to_owned()));
        }
        let text = self.fill_in(text);
        self.typed.push(text.clone());
        let id = self.screen.widgets[index].id;
        self.send(&action(id, text.clone()))?;
        self.check_field_holds(id, &text)
    }

    pub(crate) fn tick(&mut self, index: usize, wanted: bool) -> Result<(), Stop> {
        let Widget { id, checked, role, .. } = self.screen.widgets[index];
        match checked {
            None => return Err(self.refuse("can't be ticked".to_owned())),
            Some(checked) if checked == wanted => return Ok(()),
            Some(true) if role == Role::RADIO => {
                return Err(self.refuse("is a radio button: check another one of its group".to_owned()));
            }
            Some(_) => self.send(&Action::Click(id))?,
        }
        let is_unchanged = |player: &Self| {
            !player.is_unsettled
                && player.screen.widgets.iter().any(|widget| widget.id == id && widget.checked == checked)
        };
        let start = std::time::Instant::now();
        while is_unchanged(self) && self.screen.busy && start.elapsed() < self.setup.timeout {
            self.wait(self.setup.timeout)?;
        }
        if is_unchanged(self) { Err(self.refuse("did not change when it was clicked".to_owned())) } else { Ok(()) }
    }
}
