"""Installs and serves the third-party apps, through the shared folder's `apps/app`."""

import gzip
import re
import shlex
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from bench import processes, servers
from bench.settings import Settings

Outcome = TypeVar("Outcome")

USERS = {"oscar": "admin@example.com"}


def names(shared: Path) -> list[str]:
    return sorted(folder.name for folder in shared.glob("apps/flows/*/"))


def flows(settings: Settings, app: str) -> list[Path]:
    return sorted(settings.shared.glob(f"apps/flows/{app}/*.flow"))


def version(settings: Settings, app: str) -> str:
    """The first package that the app's script pins, or the version that Debian served."""
    script = (settings.shared / f"apps/{app}.sh").read_text()
    if pin := re.search(r"(?:pip_install|npm_unpack) ([^\s;]+)", script):
        return pin[1]
    with gzip.open(settings.apps_home / app / "root/usr/share/doc" / app / "changelog.Debian.gz", "rt") as changes:
        return " ".join(changes.readline().split()[:2])


def versions_note(settings: Settings, apps: Iterable[str]) -> str:
    return "Versions: " + ", ".join(version(settings, app) for app in apps)


@contextmanager
def serving(settings: Settings, app: str, folder: Path, path: str = "/") -> Iterator[list[str]]:
    """Gives the arguments that point Deviate at the app."""
    script, port, variables = settings.shared / "apps/app", servers.free_port(), {"APPS_HOME": settings.apps_home}
    reset = shlex.join(["env", f"APPS_HOME={settings.apps_home}", str(script), "reset", app, str(port)])
    with servers.serving([script, "serve", app, port], port, folder / "server.log", variables) as origin:
        yield ["--url", origin + path, "--reset", reset, "--var", f"user={USERS.get(app, 'admin')}"]


def installed(settings: Settings, among: Iterable[str] | None = None) -> list[str]:
    """The apps that `--only` leaves. All are installed first, so that no installation runs beside a measurement."""
    apps = [app for app in among or names(settings.shared) if app in (settings.only or [app])]
    if not apps:
        raise RuntimeError("--only leaves this part no app")
    for app in apps:
        log = settings.out / app / "install.log"
        processes.run_to_success([settings.shared / "apps/app", "install", app], log, {"APPS_HOME": settings.apps_home})
    return apps


def side_by_side(settings: Settings, work: Callable[[str], Outcome], apps: list[str]) -> dict[str, Outcome]:
    with ThreadPoolExecutor(settings.jobs) as pool:
        return dict(zip(apps, pool.map(work, apps), strict=True))
