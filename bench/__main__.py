"""Runs the chosen parts in turn, saves each as it ends, and prints the table."""

import os
import shutil
import sys
import traceback
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bench import machine, options, processes, results
from bench.parts import PARTS
from bench.results import Figure, Result
from bench.settings import Settings


def attempt(name: str, settings: Settings) -> Result:
    """A part that breaks must not cost the hours of parts after it."""
    try:
        return PARTS[name](settings)
    except Exception as error:
        traceback.print_exc()
        return Result([Figure("The part ran to its end", str(error), "yes", met=False)], traceback.format_exc())


def main() -> int:
    names, settings = options.parse()
    processes.stop_on_signals()
    os.environ["DEVIATE_BROWSER"] = str(settings.browser)

    folder = settings.out / datetime.now(UTC).strftime("%Y-%m-%dT%H-%M-%SZ")
    folder.mkdir(parents=True)
    # A build during the run would otherwise change what is measured.
    settings = replace(settings, binary=Path(shutil.copy(settings.binary, folder / "deviate")))
    conditions = machine.describe(settings) | {"Jobs": str(settings.jobs)}

    finished: dict[str, Result] = {}
    try:
        for name in names:
            print(f"Measuring {name} in {folder / name}", file=sys.stderr)
            (folder / name).mkdir()
            finished[name] = attempt(name, replace(settings, out=folder / name))
            results.save(folder / name / "result.json", finished[name], conditions, settings)
            (folder / "summary.md").write_text(results.markdown(finished, conditions, settings))
    except KeyboardInterrupt:
        return 130
    finally:
        print(results.markdown(finished, conditions, settings))
    return int(any(figure.met is False for result in finished.values() for figure in result.figures))


if __name__ == "__main__":
    sys.exit(main())
