//! Plays flows on their own app, and notes what each step used and did.

use std::collections::BTreeSet;

use deviate_events::{Event, Halt, Listener, Phase};
use deviate_flow::{Claim, Flow, Step};
use deviate_meaning::{Features, words};
use deviate_play::{Company, Performance, Played, Player, Script, Setup};
use deviate_screen::{Driver, DriverError, Freshness, Need, Screen, Signal, Widget};

use super::learned::{App, Course, Passage, Place, Trait, is_learned};
use crate::checks::proof;
use crate::features;
use crate::wording::{holds_words, is_own_wording, mentions};

/// A flow that doesn't pass is reported as [`Event::Halted`], and then nothing is learned.
pub fn learn(
    flows: &[(&Flow, &Script)],
    setup: &Setup,
    driver: &mut dyn Driver,
    listener: Listener,
) -> Result<Option<App>, DriverError> {
    listener(Event::Phase(Phase::Learning));
    let mut app = App { url: setup.secrets.scrub(setup.url.as_str()), ..App::default() };
    for (flow, script) in flows {
        let mut player = Player::start(driver, setup, script, Freshness::New, Company::Alone)?;
        // The source's own faults are not what is being tested.
        player.tolerates_failures = true;
        player.takes_pictures = true;
        player.keeps_screens = true;
        let performance = player.perform()?;
        listener(Event::FlowPlayed(performance.outcome.clone()));
        if performance.outcome.problem.is_some() {
            let reason = format!("{} must pass on its own app before anything can be learned from it.", script.source);
            listener(Event::Halted(Halt { reason, last_strays: Vec::new() }));
            return Ok(None);
        }
        let mut course = Playing::new(&player, setup, script, &performance).course(flow, &mut app);
        note_what_persists(&mut player, script, &mut course)?;
        app.flows.push(course);
    }
    Ok(Some(app))
}

fn note_what_persists(player: &mut Player, script: &Script, course: &mut Course) -> Result<(), DriverError> {
    let closing = script.steps.iter().rev().map(|(_, step)| step).filter(|step| is_learned(step));
    let closing: Vec<&Step> = closing.take_while(|step| !step.is_action()).collect();
    if !closing.is_empty() && proof::open_anew(player)? {
        for (step, passage) in closing.into_iter().zip(course.steps.iter_mut().rev()) {
            if matches!(step, Step::Expect { negated: false, .. }) && proof::passes(player, step)? {
                passage.traits.insert(Trait::Persists);
            }
        }
    }
    Ok(())
}

struct Playing<'a> {
    player: &'a Player<'a>,
    setup: &'a Setup,
    performance: &'a Performance,
    /// Each step with its line, as it was played.
    steps: Vec<&'a (usize, Step)>,
}

impl<'a> Playing<'a> {
    fn new(player: &'a Player, setup: &'a Setup, script: &'a Script, performance: &'a Performance) -> Self {
        let steps = script.played_steps().collect();
        Self { player, setup, performance, steps }
    }

    fn screen_before(&self, position: usize) -> &Screen {
        self.performance.steps.get(position).map_or(self.player.screen(), |(screen, _)| screen)
    }

    /// A step may have waited for its widget, which the screen before it then lacks.
    fn screen_of(&self, position: usize) -> &Screen {
        self.performance.steps[position].1.screen.as_ref().unwrap_or(self.screen_before(position + 1))
    }

    fn course(&self, flow: &Flow, app: &mut App) -> Course {
        let mut course = Course { name: self.performance.outcome.source.clone(), ..Course::default() };
        for (position, (line, step)) in self.steps.iter().enumerate().filter(|(_, (_, step))| is_learned(step)) {
            let (played, written) = (&self.performance.steps[position].1, flow.lines[line - 1].step.as_ref());
            let screens = [self.screen_before(position), self.screen_before(position + 1)];
            let [from, to] = screens.map(|screen| Some(app.index_of(self.place(screen)?)));
            course.steps.push(Passage {
                step: written.unwrap_or(step).to_string(),
                from,
                to,
                widget: self.features(position, step, played),
                traits: match step {
                    Step::Expect { negated, claim } => self.traits_of_check(position, *negated, claim),
                    _ => self.traits_of_action(position, step, played.widget.as_ref()),
                },
                picture: self.performance.outcome.steps[position].picture.clone(),
                place: None,
            });
            course.questions.extend(played.signals.iter().filter_map(|signal| match signal {
                Signal::Dialog { text, .. } => Some(self.setup.secrets.scrub(text)),
                _ => None,
            }));
        }
        course
    }

