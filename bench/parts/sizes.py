"""Suites' sizes against the best published, by the shared folder's scorer, which checks each suite on its own."""

import re

from bench import covering, processes
from bench.results import Figure, Result
from bench.settings import Settings

# The strength, the seconds for each model, and the greatest geometric mean of size over best size.
TARGETS = [(2, 2, 1.02), (3, 10, 1.06)]
MODEL = re.compile(r"^(\S+) +(\d+) rows in .* best +(\d+)", re.MULTILINE)
SUMMARY = re.compile(r"^([\d.]+) x the best published size over (\d+) models", re.MULTILINE)


def measure(settings: Settings) -> Result:
    scorer: processes.Command = [covering.python(settings), "-B", settings.shared / "covering/score.py"]
    figures, raw, notes = [], {}, []
    for strength, seconds, most in TARGETS:
        log, time = settings.out / f"strength-{strength}.log", f"{settings.seconds or seconds}s"
        status = processes.run([*scorer, settings.binary, strength, "--most", str(most), "--", "--time", time], log)
        summary = SUMMARY.search(log.read_text())
        if not summary:
            raise RuntimeError(f"the scorer gave no score: see {log}")
        sizes = {name: (int(rows), int(best)) for name, rows, best in MODEL.findall(log.read_text())}
        reached = sum(rows <= best for rows, best in sizes.values())
        value = f"{summary[1]} times; {reached} of {summary[2]} models at or under it"
        name = f"Size against the best published, strength {strength} in {time}"
        figures.append(Figure(name, value, f"at most {most}", status == 0))
        differing = [f"{name} {rows} against {best}" for name, (rows, best) in sizes.items() if rows != best]
        notes.append(f"Strength {strength}: {', '.join(differing)}")
        raw[strength] = sizes
    return Result(figures, raw, notes)
