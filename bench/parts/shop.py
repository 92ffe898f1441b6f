"""How many of the practice shop's faults a search finds, and whether it reports anything false.

`zoo/score.py` scores a search of 120 s for each of the seeds 1 to 5, on the shop with its faults and with `--clean`.
Its exit status also covers findings that stay red after the fix, too many findings for a fault, and leaving the site.
"""

from bench import zoo
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 120
FEWEST_FAULTS = 12


def measure(settings: Settings) -> Result:
    scores = zoo.compare(settings, SECONDS, {"faulty": [], "clean": ["--clean"]})
    is_enough = zoo.median_found(scores["faulty"]) >= FEWEST_FAULTS
    found = zoo.describe_found(scores["faulty"])
    figures = [Figure("Faults found, median", found, f"at least {FEWEST_FAULTS}", is_enough)]
    for name, group in scores.items():
        false_findings = sum(score.false_findings for score in group)
        figures.append(Figure(f"False findings on the {name} shop", str(false_findings), "0", false_findings == 0))
    passes = [score.passed for group in scores.values() for score in group]
    figures.append(Figure("Searches that the scorer passes", f"{sum(passes)} of {len(passes)}", "all", all(passes)))
    return Result(figures, scores, zoo.notes(scores))
