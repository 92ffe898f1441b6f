//! What one run of the search brings back.

use std::sync::Mutex;

use deviate_events::{Event, Listener, Picture};
use deviate_play::{Company, Player};
use deviate_screen::{Driver, Freshness};

use crate::Reward;
use crate::discovery::{Attempt, Discovery};
use crate::gene::{Codon, Gene, Random};
use crate::outing::{End, Outing};
use crate::reward::Score;
use crate::terrain::Terrain;
use crate::trace::Trace;

pub(crate) struct Harvest {
    /// As its children inherit it.
    pub gene: Gene,
    pub score: Score,
    pub trace: Trace,
    pub attempts: Vec<Attempt>,
    pub finished: bool,
    pub actions: usize,
    pub end: Option<End>,
    /// The screen at a failure, which may never be seen again.
    pub picture: Option<Picture>,
}

impl Harvest {
    pub fn of(
        driver: &mut dyn Driver,
        terrain: &Terrain,
        discovery: &Mutex<Discovery>,
        gene: Gene,
        random: Random,
        listener: Listener,
    ) -> Self {
        let player = Player::start(driver, terrain.setup, &terrain.path.script, Freshness::Cleared, Company::Shared);
        let mut outing = match player {
            Ok(player) => Outing::new(terrain, discovery, player, gene, random),
            Err(error) => {
                let (score, trace, attempts) = Default::default();
                return Self {
                    gene,
                    score,
                    trace,
                    attempts,
                    finished: false,
                    actions: 0,
                    end: Some(End::Trouble(error)),
                    picture: None,
                };
            }
        };
        let end = outing.go().err();
        let Outing { mut gene, mut random, mut player, score, trace, attempts, finished, stepping_stones, .. } = outing;
        player.warnings.iter().for_each(|warning| listener(Event::Warning(warning.clone())));
        for (index, codon) in gene.codons.iter_mut().enumerate() {
            // Moves that led to a new screen are handed down as they are, for the children to go on from there.
            codon.is_open = !stepping_stones.contains(&index) || matches!(end, Some(End::Failed(_)));
            if codon.is_open && terrain.settings.reward == Reward::Discovery {
                *codon = Codon::random(&mut random);
            }
        }
        let picture = matches!(end, Some(End::Failed(_))).then(|| player.picture_now()).flatten();
        Self { gene, score, trace, attempts, finished, actions: player.actions, end, picture }
    }
}
