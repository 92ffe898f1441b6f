//! `explore --export`: each finding again, as another tool's test beside its flow.

use std::path::Path;

use deviate_convert::export::{Format, Screen, Settings};
use deviate_flow::Flow;
use deviate_play::Secrets;
use deviate_web::Device;
use url::Url;

use super::{naming, public_address};
use crate::console;
use crate::input::foreign;
use crate::status::Failure;

pub fn export_findings(
    formats: &[Format],
    out: &Path,
    url: &Url,
    device: Device,
    secrets: &Secrets,
) -> Result<(), Failure> {
    let mut url = public_address(Some(url.as_str()))?;
    // Deviate's own reports spell a secret in the address as a variable, which a test can't.
    url.take_if(|url| secrets.scrub(url.as_str()) != url.as_str());
    let screen = Screen { width: device.width, height: device.height, is_handheld: device.is_handheld() };
    let screen = (device != Device::DESKTOP).then_some(screen);
    for format in formats {
        let export = |path: &Path, text: &str| {
            let settings = Settings { name: naming::stem(path), url: url.clone(), screen, ..Settings::default() };
            let Ok(exported) = format.export(&Flow::parse(text).ok()?, &settings) else {
                console::tell(&format!("warning: {} is not exported, since --url holds a secret", path.display()));
                return None;
            };
            foreign::warn(&path.display().to_string(), &exported.losses);
            Some((format.file_name(&settings.name), exported.text))
        };
        let written =
            deviate_report::write_beside_findings(out, export).map_err(|error| Failure::unwritable(out, &error))?;
        written.iter().for_each(|path| console::say(&format!("Exported {}", path.display())));
    }
    Ok(())
}
