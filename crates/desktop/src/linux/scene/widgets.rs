//! One node as one widget, in ARIA's terms.

use deviate_screen::{Field, FieldKind, Role, Widget, spell_tick};

use super::names;
use crate::linux::tree::{Kind, Node, State, Tree};

const TALLEST_LINE: i32 = 48;

/// There is none for what only arranges other nodes.
fn role_of(tree: &Tree, index: usize) -> Option<&'static str> {
    let node = &tree.nodes[index];
    let is_tickable = node.is(State::Checkable) || node.is(State::Checked);
    Some(match node.kind() {
        // GTK 4 shows the present choice as an item, and opens the list with a button.
        Kind::Item | Kind::Button | Kind::Toggle
            if node.is_in_combo && !tree.ancestors(index).any(|it| it.is_popup) =>
        {
            return None;
        }
        Kind::MenuItem | Kind::Item if node.is_in_combo => "option",
        Kind::Menu | Kind::List if node.is_in_combo => "listbox",
        Kind::Menu if !opens_menu(tree, index) => "menu",
        Kind::MenuItem if is_tickable => "menuitemcheckbox",
        Kind::Menu | Kind::MenuItem => "menuitem",
        Kind::Cell if node.facts.toggles => "checkbox",
        Kind::Group if !node.name.trim().is_empty() => "group",
        Kind::Image if !node.name.trim().is_empty() => "img",
        Kind::Alert | Kind::Notice => "alert",
        Kind::Button | Kind::Toggle => "button",
        Kind::Canvas => "figure",
        Kind::Cell => "cell",
        Kind::CheckItem => "menuitemcheckbox",
        Kind::Checkbox => "checkbox",
        Kind::ColumnHeader => "columnheader",
        Kind::Combo => "combobox",
        Kind::Heading => "heading",
        Kind::Item => "option",
        Kind::Link => "link",
        Kind::List => "listbox",
        Kind::MenuBar => "menubar",
        Kind::Password | Kind::Text => "textbox",
        Kind::Progress => "progressbar",
        Kind::Radio => "radio",
        Kind::RadioItem => "menuitemradio",
        Kind::Row => "row",
        Kind::RowHeader => "rowheader",
        Kind::Slider => "slider",
        Kind::Spin => "spinbutton",
        Kind::Status => "status",
        Kind::Switch => "switch",
        Kind::Tab => "tab",
        Kind::TabList => "tablist",
        Kind::Table => "table",
        Kind::Toolbar => "toolbar",
        Kind::Tree => "tree",
        Kind::TreeItem => "treeitem",
        _ => return None,
    })
}

/// GTK makes one node of a menu and of the item that opens it.
pub(super) fn opens_menu(tree: &Tree, index: usize) -> bool {
    let node = &tree.nodes[index];
    let holder = tree.ancestors(index).next().map(Node::kind);
    let is_item = matches!(holder, Some(Kind::Menu | Kind::MenuBar))
        || (node.is_popup && !node.name.is_empty() && holder == Some(Kind::Toggle));
    node.kind() == Kind::Menu && !node.is_in_combo && is_item
}

/// In GTK 3 a tab holds its page.
pub(super) fn holds_page(tree: &Tree, tab: usize) -> bool {
    let area = tree.nodes[tab].area;
    tree.descendants(tab).any(|inner| !inner.in_view.is_empty() && inner.in_view.within(area).is_empty())
}

pub(super) fn role(name: &str) -> Role {
    Role::from_name(name).unwrap_or_default()
}

