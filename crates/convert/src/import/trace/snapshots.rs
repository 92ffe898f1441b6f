//! The pages as a trace has kept them. A snapshot is unpacked only when a call needs it.

use std::cell::OnceCell;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::page::{Element, Node, Page};
use crate::import::text_of;

/// A snapshot refers to parts of earlier ones, so a small one can stand for any number of nodes.
const MOST_NODES: usize = 200_000;
const DEEPEST: usize = 256;
const MARK: &str = "__playwright_target__";

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Heading {
    call_id: String,
    /// Older versions have a name that starts with the phase.
    #[serde(alias = "snapshotName")]
    phase: String,
    pub page_id: String,
    frame_id: String,
    pub frame_url: String,
    is_main_frame: bool,
}

struct Snapshot {
    heading: Heading,
    line: String,
    /// Each node after its children, which is how later snapshots count them. The root is the last.
    parts: OnceCell<(Vec<Part>, Child)>,
}

enum Part {
    Text(String),
    Element { tag: String, attributes: Map<String, Value>, children: Vec<Child> },
}

/// A part of the snapshot that was taken so many before this one.
#[derive(Clone, Copy)]
struct Child {
    back: usize,
    index: usize,
}

#[derive(Default)]
pub(super) struct Snapshots {
    by_frame: HashMap<String, Vec<Snapshot>>,
    by_call: HashMap<String, Vec<(String, usize)>>,
}

impl Snapshots {
    pub fn add(&mut self, heading: Heading, line: String) {
        let earlier = self.by_frame.entry(heading.frame_id.clone()).or_default();
        self.by_call.entry(heading.call_id.clone()).or_default().push((heading.frame_id.clone(), earlier.len()));
        earlier.push(Snapshot { heading, line, parts: OnceCell::new() });
    }

    /// Each with the ones before it in its frame.
    fn of(&self, call: &str) -> impl DoubleEndedIterator<Item = (&Heading, &[Snapshot])> {
        let places = self.by_call.get(call).into_iter().flatten();
        places.map(|(frame, index)| (&self.by_frame[frame][*index].heading, &self.by_frame[frame][..=*index]))
    }

    /// The tab before the call, and after it.
    pub fn tab(&self, call: &str) -> impl DoubleEndedIterator<Item = &Heading> {
        self.of(call).map(|(heading, _)| heading).filter(|heading| heading.is_main_frame)
    }

    pub fn page_after(&self, call: &str) -> Option<Page> {
        self.of(call).rfind(|(heading, _)| heading.is_main_frame).and_then(|(_, history)| unpack(history))
    }

    /// The one element that the call went to.
    pub fn element(&self, call: &str) -> Option<Element> {
        self.of(call).filter(|(heading, _)| !heading.phase.starts_with("before")).find_map(|(_, history)| {
            // Older versions leave their marks in place, each with its call's id.
            let page = unpack(history)?;
            let is_marked =
                |index: &usize| page.attribute(*index, MARK).is_some_and(|mark| mark.is_empty() || mark == call);
            let marked: Vec<usize> = (0..page.nodes.len()).filter(is_marked).collect();
            (marked.len() == 1).then(|| Element { page, index: marked[0] })
        })
    }
}

fn unpack(history: &[Snapshot]) -> Option<Page> {
    let mut page = Page::default();
    let root = history.last()?.parts().1;
    add_node(&mut page, history, root, None, 0).map(|()| page)
}

fn add_node(page: &mut Page, history: &[Snapshot], child: Child, parent: Option<usize>, depth: usize) -> Option<()> {
    let history = history.get(..history.len().checked_sub(child.back)?)?;
    let index = page.nodes.len();
    if depth > DEEPEST || index > MOST_NODES {
        return None;
    }
    let mut node = Node { parent, end: index + 1, ..Node::default() };
    let children = match history.last()?.parts().0.get(child.index)? {
        Part::Text(text) => {
            let is_code = parent.is_some_and(|parent| ["style", "script"].contains(&page.nodes[parent].tag.as_str()));
            node.text = if is_code { String::new() } else { text.clone() };
            &[][..]
        }
        Part::Element { tag, attributes, children } => {
            node.tag = tag.to_lowercase();
            node.attributes =
                attributes.iter().map(|(name, value)| (name.clone(), text_of(value).to_owned())).collect();
            children
        }
    };
    page.nodes.push(node);
    children.iter().try_for_each(|child| add_node(page, history, *child, Some(index), depth + 1))?;
    page.nodes[index].end = page.nodes.len();
    Some(())
}

impl Snapshot {
    /// One that nests too deeply to be parsed has no parts.
    fn parts(&self) -> &(Vec<Part>, Child) {
        self.parts.get_or_init(|| {
            let mut event: Value = serde_json::from_str(&self.line).unwrap_or_default();
            let mut parts = Vec::new();
            let root = event.pointer_mut("/snapshot/html").and_then(|html| list_parts(html.take(), &mut parts));
            (parts, root.unwrap_or(Child { back: 0, index: usize::MAX }))
        })
    }
}

/// A node is a text, `["TAG", attributes, children…]`, or `[[back, index]]`.
fn list_parts(node: Value, parts: &mut Vec<Part>) -> Option<Child> {
    let part = match node {
        Value::String(text) => Part::Text(text),
        Value::Array(items) => {
            let mut items = items.into_iter();
            match (items.next()?, items.next()) {
                (Value::String(tag), attributes) => {
                    let attributes =
                        if let Some(Value::Object(attributes)) = attributes { attributes } else { Map::new() };
                    Part::Element { tag, attributes, children: items.filter_map(|it| list_parts(it, parts)).collect() }
                }
                (place, _) => {
                    return Some(Child { back: place[0].as_u64()? as usize, index: place[1].as_u64()? as usize });
                }
            }
        }
        _ => return None,
    };
    parts.push(part);
    Some(Child { back: 0, index: parts.len() - 1 })
}
