use std::fmt;

/// What a widget is, in ARIA's vocabulary.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Role(&'static str);

const NAMES: &str = "alert alertdialog application article banner blockquote button caption cell checkbox code \
    columnheader combobox complementary contentinfo definition deletion dialog document emphasis feed figure form \
    generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu \
    menubar menuitem menuitemcheckbox menuitemradio meter navigation note option paragraph progressbar radio \
    radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong \
    subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid \
    treeitem window";

impl Role {
    pub const ALERT: Self = Self("alert");
    pub const ALERT_DIALOG: Self = Self("alertdialog");
    pub const BUTTON: Self = Self("button");
    pub const CHECKBOX: Self = Self("checkbox");
    pub const COMBOBOX: Self = Self("combobox");
    pub const DIALOG: Self = Self("dialog");
    pub const GENERIC: Self = Self("generic");
    pub const GROUP: Self = Self("group");
    pub const HEADING: Self = Self("heading");
    pub const LINK: Self = Self("link");
    pub const LISTBOX: Self = Self("listbox");
    pub const OPTION: Self = Self("option");
    pub const RADIO: Self = Self("radio");
    pub const RADIO_GROUP: Self = Self("radiogroup");
    pub const SEARCHBOX: Self = Self("searchbox");
    pub const TEXTBOX: Self = Self("textbox");
    /// A desktop program's main window.
    pub const WINDOW: Self = Self("window");
    /// A run of visible text. It is not one of ARIA's roles, so a flow can't name it.
    pub const TEXT: Self = Self("text");

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.split(' ')
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("image") { "img" } else { name };
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_dialog(self) -> bool {
        matches!(self, Self::DIALOG | Self::ALERT_DIALOG)
    }

    /// Whether a widget of role `actual` answers to this one. Nobody can see that a box is a search box.
    pub fn admits(self, actual: Self) -> bool {
        self == actual
            || matches!((self, actual), (Self::TEXTBOX, Self::SEARCHBOX) | (Self::DIALOG, Self::ALERT_DIALOG))
            || (self == Self::WINDOW && actual.is_dialog())
            || (self == Self("main") && actual == Self::WINDOW)
    }
}

impl Default for Role {
    fn default() -> Self {
        Self::GENERIC
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
