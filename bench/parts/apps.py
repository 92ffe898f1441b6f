"""What a search finds in each real app, for a person to read. There is no verdict.

One search of 3 minutes takes all of an app's flows, with `--reset` and seed 1. TodoMVC is explored on React.
"""

from functools import partial

from bench import deviate, real_apps
from bench.deviate import Json
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 180
PATHS = {"todomvc": "/examples/react/"}


def explore(settings: Settings, app: str) -> Json:
    folder, search = settings.out / app, deviate.search_arguments(settings, SECONDS)
    with real_apps.serving(settings, app, folder, PATHS.get(app, "/")) as arguments:
        return deviate.report_of(settings, [*search, *real_apps.flows(settings, app), *arguments], folder / "search")


def measure(settings: Settings) -> Result:
    reports = real_apps.side_by_side(settings, partial(explore, settings), real_apps.installed(settings))
    figures = [Figure(app, deviate.describe_search(report)) for app, report in reports.items()]
    notes = [
        f"{app}{remark}: {deviate.describe(finding, settings.out / app / 'search')}"
        for app, report in reports.items()
        for kind, remark in (("findings", ""), ("flaky", ", flaky"))
        for finding in report[kind]
    ]
    raw = {app: {key: report[key] for key in ("status", "seconds", "search")} for app, report in reports.items()}
    return Result(figures, raw, [*notes, real_apps.versions_note(settings, reports)])
