"""`cover --time 0` against PICT at strength 3, and Deviate's memory on the largest model.

PICT runs once on each classic and real model, to its end. Those on which it needs over a second are compared. PICT's
time leaves out Python's start, and Deviate's is the median of 5 whole runs. The independent checker passes each of
Deviate's suites.
"""

from dataclasses import dataclass
from statistics import geometric_mean, median

from bench import covering, timing
from bench.results import Figure, Result
from bench.settings import Settings
from bench.timing import Run

STRENGTH = 3
ROUNDS = 5
SLOW_SECONDS = 1
LEAST_SPEED_UP = 10
MOST_MEGABYTES = 500


@dataclass(frozen=True)
class Race:
    model: str
    rows: int
    seconds: float
    pict_rows: int
    pict_seconds: float


def races(settings: Settings) -> list[Race]:
    python, found = covering.python(settings), []
    start_up = min(timing.timed([python, "-c", "import pypict"], settings.out / "start").seconds for _ in range(5))
    names = [row["model"] for row in covering.table(settings, "reference.tsv") if row["strength"] == str(STRENGTH)]
    for name in (name for name in names if not name.startswith("benchmark_")):
        model, suite = covering.as_pict(settings, name), settings.out / f"{name}.tsv"
        pict = timing.timed([python, "-m", "pypict", model, f"/o:{STRENGTH}"], settings.out / f"{name}-pict.tsv")
        if pict.status or pict.rows < 1:
            raise RuntimeError(f"PICT gave no suite for {model}")
        if pict.seconds - start_up > SLOW_SECONDS:
            options = ["--strength", str(STRENGTH), "--time", "0"]
            runs = [covering.cover(settings, model, options, suite) for _ in range(settings.repeats or ROUNDS)]
            covering.require_complete(settings, python, name, STRENGTH, suite)
            seconds = median(run.seconds for run in runs)
            found.append(Race(name, runs[0].rows, seconds, pict.rows, pict.seconds - start_up))
    return found


def apache(settings: Settings) -> dict[str, Run]:
    model, suite = covering.as_pict(settings, "apache"), settings.out / "apache-memory.tsv"
    efforts = {"--time 0": ["--time", "0"], "the usual effort": [], "--time 10s": ["--time", "10s"]}
    return {
        name: covering.cover(settings, model, ["--strength", STRENGTH, *effort], suite)
        for name, effort in efforts.items()
    }


def measure(settings: Settings) -> Result:
    found, memory = races(settings), apache(settings)
    speed_ups = [race.pict_seconds / race.seconds for race in found]
    size = geometric_mean(race.rows / race.pict_rows for race in found)
    peak = max(run.megabytes for run in memory.values())
    figures = [
        Figure(
            f"The first pass against PICT, on the {len(found)} models where PICT needs over a second",
            f"{geometric_mean(speed_ups):.0f} times as fast on the mean, and {min(speed_ups):.0f} at least",
            f"{LEAST_SPEED_UP} times",
            min(speed_ups) >= LEAST_SPEED_UP,
        ),
        Figure("Its rows against PICT's", f"{size:.3f} times", "at most 1", size <= 1),
        Figure("Peak memory on Apache", f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES),
    ]
    notes = [
        f"{race.model}: {race.rows} rows in {race.seconds:.3f} s against {race.pict_rows} in {race.pict_seconds:.1f} s"
        for race in found
    ]
    notes += [
        f"Apache with {name}: {run.rows} rows in {run.seconds:.1f} s and {run.megabytes:.0f} MB"
        for name, run in memory.items()
    ]
    return Result(figures, {"races": found, "apache": memory}, notes)
