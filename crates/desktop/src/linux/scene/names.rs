//! What a person would call a widget.

use deviate_screen::squeeze;

use crate::linux::tree::{Kind, Node, Tree};

/// Qt gives a menu item's shortcut after a tab.
pub(super) fn plain(name: &str) -> String {
    squeeze(name.split('\t').next().unwrap_or_default())
}

/// What a node shows as its own words.
pub(super) fn words(node: &Node) -> &str {
    node.text.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or(&node.name)
}

/// The words of the labels inside a control that has no name of its own.
pub(super) fn of_contents(tree: &Tree, index: usize) -> String {
    let labels = tree.descendants(index).filter(|inner| matches!(inner.kind(), Kind::Label | Kind::Cell));
    squeeze(&labels.map(words).collect::<Vec<_>>().join(" "))
}

pub(super) fn of_label(tree: &Tree, node: &Node) -> Option<String> {
    let label = node.facts.label.as_ref()?;
    Some(plain(words(tree.nodes.iter().find(|other| other.object == *label)?))).filter(|name| !name.is_empty())
}

/// Its placeholder and its tooltip, and its name with the dots after it spelled either way or left out.
pub(super) fn aliases(node: &Node, name: &str) -> Vec<String> {
    let bare = name.strip_suffix("...").or(name.strip_suffix('…')).map(str::trim_end).filter(|it| !it.is_empty());
    let spellings = bare.into_iter().flat_map(|bare| ["", "...", "…"].map(|dots| format!("{bare}{dots}")));
    // A tooltip's shortcut or explanation follows after a gap.
    let tooltip = node.facts.description.split(['\n', '\t']).flat_map(|line| line.split("  ")).next();
    // Beside a name or a field's label, a whole sentence explains, and is not another name.
    let is_worded = name.chars().filter(|letter| letter.is_alphabetic()).count() > 2;
    let most_words = match node.kind() {
        _ if is_worded => 2,
        Kind::Button | Kind::Toggle => usize::MAX,
        _ => 4,
    };
    // GTK describes a slider by its value.
    let tooltip = tooltip
        .filter(|_| node.kind() != Kind::Slider)
        .filter(|tooltip| tooltip.split_whitespace().count() <= most_words);
    let mut aliases: Vec<String> =
        [Some(&*node.facts.placeholder), tooltip].into_iter().flatten().map(squeeze).collect();
    aliases.extend(spellings);
    aliases.retain(|alias| !alias.is_empty() && alias != name);
    aliases
}
