"""Whole flows between real wikis, trackers, shops and to-do lists, with 120 s for each."""

from statistics import median

from bench import transfers
from bench.results import Figure, Result
from bench.settings import Settings
from bench.transfers import Attempt

FEWEST_DONE = 18


def share(attempts: list[Attempt]) -> str:
    return f"{sum(each.is_done for each in attempts)} of {len(attempts)}"


def measure(settings: Settings) -> Result:
    attempts = transfers.attempt_all(settings)
    done, wrong = sum(each.is_done for each in attempts), sum(each.is_wrong for each in attempts)
    times = [each.seconds for each in attempts]
    figures = [
        Figure("Transferred", share(attempts), f"at least {FEWEST_DONE}", done >= FEWEST_DONE),
        Figure("Of the tuning part", share([each for each in attempts if not each.is_held_out])),
        Figure("Of the held-out part", share([each for each in attempts if each.is_held_out])),
        Figure("Claimed, and wrong", str(wrong), "0", wrong == 0),
        Figure("Time, with learning and pruning", f"median {median(times):.0f} s, at most {max(times):.0f} s"),
    ]
    return Result(figures, attempts, [each.describe() for each in attempts])
