//! Firefox's command line and preferences.

use std::path::Path;
use std::{fs, io};

use serde_json::{Map, Value, json};

use crate::process::Process;
use crate::transport::Transport;
use crate::{Device, Options};

/// Besides those that Firefox sets by itself when it is driven.
pub(crate) fn preferences(device: Device) -> Map<String, Value> {
    let preferences: [(&str, Value); _] = [
        // One process for all of a context's pages, since starting one is slow.
        ("fission.webContentIsolationStrategy", 0.into()),
        ("dom.ipc.processCount", 1.into()),
        ("dom.ipc.processPrelaunch.enabled", false.into()),
        ("browser.tabs.remote.useCrossOriginOpenerPolicy", false.into()),
        // Back and reload ask the app again, as they do in the other browser.
        ("browser.sessionhistory.max_total_viewers", 0.into()),
        ("fission.bfcacheInParent", false.into()),
        ("dom.confirm_repost.testing.always_accept", true.into()),
        ("dom.disable_beforeunload", false.into()),
        // The tab shows what the app sent, and a pop-up is a tab like any other.
        ("devtools.jsonview.enabled", false.into()),
        ("browser.download.alwaysOpenPanel", false.into()),
        ("pdfjs.disabled", true.into()),
        ("browser.link.open_newwindow.restriction", 0.into()),
        ("browser.fixup.alternate.enabled", false.into()),
        ("dom.security.https_first", false.into()),
        ("browser.formfill.enable", false.into()),
        ("general.smoothScroll", false.into()),
        // Work that no test needs.
        ("browser.startup.page", 0.into()),
        ("browser.newtabpage.enabled", false.into()),
        ("browser.newtab.preload", false.into()),
        ("browser.aboutwelcome.enabled", false.into()),
        ("browser.chrome.site_icons", false.into()),
        ("browser.sessionstore.max_tabs_undo", 0.into()),
        ("browser.sessionstore.interval", 86_400_000.into()),
        ("browser.cache.disk.enable", false.into()),
        ("places.history.enabled", false.into()),
        ("browser.sessionstore.disable_platform_collection", true.into()),
        ("browser.contentblocking.database.enabled", false.into()),
        ("privacy.bounceTrackingProtection.mode", 0.into()),
        ("reader.parse-on-load.enabled", false.into()),
        ("app.normandy.enabled", false.into()),
        ("media.gmp-manager.updateEnabled", false.into()),
        ("network.dns.disablePrefetch", true.into()),
        ("network.http.speculative-parallel-limit", 0.into()),
        ("toolkit.cosmeticAnimations.enabled", false.into()),
        ("remote.log.level", "Warn".into()),
    ];
    let touch = ["dom.w3c_touch_events.enabled", "dom.maxtouchpoints.testing.value", "ui.primaryPointerCapabilities"];
    let touch = touch.into_iter().filter(|_| device.is_handheld()).map(|name| (name, 1.into()));
    preferences.into_iter().chain(touch).map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Without a kiosk's bare window, time goes on drawing toolbars that nobody sees.
pub(crate) fn arguments(options: &Options) -> &'static [&'static str] {
    if options.headed { &[] } else { &["--headless", "--kiosk"] }
}

pub(crate) fn capabilities(options: &Options) -> Value {
    json!({
        "acceptInsecureCerts": options.access.accepts_any_certificate,
        "unhandledPromptBehavior": {"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"},
    })
}

pub(crate) fn launch(program: &Path, options: &Options) -> io::Result<(Process, Box<dyn Transport>)> {
    let mut process = Process::spawn(program, |command, profile| {
        command.args(["--no-remote", "--remote-debugging-port", "0", "--profile"]).arg(profile);
        command.args(arguments(options)).env("MOZ_CRASHREPORTER_DISABLE", "1");
        let line = |(name, value): (&String, &Value)| format!("user_pref({name:?}, {value});\n");
        let mut preferences = preferences(options.device);
        // A download is refused only after its name has been taken there, and a name that is taken gets a number.
        preferences.insert("browser.download.folderList".to_owned(), 2.into());
        preferences.insert("browser.download.dir".to_owned(), profile.to_string_lossy().into());
        fs::write(profile.join("user.js"), preferences.iter().map(line).collect::<String>())
    })?;
    let socket = process.connect("WebDriverBiDiServer.json", |announced| {
        Some(format!("ws://127.0.0.1:{}/session", serde_json::from_str::<Value>(announced).ok()?["ws_port"].as_u64()?))
    })?;
    Ok((process, Box::new(socket)))
}
