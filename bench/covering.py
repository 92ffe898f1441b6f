"""The shared folder's covering models, and timed runs of Deviate and PICT on them."""

import csv
import shutil
import sys
from pathlib import Path

from bench import processes
from bench.processes import Command
from bench.settings import HOME, Settings
from bench.timing import Run, timed

REQUIREMENTS = HOME / "cover-requirements.txt"


def python(settings: Settings) -> Path:
    """One that has PICT and the checker's solver. PICT's package is built for no Python after 3.10."""
    home, log = settings.apps_home / "cover-peers", settings.out / "install.log"
    program = home / "bin/python"
    if not program.is_file():
        create: Command = ["python3.10", "-m", "venv", home]
        if shutil.which("micromamba"):
            create = ["micromamba", "create", "-y", "-p", home, "-c", "conda-forge", "python=3.10", "pip"]
        elif not shutil.which("python3.10"):
            raise RuntimeError("PICT needs Python 3.10: install python3.10, or micromamba")
        processes.run_to_success(create, log)
    processes.run_to_success([program, "-m", "pip", "install", "-r", REQUIREMENTS], log)
    return program


def table(settings: Settings, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((settings.shared / "covering" / name).read_text().splitlines(), delimiter="\t"))


def casa_model(settings: Settings, name: str) -> Path:
    return next(settings.shared.glob(f"covering/casa/*/{name}.model"))


def as_pict(settings: Settings, name: str) -> Path:
    model = settings.out / f"{name}.pict"
    command: Command = [sys.executable, "-B", settings.shared / "covering/casa_to_pict.py", casa_model(settings, name)]
    processes.run_to_success(command, model)
    return model


def cover(settings: Settings, model: Path, options: Command, suite: Path) -> Run:
    run = timed([settings.binary, "cover", model, *options], suite)
    processes.require_success(run.status, suite.with_suffix(".log"))
    return run


def require_complete(settings: Settings, checker_python: Path, name: str, strength: int, suite: Path) -> None:
    checker, log = settings.shared / "covering/check_cover.py", suite.with_suffix(".check")
    processes.run_to_success([checker_python, "-B", checker, casa_model(settings, name), strength, suite], log)
