//! The screen that the app is shown on.

use serde_json::{Value, json};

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

    /// The calls that make a tab this device. `version` is the browser's, such as `156.0.8078.73`.
    pub(crate) fn emulation(self, version: &str) -> Vec<(&'static str, Value)> {
        let is_handheld = self.kind != Kind::Desktop;
        let metrics =
            json!({"width": self.width, "height": self.height, "deviceScaleFactor": 1, "mobile": is_handheld});
        let mut calls = vec![("Emulation.setDeviceMetricsOverride", metrics)];
        if is_handheld {
            let is_phone = self.kind == Kind::Phone;
            let agent = format!(
                "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version} {}Safari/537.36",
                if is_phone { "Mobile " } else { "" }
            );
            let hints = json!({
                "platform": "Android", "platformVersion": "10", "architecture": "", "model": "K", "mobile": is_phone,
            });
            calls.push(("Emulation.setUserAgentOverride", json!({"userAgent": agent, "userAgentMetadata": hints})));
            calls.push(("Emulation.setTouchEmulationEnabled", json!({"enabled": true})));
        }
        calls
    }
}
