"""Memory over a search of 30 minutes on the shop with its faults, with the default number of workers.

Deviate's own peak is the kernel's high-water mark of its resident set, read 20 times a second until it exits, so it
covers shrinking and writing the report.

The browsers' memory is the sum of the proportional set sizes of Deviate's descendants, read each second of the search.
It swings as tabs open and close, so the medians of the first and last thirds are compared, and a rise of up to 5% is
taken as no growth. The slope is the least-squares line's through all samples.
"""

import time
from dataclasses import dataclass
from statistics import linear_regression, median

from bench import deviate, process_memory, processes, zoo
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 1800
MOST_MEGABYTES = 150
NOISE = 0.05


@dataclass(frozen=True)
class Sample:
    seconds: float
    megabytes: float


def watch(process: processes.Process, search_seconds: int) -> tuple[float, list[Sample]]:
    start, peak = time.monotonic(), 0.0
    samples: list[Sample] = []
    while not processes.has_ended(process, within=0.05):
        peak = max(peak, process_memory.peak(process.pid))
        elapsed = time.monotonic() - start
        if len(samples) + 1 <= min(elapsed, search_seconds):
            samples.append(Sample(elapsed, process_memory.of_descendants(process.pid)))
    return peak, samples


def growth(samples: list[Sample]) -> list[Figure]:
    sizes, third = [sample.megabytes for sample in samples], max(len(samples) // 3, 1)
    first, last = median(sizes[:third]), median(sizes[-third:])
    slope = linear_regression([sample.seconds / 60 for sample in samples], sizes).slope
    value = f"{first:.0f} MB, then {last:.0f} MB ({last / first - 1:+.1%})"
    return [
        Figure("Browsers, first and last third", value, f"no growth (within {NOISE:.0%})", last <= first * (1 + NOISE)),
        Figure("Browsers, slope", f"{slope:+.2f} MB a minute"),
    ]


def measure(settings: Settings) -> Result:
    out = settings.out / "search"
    with zoo.serving(settings) as url:
        search = [*deviate.search_arguments(settings, SECONDS), zoo.flow(settings), "--url", url]
        with processes.started(deviate.command(settings, search, out), deviate.log_of(out)) as process:
            peak, samples = watch(process, settings.seconds or SECONDS)
    report = deviate.read_report(out)
    deviate.require_whole_search(report)
    own = Figure("Deviate's own peak", f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)
    raw = {"peak_megabytes": peak, "search": report["search"], "browsers": samples}
    return Result([own, *growth(samples)], raw, [deviate.describe_search(report)])
