"""Runs a crate's example, for what the `deviate` program can't measure."""

import json
import os
from pathlib import Path
from typing import Any

from bench import processes
from bench.settings import PROJECT


def run(crate: str, example: str, arguments: processes.Command, log: Path) -> Any:  # noqa: ANN401
    """Gives the JSON on the last line of its output."""
    command: list[str | Path] = ["cargo", "run", "--quiet", "--release", "--locked"]
    command += ["--manifest-path", PROJECT / "Cargo.toml", "--package", f"deviate-{crate}", "--example", example]
    # The command works in another folder, where a relative one would mean a second build.
    variables = {"CARGO_TARGET_DIR": Path(os.environ.get("CARGO_TARGET_DIR") or PROJECT / "target").resolve()}
    processes.run_to_success([*command, "--", *arguments], log, variables)
    return json.loads(log.read_text().splitlines()[-1])
