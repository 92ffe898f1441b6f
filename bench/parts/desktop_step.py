"""The time of a step (act, settle, read the screen) in galculator, beside pyatspi, and how steadily flows pass.

Both click 7, 8, 9, 4 and C by turns, and check the display after each click. Deviate plays a flow of 5 clicks and one
of 105, and the difference of their `played[].seconds` is divided by 100. pyatspi's last 100 of 105 clicks are timed
inside its script. It is told what the display will show and waits for nothing else, where Deviate waits for the program
to come to rest. The tools take turns for 7 rounds, and the medians of the rounds' means are compared.
"""

import json
from pathlib import Path
from statistics import fmean, median

from bench import clicks, deviate, processes
from bench.results import Figure, Result
from bench.settings import HOME, PROGRAMS, Settings

ROUNDS = 7
FEW, MANY = 5, 105
KEYS = [("7", "7"), ("8", "78"), ("9", "789"), ("4", "7894"), ("C", "0")]
LONGEST_STEP = 0.1
REPLAYS = 30


def deviate_seconds(settings: Settings, folder: Path) -> float:
    folder.mkdir(parents=True)
    flows = [folder / f"{count}-clicks.flow" for count in (FEW, MANY)]
    turn = "".join(f'click button "{key}"\nexpect textbox is "{shown}"\n' for key, shown in KEYS)
    for flow, count in zip(flows, (FEW, MANY), strict=True):
        flow.write_text(turn * (count // len(KEYS)))
    return clicks.seconds_between(settings, ["--app", "galculator"], flows, folder) / (MANY - FEW)


def pyatspi_seconds(folder: Path) -> float:
    log, steps = folder / "pyatspi.log", json.dumps(KEYS * (MANY // len(KEYS)))
    session: list[str | Path] = ["xvfb-run", "--auto-servernum", "--server-args=-noreset", "dbus-run-session"]
    command = [*session, "/usr/bin/python3", HOME / "pyatspi_clicks.py", steps]
    processes.run_to_success(command, log, {"HOME": folder, "GSETTINGS_BACKEND": "memory"})
    return fmean(
        json.loads(next(line for line in log.read_text().splitlines() if line.startswith("{")))["seconds"][FEW:]
    )


def passes(settings: Settings, app: str) -> Figure:
    report = deviate.report_of(
        settings, ["run", *[PROGRAMS / f"{app}.flow"] * REPLAYS, "--app", app], settings.out / app
    )
    passed = sum(played["problem"] is None for played in report["played"])
    return Figure(f"7 times 6 is 42 in {app}", f"{passed} of {REPLAYS}", "all", passed == REPLAYS)


def measure(settings: Settings) -> Result:
    ours, theirs = [], []
    for number in range(settings.repeats or ROUNDS):
        ours.append(deviate_seconds(settings, settings.out / f"round-{number + 1}"))
        theirs.append(pyatspi_seconds(settings.out / f"round-{number + 1}"))
    ratio = median(theirs) / median(ours)
    value = f"{clicks.describe(ours)} against {clicks.describe(theirs)}: {ratio:.2f} times as fast"
    step = Figure("One step in galculator, against pyatspi", value, "under 100 ms", median(ours) < LONGEST_STEP)
    figures = [step, passes(settings, "galculator"), passes(settings, "speedcrunch")]
    return Result(figures, {"deviate_seconds": ours, "pyatspi_seconds": theirs})
