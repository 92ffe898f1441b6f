"""Runs a server on a free loopback port."""

import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from bench import processes

HOST = "127.0.0.1"
LONGEST_START_SECONDS = 120


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def serving(
    command: processes.Command, port: int, log: Path, variables: Mapping[str, Path] | None = None
) -> Iterator[str]:
    """Gives the server's origin once it listens."""
    deadline = time.monotonic() + LONGEST_START_SECONDS
    with processes.started(command, log, variables) as server:
        while not is_listening(port):
            if processes.has_ended(server, within=0.1) or time.monotonic() > deadline:
                raise RuntimeError(f"a server did not start: see {log}")
        yield f"http://{HOST}:{port}"
