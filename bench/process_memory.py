"""Reads processes' memory from /proc, in megabytes of a million bytes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def read(file: Path) -> str:
    """A process may end at any moment, and then it holds nothing."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return file.read_text()
    return ""


def megabytes(process: int, file: str, field: str) -> float:
    found = re.search(rf"^{field}:\s*(\d+) kB", read(Path(f"/proc/{process}/{file}")), re.MULTILINE)
    return int(found[1]) * 1024 / 1e6 if found else 0


def parents() -> dict[int, int]:
    statuses = {int(folder.name): read(folder / "status") for folder in Path("/proc").glob("[0-9]*")}
    return {child: int(found[1]) for child, text in statuses.items() if (found := re.search(r"PPid:\s*(\d+)", text))}


def descendants(process: int, parent_of: dict[int, int]) -> Iterator[int]:
    for child, parent in parent_of.items():
        if parent == process:
            yield child
            yield from descendants(child, parent_of)


def peak(process: int) -> float:
    return megabytes(process, "status", "VmHWM")


def of_descendants(process: int) -> float:
    return sum(megabytes(child, "smaps_rollup", "Pss") for child in descendants(process, parents()))
