"""Times a whole program, and keeps what it prints."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from bench import processes
from bench.processes import Command


@dataclass(frozen=True)
class Run:
    status: int
    rows: int
    seconds: float
    megabytes: float


def timed(command: Command, printed: Path) -> Run:
    """From the program's start to its end, with the peak of its resident set."""
    processes.check_not_stopping()
    with printed.open("wb") as output, printed.with_suffix(".log").open("wb") as log:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    processes.check_not_stopping()
    return Run(process.returncode, printed.read_bytes().count(b"\n") - 1, seconds, usage.ru_maxrss * 1024 / 1e6)
