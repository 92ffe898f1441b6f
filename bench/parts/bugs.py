"""Whether searches find four real bugs in real apps.

Each search starts from the bug's happy-path flow, and has 5 minutes, `--reset` and seed 1. Shrinking has as long again.
A bug counts when a confirmed finding is that bug (see `known_bugs`), was shrunk to the end, and makes `deviate run`
exit with 1 on restored data.
"""

from dataclasses import dataclass
from functools import partial

from bench import deviate, processes, real_apps
from bench.known_bugs import BUGS
from bench.results import Figure, Result
from bench.settings import Settings

SECONDS = 300
FEWEST_BUGS = 3


@dataclass(frozen=True)
class Match:
    finding: str
    shrunk: bool
    replays: bool


@dataclass(frozen=True)
class Hunt:
    search: str
    matches: list[Match]
    other_findings: list[str]

    @property
    def counts(self) -> bool:
        return any(match.shrunk and match.replays for match in self.matches)

    @property
    def outcome(self) -> str:
        if self.counts:
            return "found, shrunk and replaying"
        flaws = ("not replaying" if match.shrunk else "not shrunk" for match in self.matches)
        return f"found, but {', '.join(flaws)}" if self.matches else "not found"


def hunt(settings: Settings, app: str) -> Hunt:
    bug, folder = BUGS[app], settings.out / app
    flow, out = settings.shared / f"apps/flows/{app}/{bug.flow}.flow", folder / "search"
    matches = []
    with real_apps.serving(settings, app, folder) as arguments:
        report = deviate.report_of(settings, [*deviate.search_arguments(settings, SECONDS), flow, *arguments], out)
        for finding in filter(bug.explains, report["findings"]):
            replay = folder / f"replay-{finding['number']}"
            command = deviate.command(settings, ["run", out / finding["file"], *arguments], replay)
            status = processes.run(command, deviate.log_of(replay))
            matches.append(Match(deviate.describe(finding, out), finding["shrunk"], status == 1))
    others = [deviate.describe(finding, out) for finding in report["findings"] if not bug.explains(finding)]
    return Hunt(deviate.describe_search(report), matches, others)


def measure(settings: Settings) -> Result:
    hunts = real_apps.side_by_side(settings, partial(hunt, settings), real_apps.installed(settings, BUGS))
    count = sum(each.counts for each in hunts.values())
    figures = [Figure("Real bugs", f"{count} of {len(hunts)}", f"at least {FEWEST_BUGS}", count >= FEWEST_BUGS)]
    notes = []
    for app, each in hunts.items():
        figures.append(Figure(f"{app}/{BUGS[app].flow}", f"{each.outcome}; {each.search}"))
        notes += [f"{app}, the bug: {match.finding}" for match in each.matches]
        notes += [f"{app}, something else: {finding}" for finding in each.other_findings]
    return Result(figures, hunts, [*notes, real_apps.versions_note(settings, hunts)])
