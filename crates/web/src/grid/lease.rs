//! One WebDriver session, which ends when it is dropped.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use deviate_screen::DriverError;
use serde_json::{Value, json};
use ureq::http::Method;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Grid;
use super::client::Trouble;
use crate::browser::text;
use crate::transport::{Socket, Transport};
use crate::{Family, Options, chromium, firefox};

const LONGEST_RELEASE: Duration = Duration::from_secs(15);
const LONGEST_UPLOAD: Duration = Duration::from_secs(120);
/// A hub gives up on a request after five minutes unless it is told otherwise. Leaving first might orphan a session.
const LONGEST_QUEUE: Duration = Duration::from_secs(3600);

pub(crate) struct Lease {
    grid: Grid,
    path: String,
    /// As the grid granted them.
    pub capabilities: Value,
}

pub(super) fn browser_name(family: Family) -> &'static str {
    match family {
        Family::Chrome => "chrome",
        Family::Edge => "MicrosoftEdge",
        Family::Firefox => "firefox",
    }
}

fn wanted(options: &Options) -> Value {
    let mut wanted = match options.family {
        Family::Firefox => {
            let mut wanted = firefox::launch::capabilities(options);
            let arguments = firefox::launch::arguments(options);
            wanted["moz:firefoxOptions"] =
                json!({"args": arguments, "prefs": firefox::launch::preferences(options.device)});
            wanted["webSocketUrl"] = true.into();
            wanted
        }
        Family::Chrome => json!({"goog:chromeOptions": {"args": chromium::launch::arguments(options)}}),
        Family::Edge => json!({"ms:edgeOptions": {"args": chromium::launch::arguments(options)}}),
    };
    wanted["browserName"] = browser_name(options.family).into();
    wanted["se:name"] = "Deviate".into();
    json!({"capabilities": {"alwaysMatch": wanted}})
}

impl Lease {
    /// Waits in the hub's queue.
    pub(super) fn take(grid: &Grid, options: &Options) -> Result<Self, Trouble> {
        let mut session = grid.command(Method::POST, "/session", Some(wanted(options)), LONGEST_QUEUE)?;
        let path = format!("/session/{}", text(&session["sessionId"]));
        Ok(Self { grid: grid.clone(), path, capabilities: session["capabilities"].take() })
    }

    pub(super) fn connect(&self, family: Family) -> Result<Box<dyn Transport>, Trouble> {
        let (key, protocol) = if family == Family::Firefox { ("webSocketUrl", "BiDi") } else { ("se:cdp", "DevTools") };
        let address = self.grid.socket_address(&text(&self.capabilities[key])).ok_or_else(|| {
            let name = self.grid.name();
            Trouble::Unusable(format!(
                "{name} doesn't pass on the browser's {protocol} protocol, as Selenium Grid 4 does"
            ))
        })?;
        let authorization = self.grid.authorization().filter(|_| address.host() == self.grid.url.host());
        match Socket::connect(address.as_str(), authorization) {
            Ok(socket) => Ok(Box::new(socket)),
            Err(error) => Err(Trouble::Refused(format!("its WebSocket can't be opened: {error}"))),
        }
    }

    /// Returns the file's path on the node.
    pub fn upload(&self, file: &Path) -> Result<PathBuf, DriverError> {
        let failed =
            |cause: String| DriverError::Broken(format!("{} can't be sent to the grid: {cause}", file.display()));
        let body = json!({"file": STANDARD.encode(zipped(file).map_err(|error| failed(error.to_string()))?)});
        match self.grid.command(Method::POST, &format!("{}/se/file", self.path), Some(body), LONGEST_UPLOAD) {
            Ok(path) => Ok(text(&path).into()),
            Err(Trouble::Refused(cause) | Trouble::Unusable(cause)) => Err(failed(cause)),
        }
    }
}

fn zipped(file: &Path) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(file.file_name().unwrap_or_default().to_string_lossy(), SimpleFileOptions::default())?;
    io::copy(&mut std::fs::File::open(file)?, &mut archive)?;
    Ok(archive.finish()?.into_inner())
}

impl Drop for Lease {
    fn drop(&mut self) {
        // If this fails, the node has gone and taken the session with it.
        let _ = self.grid.command(Method::DELETE, &self.path, None, LONGEST_RELEASE);
    }
}
