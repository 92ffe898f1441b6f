"""`derive` against the shared reference models, and on every shared specification and diagram.

Each file is derived once, timed as a whole program. Its model then goes to `deviate cover` and to PICT.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from bench import covering, processes, timing
from bench.results import Figure, Result
from bench.settings import Settings

SCORE = re.compile(r"P=([\d.]+) \S+ R=([\d.]+) \S+ F1=([\d.]+)")
# The model of the paper's own example must have a line for each of these.
WITHDRAWAL = [
    r"account type: savings, checking",
    r"amount: 10000, ~?10001",
    r"ATM cash: .*",
    r"account balance: .*",
    r"cancel.*: .*",
    r'IF \[account type\] = "savings" THEN \[amount\] = 10000;',
]


@dataclass(frozen=True)
class Derived:
    name: str
    status: int
    seconds: float
    is_covered: bool
    suits_pict: bool


def derive(settings: Settings, python: Path, file: Path) -> Derived:
    model, ours, theirs = (settings.out / f"{file.name}.{extension}" for extension in ("pict", "tsv", "pict.tsv"))
    run = timing.timed([settings.binary, "derive", file], model)
    if run.status:
        return Derived(file.name, run.status, run.seconds, is_covered=False, suits_pict=False)
    covered = timing.timed([settings.binary, "cover", model], ours)
    pict = timing.timed([python, "-m", "pypict", model], theirs)
    # PICT ends with status 0 even when it has refused a model, or read only a part of it.
    has_all_columns = ours.read_text().partition("\n")[0] == theirs.read_text().partition("\n")[0]
    return Derived(file.name, 0, run.seconds, covered.status == 0, pict.rows > 0 and has_all_columns)


def measure(settings: Settings) -> Result:
    folder, log = settings.shared / "usecases", settings.out / "score.log"
    processes.run_to_success([folder / "score.sh", settings.binary], log)
    scores = [line for line in log.read_text().splitlines() if SCORE.search(line)]
    (precision, recall, harmonic), values = ([float(each) for each in found] for found in SCORE.findall(scores[-1]))

    python = covering.python(settings)
    files = [derive(settings, python, file) for file in sorted([*folder.glob("specs/*"), *folder.glob("uml/*/*")])]
    models = [each for each in files if each.status == 0]
    covered, accepted = sum(each.is_covered for each in models), sum(each.suits_pict for each in models)
    slowest = max(files, key=lambda each: each.seconds)
    withdrawal = (settings.out / "atm_withdrawal.txt.pict").read_text()
    lines = sum(re.search(f"^{line}$", withdrawal, re.MULTILINE) is not None for line in WITHDRAWAL)
    figures = [
        Figure("Parameter F1", f"{harmonic:.3f}, at a precision of {precision:.3f}", "0.75", harmonic >= 0.75),
        Figure("Parameter recall", f"{recall:.3f}", "0.80", recall >= 0.8),
        Figure("Value F1", f"{values[2]:.3f}", "0.60", values[2] >= 0.6),
        Figure("Lines of the paper's example", f"{lines} of {len(WITHDRAWAL)}", "all", lines == len(WITHDRAWAL)),
        Figure("The slowest file", f"{slowest.seconds:.2f} s ({slowest.name})", "under 1 s", slowest.seconds < 1),
        Figure("Files that give a model", f"{len(models)} of {len(files)}"),
        Figure("Models that `cover` takes", f"{covered} of {len(models)}", "all", covered == len(models)),
        Figure("Models that PICT takes", f"{accepted} of {len(models)}", "all", accepted == len(models)),
    ]
    return Result(figures, files, scores[:-1])
