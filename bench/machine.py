"""The hardware and the versions that a run was made with."""

import json
import os
import platform
import re
import subprocess
from pathlib import Path

from bench.settings import HOME, Settings


def cores() -> int:
    return len(os.sched_getaffinity(0))


def version(program: Path | str) -> str:
    return subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout.strip()


def describe(settings: Settings) -> dict[str, str]:
    models = set(re.findall(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    pins = json.loads((HOME / "package.json").read_text())["dependencies"]
    return {
        "Processor": ", ".join([*models, f"{cores()} cores"]),
        "Memory": f"{os.sysconf('SC_PHYS_PAGES') * os.sysconf('SC_PAGE_SIZE') / 1e9:.1f} GB",
        "System": f"{platform.freedesktop_os_release()['PRETTY_NAME']}, {platform.platform()}",
        "Load at the start": f"{os.getloadavg()[0]:.2f}",
        "Deviate": version(settings.binary),
        "Browser": version(settings.browser),
        "Python": platform.python_version(),
        "Node": version("node"),
        "Playwright": pins["playwright-core"],
        "Bombadil": pins["@antithesishq/bombadil"],
    }
