//! Diagrams as lists of their words, for a reader who has no picture.

use super::{Diagrams, ElementKind, Label, Part};

/// A title, and the labels under it, each with its depth.
pub type Listing<'a> = (String, Vec<(usize, &'a Label)>);

impl Diagrams {
    pub fn outline(&self) -> Vec<Listing<'_>> {
        let of_kind = |kind| self.elements.iter().filter(|it| it.kind == kind).map(|it| (0, &it.name)).collect();
        let mut listings = vec![
            ("Actors".to_owned(), of_kind(ElementKind::Actor)),
            ("Use cases".to_owned(), of_kind(ElementKind::UseCase)),
            ("Conditions".to_owned(), self.relations.iter().map(|relation| (0, &relation.condition)).collect()),
        ];
        for activity in &self.activities {
            let mut labels: Vec<Vec<_>> = activity.nodes.iter().map(|node| vec![(0, &node.name)]).collect();
            activity.edges.iter().for_each(|edge| labels[edge.from].push((1, &edge.guard)));
            listings.push((format!("Activity {}", activity.name), labels.concat()));
        }
        for interaction in &self.interactions {
            let mut labels = Vec::new();
            list(&interaction.parts, 0, &mut labels);
            listings.push((format!("Sequence {}", interaction.name), labels));
        }
        listings.retain_mut(|(_, labels)| {
            labels.retain(|(_, label)| !label.text.is_empty());
            !labels.is_empty()
        });
        listings
    }
}

fn list<'a>(parts: &'a [Part], depth: usize, labels: &mut Vec<(usize, &'a Label)>) {
    for part in parts {
        match part {
            Part::Message { text, .. } => labels.push((depth, text)),
            Part::Fragment { operands, .. } => operands.iter().for_each(|operand| {
                labels.push((depth, &operand.guard));
                list(&operand.parts, depth + 1, labels);
            }),
        }
    }
}
