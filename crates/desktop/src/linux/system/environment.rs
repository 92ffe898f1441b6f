//! The variables that point a program at its own screen, bus and home, and away from the user's.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::Scratch;

/// They lead to the user's own session, switch accessibility off, or would change how a flow plays from one desk to
/// the next.
const REMOVED: &str = "AT_SPI_BUS_ADDRESS DBUS_STARTER_ADDRESS DBUS_STARTER_BUS_TYPE DESKTOP_SESSION \
    DESKTOP_STARTUP_ID GDK_DPI_SCALE GDK_SCALE GNOME_KEYRING_CONTROL GPG_AGENT_INFO GTK_A11Y GTK_THEME \
    KDE_FULL_SESSION NO_AT_BRIDGE PULSE_SERVER QT_IM_MODULE QT_QPA_PLATFORMTHEME QT_SCALE_FACTOR \
    QT_SCREEN_SCALE_FACTORS SESSION_MANAGER SSH_AUTH_SOCK WAYLAND_DISPLAY XDG_CACHE_HOME XDG_CONFIG_HOME \
    XDG_CURRENT_DESKTOP XDG_DATA_HOME XDG_SESSION_DESKTOP XDG_STATE_HOME XMODIFIERS";

const FIXED: [(&str, &str); 16] = [
    ("ACCESSIBILITY_ENABLED", "1"),
    ("BROWSER", "true"),
    ("GDK_BACKEND", "x11"),
    ("GIO_USE_VFS", "local"),
    ("GSK_RENDERER", "cairo"),
    ("GTK_IM_MODULE", "gtk-im-context-simple"),
    // For GTK 2.
    ("GTK_MODULES", "gail:atk-bridge"),
    ("GTK_OVERLAY_SCROLLING", "0"),
    ("GTK_USE_PORTAL", "0"),
    ("PYTHONUNBUFFERED", "1"),
    ("QT_ENABLE_HIGHDPI_SCALING", "0"),
    ("QT_FORCE_STDERR_LOGGING", "1"),
    ("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1"),
    // Qt prints a critical as it does a debug line, unless it is told to mark it as GLib does.
    (
        "QT_MESSAGE_PATTERN",
        "%{if-warning}Qt-WARNING **: %{endif}%{if-critical}Qt-CRITICAL **: %{endif}%{if-fatal}Qt-ERROR **: %{endif}\
        %{if-category}%{category}: %{endif}%{message}",
    ),
    ("QT_QPA_PLATFORM", "xcb"),
    ("XDG_SESSION_TYPE", "x11"),
];

pub(super) fn set(command: &mut Command, scratch: &Scratch) {
    for name in REMOVED.split(' ') {
        command.env_remove(name);
    }
    let with_settings = |name: &str, usual: &str| {
        let mut folders = OsString::from(scratch.settings());
        folders.push(":");
        folders.push(env::var_os(name).filter(|own| !own.is_empty()).unwrap_or_else(|| usual.into()));
        folders
    };
    // What the user has installed with `pip --user` is found through the home.
    if let (None, Some(home)) = (env::var_os("PYTHONUSERBASE"), env::var_os("HOME")) {
        command.env("PYTHONUSERBASE", Path::new(&home).join(".local"));
    }
    command
        .envs(FIXED)
        .env("HOME", scratch.home())
        .env("TMPDIR", scratch.temporary())
        .env("XDG_RUNTIME_DIR", scratch.runtime())
        .env("XDG_CONFIG_DIRS", with_settings("XDG_CONFIG_DIRS", "/etc/xdg"))
        .env("XDG_DATA_DIRS", with_settings("XDG_DATA_DIRS", "/usr/local/share:/usr/share"));
}
