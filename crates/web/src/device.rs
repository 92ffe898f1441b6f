//! The screen that the app is shown on.

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Device {
    pub width: u32,
    pub height: u32,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Kind {
    Desktop,
    Phone,
    Tablet,
}

impl Device {
    pub const DESKTOP: Self = Self { width: 1280, height: 720, kind: Kind::Desktop };
    pub const PHONE: Self = Self { width: 390, height: 844, kind: Kind::Phone };
    pub const TABLET: Self = Self { width: 820, height: 1180, kind: Kind::Tablet };

    pub fn is_handheld(self) -> bool {
        self.kind != Kind::Desktop
    }

    pub(crate) fn is_phone(self) -> bool {
        self.kind == Kind::Phone
    }
}
