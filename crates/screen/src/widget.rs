use crate::Role;

/// A driver's handle on a widget. It stays the same for as long as the widget lives.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub struct WidgetId(pub u64);

/// A rectangle in the viewport's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Bounds {
    /// The length of the empty space between two rectangles.
    pub fn gap(&self, other: &Self) -> f64 {
        let across = (other.left - self.left - self.width).max(self.left - other.left - other.width).max(0.0);
        let down = (other.top - self.top - self.height).max(self.top - other.top - other.height).max(0.0);
        across.hypot(down)
    }
}

#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub enum FieldKind {
    #[default]
    Line,
    Paragraphs,
    Password,
    Email,
    Phone,
    Address,
    Number,
    Range,
    Date,
    DateTime,
    Month,
    Week,
    Time,
    Colour,
}

/// What a widget that takes text says about the text that it takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub kind: FieldKind,
    pub minimum: Option<String>,
    pub maximum: Option<String>,
    /// As it is written: a number, or `any`.
    pub step: Option<String>,
    pub shortest: Option<usize>,
    pub longest: Option<usize>,
}

/// One control, container or run of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Widget {
    pub id: WidgetId,
    pub role: Role,
    /// The accessible name, or the text itself for [`Role::TEXT`].
    pub name: String,
    /// The placeholder and the title.
    pub aliases: Vec<String>,
    /// For an unlabelled control, what a person would read beside it, the most telling first.
    pub beside: Vec<String>,
    /// Words meant for programmers (id, classes, form action). They tell what a bare icon does.
    pub hint: String,
    /// For a control with no name, that of its icon.
    pub icon: String,
    pub value: Option<String>,
    pub checked: Option<bool>,
    /// Radio buttons of one form that share this exclude each other. It is empty if the toolkit doesn't say.
    pub family: String,
    /// The enabled choices of a native list.
    pub options: Option<Vec<String>>,
    /// What the app calls each of those, which is all that some recordings keep.
    pub option_values: Vec<String>,
    pub field: Option<Field>,
    pub link: Option<String>,
    /// Controls of one form share this number.
    pub form: Option<u64>,
    /// Where its form is sent, if the form says.
    pub destination: Option<String>,
    pub focused: bool,
    /// Activating it submits its form.
    pub submits: bool,
    /// It is no field, but text can be typed at it: a program's window, or a cell that is edited in place.
    pub takes_keys: bool,
    pub takes_files: bool,
    /// The kinds of file that it asks for, as HTML's `accept` lists them.
    pub accepts: String,
    /// Hovering over it may bring out more.
    pub may_reveal: bool,
    /// A user can operate it, whatever its role says.
    pub interactive: bool,
    pub disabled: bool,
    pub read_only: bool,
    /// Its form says that it needs a value.
    pub required: bool,
    /// The app or the browser has marked its value as wrong or missing.
    pub invalid: bool,
    /// It lies behind a modal dialog.
    pub inert: bool,
    /// Something else is drawn over it where the page is scrolled now.
    pub covered: bool,
    /// The address of the embedded page that holds it, if it is not on the main one.
    pub frame: Option<String>,
    /// It matches the selector that the screen was read with.
    pub selected: bool,
    /// For text: a line break comes before it.
    pub starts_line: bool,
    /// For text: it is set as code or a sample, not as the app's own words.
    pub quoted: bool,
    pub parent: Option<usize>,
    /// How deep in the toolkit's own tree its nearest common ancestor with the widget before it lies.
    pub shared_depth: u32,
    /// A hash of its place in the layout. The items of a list share it.
    pub shape: u32,
    pub bounds: Bounds,
}

impl Widget {
    /// The best thing to call it.
    pub fn label(&self) -> &str {
        std::iter::once(&self.name)
            .chain(&self.aliases)
            .chain(&self.beside)
            .find(|text| !text.is_empty())
            .map_or("", String::as_str)
    }

    /// Where it leads. `#` and `javascript:` lead nowhere: scripts tell those links apart.
    pub(crate) fn address(&self) -> Option<&str> {
        self.link.as_deref().filter(|link| !link.ends_with('#') && !link.starts_with("javascript:"))
    }

    /// The web page that it leads to.
    pub fn linked_page(&self) -> Option<&str> {
        self.address().filter(|address| address.starts_with("http"))
    }

    pub fn is_password(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.kind == FieldKind::Password)
    }

    /// Whether a user could give it input right now.
    pub fn is_reachable(&self) -> bool {
        self.interactive && !(self.disabled || self.inert || self.covered)
    }

    /// Whether it holds something that the user sets: text, a tick or a choice.
    pub fn is_input(&self) -> bool {
        self.field.is_some() || self.checked.is_some() || self.options.is_some()
    }
}
