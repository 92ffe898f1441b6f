//! Finding a browser on this machine.

use std::env;
use std::path::{Path, PathBuf};

use deviate_screen::DriverError;

/// These can't show a window, and cost a third as much for each page load.
const HEADLESS_SHELLS: [&str; 2] = ["chromium-headless-shell", "chrome-headless-shell"];
const COMMANDS: [&str; 7] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"];
const MAC_APPS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Family {
    /// Or Chromium.
    Chrome,
    Edge,
    Firefox,
}

impl Family {
    /// By the name of a browser, or of its program.
    pub fn of(setting: &str) -> Self {
        let name = Path::new(setting).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match () {
            () if name.contains("firefox") => Self::Firefox,
            () if name.contains("edge") => Self::Edge,
            () => Self::Chrome,
        }
    }
}

/// The browser that `setting` names (a path, or a command on PATH), or else the cheapest one installed.
pub fn find_browser(setting: Option<&str>, headed: bool) -> Result<PathBuf, DriverError> {
    let missing = |message: String| DriverError::Broken(message);
    let Some(setting) = setting else {
        return find_chromium(headed).or_else(find_firefox).ok_or_else(|| missing(none_found(headed)));
    };
    which::which(setting).or_else(|_| match setting.to_lowercase().as_str() {
        "chromium" | "chrome" => find_chromium(headed).ok_or_else(|| missing(none_found(headed))),
        "firefox" => find_firefox().ok_or_else(|| {
            missing("Firefox was not found. Install it (on Debian: sudo apt-get install firefox-esr), or give --browser its path".to_owned())
        }),
        _ => Err(missing(format!(
            "there is no browser at `{setting}`. Give --browser the path of Chromium, Chrome, Edge or Firefox, or leave it out"
        ))),
    })
}

fn none_found(headed: bool) -> String {
    let package = if headed { "chromium" } else { "chromium-headless-shell" };
    format!(
        "no browser found. Install Chromium, Chrome or Edge (on Debian: sudo apt-get install {package}), or name one with --browser"
    )
}

fn find_chromium(headed: bool) -> Option<PathBuf> {
    let shells = HEADLESS_SHELLS.iter().filter(|_| !headed);
    let on_path = shells.chain(&COMMANDS).find_map(|command| which::which(command).ok());
    on_path.or_else(|| installed(&MAC_APPS.map(|app| format!("{app}.app/Contents/MacOS/{app}")), &WINDOWS_PROGRAMS))
}

fn find_firefox() -> Option<PathBuf> {
    let on_path = ["firefox", "firefox-esr"].iter().find_map(|command| which::which(command).ok());
    on_path.or_else(|| installed(&["Firefox.app/Contents/MacOS/firefox".to_owned()], &[r"Mozilla Firefox\firefox.exe"]))
}

/// The first of the programs that is where this system's installers put it.
fn installed(on_mac: &[String], on_windows: &[&str]) -> Option<PathBuf> {
    let places: Vec<PathBuf> = if cfg!(target_os = "macos") {
        let folders = [Some(PathBuf::from("/")), env::home_dir()].into_iter().flatten();
        folders.flat_map(|folder| on_mac.iter().map(move |program| folder.join("Applications").join(program))).collect()
    } else if cfg!(windows) {
        let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
        folders.flat_map(|folder| on_windows.iter().map(move |program| Path::new(&folder).join(program))).collect()
    } else {
        Vec::new()
    };
    places.into_iter().find(|path| path.is_file())
}
