//! Expectations, and the values that they and `read` see.

use deviate_flow::{Claim, Nearness, Target, parse_tick};
use deviate_screen::{Need, Role, Screen, squeeze, tidy};
use percent_encoding::percent_decode_str;

use crate::{Player, Stop};

impl Player<'_> {
    pub(crate) fn expect(&mut self, negated: bool, claim: &Claim, takes_partial: bool) -> Result<(), Stop> {
        let mut matches = Vec::new();
        if let Some(target) = claim.target() {
            let lookup = self.look_up(target, Need::Sight)?;
            if negated || takes_partial || !lookup.partial {
                matches = lookup.matches;
            }
            if matches.is_empty() && !negated {
                return Err(self.missing(target, Need::Sight));
            }
        }
        let (holds, seen) = self.weigh(&self.screen, claim, &matches);
        if holds == negated {
            let message =
                if negated { format!("{claim} is there, and should not be") } else { format!("expected {claim}") };
            return Err(self.stuck(message, self.setup.secrets.excerpt(&seen, 600), None));
        }
        self.take_picture(matches.first().map(|&index| self.screen.widgets[index].id));
        Ok(())
    }

    /// Whether a claim holds on any screen of this run. A selector finds only what the screen was read with.
    pub fn holds_on(&self, screen: &Screen, claim: &Claim) -> bool {
        let lookup = claim.target().map(|target| screen.find(&target.map(|text| self.fill_in(text)), Need::Sight));
        self.weigh(screen, claim, &lookup.unwrap_or_default().matches).0
    }

    /// Whether a claim holds, given the widgets that its target finds, and what there is instead.
    pub(crate) fn weigh(&self, screen: &Screen, claim: &Claim, matches: &[usize]) -> (bool, String) {
        match claim {
            Claim::Widget(_) => (!matches.is_empty(), String::new()),
            Claim::Value(target, wanted, Some(tolerance)) => {
                let (wanted, tolerance) = (self.fill_in(wanted), self.fill_in(tolerance));
                let Some(nearness) = Nearness::new(&wanted, &tolerance) else {
                    return (false, format!("`within` needs two numbers, and has \"{wanted}\" and \"{tolerance}\""));
                };
                let values: Vec<String> = matches.iter().map(|&index| self.value_of(screen, target, index)).collect();
                (values.iter().any(|value| nearness.holds_for(value)), format!("It is: {}", values.join(" | ")))
            }
            Claim::Value(target, wanted, None) => {
                let wanted = squeeze(&self.fill_in(wanted));
                let values: Vec<String> = matches.iter().map(|&index| self.value_of(screen, target, index)).collect();
                let is_tick = |index: usize| {
                    parse_tick(&wanted).is_some() && screen.widgets[index].checked == parse_tick(&wanted)
                };
                let holds = values.iter().any(|value| squeeze(value) == wanted) || matches.iter().copied().any(is_tick);
                (holds, format!("It is: {}", values.join(" | ")))
            }
            Claim::Text(wanted) => {
                let text = squeeze(&screen.text());
                (
                    text.to_lowercase().contains(&squeeze(&self.fill_in(wanted)).to_lowercase()),
                    format!("The page says: {text}"),
                )
            }
            Claim::Url(part) => {
                let (url, part) = (&screen.url, self.fill_in(part));
                (
                    url.contains(&part) || percent_decode_str(url).decode_utf8_lossy().contains(&part),
                    format!("The address is {url}"),
                )
            }
            Claim::Download(part) => {
                let part = self.fill_in(part).to_lowercase();
                let names = if screen.downloads.is_empty() { "none".to_owned() } else { screen.downloads.join(", ") };
                (
                    screen.downloads.iter().any(|name| name.to_lowercase().contains(&part)),
                    format!("Downloads so far: {names}"),
                )
            }
        }
    }

    /// Where the target named a caption, as in "Total: 24.00", the value is what follows the caption.
    pub(crate) fn value_of(&self, screen: &Screen, target: &Target, index: usize) -> String {
        let (Some(name), Role::TEXT) = (target.name(), screen.widgets[index].role) else {
            return screen.shown_value(index);
        };
        let lines = screen.lines();
        let mut from_here = lines.iter().skip_while(|runs| !runs.contains(&index));
        let runs: Vec<usize> = from_here.next().into_iter().flatten().copied().filter(|&run| run >= index).collect();
        let line = squeeze(&screen.line_text(&runs));
        let caption = tidy(&self.fill_in(name));
        match line.split_at_checked(caption.len()).filter(|(start, _)| start.to_lowercase() == caption.to_lowercase()) {
            Some((_, rest)) => match rest.trim_start_matches([':', ' ']) {
                "" => from_here.next().map_or(line.clone(), |runs| squeeze(&screen.line_text(runs))),
                value => value.to_owned(),
            },
            None => line,
        }
    }
}
