"""Widget matching on the labelled sets: combined, each widget alone, without a model, and by the paper's method.

Targets are judged on the whole of a set. docs/matching.md says how the sets are split and what is counted.
"""

from bench import examples
from bench.results import Figure, Result
from bench.settings import Settings

Tally = dict[str, int]
Parts = dict[str, Tally]

METHODS = {
    "combined": "combined",
    "alone": "each widget alone",
    "without-model": "without a model",
    "paper": "the paper's",
}
PARTS = ("tuning", "held-out", "whole")
# The set, the figure's name, what is counted, out of what, and the target.
TARGETS = [
    ("semfinder", "SemFinder, top-1", "first", "answerable", 0.72),
    ("web-forms", "Web forms, top-1 with the threshold on", "first_and_accepted", "answerable", 0.92),
    ("web-forms", "Web forms, unanswerable declined", "declined", "unanswerable", 0.85),
    ("similo", "Similo, top-1", "first", "answerable", 0.92),
    ("traps-en", "English traps (model-labelled), top-1", "first", "answerable", 44 / 48),
]
COUNTS = {
    "first": "precision at 1",
    "within_3": "at 3",
    "within_10": "at 10",
    "first_and_accepted": "at 1 with the threshold on",
    "recalled": "recall",
}


def tallies(settings: Settings) -> dict[str, dict[str, Parts]]:
    folder, log = settings.shared.resolve() / "matching", settings.out / "matching.log"
    sets: dict[str, dict[str, Parts]] = examples.run("meaning", "matching", [folder], log)
    return sets


def figure(methods: dict[str, Parts], name: str, count: str, total: str, target: float) -> Figure:
    def share(method: str, part: str) -> float:
        return methods[method][part][count] / methods[method][part][total]

    whole = methods["combined"]["whole"]
    value = (
        f"{share('combined', 'whole'):.3f} ({whole[count]} of {whole[total]}): "
        f"tuning {share('combined', 'tuning'):.3f}, held out {share('combined', 'held-out'):.3f}; "
        f"each widget alone {share('alone', 'whole'):.3f}; "
        f"without a model {share('without-model', 'whole'):.3f}; the paper's {share('paper', 'whole'):.3f}"
    )
    return Figure(name, value, f"{target:.3g}", share("combined", "whole") >= target)


def describe(tally: Tally) -> str:
    shares = [f"{label} {tally[count] / tally['answerable']:.3f}" for count, label in COUNTS.items()]
    declined = f"; {tally['declined']} of {tally['unanswerable']} declined" if tally["unanswerable"] else ""
    return f"{', '.join(shares)}, of {tally['answerable']}{declined}"


def measure(settings: Settings) -> Result:
    sets = tallies(settings)
    notes = [
        f"{name}, {label}, {part}: {describe(methods[method][part])}"
        for name, methods in sets.items()
        for method, label in METHODS.items()
        for part in PARTS
    ]
    figures = [figure(sets[key], name, count, total, target) for key, name, count, total, target in TARGETS]
    return Result(figures, sets, notes)
