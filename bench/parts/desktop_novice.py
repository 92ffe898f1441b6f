"""Kasik and George's experiment in mousepad, and the search for a crash that is planted two dialogs off a path.

The flow opens a file, strays, edits and saves. Each mode searches for 60 s with each of seeds 1 to 3, scored by the
paper's table alone, and pullback once more with the usual reward. The counts of the three searches are added up.
"""

from bench import deviate
from bench.deviate import Json
from bench.results import Figure, Result
from bench.settings import PROGRAMS, Settings

SECONDS, SECONDS_FOR_CRASH = 60, 30
SEEDS = [1, 2, 3]
TRIALS = [("pullback", "paper"), ("meander", "paper"), ("standalone", "paper"), ("pullback", "discovery")]


def searches(settings: Settings, name: str, seconds: int, arguments: list[str]) -> list[Json]:
    search = ["explore", *arguments, "--time", str(settings.seconds or seconds), "--seed"]
    seeds = settings.seeds or SEEDS
    reports = [deviate.report_of(settings, [*search, seed], settings.out / f"{name}-{seed}") for seed in seeds]
    for report in reports:
        deviate.require_whole_search(report)
    return reports


def experiment(settings: Settings, mode: str, reward: str) -> tuple[Figure, list[Json]]:
    task = [str(PROGRAMS / "edit.flow"), "--app", "mousepad", "--home", str(PROGRAMS / "home")]
    reports = searches(settings, f"{mode}-{reward}", SECONDS, [*task, "--mode", mode, "--reward", reward])
    names = ["runs", "finished_runs", "moves", "moves_in_same_window"]
    runs, finished, moves, in_place = (sum(report["search"][name] for report in reports) for name in names)
    task_done = "no task" if mode == "standalone" else f"{finished} of {runs} runs ({finished / runs:.0%}) did the task"
    value = f"{task_done}; {in_place} of {moves} inputs ({in_place / moves:.0%}) stayed in one window; "
    value += f"{runs} runs, {sum(len(report['findings']) for report in reports)} findings"
    return Figure(f"Mousepad, {mode} with the {reward} reward", value), [report["search"] for report in reports]


def planted_crash(settings: Settings) -> Figure:
    task = [str(PROGRAMS / "planner.flow"), "--app", f"/usr/bin/python3 '{PROGRAMS / 'planner.py'}'"]
    reports = searches(settings, "planner", SECONDS_FOR_CRASH, task)
    found = sum([len(deviate.strays(each)) for each in report["findings"]] == [3] for report in reports)
    name = "Searches whose one finding is the planted crash, shrunk to its three clicks"
    return Figure(name, f"{found} of {len(reports)}", "all", found == len(reports))


def measure(settings: Settings) -> Result:
    measured = [experiment(settings, mode, reward) for mode, reward in TRIALS]
    return Result([*(figure for figure, _ in measured), planted_crash(settings)], [raw for _, raw in measured])
