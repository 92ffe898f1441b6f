//! Makes a tab pass for a device.

use serde_json::{Value, json};

use crate::Device;

/// `version` is the browser's, such as `156.0.8078.73`.
pub(super) fn calls(device: Device, version: &str) -> Vec<(&'static str, Value)> {
    let is_handheld = device.is_handheld();
    let metrics =
        json!({"width": device.width, "height": device.height, "deviceScaleFactor": 1, "mobile": is_handheld});
    let mut calls = vec![("Emulation.setDeviceMetricsOverride", metrics)];
    if is_handheld {
        let is_phone = device.is_phone();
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
