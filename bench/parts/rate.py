"""Actions a second on the clean shop with one browser, against Bombadil.

The tools take turns for 3 rounds of 60 s, and the medians are compared.

Deviate's rate is `search.actions` over the report's `seconds`, with `--workers 1 --shrink-time 1ms`. That is the whole
command's time, so it includes starting the browser and playing the undisturbed flow, whose actions aren't counted.
Bombadil's is the actions in its trace over the time from the trace's first entry to its last, which leaves its start-up
out. Both choices favour Bombadil, the more so in a short round. It also takes a screenshot and coverage at each action,
as it does by default.
"""

from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench import bombadil, deviate, zoo
from bench.results import Figure, Result
from bench.settings import Settings

ROUNDS = 3
SECONDS = 60
LEAST_RATIO = 3


@dataclass(frozen=True)
class Round:
    actions: int
    seconds: float


def explore(settings: Settings, url: str, folder: Path) -> Round:
    search = [*deviate.search_arguments(settings, SECONDS), zoo.flow(settings), "--url", url]
    report = deviate.report_of(settings, [*search, "--workers", 1, "--shrink-time", "1ms"], folder / "deviate")
    deviate.require_whole_search(report)
    return Round(report["search"]["actions"], report["seconds"])


def measure(settings: Settings) -> Result:
    rounds: dict[str, list[Round]] = {"deviate": [], "bombadil": []}
    with zoo.serving(settings, "--clean") as url:
        for number in range(settings.repeats or ROUNDS):
            folder = settings.out / f"round-{number + 1}"
            rounds["deviate"].append(explore(settings, url, folder))
            rounds["bombadil"].append(Round(*bombadil.explore(settings, url, settings.seconds or SECONDS, folder)))
    ours, theirs = (median(each.actions / each.seconds for each in group) for group in rounds.values())
    value = f"{ours / theirs:.2f} times as many: {ours:.1f} against {theirs:.1f}"
    target, is_met = f"at least {LEAST_RATIO} times", ours >= LEAST_RATIO * theirs
    return Result([Figure("Actions a second, against Bombadil", value, target, is_met)], rounds)
