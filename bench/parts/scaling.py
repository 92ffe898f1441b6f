"""How many more runs 64 workers make than one, on the simulated app at a real browser's pace."""

from statistics import median

from bench import examples
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 30
SEEDS = [1, 2, 3]
WORKERS = 64
LEAST_RATIO = 50


def measure(settings: Settings) -> Result:
    seconds = settings.seconds or SECONDS
    rounds: list[list[int]] = [
        examples.run("explore", "scaling", [seconds, seed, 1, WORKERS], settings.out / f"seed-{seed}.log")
        for seed in settings.seeds or SEEDS
    ]
    ratio = median(many / one for one, many in rounds)
    value = f"{ratio:.1f} times ({', '.join(f'{many} against {one}' for one, many in rounds)})"
    figure = Figure(f"Runs of {WORKERS} workers, against one", value, f"{LEAST_RATIO} times", ratio >= LEAST_RATIO)
    return Result([figure], rounds)
