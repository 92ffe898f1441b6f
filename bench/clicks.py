"""Times one click of Deviate's or of Playwright's on one of the harness's pages."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from bench import deviate, pages, processes
from bench.settings import HOME, Settings


@dataclass(frozen=True)
class Clicks:
    """The clicks after the first `few`, up to `many`, are timed."""

    url: str
    role: str
    name: str
    few: int
    many: int


def write_flow(clicks: Clicks, count: int, folder: Path) -> Path:
    steps = [f'click {clicks.role} "{clicks.name}"'] * count
    file = folder / f"{count}-clicks.flow"
    file.write_text("\n".join([f'open "{clicks.url}"', *steps, f'expect text "{pages.text_after(count)}"\n']))
    return file


def deviate_seconds(settings: Settings, clicks: Clicks, folder: Path) -> float:
    folder.mkdir(parents=True, exist_ok=True)
    flows = [write_flow(clicks, count, folder) for count in (clicks.few, clicks.many)]
    return seconds_between(settings, [], flows, folder) / (clicks.many - clicks.few)


def seconds_between(settings: Settings, options: list[str], flows: list[Path], folder: Path) -> float:
    """How much longer the second flow takes than the first."""
    short, long = flows
    # The first flow in a new browser is slower, which would make the difference too small.
    report = deviate.report_of(settings, ["run", short, short, long, "--workers", 1, *options], folder / "deviate")
    if report["status"] != "passed":
        raise RuntimeError(f"{report['summary']}: see {deviate.log_of(folder / 'deviate')}")
    _, few, many = (float(played["seconds"]) for played in report["played"])
    return many - few


def playwright_seconds(settings: Settings, clicks: Clicks, folder: Path) -> float:
    task = asdict(clicks) | {"browser": str(settings.browser), "lastText": pages.text_after(clicks.many)}
    log = folder / "playwright.log"
    processes.run_to_success(["node", HOME / "playwright-clicks.js", json.dumps(task)], log)
    return float(log.read_text().splitlines()[-1])


def describe(seconds: list[float]) -> str:
    return f"{median(seconds) * 1000:.1f} ms ({min(seconds) * 1000:.1f} to {max(seconds) * 1000:.1f})"
