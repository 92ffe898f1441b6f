"""Clicks galculator's keys through pyatspi, and prints the seconds of each step. Needs a screen and a session bus.

A step finds the key by its role and name, clicks it through XTEST, waits until the display shows the result, and reads
the role, name, states and place of all that shows.
"""

import json
import subprocess
import sys
import time
from typing import Any

import pyatspi  # type: ignore[import-not-found]

Widget = tuple[str, str, Any]
LONGEST_WAIT = 30


def read(node: Any) -> list[Widget]:  # noqa: ANN401
    showing = [child for child in node if child.getState().contains(pyatspi.STATE_SHOWING)]
    for child in showing:
        child.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    return [each for child in showing for each in [(child.getRoleName(), child.name, child), *read(child)]]


def main(steps: list[tuple[str, str]]) -> list[float]:
    widgets: list[Widget] = []
    deadline = time.monotonic() + LONGEST_WAIT
    while not any(role == "text" for role, _, _ in widgets) and time.monotonic() < deadline:
        time.sleep(0.5)
        widgets = [widget for program in pyatspi.Registry.getDesktop(0) for widget in read(program)]
    program = widgets[0][2].parent
    seconds = []
    for key, shown in steps:
        start = time.monotonic()
        button = next(node for role, name, node in widgets if (role, name) == ("toggle button", key))
        display = next(node for role, _, node in widgets if role == "text").queryText()
        left, top, width, height = button.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
        pyatspi.Registry.generateMouseEvent(left + width // 2, top + height // 2, "b1c")
        while display.getText(0, -1) != shown:
            if time.monotonic() > start + LONGEST_WAIT:
                raise TimeoutError(f"{key} did not give {shown}")
        widgets = read(program)
        seconds.append(time.monotonic() - start)
    return seconds


if __name__ == "__main__":
    with subprocess.Popen(["galculator"]) as galculator:
        try:
            print(json.dumps({"seconds": main(json.loads(sys.argv[1]))}), flush=True)
        finally:
            galculator.kill()
