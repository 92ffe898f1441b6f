//! A transfer's two apps, side by side.

use deviate_events::{Fate, Pairing, Picture, Transfer};

use super::gallery::{Gallery, Shot};
use crate::{Invocation, Slot, transfer};

pub(super) struct Comparison<'record> {
    pub transfer: &'record Transfer,
    pub pairs: Vec<Pair<'record>>,
    pub advice: Option<String>,
    pub replay: Option<String>,
}

pub(super) struct Pair<'record> {
    pub pairing: &'record Pairing,
    pub tone: &'static str,
    pub sides: [Side<'record>; 2],
}

pub(super) struct Side<'record> {
    pub label: String,
    pub step: Option<&'record str>,
    pub shot: Option<Shot>,
}

impl<'record> Comparison<'record> {
    pub fn of(transfer: &'record Transfer, invocation: &Invocation, gallery: &mut Gallery<'record>) -> Self {
        Self {
            transfer,
            pairs: transfer.steps.iter().map(|pairing| Pair::of(pairing, gallery)).collect(),
            advice: transfer::advice(transfer),
            replay: transfer::replay_command(transfer, invocation),
        }
    }

    /// For putting another step in the pair's place.
    pub fn slot(&self, pair: &Pair, step: Option<&str>) -> String {
        let own = pair.pairing.line.zip(pair.pairing.target.clone());
        let file = self.transfer.file.clone().filter(|_| own.is_some() || pair.is_stop());
        let slot = file.map(|file| Slot::Candidate { file, replaced: own, step: step.map(str::to_owned) });
        slot.as_ref().map(Slot::to_string).unwrap_or_default()
    }
}

impl<'record> Pair<'record> {
    /// A step that was chosen by hand may have been the wrong one.
    pub fn invites_a_step(&self) -> bool {
        self.is_stop() || self.tone == "doubtful" || self.pairing.fate == Fate::Given
    }

    fn of(pairing: &'record Pairing, gallery: &mut Gallery<'record>) -> Self {
        let mut side = |label: String, step: &'record Option<String>, picture: &'record Option<Picture>| Side {
            label,
            step: step.as_deref(),
            shot: picture.as_ref().map(|picture| gallery.add(picture)),
        };
        let source = pairing.line.map_or_else(|| "Source".to_owned(), |line| format!("Source, line {line}"));
        let sides = [
            side(source, &pairing.source, &pairing.source_picture),
            side("Target".to_owned(), &pairing.target, &pairing.target_picture),
        ];
        let tone = match pairing.fate {
            _ if transfer::is_unsure(pairing) || transfer::is_dropped_check(pairing) => "doubtful",
            Fate::Matched => "good",
            Fate::Added | Fate::Given => "extra",
            Fate::Dropped | Fate::NotReached => "known",
            Fate::Stopped => "bad",
        };
        Self { pairing, tone, sides }
    }

    pub fn is_stop(&self) -> bool {
        self.pairing.fate == Fate::Stopped
    }
}
