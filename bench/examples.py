"""Runs a crate's example, for what the `deviate` program can't measure."""

import json
import os
from pathlib import Path
from typing import Any

from bench import processes
from bench.settings import HOME


def run(crate: str, example: str, arguments: processes.Command, log: Path) -> Any:  # noqa: ANN401
    """Gives the JSON on the last line of its output."""
    command: list[str | Path] = ["cargo", "run", "--quiet", "--release", "--locked"]
    command += ["--manifest-path", HOME.parent / "Cargo.toml", "--package", f"deviate-{crate}", "--example", example]
    # The command works in another folder, where a relative one would mean a second build.
    variables = {"CARGO_TARGET_DIR": Path(os.environ.get("CARGO_TARGET_DIR") or HOME.parent / "target").resolve()}
    processes.require_success(processes.run([*command, "--", *arguments], log, variables), log)
    return json.loads(log.read_text().splitlines()[-1])
