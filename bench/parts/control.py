"""Whether the genetic search beats the same moves made at random.

`zoo/score.py` scores a search of 45 s of each kind for each of the seeds 1 to 5.
"""

from bench import zoo
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 45


def measure(settings: Settings) -> Result:
    scores = zoo.compare(settings, SECONDS, {"genetic": [], "random": ["--", "--search", "random"]})
    is_better = zoo.median_found(scores["genetic"]) > zoo.median_found(scores["random"])
    figures = [
        Figure("Faults, genetic search, median", zoo.describe_found(scores["genetic"]), "more than random", is_better),
        Figure("Faults, random search, median", zoo.describe_found(scores["random"])),
    ]
    return Result(figures, scores, zoo.notes(scores))
