//! Keeps a program from writing outside its scratch folder, and from the network.
//!
//! It stops a novice's mistakes. It is no wall against a program that means harm, which can still read.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use deviate_screen::DriverError;
use landlock::{ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use crate::{Confinement, Means};

/// As the first process of its namespace, the shell takes all the others with it when it ends.
const BUBBLEWRAP: &str = "--ro-bind / / --dev /dev --proc /proc --unshare-pid --as-pid-1 --cap-drop ALL";
const DEVICES: [&str; 7] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm"];

/// The working folder, if bubblewrap can lay a throwaway layer over it. A program then saves there as it expects to.
static OVERLAID: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = std::env::current_dir().ok().filter(|folder| folder.parent().is_some())?;
    works(overlay(&mut bubblewrap(), &folder)).then_some(folder)
});

/// The first of `wanted` that works on this system.
pub fn available_means(wanted: &[Means]) -> Result<Option<Means>, DriverError> {
    let is_available = |means: &Means| match means {
        Means::Bubblewrap => works(bubblewrap().arg("--unshare-net")),
        Means::Landlock => on_a_thread_of_its_own(|| restrict_thread(&[], false)).is_ok(),
    };
    Ok(wanted.iter().copied().find(is_available))
}

/// The shell that everything of a run descends from.
pub(super) fn shell(confinement: Option<&Confinement>, scratch: &Path) -> Command {
    let mut command = match confinement {
        Some(Confinement { means: Means::Bubblewrap, writable, allows_network }) => {
            let mut command = bubblewrap();
            command.args((!allows_network).then_some("--unshare-net"));
            OVERLAID.as_ref().map(|folder| overlay(&mut command, folder));
            // The screen's socket is made after a layer over /tmp would have been.
            command.args(["--ro-bind-try", "/tmp/.X11-unix", "/tmp/.X11-unix"]);
            for folder in writable.iter().map(PathBuf::as_path).chain([scratch]) {
                command.arg("--bind").args([folder, folder]);
            }
            command.arg("/bin/sh");
            command
        }
        _ => Command::new("/bin/sh"),
    };
    // The system's services would format a disk or switch the machine off for a program that can do neither itself.
    if confinement.is_some() {
        command.env("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/dev/null").env("CUPS_SERVER", "/dev/null");
    }
    command
}

pub(super) fn spawn(command: &mut Command, confinement: Option<&Confinement>, scratch: &Path) -> io::Result<Child> {
    match confinement {
        Some(Confinement { means: Means::Landlock, writable, allows_network }) => on_a_thread_of_its_own(|| {
            restrict_thread(&[writable.as_slice(), &[scratch.to_owned()]].concat(), *allows_network)?;
            command.spawn()
        }),
        _ => command.spawn(),
    }
}

fn bubblewrap() -> Command {
    let mut command = Command::new("bwrap");
    command.args(BUBBLEWRAP.split(' '));
    command
}

fn overlay<'command>(command: &'command mut Command, folder: &Path) -> &'command mut Command {
    command.arg("--overlay-src").arg(folder).arg("--tmp-overlay").arg(folder)
}

fn works(bubblewrap: &mut Command) -> bool {
    let status = bubblewrap.args(["/bin/sh", "-c", ":"]).stdin(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// A restriction holds for one thread and what it starts, and can't be lifted.
fn on_a_thread_of_its_own<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    std::thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn restrict_thread(writable: &[PathBuf], allows_network: bool) -> io::Result<()> {
    let writing = AccessFs::from_write(ABI::V3);
    let places = writable.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new));
    let ruleset = Ruleset::default().handle_access(writing).and_then(Ruleset::create);
    let status = ruleset.and_then(|ruleset| ruleset.add_rules(path_beneath_rules(places, writing))?.restrict_self());
    if status.map_err(io::Error::other)?.ruleset == RulesetStatus::NotEnforced {
        return Err(io::Error::other("this kernel has no Landlock"));
    }
    if allows_network { Ok(()) } else { forbid_internet_sockets().map_err(io::Error::other) }
}

/// Landlock knows only TCP, and only in recent kernels.
fn forbid_internet_sockets() -> Result<(), seccompiler::Error> {
    let of_family = |family: i32| {
        let is_family =
            SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, family.unsigned_abs().into());
        SeccompRule::new(vec![is_family?])
    };
    let rules = [(libc::SYS_socket, vec![of_family(libc::AF_INET)?, of_family(libc::AF_INET6)?])];
    let refusal = SeccompAction::Errno(libc::EACCES.unsigned_abs());
    let filter = SeccompFilter::new(rules.into(), SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
