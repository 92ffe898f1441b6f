//! The map of the app that the runs draw, for the report.

use std::collections::HashMap;

use deviate_events::{Milestone, Origin, Place, SeenWidget, Survey, Way};
use deviate_flow::Step;
use deviate_play::without_unique;
use deviate_screen::{Screen, Widget, shorten, tidy};

use crate::identity::{self, Key};
use crate::terrain::Terrain;

const LONGEST_NAME: usize = 80;

#[derive(Debug, Default)]
pub(crate) struct Atlas {
    places: Vec<Place>,
    by_window: HashMap<String, usize>,
    ways: Vec<Way>,
    by_ends: HashMap<(usize, usize), usize>,
    /// The place that lists each widget, and its index there.
    widgets: HashMap<Key, (usize, usize)>,
}

impl Atlas {
    pub fn trace_happy_path(&mut self, terrain: &Terrain) {
        let mut before: Option<(usize, &Step)> = None;
        let stops = terrain.path.waypoints.iter().map(|waypoint| (&waypoint.screen, Some(waypoint)));
        for (screen, waypoint) in stops.chain([(&terrain.path.last_screen, None)]) {
            if screen.url.is_empty() {
                continue;
            }
            let place = self.visit(screen, terrain, &[]);
            self.places[place].on_happy_path = true;
            if let Some((from, step)) = before {
                self.go(from, place, step, Origin::Flow);
            }
            if let Some(waypoint) = waypoint.filter(|waypoint| waypoint.step.is_action()) {
                waypoint.widget.iter().for_each(|widget| self.note_use(widget, &waypoint.window, &[]));
                before = Some((place, &waypoint.step));
            }
        }
    }

    /// Returns the screen's place.
    pub fn visit(&mut self, screen: &Screen, terrain: &Terrain, typed: &[String]) -> usize {
        let (window, secrets) = (screen.window(), &terrain.setup.secrets);
        let quote = |text: &str| shorten(&tidy(&without_unique(&secrets.scrub(text))), LONGEST_NAME);
        let place = *self.by_window.entry(window.clone()).or_insert_with(|| {
            self.places.push(Place {
                window: secrets.scrub(&window),
                heading: screen.heading().map(quote),
                ..Place::default()
            });
            self.places.len() - 1
        });
        for (index, widget) in screen.widgets.iter().enumerate().filter(|(_, widget)| widget.is_reachable()) {
            self.widgets.entry(identity::purpose(widget, &window, typed)).or_insert_with(|| {
                let name = format!("{} {:?}", widget.role, quote(widget.label()));
                let listed = &mut self.places[place].widgets;
                listed.push(SeenWidget { name, tries: 0, off_limits: !terrain.guard.permits(screen, index) });
                (place, listed.len() - 1)
            });
        }
        place
    }

    pub fn go(&mut self, from: usize, to: usize, step: &Step, origin: Origin) {
        if from == to {
            return;
        }
        self.places[to].visits += 1;
        let new_way = || Way { from, to, step: shorten(&step.to_string(), LONGEST_NAME), origin, times: 0 };
        let index = *self.by_ends.entry((from, to)).or_insert_with(|| {
            self.ways.push(new_way());
            self.ways.len() - 1
        });
        let way = &mut self.ways[index];
        if (way.origin, origin) == (Origin::Return, Origin::Stray) {
            *way = Way { times: way.times, ..new_way() };
        }
        way.times += 1;
    }

    pub fn note_start(&mut self, place: usize) {
        self.places[place].visits += 1;
    }

    pub fn note_use(&mut self, widget: &Widget, window: &str, typed: &[String]) {
        if let Some(&(place, index)) = self.widgets.get(&identity::purpose(widget, window, typed)) {
            self.places[place].widgets[index].tries += 1;
        }
    }

    pub fn survey(&self, curve: &[Milestone]) -> Survey {
        Survey { places: self.places.clone(), ways: self.ways.clone(), curve: curve.to_vec() }
    }
}
