"""The shared folder's practice shop, and its scorer."""

import re
import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench import deviate, processes, servers
from bench.settings import HOME, Settings

SEEDS = [1, 2, 3, 4, 5]
SUMMARY = re.compile(r"^(\d+) of (\d+) faults, \d+ findings, (\d+) false or not replayable.*", re.MULTILINE)
MISS = re.compile(r"^(?:hit, not reported|never hit): .*", re.MULTILINE)


@dataclass(frozen=True)
class Score:
    name: str
    found: int
    faults: int
    false_findings: int
    passed: bool
    summary: str
    misses: list[str]


def flow(settings: Settings) -> Path:
    return settings.shared / "zoo/shop.flow"


def serving(settings: Settings, *flags: str) -> AbstractContextManager[str]:
    port = servers.free_port()
    command: processes.Command = [sys.executable, "-B", settings.shared / "zoo/shop.py", port, *flags]
    return servers.serving(command, port, settings.out / "shop.log")


def score(settings: Settings, name: str, seed: int, seconds: int, flags: list[str]) -> Score:
    out = settings.out / f"{name}-seed-{seed}"
    scorer: processes.Command = [sys.executable, "-B", settings.shared / "zoo/score.py", HOME / "keep-search"]
    status = processes.run(
        [*scorer, "--time", f"{settings.seconds or seconds}s", "--seed", seed, *flags],
        deviate.log_of(out),
        {"BENCH_BINARY": settings.binary, "BENCH_KEEP": out},
    )
    printed = deviate.log_of(out).read_text()
    summary = SUMMARY.search(printed)
    if not summary:
        raise RuntimeError(f"the scorer gave no score: see {deviate.log_of(out)}")
    found, faults, false_findings = map(int, summary.groups())
    return Score(out.name, found, faults, false_findings, status == 0, summary[0], MISS.findall(printed))


def compare(settings: Settings, seconds: int, variants: dict[str, list[str]]) -> dict[str, list[Score]]:
    """Scores each variant's flags on each seed. They take turns, so that a slow spell of the machine hits all alike."""
    scores: dict[str, list[Score]] = {name: [] for name in variants}
    for seed in settings.seeds or SEEDS:
        for name, flags in variants.items():
            scores[name].append(score(settings, name, seed, seconds, flags))
    return scores


def median_found(scores: list[Score]) -> float:
    return median(each.found for each in scores)


def describe_found(scores: list[Score]) -> str:
    return f"{median_found(scores):g} of {scores[0].faults} ({', '.join(str(each.found) for each in scores)})"


def notes(scores: dict[str, list[Score]]) -> list[str]:
    return [
        "\n  - ".join([f"{each.name}: {each.summary}", *each.misses]) for group in scores.values() for each in group
    ]
