//! An object on the accessibility bus: the questions that it takes, and what its replies mean.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use deviate_screen::WidgetId;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::{DynamicType, Message, OwnedObjectPath, OwnedVariant, Type, Variant};

use crate::linux::rectangle::Rectangle;

const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
const NOBODY: &str = "/org/a11y/atspi/null";

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Object {
    owner: Arc<str>,
    path: Arc<str>,
}

impl Object {
    pub fn named(owner: &str, path: &str) -> Self {
        Self { owner: owner.into(), path: path.into() }
    }

    /// Its children are the programs.
    pub fn desktop() -> Self {
        Self::named("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
    }

    /// One object may stand for several widgets, such as a tab and its page.
    pub fn id(&self, part: u32) -> WidgetId {
        let mut hasher = DefaultHasher::new();
        (self, part).hash(&mut hasher);
        WidgetId(hasher.finish())
    }

    /// There is no question for an object whose program gave it no valid name.
    pub fn call(&self, interface: &str, method: &str, body: &(impl Serialize + DynamicType)) -> Option<Message> {
        Message::method_call(&*self.path, method).destination(&*self.owner).interface(interface).build(body).ok()
    }

    /// `interface` is one of AT-SPI's.
    pub fn ask(&self, interface: &str, method: &str, body: &(impl Serialize + DynamicType)) -> Option<Message> {
        self.call(&format!("org.a11y.atspi.{interface}"), method, body)
    }

    pub fn get(&self, interface: &str, property: &str) -> Option<Message> {
        self.call(PROPERTIES, "Get", &(format!("org.a11y.atspi.{interface}"), property))
    }

    pub fn set_value(&self, value: f64) -> Option<Message> {
        self.call(PROPERTIES, "Set", &("org.a11y.atspi.Value", "CurrentValue", Variant::from(value)))
    }

    pub fn children(&self) -> Option<Message> {
        self.ask("Accessible", "GetChildren", &())
    }

    pub(super) fn that_changed_state(event: &Message) -> Option<Self> {
        let header = event.header();
        header.member().filter(|member| member.as_str() == "StateChanged")?;
        Some(Self::named(header.sender()?, header.path()?))
    }

    pub(super) fn from_reference((owner, path): (String, OwnedObjectPath)) -> Option<Self> {
        (path.as_str() != NOBODY).then(|| Self::named(&owner, path.as_str()))
    }
}

/// An object may be gone by the time that it is asked, so every reading of a reply may give nothing.
#[derive(Clone, Default)]
pub(crate) struct Reply(Option<Message>);

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self(Some(message))
    }
}

impl Reply {
    pub fn value<T: DeserializeOwned + Type>(&self) -> Option<T> {
        let answer = self.0.as_ref().filter(|answer| answer.message_type() == zbus::message::Type::MethodReturn)?;
        answer.body().deserialize().ok()
    }

    pub fn property<T: TryFrom<OwnedVariant>>(&self) -> Option<T> {
        self.value::<OwnedVariant>()?.try_into().ok()
    }

    pub fn object(&self) -> Option<Object> {
        Object::from_reference(self.value()?)
    }

    pub fn objects(&self) -> Option<Vec<Object>> {
        Some(self.value::<Vec<_>>()?.into_iter().filter_map(Object::from_reference).collect())
    }

    pub fn rectangle(&self) -> Option<Rectangle> {
        self.value().map(|(left, top, width, height)| Rectangle::new(left, top, width, height))
    }

    pub fn error(&self) -> String {
        self.0.as_ref().and_then(|answer| answer.body().deserialize().ok()).unwrap_or_default()
    }
}
