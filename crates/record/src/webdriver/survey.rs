//! Reads the screen through the suite's own session, and leaves the session in the frame that it was in.

use deviate_web::snapshot::{self, Collage};
use serde::Deserialize;
use serde_json::{Value, json};

use super::session::Session;
use super::wire::{ELEMENT, Reply, element_in};
use crate::scene::{Aim, Scene};

/// Each frame costs three commands, and a page full of advertisements would slow the suite down.
const MOST_FRAMES: usize = 12;
pub const ALERT_IN_THE_WAY: &str = "unexpected alert open";

/// As `page/record/look.js` in the `web` crate answers.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    page: String,
    frames: Vec<Frame>,
    is_top: bool,
    pub aim: Option<Aim>,
    /// The element is this entry of a list, and the aim is the list.
    pub option: Option<String>,
    pub takes_several: bool,
    pub is_secret: bool,
    pub takes_files: bool,
}

#[derive(Clone, Deserialize)]
struct Frame {
    node: u32,
    frame: Value,
    index: i64,
}

pub struct Sight {
    pub scene: Scene,
    pub look: Look,
}

struct Tour<'own> {
    own: &'own Look,
    own_number: Option<u32>,
    collage: Collage,
    frames_left: usize,
}

impl Session {
    /// An error is the driver's reply.
    pub(super) fn survey(&mut self, element: Option<&str>) -> Result<Sight, Reply> {
        let look = self.look(element)?;
        if look.is_top {
            self.frames.clear();
        }
        let mut tour = Tour { own: &look, own_number: None, collage: Collage::default(), frames_left: MOST_FRAMES };
        if !look.is_top {
            self.enter(&Value::Null);
        }
        self.visit(&mut tour, None, Some(&self.frames));
        if !look.is_top || !look.frames.is_empty() {
            self.enter(&Value::Null);
            self.frames.iter().for_each(|frame| _ = self.enter(frame));
        }
        Ok(Sight { scene: Scene::new(tour.collage, tour.own_number, &look.page), look })
    }

    fn look(&self, element: Option<&str>) -> Result<Look, Reply> {
        let locator = element.and_then(|element| self.elements.get(element)).and_then(|found| found.selector.as_ref());
        let reply = self.execute(&snapshot::LOOK, json!([element.map(|element| json!({ELEMENT: element})), locator]));
        reply.success().and_then(|value| serde_json::from_value(value).ok()).ok_or(reply)
    }

    fn enter(&self, frame: &Value) -> bool {
        self.ask("frame", Some(json!({"id": frame}))).status.is_success()
    }

    /// `way` leads from this frame to the suite's, if that lies inside it.
    fn visit(&self, tour: &mut Tour, owner: Option<(u32, u32)>, way: Option<&[Value]>) {
        let is_own = way.is_some_and(<[Value]>::is_empty);
        let Some(look) = (if is_own { Some(tour.own.clone()) } else { self.look(None).ok() }) else { return };
        let Some(number) = tour.collage.add(&look.page, owner) else { return };
        if is_own {
            tour.own_number = Some(number);
        }
        for inner in &look.frames {
            let is_it = |next: &Value| *next == inner.index || element_in(next) == element_in(&inner.frame);
            let way = way.and_then(<[Value]>::split_first).filter(|(next, _)| is_it(next)).map(|(_, rest)| rest);
            if (way.is_some() || tour.frames_left > 0) && self.enter(&inner.frame) {
                tour.frames_left = tour.frames_left.saturating_sub(1);
                self.visit(tour, Some((number, inner.node)), way);
                self.ask("frame/parent", Some(json!({})));
            }
        }
    }
}
