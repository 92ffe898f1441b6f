"""Training against scikit-learn's fit, and the times of large files.

Deviate's time is that of the whole program, reading and writing included. scikit-learn's is that of `fit` alone. They
take turns, and each time is the median of 5.
"""

import sys
from pathlib import Path
from statistics import median

from bench import processes, timing
from bench.calculators import LOAN, PROJECTION
from bench.results import Figure, Result
from bench.settings import HOME, Settings

ROUNDS = 5
MOST_TRAINING_SECONDS = 30
MOST_CHECKING_SECONDS = 10


def peer_python(settings: Settings) -> Path:
    home, log = settings.apps_home / "oracle-peers", settings.out / "install.log"
    install: processes.Command = [home / "bin/python", "-m", "pip", "install", "-r", HOME / "oracle-requirements.txt"]
    processes.run_to_success([sys.executable, "-m", "venv", home], log)
    processes.run_to_success(install, log)
    return home / "bin/python"


def seconds(settings: Settings, *arguments: str | Path) -> float:
    run = timing.timed([settings.binary, "oracle", *arguments], settings.out / "printed.txt")
    # A check that has a false alarm has still done its work.
    processes.require_success(0 if run.status == 1 else run.status, settings.out / "printed.log")
    return run.seconds


def train(settings: Settings, samples: Path) -> float:
    return seconds(settings, "train", samples, "--output", "y", "-o", samples.with_suffix(".oracle"))


def race(settings: Settings, python: Path, samples: Path) -> Figure:
    log, ours, theirs = settings.out / "scikit.log", [], []
    for _ in range(settings.repeats or ROUNDS):
        ours.append(train(settings, samples))
        processes.run_to_success([python, HOME / "scikit_fit.py", samples], log)
        theirs.append(float(log.read_text()))
    ratio = median(theirs) / median(ours)
    value = f"{ratio:.1f} times as fast ({median(ours) * 1000:.0f} ms against {median(theirs) * 1000:.0f})"
    return Figure(f"Training on 125 samples against scikit-learn: {samples.stem}", value, "1 time", ratio >= 1)


def measure(settings: Settings) -> Result:
    python, figures = peer_python(settings), []
    for each in (LOAN, PROJECTION):
        for design, points in (("grid", each.grid(5)), ("random", each.scatter(125, seed=1))):
            figures.append(race(settings, python, each.write(settings.out / f"{each.name}-{design}.csv", points)))
    many = LOAN.write(settings.out / "many.csv", LOAN.scatter(1250, seed=1))
    took = train(settings, many)
    figures.append(Figure("Training on 1,250 samples", f"{took:.1f} s", "under 30 s", took < MOST_TRAINING_SECONDS))
    cases = LOAN.write(settings.out / "cases.csv", LOAN.scatter(100_000, seed=2))
    for samples, oracle in (("125", "loan-random.oracle"), ("1,250", "many.oracle")):
        took = seconds(settings, "check", settings.out / oracle, cases)
        name = f"Checking 100,000 cases with an oracle of {samples} samples"
        figures.append(Figure(name, f"{took:.1f} s", "under 10 s", took < MOST_CHECKING_SECONDS))
    return Result(figures, None)
