//! `run --heal`: plays flows, and turns what had to change into a diff of their files.

use std::sync::{LazyLock, OnceLock};

use deviate_events::{Event, Healing, Listener};
use deviate_flow::Line;
use deviate_meaning::{Matcher, Relation};
use deviate_play::{Script, Setup, Workers, again_if_lost};
use deviate_screen::DriverError;
use deviate_transfer::{App, MatcherSource, Settings, Task};
use regex::Regex;
use similar::TextDiff;

use super::consent::get_consent;
use super::matcher::Matching;
use crate::arguments::RunArguments;
use crate::console;
use crate::input::{Draft, Flows, Source, learned};
use crate::saving;
use crate::status::Failure;

pub struct Healer<'a> {
    arguments: &'a RunArguments,
    /// Each under its script's name.
    drafts: Vec<(String, Draft)>,
    apps: Vec<App>,
    settings: Settings,
    /// The usual model is loaded only once a step needs healing, so a green run downloads nothing.
    matching: OnceLock<Matching>,
}

impl<'a> Healer<'a> {
    pub fn prepare(flows: &mut Flows, arguments: &'a RunArguments, has_rows: bool) -> Result<Option<Self>, Failure> {
        let options = &arguments.healing;
        if !options.heal && !options.write {
            return Ok(None);
        }
        if has_rows {
            console::tell(
                "warning: --heal leaves alone the flows that rows fill in: heal those with --var, and no rows",
            );
        }
        get_consent(flows, &options.safety, ("healing", "played"))?;
        let settings = Settings {
            time: options.heal_time,
            relation: Relation::Redesign,
            unguided: None,
            avoid: options.safety.avoid.clone(),
            permit: options.safety.permit.clone(),
        };
        let named = options.matching.embedding_model.as_ref().map(|_| Matching::load(&options.matching)).transpose()?;
        let names = flows.scripts.iter().map(|script| script.source.clone());
        let drafts = names.zip(std::mem::take(&mut flows.drafts)).collect();
        let (apps, matching) =
            (learned::read(&options.matching.learned)?, named.map(OnceLock::from).unwrap_or_default());
        Ok(Some(Self { arguments, drafts, apps, settings, matching }))
    }

    pub fn run(
        &self,
        scripts: &[Script],
        setup: &Setup,
        workers: &mut Workers,
        listener: Listener,
    ) -> Result<(), DriverError> {
        let drafts = self.drafts.iter().filter(|(name, _)| scripts.iter().any(|script| script.source == *name));
        let results = workers.map(drafts.collect(), |driver, (source, draft)| {
            let task = Task {
                source,
                flow: &draft.flow,
                folders: (&draft.folder, &draft.folder),
                variables: &self.arguments.app.variables,
                apps: &self.apps,
                earlier: None,
                setup,
                matcher: self,
                settings: &self.settings,
            };
            let healed = again_if_lost(|| deviate_transfer::heal(&task, driver, self.arguments.screenshots, listener))?;
            if !healed.changes.is_empty() {
                listener(Event::Healed(self.hand_over(source, draft, &healed.changes, setup, listener)));
            }
            listener(Event::FlowPlayed(healed.outcome));
            Ok(())
        });
        self.matching.get().and_then(|it| it.note.clone()).into_iter().for_each(|note| listener(Event::Note(note)));
        results.into_iter().collect()
    }

    fn hand_over(
        &self,
        source: &str,
        draft: &Draft,
        changes: &[(usize, Vec<Line>)],
        setup: &Setup,
        listener: Listener,
    ) -> Healing {
        let (old, new) = (&draft.source.text, apply(&draft.source.text, changes));
        let diff = TextDiff::from_lines(old, &new).unified_diff().header(source, source).to_string();
        let written = self.arguments.healing.write
            && write(draft, &new)
                .map_err(|why| listener(Event::Note(format!("{source} was not written: {why}."))))
                .is_ok();
        Healing { source: source.to_owned(), diff: setup.secrets.scrub(&diff), written }
    }
}

impl MatcherSource for Healer<'_> {
    fn get(&self) -> &Matcher {
        let options = &self.arguments.healing.matching;
        let load =
            || Matching::load(options).unwrap_or_else(|it| Matching::without_model(options, it.text.lines().next()));
        &self.matching.get_or_init(load).matcher
    }
}

fn write(draft: &Draft, text: &str) -> Result<(), String> {
    if Source::read(&draft.path).ok().is_none_or(|now| now.text != draft.source.text) {
        return Err("it has changed since the run began".to_owned());
    }
    saving::replace_keeping_mark(&draft.path, text).map_err(|error| error.to_string())
}

/// Every other line stays as the user typed it, and new ones follow the file's indentation and line ends.
fn apply(text: &str, changes: &[(usize, Vec<Line>)]) -> String {
    static LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([^\r\n]*)(\r*\n|\r|$)").expect("a valid pattern"));
    let lines: Vec<[&str; 2]> = LINE.captures_iter(text).map(|found| found.extract().1).collect();
    let usual_end = lines.first().map(|[_, end]| *end).filter(|end| !end.is_empty()).unwrap_or("\n");
    let mut changed = String::new();
    for (number, [line, end]) in (1..).zip(lines) {
        let Some((_, new)) = changes.iter().find(|(own, _)| *own == number) else {
            changed.extend([line, end]);
            continue;
        };
        let indentation = &line[..line.len() - line.trim_start().len()];
        let is_same = |new: &Line| deviate_flow::Flow::parse(line).is_ok_and(|flow| flow.lines.first() == Some(new));
        let spell = |new: &Line| if is_same(new) { line.to_owned() } else { format!("{indentation}{new}") };
        if !new.is_empty() {
            changed.extend([&new.iter().map(spell).collect::<Vec<_>>().join(usual_end), end]);
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use deviate_flow::Flow;

    #[test]
    fn a_change_leaves_the_rest_of_the_file_as_it_was() {
        let lines = |text| Flow::parse(text).unwrap().lines;
        let changes = [(2, lines("click \"More\"\nclick \"Save\" # ends")), (3, Vec::new())];
        assert_eq!(
            super::apply("OPEN   \"/\"\r\n  CLICK \"Save\"  #ends\r\nback\r\n\r\nexpect text \"a\"", &changes),
            "OPEN   \"/\"\r\n  click \"More\"\r\n  CLICK \"Save\"  #ends\r\n\r\nexpect text \"a\""
        );
    }
}
