"""Whether the real apps' happy paths pass every time.

One `deviate run` plays each of an app's flows 20 times, with `--reset` before each. That is done on the idle machine,
and again beside one spinning process for each core. TodoMVC's flow is played on five of its frameworks. A play that
Deviate didn't get to counts as failed.
"""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from bench import deviate, machine, processes, real_apps
from bench.results import Figure, Result
from bench.settings import Settings

REPEATS = 20
FRAMEWORKS = ["vanillajs", "react", "vue", "backbone", "emberjs"]
SPIN = ["sh", "-c", "while :; do :; done"]


@dataclass(frozen=True)
class Tally:
    flow: str
    passes: int
    plays: int
    problems: list[str]


def play(settings: Settings, load: str, app: str) -> list[Tally]:
    flows, repeats = real_apps.flows(settings, app), settings.repeats or REPEATS
    sites = {f"{app}-{name}": f"/examples/{name}/" for name in FRAMEWORKS} if app == "todomvc" else {app: "/"}
    tallies = []
    for site, path in sites.items():
        folder = settings.out / site / load
        with real_apps.serving(settings, app, folder, path) as arguments:
            report = deviate.report_of(settings, ["run", *flows * repeats, *arguments], folder / "run")
        for flow in flows:
            plays = [played for played in report["played"] if played["source"] == str(flow)]
            problems = [f"line {each['line']}: {each['problem']['message']}" for each in plays if each["problem"]]
            unplayed = [f"not played: {report['reason']}"] if len(plays) < repeats else []
            tallies.append(Tally(f"{site}/{flow.stem}", len(plays) - len(problems), repeats, problems + unplayed))
    return tallies


def play_all(settings: Settings, apps: list[str], load: str, spinners: int) -> list[Tally]:
    with ExitStack() as stack:
        for _ in range(spinners):
            stack.enter_context(processes.started(SPIN, settings.out / "spinners.log"))
        by_app = real_apps.side_by_side(settings, partial(play, settings, load), apps)
    return [tally for tallies in by_app.values() for tally in tallies]


def measure(settings: Settings) -> Result:
    apps = real_apps.installed(settings)
    figures, notes, raw = [], [], {}
    for load, spinners in {"idle": 0, "busy": machine.cores()}.items():
        raw[load] = tallies = play_all(settings, apps, load, spinners)
        unsteady = [tally for tally in tallies if tally.passes < tally.plays]
        name = f"Flows that pass {tallies[0].plays} times of {tallies[0].plays}, {load} cores"
        figures.append(Figure(name, f"{len(tallies) - len(unsteady)} of {len(tallies)}", "all", not unsteady))
        for tally in unsteady:
            problems = "; ".join(dict.fromkeys(tally.problems))
            notes.append(f"{tally.flow}, {load}: {tally.passes} of {tally.plays}; {problems}")
    return Result(figures, raw, [*notes, real_apps.versions_note(settings, apps)])
