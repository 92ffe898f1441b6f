//! A target for the element that a call went to, where its locator says more than a flow can.

use deviate_flow::{Target, Template};
use deviate_screen::{Container, Role};

use super::page::Element;
use crate::import::selectors::{css, described, test_id, with_attribute, xpath};

const LONGEST_NAME: usize = 80;
/// Looking at every other element's name costs a pass over the page for each.
const MOST_RIVALS: usize = 2000;
const CONTAINERS: [&str; 8] = ["row", "listitem", "article", "dialog", "group", "form", "navigation", "main"];

impl Element {
    pub fn describe(&self) -> Option<Target> {
        self.by_name().or_else(|| self.by_attribute()).or_else(|| self.by_place())
    }

    fn by_name(&self) -> Option<Target> {
        let page = &self.page;
        let (role, name) = (page.role(self.index), page.name(self.index));
        let mut target = described(role, &name).filter(|_| !name.is_empty() && name.len() <= LONGEST_NAME)?;
        let is_kin = |other: &usize| match role {
            Some(_) => page.role(*other) == role,
            None => page.nodes[*other].text.trim().eq_ignore_ascii_case(&name),
        };
        let own = self.index..page.nodes[self.index].end;
        let mut rivals: Vec<usize> =
            (0..page.nodes.len()).filter(|other| !own.contains(other)).filter(is_kin).collect();
        if rivals.len() > MOST_RIVALS {
            return None;
        }
        rivals.retain(|&other| role.is_none() || page.name(other).to_lowercase() == name.to_lowercase());
        if !rivals.is_empty() {
            target.within = Some(page.ancestors(self.index).find_map(|outer| self.container(outer, &rivals))?);
        }
        Some(target)
    }

    /// The ancestor as a container that holds none of the rivals.
    fn container(&self, outer: usize, rivals: &[usize]) -> Option<Container<Template>> {
        let page = &self.page;
        let role = page.role(outer).filter(|role| CONTAINERS.contains(&role.name()))?;
        let same_role = |other: &usize| page.role(*other) == Some(role);
        let others: Vec<usize> = rivals.iter().flat_map(|&rival| page.ancestors(rival).filter(same_role)).collect();
        if others.is_empty() {
            return Some(Container { role, name: None });
        }
        let is_named = ["aria-label", "aria-labelledby"].iter().any(|name| page.attribute(outer, name).is_some());
        let runs = page.descendants(outer).map(|inner| page.nodes[inner].text.trim().to_owned());
        let mut names: Vec<String> = if is_named { vec![page.name(outer)] } else { runs.collect() };
        names.retain(|name| name.contains(char::is_alphabetic) && name.len() <= LONGEST_NAME);
        let texts: Vec<String> = others.iter().map(|&other| page.name(other).to_lowercase()).collect();
        let name = names.iter().find(|name| texts.iter().all(|text| !text.contains(&name.to_lowercase())))?;
        Some(Container { role, name: Some(Template::literal(name)) }).filter(|_| role != Role::GROUP || is_named)
    }

    fn by_attribute(&self) -> Option<Target> {
        let only = |name: &str| {
            let value = self.attribute(name)?;
            let holders = (0..self.page.nodes.len()).filter(|&other| self.page.attribute(other, name) == Some(value));
            (holders.count() == 1).then_some(value)
        };
        // Frameworks make up ids such as `:r7:` anew on each visit.
        let lasting = |name: &str| {
            only(name).filter(|value| !value.contains([':', '«'])).map(|value| css(&with_attribute(name, value)))
        };
        only("data-testid").map(test_id).or_else(|| lasting("id")).or_else(|| lasting("name"))
    }

    /// XPath doesn't reach into shadow DOM, which a snapshot keeps in a `template`.
    fn by_place(&self) -> Option<Target> {
        let page = &self.page;
        let mut path = String::new();
        for index in [self.index].into_iter().chain(page.ancestors(self.index)) {
            let node = Some(&page.nodes[index]).filter(|node| node.tag != "template")?;
            let before =
                page.nodes[..index].iter().filter(|other| other.parent == node.parent && other.tag == node.tag);
            let is_drawn = page.ancestors(index).chain([index]).any(|outer| page.nodes[outer].tag == "svg");
            let test = if is_drawn { format!("*[name()='{}']", node.tag) } else { node.tag.clone() };
            path = format!("/{test}[{}]{path}", before.count() + 1);
        }
        Some(xpath(&path))
    }
}
