//! Which places the map draws, and what each hangs from.
//!
//! In an app with a menu nearly every place leads to every other, and all those ways would be a thicket. So a place
//! off the happy path keeps one way, the last of a shortest route to it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use deviate_events::{Origin, Survey, Way};

const MOST_DRAWN: usize = 36;

pub(super) struct Forest<'survey> {
    /// The places of the happy paths in order, then those that no known way leads to.
    pub roots: Vec<usize>,
    /// In the order of the places.
    pub branches: Vec<Branch<'survey>>,
}

#[derive(Clone, Default)]
pub(super) struct Branch<'survey> {
    pub way_in: Option<&'survey Way>,
    pub children: Vec<usize>,
    pub is_drawn: bool,
    /// The places left out whose nearest drawn ancestor this is.
    pub beyond: usize,
}

impl<'survey> Forest<'survey> {
    pub fn of(survey: &'survey Survey, has_finding: impl Fn(usize) -> bool) -> Self {
        let mut forest = Self { roots: Vec::new(), branches: vec![Branch::default(); survey.places.len()] };
        forest.grow(survey);
        let essential =
            (0..survey.places.len()).filter(|&place| survey.places[place].on_happy_path || has_finding(place));
        let mut drawn = essential.map(|place| forest.draw(place)).sum::<usize>();
        for place in forest.by_prominence(survey) {
            if drawn < MOST_DRAWN {
                drawn += forest.draw(place);
            } else if let Some(ancestor) = forest.nearest_drawn(place).filter(|&ancestor| ancestor != place) {
                forest.branches[ancestor].beyond += 1;
            }
        }
        forest
    }

    fn grow(&mut self, survey: &'survey Survey) {
        let places = &survey.places;
        let mut exits = vec![Vec::new(); places.len()];
        survey.ways.iter().for_each(|way| exits[way.from].push(way));
        let mut is_reached: Vec<bool> = places.iter().map(|place| place.on_happy_path).collect();
        self.roots = (0..places.len()).filter(|&place| is_reached[place]).collect();
        let mut queue = VecDeque::from(self.roots.clone());
        // Going back says little about how to get somewhere, so such a way counts only where there is no other.
        let mut returns: VecDeque<&Way> = VecDeque::new();
        loop {
            let ways = if let Some(place) = queue.pop_front() {
                let (back, onward): (Vec<&Way>, _) = exits[place].iter().partition(|way| way.origin == Origin::Return);
                returns.extend(back);
                onward
            } else if let Some(way) = returns.pop_front() {
                vec![way]
            } else if let Some(root) = is_reached.iter().position(|is_reached| !is_reached) {
                is_reached[root] = true;
                self.roots.push(root);
                queue.push_back(root);
                continue;
            } else {
                return;
            };
            for way in ways {
                if !std::mem::replace(&mut is_reached[way.to], true) {
                    self.branches[way.to].way_in = Some(way);
                    self.branches[way.from].children.push(way.to);
                    queue.push_back(way.to);
                }
            }
        }
    }

    /// Each step down and each more visited sibling sets a place back, so that no one menu fills the map.
    fn by_prominence(&self, survey: &Survey) -> Vec<usize> {
        let mut ranked = Vec::new();
        let ranked_root =
            |(rank, &root): (usize, &usize)| (if survey.places[root].on_happy_path { 0 } else { rank }, root);
        let mut pending: Vec<(usize, usize)> = self.roots.iter().enumerate().map(ranked_root).collect();
        while let Some((rank, place)) = pending.pop() {
            ranked.push((rank, place));
            let mut children = self.branches[place].children.clone();
            children.sort_by_key(|&child| Reverse(survey.places[child].visits));
            pending.extend((rank + 1..).zip(children));
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, place)| place).collect()
    }

    /// Draws what leads to the place too, and returns how many places that adds.
    fn draw(&mut self, place: usize) -> usize {
        let missing: Vec<usize> = self.lineage(place).take_while(|&place| !self.branches[place].is_drawn).collect();
        missing.iter().for_each(|&place| self.branches[place].is_drawn = true);
        missing.len()
    }

    fn nearest_drawn(&self, place: usize) -> Option<usize> {
        self.lineage(place).find(|&place| self.branches[place].is_drawn)
    }

    fn lineage(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place), |&place| self.branches[place].way_in.map(|way| way.from))
    }
}
