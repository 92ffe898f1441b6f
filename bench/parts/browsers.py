"""The practice shop's faults that a search of 120 s finds in Firefox, and in each browser through a grid.

The grid's hub and nodes share the machine with the search. The scorer replays every finding in a local Chromium.
"""

from dataclasses import replace

from bench import grid, zoo
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 120
SEEDS = [1]
FEWEST_FAULTS = 8


def measure(settings: Settings) -> Result:
    need = ["--need", str(FEWEST_FAULTS), "--"]
    with grid.serving(settings) as hub:
        variants = {
            "firefox": [*need, "--browser", "firefox"],
            "firefox-on-grid": [*need, "--browser", "firefox", "--remote", hub],
            "chrome-on-grid": [*need, "--browser", "chrome", "--remote", hub],
        }
        scores = zoo.compare(replace(settings, seeds=settings.seeds or SEEDS), SECONDS, variants)
    target = f"at least {FEWEST_FAULTS} each time, and nothing false"
    figures = [
        Figure(f"Faults found, {name}", zoo.describe_found(group), target, all(score.passed for score in group))
        for name, group in scores.items()
    ]
    return Result(figures, scores, zoo.notes(scores))
