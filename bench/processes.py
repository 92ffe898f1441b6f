"""Starts processes, and ends them by their id. Each leads a group of its own, so that its children end with it."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

Command = Sequence[str | Path | int]
Process = subprocess.Popen[bytes]

GRACE_SECONDS = 15
stopping = threading.Event()


def stop_on_signals() -> None:
    """A flag reaches every thread, and unlike an exception it can't land in the middle of a clean-up."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())


def check_not_stopping() -> None:
    if stopping.is_set():
        raise KeyboardInterrupt


def has_ended(process: Process, *, within: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(within)
    check_not_stopping()
    return process.returncode is not None


def end(process: Process) -> None:
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        os.killpg(process.pid, signal.SIGINT)
        process.wait(GRACE_SECONDS)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextmanager
def started(command: Command, log: Path, variables: Mapping[str, str | Path] | None = None) -> Iterator[Process]:
    """The command works in the log's folder, where no `deviate.toml` of the caller's can change it."""
    check_not_stopping()
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as output:
        process = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.parent,
            env={**os.environ, **(variables or {})},
            process_group=0,
        )
    try:
        yield process
    finally:
        end(process)


def run(command: Command, log: Path, variables: Mapping[str, str | Path] | None = None) -> int:
    with started(command, log, variables) as process:
        while not has_ended(process, within=0.5):
            pass
        return process.returncode


def require_success(status: int, log: Path) -> None:
    if status:
        raise RuntimeError(f"a command ended with status {status}: see {log}")


def run_to_success(command: Command, log: Path, variables: Mapping[str, str | Path] | None = None) -> None:
    require_success(run(command, log, variables), log)
