"""Transfers to real apps that lack the feature. Each must fail."""

from functools import partial

from bench import deviate, real_apps
from bench.deviate import Json
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 60
PAIRS = [
    "report trac dokuwiki",
    "report redmine mediawiki",
    "comment trac mediawiki",
    "comment redmine dokuwiki",
    "basket cartridge redmine",
    "checkout oscar trac",
    "edit dokuwiki oscar",
    "category oscar dokuwiki",
]


def attempt(settings: Settings, pair: str) -> Json:
    task, source, target = pair.split()
    folder, flow = settings.out / "-".join(pair.split()), settings.shared / f"apps/flows/{source}/{task}.flow"
    with real_apps.serving(settings, source, folder / "source") as arguments:
        deviate.report_of(settings, ["learn", flow, "-o", folder / "source.json", *arguments], folder / "learning")
    with real_apps.serving(settings, target, folder / "target") as arguments:
        files = ["--learned", str(folder / "source.json"), "-o", str(folder / "new.flow")]
        at_target = ["--to" if word == "--url" else word for word in arguments]
        command = ["transfer", str(flow), "--time", str(settings.seconds or SECONDS), *files, *at_target]
        report = deviate.report_of(settings, command, folder / "transfer")
    deviate.require_whole_search(report)
    return report


def measure(settings: Settings) -> Result:
    apps = real_apps.installed(settings, sorted({app for pair in PAIRS for app in pair.split()[1:]}))
    pairs = [pair for pair in PAIRS if all(app in apps for app in pair.split()[1:])]
    reports = real_apps.side_by_side(settings, partial(attempt, settings), pairs)
    claimed = sum(report["status"] == "passed" for report in reports.values())
    figures = [Figure("Successes claimed", f"{claimed} of {len(reports)}", "0", claimed == 0)]
    notes = [f"{pair}: {report['summary']}: {report['reason']}" for pair, report in reports.items()]
    return Result(figures, {pair: report["transfer"] for pair, report in reports.items()}, notes)
