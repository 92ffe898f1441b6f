"""The command line."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from bench import real_apps
from bench.parts import PARTS
from bench.settings import PROJECT, Settings

BROWSER = "chromium-headless-shell"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parse() -> tuple[list[str], Settings]:
    """The names of the parts to run, and their settings."""
    parser = argparse.ArgumentParser(
        prog="python3 -m bench",
        description="Measures Deviate against its targets. The exit status is 1 if one is missed.",
        epilog="The real apps and PICT are installed in $APPS_HOME, or else in the system's temporary folder.",
    )
    parser.add_argument("binary", type=absolute, help="a release build of deviate")
    parser.add_argument("shared", type=absolute, help="the folder that holds zoo/, apps/ and covering/")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="default: all")
    parser.add_argument("--out", type=absolute, default=PROJECT / "target/bench", help="gets a folder for each run")
    parser.add_argument("--jobs", type=positive, default=1, help="apps side by side in bugs, flows and apps")
    trial = parser.add_argument_group("trials", "With any of these, the verdicts are marked as a trial's.")
    trial.add_argument("--seeds", nargs="+", type=int, help="for shop and control; other searches take the first")
    trial.add_argument("--seconds", type=positive, help="the length of each search")
    trial.add_argument("--repeats", type=positive, help="plays of each flow, or rounds of a timed part")
    trial.add_argument("--only", nargs="+", metavar="APP", help="the apps of bugs, flows and apps")
    given = vars(parser.parse_args())

    browser = shutil.which(BROWSER)
    if not browser:
        parser.error(f"{BROWSER} is not installed")
    if not given["binary"].is_file():
        parser.error(f"there is no program at {given['binary']}")
    if not (given["shared"] / "zoo/score.py").is_file():
        parser.error(f"{given['shared']} is not the shared folder: it has no zoo/score.py")
    known = real_apps.names(given["shared"])
    if not set(given["only"] or []) <= set(known):
        parser.error(f"--only takes these apps: {', '.join(known)}")

    # Redmine drops root's rights, so it can't live in root's home.
    apps_home = absolute(os.environ.get("APPS_HOME") or f"{tempfile.gettempdir()}/deviate-apps")
    return list(dict.fromkeys(given.pop("parts"))), Settings(browser=Path(browser), apps_home=apps_home, **given)
