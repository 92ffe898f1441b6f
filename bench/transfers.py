"""Has the shared folder's `apps/score_transfer.py` judge transfers between real apps, one pair at a time."""

import re
import sys
from dataclasses import dataclass
from functools import partial

from bench import deviate, processes, real_apps
from bench.settings import HOME, Settings

# The search was tuned on the wikis and trackers.
HELD_OUT_APPS = ("oscar", "cartridge", "todomvc")


@dataclass(frozen=True)
class Attempt:
    pair: str
    verdict: str
    actions: int
    seconds: float

    @property
    def is_done(self) -> bool:
        return self.verdict == "done"

    @property
    def is_wrong(self) -> bool:
        return self.verdict.startswith("WRONG")

    @property
    def is_held_out(self) -> bool:
        return any(app in self.pair for app in HELD_OUT_APPS)

    def describe(self) -> str:
        return f"{self.pair}: {self.verdict}, {self.actions} actions, {self.seconds:.0f} s"


def pairs(settings: Settings) -> list[str]:
    lines = (settings.shared / "apps/pairs.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
    apps = real_apps.installed(settings, sorted({app.partition("/")[0] for row in rows for app in row[1:]}))
    return [f"{task} {source} -> {target}" for task, source, target in rows if target.partition("/")[0] in apps]


def attempt(settings: Settings, pair: str, *, unguided_seed: int | None) -> Attempt:
    out = settings.out / re.sub(r"\W+", "-", f"{'guided' if unguided_seed is None else 'unguided'} {pair}")
    variables = {
        "APPS_HOME": str(settings.apps_home),
        "BENCH_BINARY": str(settings.binary),
        "BENCH_KEEP": str(out),
        "BENCH_UNGUIDED": "" if unguided_seed is None else str(unguided_seed),
    }
    scorer = settings.shared / "apps/score_transfer.py"
    processes.run([sys.executable, "-B", scorer, HOME / "keep-search", "--only", pair], deviate.log_of(out), variables)
    verdict = re.search(f"^{re.escape(pair)}: (.+)$", deviate.log_of(out).read_text(), re.MULTILINE)
    report = deviate.read_report(out)
    if not verdict or not report["transfer"]:
        raise RuntimeError(f"the scorer gave no verdict on a transfer: see {deviate.log_of(out)}")
    return Attempt(pair, verdict[1], report["transfer"]["actions"], report["seconds"])


def attempt_all(settings: Settings, *, unguided_seed: int | None = None) -> list[Attempt]:
    work = partial(attempt, settings, unguided_seed=unguided_seed)
    return list(real_apps.side_by_side(settings, work, pairs(settings)).values())