pub(super) fn widget(tree: &Tree, index: usize) -> Option<Widget> {
    const OPERABLE: &str = "button cell checkbox columnheader combobox link menuitem menuitemcheckbox menuitemradio \
        option radio slider spinbutton switch tab textbox treeitem";
    let (node, role_name) = (&tree.nodes[index], role_of(tree, index)?);
    let kind = node.kind();
    let mut widget = Widget {
        role: role(role_name),
        name: name_of(tree, index),
        hint: node.facts.id.clone(),
        interactive: OPERABLE.split(' ').any(|name| name == role_name),
        disabled: node.is_disabled(),
        focused: node.is(State::Focused),
        required: node.is(State::Required),
        invalid: node.is(State::Invalid),
        submits: kind == Kind::Button && node.is(State::Default),
        takes_keys: matches!(role_name, "cell" | "figure"),
        ..Widget::default()
    };
    widget.aliases = names::aliases(node, &widget.name);
    match role_name {
        "checkbox" | "radio" | "switch" | "menuitemcheckbox" | "menuitemradio" => {
            widget.checked = Some(node.is(State::Checked));
        }
        // Calculators' keys are toggles that spring back, so `check` would wait in vain.
        "button" if kind == Kind::Toggle => {
            let is_down = node.is(State::Checked) || node.is(State::Pressed);
            widget.value = Some(spell_tick(is_down).to_owned());
        }
        "button" if widget.name.is_empty() => {
            let icon = tree.descendants(index).find(|inner| inner.kind() == Kind::Image);
            widget.icon = icon.map(|icon| icon.name.clone()).unwrap_or_default();
            widget.aliases.extend(Some(names::plain(&widget.icon)).filter(|icon| !icon.is_empty()));
        }
        "textbox" | "spinbutton" | "slider" => as_field(&mut widget, node),
        "progressbar" => widget.value = node.values[1].map(|value| value.to_string()),
        "combobox" => as_list(&mut widget, tree, index),
        "listbox" if !node.is_in_combo => {
            let items = || tree.descendants(index).filter(|inner| inner.kind() == Kind::Item);
            widget.value = items().find(|item| item.is(State::Selected)).map(|item| names::plain(&item.name));
            widget.value.take_if(|name| name.is_empty());
        }
        _ => {}
    }
    Some(widget)
}

fn name_of(tree: &Tree, index: usize) -> String {
    let node = &tree.nodes[index];
    let label = || names::of_label(tree, node);
    match node.kind() {
        // Its name is what it shows.
        Kind::Combo => label().unwrap_or_default(),
        Kind::Status | Kind::Notice | Kind::Alert => String::new(),
        Kind::Cell
        | Kind::Item
        | Kind::Button
        | Kind::Toggle
        | Kind::Checkbox
        | Kind::Radio
        | Kind::Tab
        | Kind::Link
        | Kind::MenuItem
        | Kind::TreeItem => {
            let own = Some(names::plain(names::words(node))).filter(|name| !name.is_empty());
            let holds_a_page = node.kind() == Kind::Tab && holds_page(tree, index);
            own.or_else(label)
                .unwrap_or_else(|| if holds_a_page { String::new() } else { names::of_contents(tree, index) })
        }
        _ => Some(names::plain(&node.name)).filter(|name| !name.is_empty()).or_else(label).unwrap_or_default(),
    }
}

fn as_field(widget: &mut Widget, node: &Node) {
    let [least, present, greatest] = node.values.map(|value| value.map(|value| value.to_string()));
    let kind = match node.kind() {
        Kind::Password => FieldKind::Password,
        Kind::Spin => FieldKind::Number,
        Kind::Slider => FieldKind::Range,
        // Qt says nothing of lines.
        _ if node.is(State::MultiLine) || node.area.height() > TALLEST_LINE => FieldKind::Paragraphs,
        _ => FieldKind::Line,
    };
    widget.field = Some(Field { kind, minimum: least, maximum: greatest, ..Field::default() });
    widget.value = Some(node.text.clone().or(present).unwrap_or_default());
    widget.read_only = node.is(State::ReadOnly) || (node.kind() == Kind::Text && !node.is(State::Editable));
}

fn as_list(widget: &mut Widget, tree: &Tree, index: usize) {
    let is_choice = |inner: &&Node| matches!(inner.kind(), Kind::MenuItem | Kind::Item) && !inner.is_disabled();
    let choices: Vec<String> = tree.descendants(index).filter(is_choice).map(|it| names::plain(&it.name)).collect();
    // GTK 4 makes them only when the list opens, and gives them no names.
    widget.options = Some(choices).filter(|choices| choices.iter().any(|choice| !choice.is_empty()));
    let entry = tree.descendants(index).find(|inner| inner.kind().holds_text());
    let closed = tree.descendants(index).take_while(|inner| !inner.is_popup);
    let shown = closed.filter(|inner| inner.kind() == Kind::Label && widget.options.is_none()).last();
    // GTK names the box after its choice's id, which need not be what it shows.
    let chosen = tree.descendants(index).find(|inner| Some(&inner.object) == tree.nodes[index].chosen.as_ref());
    let shown = chosen.filter(|chosen| !chosen.name.is_empty()).or(shown);
    let text = entry.and_then(|entry| entry.text.clone());
    widget.value = text.or_else(|| Some(names::plain(names::words(shown.unwrap_or(&tree.nodes[index])))));
}
