//! Chromium's command line.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::Options;
use crate::process::Process;
use crate::transport::Transport;

const FLAGS: &str = "--disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --no-first-run --no-default-browser-check --disable-default-apps --disable-extensions --disable-breakpad \
    --disable-crash-reporter --disable-domain-reliability --no-pings --metrics-recording-only --mute-audio \
    --disable-dev-shm-usage --password-store=basic --use-mock-keychain --disable-search-engine-choice-screen \
    --disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding \
    --disable-ipc-flooding-protection --disable-hang-monitor --disable-prompt-on-repost --disable-popup-blocking \
    --disable-back-forward-cache --disable-smooth-scrolling --disable-site-isolation-trials --allow-pre-commit-input \
    --force-color-profile=srgb --renderer-process-limit=1";

/// Without `RenderDocument` a load is a quarter cheaper. Without isolation, one session reaches every frame.
/// Deferring a page's tasks after input would make every step wait for a frame.
const DISABLED_FEATURES: &str = "RenderDocument,IsolateOrigins,site-per-process,IsolateSandboxedIframes,Translate,\
    MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,PaintHolding,Prerender2,\
    NetworkTimeServiceQuerying,SpareRendererForSitePerProcess,DeferRendererTasksAfterInput";

pub(crate) fn arguments(options: &Options) -> Vec<String> {
    let mut arguments: Vec<&str> = FLAGS.split(' ').collect();
    if !options.headed {
        arguments.extend(["--headless", "--disable-gpu", "--hide-scrollbars"]);
        // Two processes fewer to pass each frame and each request through.
        arguments.extend(["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]);
    }
    if options.access.accepts_any_certificate {
        arguments.push("--ignore-certificate-errors");
    }
    arguments.into_iter().map(str::to_owned).chain([format!("--disable-features={DISABLED_FEATURES}")]).collect()
}

pub(crate) fn launch(program: &Path, options: &Options) -> io::Result<(Process, Box<dyn Transport>)> {
    let prepare = |command: &mut Command, profile: &Path| {
        command
            .args(arguments(options))
            .arg("--no-startup-window")
            .arg(format!("--user-data-dir={}", profile.display()));
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            command.arg("--no-sandbox");
        }
    };
    #[cfg(unix)]
    if !options.websocket {
        let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
        let process = Process::spawn(program, |command, profile| {
            prepare(command, profile);
            attach_pipe(command, theirs)
        })?;
        return Ok((process, Box::new(crate::transport::pipe::Pipe::new(ours))));
    }
    let mut process = Process::spawn(program, |command, profile| {
        prepare(command.arg("--remote-debugging-port=0"), profile);
        Ok(())
    })?;
    let socket = process.connect("DevToolsActivePort", |announced| {
        announced.split_once('\n').map(|(port, path)| format!("ws://127.0.0.1:{}{}", port.trim(), path.trim()))
    })?;
    Ok((process, Box::new(socket)))
}

#[cfg(unix)]
fn attach_pipe(command: &mut Command, pipe: std::os::unix::net::UnixStream) -> io::Result<()> {
    use command_fds::{CommandFdExt, FdMapping};

    let reading = FdMapping { parent_fd: pipe.try_clone()?.into(), child_fd: 3 };
    let writing = FdMapping { parent_fd: pipe.into(), child_fd: 4 };
    command.arg("--remote-debugging-pipe").fd_mappings(vec![reading, writing]).map(drop).map_err(io::Error::other)
}
