"""How a step's time grows with the page, and what happens past the stated limit.

The pages mix text, links, labelled fields and table rows, and the step clicks a button that changes a heading. It is
timed as in `step`, from flows of 2 and 22 clicks. The two sizes take turns for 5 rounds, and the medians are compared.

Then Deviate opens a page of 210,000 links with its default options. The message is clear if it names the limit of
200,000, and Deviate ends by itself within two minutes with a status of its own.
"""

import re
import time
from dataclasses import dataclass
from statistics import median

from bench import clicks, deviate, pages, processes
from bench.results import Figure, Result
from bench.settings import Settings

ROUNDS = 5
SMALL, LARGE = 5_000, 50_000
FEW, MANY = 2, 22
GREATEST_RATIO = 12
PAST_THE_LIMIT = 210_000
NAMES_THE_LIMIT = re.compile(r"\b200,?000\b")
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Refusal:
    status: int | None
    seconds: float
    message: str


def open_past_the_limit(settings: Settings, origin: str) -> Refusal:
    flow, out = settings.out / "past-the-limit.flow", settings.out / "past-the-limit"
    flow.write_text(f'open "{origin}/links/{PAST_THE_LIMIT}/0"\nclick button "{pages.BUTTON}"\n')
    start = time.monotonic()
    with processes.started(deviate.command(settings, ["run", flow], out), deviate.log_of(out)) as process:
        while not processes.has_ended(process, within=0.5):
            if time.monotonic() - start > PATIENCE_SECONDS:
                return Refusal(None, PATIENCE_SECONDS, "no answer")
    seconds = time.monotonic() - start
    if process.returncode not in (0, 1, 3):
        return Refusal(process.returncode, seconds, f"ended abnormally: see {deviate.log_of(out)}")
    report = deviate.read_report(out)
    problems = [played["problem"]["message"] for played in report["played"] if played["problem"]]
    return Refusal(process.returncode, seconds, "; ".join(problems) or report["reason"] or report["summary"])


def measure(settings: Settings) -> Result:
    seconds: dict[int, list[float]] = {SMALL: [], LARGE: []}
    with pages.serving() as origin:
        for number in range(settings.repeats or ROUNDS):
            for size, times in seconds.items():
                task = clicks.Clicks(f"{origin}/mixture/{size}/0", "button", pages.BUTTON, FEW, MANY)
                times.append(clicks.deviate_seconds(settings, task, settings.out / f"{size}-elements-{number + 1}"))
        refusal = open_past_the_limit(settings, origin)
    ratio = median(seconds[LARGE]) / median(seconds[SMALL])
    figures = [
        Figure(
            f"A step on {LARGE:,} elements, against {SMALL:,}",
            f"{ratio:.2f} times the time: {clicks.describe(seconds[LARGE])} against {clicks.describe(seconds[SMALL])}",
            f"at most {GREATEST_RATIO} times",
            ratio <= GREATEST_RATIO,
        ),
        Figure(
            f"A page of {PAST_THE_LIMIT:,} links",
            f"status {refusal.status} after {refusal.seconds:.1f} s: {refusal.message}",
            "a message that names the limit",
            refusal.status in (1, 3) and bool(NAMES_THE_LIMIT.search(refusal.message)),
        ),
    ]
    return Result(figures, {"step_seconds": seconds, "past_the_limit": refusal})
