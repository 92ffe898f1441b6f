//! Finding a browser on this machine.

use std::env;
use std::path::PathBuf;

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

/// The browser that `setting` names (a path, or a command on PATH), or else the cheapest one installed.
pub fn find_browser(setting: Option<&str>, headed: bool) -> Result<PathBuf, DriverError> {
    if let Some(setting) = setting {
        let is_family = ["chromium", "chrome"].contains(&setting);
        match which::which(setting) {
            Ok(path) => return Ok(path),
            Err(_) if is_family => {}
            Err(_) => {
                return Err(DriverError::Broken(format!(
                    "there is no browser at `{setting}`. Give --browser the path of Chromium, Chrome or Edge, or leave it out"
                )));
            }
        }
    }
    let shells = HEADLESS_SHELLS.iter().filter(|_| !headed);
    let on_path = shells.chain(&COMMANDS).find_map(|command| which::which(command).ok());
    on_path.or_else(|| usual_places().into_iter().find(|path| path.is_file())).ok_or_else(|| {
        let package = if headed { "chromium" } else { "chromium-headless-shell" };
        DriverError::Broken(format!(
            "no browser found. Install Chromium, Chrome or Edge (on Debian: sudo apt-get install {package}), or name one with --browser"
        ))
    })
}

fn usual_places() -> Vec<PathBuf> {
    if cfg!(target_os = "macos") {
        let folders = [Some(PathBuf::from("/")), env::home_dir()].into_iter().flatten();
        folders
            .flat_map(|folder| MAC_APPS.map(|app| folder.join(format!("Applications/{app}.app/Contents/MacOS/{app}"))))
            .collect()
    } else if cfg!(windows) {
        let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
        folders.flat_map(|folder| WINDOWS_PROGRAMS.map(|program| PathBuf::from(&folder).join(program))).collect()
    } else {
        Vec::new()
    }
}
