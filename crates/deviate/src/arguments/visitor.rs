//! The options that say who visits the app, and on what.

use std::path::PathBuf;

use clap::Args;
use deviate_web::Device;

use super::values::{self, Names};

const DEVICES: Names<Device> = &[("desktop", Device::DESKTOP), ("phone", Device::PHONE), ("tablet", Device::TABLET)];

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "The visitor")]
pub struct VisitorOptions {
    /// For an app behind HTTP authentication
    #[arg(long, value_name = "USER:PASSWORD", value_parser = values::credentials)]
    pub auth: Option<(String, String)>,
    /// A header for every request to the app (repeatable)
    #[arg(long = "header", value_name = "NAME: VALUE", value_parser = values::header)]
    pub headers: Vec<(String, String)>,
    /// Cookies that every run starts with (repeatable)
    #[arg(long = "cookie", value_name = "NAME=VALUE", value_parser = values::cookies)]
    pub cookies: Vec<values::Pairs>,
    /// Playwright's storageState file: cookies and local storage that every run starts with
    #[arg(long, value_name = "FILE")]
    pub storage_state: Option<PathBuf>,
    /// Accept any certificate, such as a self-signed one
    #[arg(long)]
    pub insecure: bool,
    /// The kind of screen, with its size, touch and user agent [default: desktop]
    #[arg(long, value_parser = values::one_of(DEVICES), ignore_case = true)]
    pub device: Option<Device>,
    /// The size of the page's window, or of a program's screen [default: 1280x720 or the device's; 1280x1024]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = values::size)]
    pub viewport: Option<(u32, u32)>,
}

impl VisitorOptions {
    pub fn device(&self) -> Device {
        let mut device = self.device.unwrap_or(Device::DESKTOP);
        (device.width, device.height) = self.viewport.unwrap_or((device.width, device.height));
        device
    }

    /// Each option that was given, under its name. A switch has no value.
    pub fn given(&self) -> Vec<(&'static str, Option<String>)> {
        let single = [
            ("auth", self.auth.as_ref().map(|(user, password)| format!("{user}:{password}"))),
            ("storage-state", self.storage_state.as_ref().map(|path| path.display().to_string())),
            ("device", self.device.and_then(|device| values::name_of(DEVICES, device))),
            ("viewport", self.viewport.map(|(width, height)| format!("{width}x{height}"))),
        ];
        let headers = self.headers.iter().map(|(name, value)| ("header", Some(format!("{name}: {value}"))));
        let cookies = self.cookies.iter().flatten().map(|(name, value)| ("cookie", Some(format!("{name}={value}"))));
        let switch = self.insecure.then_some(("insecure", None));
        single.into_iter().filter(|(_, value)| value.is_some()).chain(headers).chain(cookies).chain(switch).collect()
    }
}
