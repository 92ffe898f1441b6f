"""The shared scorer's six functions, and a dozen more that the oracle was not tuned on.

Each of those is trained on about a hundred samples, once on a grid and once at random. It is then checked on 2,000
random cases with their true outputs, and again with each 1% too high. Cases outside the trained range don't count.
"""

import csv
import re
import sys
from dataclasses import dataclass
from statistics import mean, median

from bench import processes, timing
from bench.calculators import HELD_OUT, Calculator, Point
from bench.results import Figure, Result
from bench.settings import Settings

LEVELS = {1: 100, 2: 10, 3: 5}
MOST_FALSE_ALARMS = 0.005


@dataclass(frozen=True)
class Rates:
    name: str
    false_alarms: float
    caught: float


def rates(settings: Settings, calculator: Calculator, design: str, samples: list[Point]) -> Rates:
    oracle, log, verdicts = (settings.out / name for name in ("y.oracle", "train.log", "verdicts.csv"))
    table = calculator.write(settings.out / "samples.csv", samples)
    processes.run_to_success([settings.binary, "oracle", "train", table, "--output", "y", "-o", oracle], log)

    def failing(factor: float) -> float:
        cases = calculator.write(settings.out / "cases.csv", calculator.scatter(2000, seed=2), factor)
        timing.timed([settings.binary, "oracle", "check", oracle, cases], verdicts)
        return mean(row["verdict"] == "fail" for row in csv.DictReader(verdicts.open()) if row["predicted"])

    return Rates(f"{calculator.name}, {design}", failing(1), failing(1.01))


def measure(settings: Settings) -> Result:
    log = settings.out / "score.log"
    status = processes.run([sys.executable, "-B", settings.shared / "oracle/score.py", settings.binary], log)
    scores = re.findall(r"^(?:\w+ +error .*|\d+ of \d+ on target.*)", log.read_text(), re.MULTILINE)
    found = [
        rates(settings, each, design, samples)
        for each in HELD_OUT
        for design, samples in (("grid", each.grid(LEVELS[len(each.ranges)])), ("random", each.scatter(110, seed=1)))
    ]
    alarms = [each.false_alarms for each in found]
    quiet = sum(share <= MOST_FALSE_ALARMS for share in alarms)
    figures = [
        Figure("The scorer's functions", scores[-1], "all", status == 0),
        Figure(
            "False alarms on held-out functions",
            f"{mean(alarms):.2%} on the mean and {max(alarms):.1%} at most; {quiet} of {len(found)} have 0.5% or less",
            "0.5% on the mean",
            mean(alarms) <= MOST_FALSE_ALARMS,
        ),
        Figure("Their outputs caught when 1% off", f"{median(each.caught for each in found):.0%} in the median"),
    ]
    notes = [f"{each.name}: {each.false_alarms:.1%} false alarms, {each.caught:.0%} caught" for each in found]
    return Result(figures, found, scores[:-1] + notes)
