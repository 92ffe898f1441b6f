"""What labels are worth: the actions that a transfer takes, against the same search with widgets rated by chance.

Where the unguided search runs out of time, its actions so far count, so the ratio is a lower bound.
"""

from statistics import geometric_mean

from bench import transfers
from bench.results import Figure, Result
from bench.settings import Settings

FEWEST_TIMES = 10


def measure(settings: Settings) -> Result:
    guided = transfers.attempt_all(settings)
    unguided = transfers.attempt_all(settings, unguided_seed=settings.first_seed)
    both = [(ours, other) for ours, other in zip(guided, unguided, strict=True) if ours.is_done]
    ratio = geometric_mean(other.actions / ours.actions for ours, other in both)
    totals = f"{sum(ours.actions for ours, _ in both)} against {sum(other.actions for _, other in both)}"
    figures = [
        Figure("Times fewer actions", f"{ratio:.1f}", f"at least {FEWEST_TIMES}", ratio >= FEWEST_TIMES),
        Figure("Actions in all", totals),
        Figure("Unguided searches that reach the goal", f"{sum(other.is_done for _, other in both)} of {len(both)}"),
        Figure("Unguided searches that claim it, wrongly", str(sum(other.is_wrong for _, other in both))),
    ]
    for name, is_held_out in (("tuning", False), ("held-out", True)):
        if ratios := [other.actions / ours.actions for ours, other in both if ours.is_held_out == is_held_out]:
            figures.append(Figure(f"Times fewer on the {name} part", f"{geometric_mean(ratios):.1f}"))
    notes = [f"{ours.describe()}; unguided: {other.verdict}, {other.actions} actions" for ours, other in both]
    return Result(figures, {"guided": guided, "unguided": unguided}, notes)