    fn place(&self, screen: &Screen) -> Option<Place> {
        let [window, heading] = [&screen.window(), screen.heading().unwrap_or_default()].map(|it| self.scrub(it));
        (!screen.url.is_empty()).then_some(Place { window, heading })
    }

    fn scrub(&self, text: &str) -> String {
        self.setup.secrets.scrub(text).replace(self.player.unique(), "")
    }

    fn features(&self, position: usize, step: &Step, played: &Played) -> Option<Features> {
        let screen = self.screen_of(position);
        let index = match &played.widget {
            Some(widget) => screen.index_of(widget.id)?,
            None => {
                *screen.find(&step.target()?.0.map(|text| self.player.fill_in(text)), Need::Sight).matches.first()?
            }
        };
        Some(features::map_texts(features::of(screen, index), |text| self.scrub(text)))
    }

    fn traits_of_action(&self, position: usize, step: &Step, widget: Option<&Widget>) -> BTreeSet<Trait> {
        let (Some(widget), Some((target, _))) = (widget, step.target()) else { return BTreeSet::new() };
        let screen = self.screen_of(position);
        let name = target.name().map_or_else(|| widget.label().to_owned(), |name| self.player.fill_in(name));
        let is_typed = self.steps[..position].iter().any(|(_, earlier)| match earlier {
            Step::Fill(_, text) | Step::Type(_, text) => {
                let text = self.player.fill_in(text);
                text.len() > 2 && holds_words(&name, &words(&text))
            }
            _ => false,
        });
        let index = screen.index_of(widget.id);
        let in_menu = index.into_iter().flat_map(|index| screen.ancestors(index)).any(|outer| {
            matches!(screen.widgets[outer].role.name(), "navigation" | "banner" | "menu" | "menubar" | "tablist")
        });
        let is_pointed_at = !step.is_input() && step.is_action() && !widget.submits;
        let after = self.screen_before(position + 1);
        let opens = is_pointed_at && after.window() + &after.url != screen.window() + &screen.url;
        let opens = opens && mentions(after, &words(&name));
        let names_data = widget.field.is_none() && (is_typed || (opens && !in_menu && !is_own_wording(&name)));
        let same_kind = screen.widgets.iter().filter(|other| features::kind_of(other) == features::kind_of(widget));
        traits([
            (Trait::NamesData, names_data),
            (Trait::Opens, names_data && opens),
            (Trait::Prefilled, widget.field.is_some() && widget.value.as_ref().is_some_and(|it| !it.trim().is_empty())),
            (Trait::Sole, widget.field.is_some() && same_kind.count() == 1),
        ])
    }

    fn traits_of_check(&self, position: usize, negated: bool, claim: &Claim) -> BTreeSet<Trait> {
        let held = |position: usize| self.player.holds_on(self.screen_before(position), claim) != negated;
        let mut shown = (0..position).filter(|&earlier| !self.screen_before(earlier).url.is_empty());
        let last_action = (0..position).rfind(|&earlier| self.steps[earlier].1.is_action());
        let first_screen = (0..=position).find(|&earlier| !self.screen_before(earlier).url.is_empty());
        let screen = self.screen_before(position + 1);
        traits([
            (Trait::HeldAtStart, first_screen.is_some_and(held)),
            (Trait::Caused, last_action.is_some_and(|action| !held(action))),
            (Trait::Turned, shown.any(|earlier| !held(earlier))),
            (Trait::InField, proof::is_in_field(screen, &proof::text_of(self.player, claim))),
            (Trait::InComplaint, proof::complaint_about(screen, &proof::text_of(self.player, claim)).is_some()),
            (Trait::InAddress, proof::is_in_address(screen, &proof::text_of(self.player, claim))),
            (Trait::BeforeSaving, proof::has_open_form(screen)),
            (Trait::BeforeConfirming, proof::confirmations(screen).next().is_some()),
        ])
    }
}

fn traits<const COUNT: usize>(findings: [(Trait, bool); COUNT]) -> BTreeSet<Trait> {
    findings.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
}
