//! What one run of the search brings back.

use std::sync::Mutex;

use deviate_events::Listener;
use deviate_play::{Company, Player};
use deviate_screen::{Driver, Freshness};

use crate::Reward;
use crate::census::Sightings;
use crate::corpus::Memory;
use crate::discovery::{Attempt, Discovery};
use crate::gene::{Codon, Gene, Random};
use crate::outing::{End, Outing};
use crate::replay::Failure;
use crate::reward::Score;
use crate::terrain::Terrain;
use crate::trace::Trace;

#[derive(Default)]
pub(crate) struct Harvest {
    /// As its children inherit it.
    pub gene: Gene,
    pub memories: Vec<(usize, Memory)>,
    pub moves_in_same_window: usize,
    pub score: Score,
    pub trace: Trace,
    pub attempts: Vec<Attempt>,
    pub sightings: Sightings,
    pub finished: bool,
    pub actions: usize,
    pub end: Option<End>,
    /// With a picture of the screen, which may never be seen again.
    pub failure: Option<Failure>,
    pub has_inherited_session: bool,
}

impl Harvest {
    /// `index` is that of the terrain.
    pub fn of(
        driver: &mut dyn Driver,
        (index, terrain): (usize, &Terrain),
        discovery: &Mutex<Discovery>,
        gene: Gene,
        random: Random,
        listener: Listener,
    ) -> Self {
        let player = Player::start(driver, terrain.setup, &terrain.path.script, Freshness::Cleared, Company::Shared);
        let mut outing = match player {
            Ok(player) => Outing::new(terrain, discovery, player, gene, random),
            Err(error) => return Self { gene, end: Some(End::Trouble(error)), ..Self::default() },
        };
        let end = outing.go().and_then(|()| outing.count_functions(false)).err();
        let Outing { mut gene, mut random, mut player, trace, finished, stepping_stones, session, .. } = outing;
        player.report_warnings(listener);
        if let Some((sign_in, session)) = terrain.sign_in.as_ref().zip(session).filter(|_| finished && end.is_none()) {
            sign_in.hand_on(session);
        }
        gene.memories.clear();
        for (index, codon) in gene.codons.iter_mut().enumerate() {
            // Moves that led to something new are handed down as they are, for the children to go on from there.
            codon.is_open = !stepping_stones.contains(&index) || matches!(end, Some(End::Failed(_)));
            if codon.is_open && terrain.settings.reward == Reward::Discovery {
                *codon = Codon::random(&mut random);
            }
        }
        let failure = match &end {
            Some(End::Failed(problem)) => {
                let failure =
                    Failure::new(index, problem.clone(), trace.clone(), player.window_of_last_action().to_owned());
                Some(Failure { picture: player.picture_now(), ..failure })
            }
            _ => None,
        };
        Self {
            gene,
            memories: outing.memories,
            moves_in_same_window: outing.moves_in_same_window,
            score: outing.score,
            trace,
            attempts: outing.attempts,
            sightings: outing.sightings,
            finished,
            actions: player.actions,
            end,
            failure,
            has_inherited_session: outing.has_inherited_session,
        }
    }
}
