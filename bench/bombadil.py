"""Lets Bombadil explore the shop, started and kept signed in as the shared folder's `zoo/peers.py` does it."""

import importlib
import json
import os
import shlex
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from bench import processes
from bench.settings import PEERS, Settings


@cache
def shared_peers(shared: Path) -> ModuleType:
    # The shared folder is left as it was found.
    sys.dont_write_bytecode = True
    sys.path.append(str(shared / "zoo"))
    return importlib.import_module("peers")


def explore(settings: Settings, url: str, seconds: int, folder: Path) -> tuple[int, float]:
    """The actions in its trace, and the seconds from the trace's first entry to its last."""
    peers, browser, log = shared_peers(settings.shared), folder / "browser", folder / "bombadil.log"
    folder.mkdir(parents=True, exist_ok=True)
    browser.write_text(f'#!/bin/sh\nexec {shlex.quote(str(settings.browser))} {peers.FLAGS} "$@"\n')
    browser.chmod(0o755)
    command = [str(PEERS / ".bin/bombadil"), "browser", "test", url, "--headless", "--cookie", "visitor=peer"]
    command += ["--time-limit", f"{seconds}s", "--output-path", str(folder / "bombadil")]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []

    peers.keep_signed_in(url)
    with processes.started(command, log, {"CHROME": browser}) as peer:
        while not processes.has_ended(peer, within=0.5):
            peers.keep_signed_in(url)

    # Its exit status also tells of violated properties, so the trace decides whether it ran.
    trace = [json.loads(line) for line in (folder / "bombadil/trace.jsonl").read_bytes().splitlines()]
    actions = sum(entry["action"] is not None for entry in trace)
    if not actions:
        raise RuntimeError(f"Bombadil took no action: see {log}")
    return actions, (trace[-1]["timestamp"] - trace[0]["timestamp"]) / 1e6
