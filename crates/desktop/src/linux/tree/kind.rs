/// AT-SPI's roles, with those that a user can't tell apart as one.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) enum Kind {
    Alert,
    Button,
    Canvas,
    Cell,
    CheckItem,
    Checkbox,
    ColumnHeader,
    Combo,
    Dialog,
    Frame,
    Group,
    Heading,
    Image,
    Item,
    Label,
    Link,
    List,
    /// In GTK also the item that opens it.
    Menu,
    MenuBar,
    MenuItem,
    Notice,
    Password,
    Progress,
    Radio,
    RadioItem,
    Row,
    RowHeader,
    ScrollBar,
    Separator,
    Slider,
    Spin,
    Status,
    Switch,
    Tab,
    TabList,
    Table,
    Text,
    Toggle,
    Toolbar,
    Tooltip,
    Tree,
    TreeItem,
    /// One with no frame, such as a context menu's.
    Window,
    #[default]
    Other,
}

impl Kind {
    /// By the numbers of `AtspiRole`.
    pub fn of(role: u32) -> Self {
        match role {
            2 => Self::Alert,
            43 | 129 => Self::Button,
            5 | 6 | 18 => Self::Canvas,
            56 => Self::Cell,
            8 => Self::CheckItem,
            7 => Self::Checkbox,
            10 | 57 => Self::ColumnHeader,
            11 => Self::Combo,
            9 | 16 | 19 | 22 => Self::Dialog,
            23 => Self::Frame,
            28 | 39 | 87 | 99 => Self::Group,
            83 => Self::Heading,
            3 | 26 | 27 => Self::Image,
            32 => Self::Item,
            1 | 29 | 81 | 116 => Self::Label,
            88 => Self::Link,
            31 | 98 => Self::List,
            33 | 41 => Self::Menu,
            34 => Self::MenuBar,
            35 => Self::MenuItem,
            101 | 102 => Self::Notice,
            40 => Self::Password,
            42 | 103 => Self::Progress,
            44 => Self::Radio,
            45 => Self::RadioItem,
            90 => Self::Row,
            47 | 58 => Self::RowHeader,
            48 => Self::ScrollBar,
            50 | 59 => Self::Separator,
            15 | 51 => Self::Slider,
            52 => Self::Spin,
            54 => Self::Status,
            130 => Self::Switch,
            37 => Self::Tab,
            38 => Self::TabList,
            55 | 66 => Self::Table,
            12 | 60 | 61 | 73 | 77 | 79 => Self::Text,
            62 => Self::Toggle,
            63 => Self::Toolbar,
            64 => Self::Tooltip,
            65 => Self::Tree,
            91 => Self::TreeItem,
            69 => Self::Window,
            _ => Self::Other,
        }
    }

    pub fn holds_text(self) -> bool {
        matches!(self, Self::Text | Self::Password | Self::Spin)
    }

    pub fn is_menu_item(self) -> bool {
        matches!(self, Self::Menu | Self::MenuItem | Self::CheckItem | Self::RadioItem)
    }

    /// Whether what it holds may be drawn outside it.
    pub fn opens_something(self) -> bool {
        self.is_menu_item() || matches!(self, Self::Combo | Self::Tab)
    }
}
