"""Other tools' own models, with the usual effort: the 2023 CT competition's in ACTS's format, and PICT's samples.

CAgen's and PICT's sizes are the recorded ones. The competition's models for which CAgen has none count for time alone.
"""

from statistics import geometric_mean, mean

from bench import covering, timing
from bench.results import Figure, Result
from bench.settings import Settings
from bench.timing import Run

MOST_SECONDS = 10
BAD_INPUT = 2


def competition(settings: Settings) -> Result:
    recorded = [row for row in covering.table(settings, "acts/competition_2023.tsv") if row["strength"] == "2"]
    cagen = {row["model"]: row["cagen_size"] for row in recorded}
    runs = {
        model.stem: covering.cover(settings, model, [], settings.out / f"{model.stem}.tsv")
        for model in sorted(settings.shared.glob("covering/acts/*.txt"))
    }
    pairs = [(run.rows, int(cagen[name])) for name, run in runs.items() if cagen[name] != "NA"]
    ours, theirs = mean(rows for rows, _ in pairs), mean(rows for _, rows in pairs)
    ratio = geometric_mean(rows / other for rows, other in pairs)
    slowest = max(runs, key=lambda name: runs[name].seconds)
    figures = [
        Figure(
            f"The slowest of {len(runs)} ACTS models",
            f"{runs[slowest].seconds:.1f} s ({slowest})",
            f"under {MOST_SECONDS} s",
            runs[slowest].seconds < MOST_SECONDS,
        ),
        Figure(
            f"Rows against CAgen's, on {len(pairs)} of them",
            f"{ours:.1f} against {theirs:.1f} on the mean; {ratio:.3f} times on the geometric mean",
            "no more",
            ours <= theirs and ratio <= 1,
        ),
    ]
    notes = [f"{name}: {run.rows} rows in {run.seconds:.2f} s; CAgen {cagen[name]}" for name, run in runs.items()]
    return Result(figures, runs, notes)


def samples(settings: Settings) -> Result:
    folder, notes, ratios, wrong = settings.shared / "covering/pict", [], [], 0
    runs: dict[str, Run] = {}
    for number, row in enumerate(covering.table(settings, "pict/expected.tsv")):
        name, options = f"{row['model']} {row['options']}".strip(), row["options"].split()
        options = [option.replace("/e:", f"/e:{folder}/") for option in options]
        run = timing.timed([settings.binary, folder / row["model"], *options], settings.out / f"pict-{number}.tsv")
        runs[name] = run
        if run.status != (0 if row["pict_exit"] == "0" else BAD_INPUT):
            wrong += 1
            notes.append(f"{name}: status {run.status}, and PICT's is {row['pict_exit']}")
        elif not run.status:
            ratios.append(run.rows / int(row["pict_rows"]))
            notes += [f"{name}: {run.rows} rows against PICT's {row['pict_rows']}"] if ratios[-1] > 1 else []
    figures = [
        Figure("PICT's samples accepted or rejected alike", f"{len(runs) - wrong} of {len(runs)}", "all", not wrong),
        Figure("Their rows against PICT's", f"{geometric_mean(ratios):.3f} times"),
    ]
    return Result(figures, runs, notes)


def measure(settings: Settings) -> Result:
    acts, pict = competition(settings), samples(settings)
    return Result(acts.figures + pict.figures, {"acts": acts.raw, "pict": pict.raw}, acts.notes + pict.notes)
