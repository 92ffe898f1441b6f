//! A snapshot's elements, and what a person would call them.

use deviate_screen::{Role, squeeze};

const ROLES: &str = "article=article button=button dialog=dialog fieldset=group form=form h1=heading h2=heading \
    h3=heading h4=heading h5=heading h6=heading img=img li=listitem main=main nav=navigation option=option \
    select=combobox summary=button td=cell textarea=textbox tr=row";
const INPUT_ROLES: &str = "button=button checkbox=checkbox file=button image=button number=spinbutton radio=radio \
    range=slider reset=button submit=button";
const INLINE: [&str; 14] =
    ["", "a", "abbr", "b", "code", "em", "i", "label", "mark", "small", "span", "strong", "sup", "u"];

/// Its nodes are in the document's order.
#[derive(Default)]
pub(super) struct Page {
    pub nodes: Vec<Node>,
}

/// A text has no tag.
#[derive(Default)]
pub(super) struct Node {
    pub tag: String,
    pub text: String,
    pub attributes: Vec<(String, String)>,
    pub parent: Option<usize>,
    /// Where its descendants end.
    pub end: usize,
}

pub(super) struct Element {
    pub page: Page,
    pub index: usize,
}

impl Page {
    pub fn attribute(&self, index: usize, name: &str) -> Option<&str> {
        self.nodes[index].attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[index].parent, |outer| self.nodes[*outer].parent)
    }

    pub fn descendants(&self, index: usize) -> std::ops::Range<usize> {
        index + 1..self.nodes[index].end
    }

    pub fn is_field(&self, index: usize) -> bool {
        ["input", "textarea", "select"].contains(&self.nodes[index].tag.as_str())
    }

    /// With a space between blocks, as a reader sees it, and without what fields hold.
    pub fn text(&self, index: usize) -> String {
        let (mut text, mut next, mut block_ends) = (String::new(), index + 1, Vec::new());
        while next < self.nodes[index].end {
            let node = &self.nodes[next];
            let is_block = !INLINE.contains(&node.tag.as_str());
            let mut is_apart = is_block;
            while block_ends.pop_if(|end| *end <= next).is_some() {
                is_apart = true;
            }
            block_ends.extend(is_block.then_some(node.end));
            text += if is_apart { " " } else { "" };
            text += &node.text;
            let is_unread = self.is_field(next)
                || self.attribute(next, "hidden").is_some()
                || self.attribute(next, "aria-hidden") == Some("true");
            next = if is_unread { node.end } else { next + 1 };
        }
        squeeze(&text)
    }

    pub fn role(&self, index: usize) -> Option<Role> {
        let look_up = |table: &'static str, key: &str| {
            table
                .split_whitespace()
                .filter_map(|pair| pair.split_once('='))
                .find(|(known, _)| *known == key)
                .map(|it| it.1)
        };
        let implied = match self.nodes[index].tag.as_str() {
            "a" => self.attribute(index, "href").map(|_| "link"),
            "input" if self.attribute(index, "list").is_some() => Some("combobox"),
            "input" => look_up(INPUT_ROLES, self.attribute(index, "type").unwrap_or_default()).or(Some("textbox")),
            "select" if self.attribute(index, "multiple").is_some() => Some("listbox"),
            tag => look_up(ROLES, tag),
        };
        Role::from_name(self.attribute(index, "role").or(implied)?)
    }

    /// Near enough to its accessible name. It may be empty.
    pub fn name(&self, index: usize) -> String {
        let stated = |name: &str| self.attribute(index, name).map(squeeze).filter(|text| !text.is_empty());
        let with =
            |name: &str, value: &str| (0..self.nodes.len()).find(|&other| self.attribute(other, name) == Some(value));
        let labelled_by = || Some(self.text(with("id", self.attribute(index, "aria-labelledby")?)?));
        let own = || match self.role(index) {
            Some(Role::BUTTON) if self.nodes[index].tag == "input" => stated("value"),
            _ if self.is_field(index) => {
                let around = || self.ancestors(index).find(|&outer| self.nodes[outer].tag == "label");
                Some(self.text(self.attribute(index, "id").and_then(|id| with("for", id)).or_else(around)?))
            }
            _ => Some(self.text(index)).filter(|text| !text.is_empty()),
        };
        let name = labelled_by().or_else(|| stated("aria-label")).or_else(own);
        name.or_else(|| ["alt", "placeholder", "title"].into_iter().find_map(stated)).unwrap_or_default()
    }
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.page.attribute(self.index, name)
    }

    pub fn tag(&self) -> &str {
        &self.page.nodes[self.index].tag
    }

    /// A list's entries, each as its value and its label.
    pub fn options(&self) -> Vec<(String, String)> {
        let options = self.page.descendants(self.index).filter(|&inner| self.page.nodes[inner].tag == "option");
        let stated = |option: usize, name: &str| {
            self.page.attribute(option, name).map_or_else(|| self.page.text(option), str::to_owned)
        };
        options.map(|option| (stated(option, "value"), stated(option, "label"))).collect()
    }
}
