//! What the scripts in the `web` crate's `page/record/` say.

use serde::Deserialize;

use crate::scene::Aim;

/// One frame's screen.
#[derive(Clone, Deserialize)]
pub struct Shot {
    pub page: String,
    /// Its place among each outer frame's frames, from the top.
    pub path: Vec<i32>,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Deserialize)]
pub struct Frame {
    pub node: u32,
    pub index: i32,
}

/// An element, just before it got some input.
#[derive(Deserialize)]
pub struct Moment {
    pub shot: Shot,
    pub aim: Aim,
    pub element: String,
    /// The hovers that brought it out.
    #[serde(default)]
    pub openers: Vec<Aim>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Message {
    Screen {
        shot: Shot,
    },
    Click(Moment),
    DoubleClick {
        #[serde(flatten)]
        first: Moment,
        second: String,
    },
    Fill {
        #[serde(flatten)]
        moment: Moment,
        text: String,
        is_secret: bool,
    },
    /// More typing in the same field.
    Refill {
        element: String,
        text: String,
    },
    Select {
        #[serde(flatten)]
        moment: Moment,
        labels: Vec<String>,
    },
    Press {
        key: String,
    },
    /// The last click has opened the file chooser.
    Chooser,
    Expect {
        #[serde(flatten)]
        moment: Moment,
        selection: String,
    },
    Lost {
        what: String,
    },
}
