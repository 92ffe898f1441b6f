"""What a part gives back, as JSON and as Markdown."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bench.settings import Settings


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Result:
    figures: list[Figure]
    raw: object
    notes: list[str] = field(default_factory=list)


def save(file: Path, result: Result, conditions: dict[str, str], settings: Settings) -> None:
    record = {"conditions": conditions, "settings": asdict(settings), **asdict(result)}
    file.write_text(json.dumps(record, indent=2, default=str) + "\n")


def row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in cells) + " |"


def verdict(figure: Figure, settings: Settings) -> str:
    if figure.met is None:
        return ""
    return ("met" if figure.met else "missed") + (" (trial)" if settings.is_trial else "")


def markdown(results: dict[str, Result], conditions: dict[str, str], settings: Settings) -> str:
    lines = [row("Part", "Figure", "Measured", "Target", "Verdict"), "|---|---|---|---|---|"]
    for part, result in results.items():
        lines += [row(part, each.name, each.value, each.target, verdict(each, settings)) for each in result.figures]
    sections = {part: result.notes for part, result in results.items() if result.notes}
    sections["Conditions"] = [f"{name}: {value}" for name, value in conditions.items()]
    for heading, notes in sections.items():
        lines += ["", f"## {heading}", "", *(f"- {note}" for note in notes)]
    return "\n".join(lines) + "\n"
