"""Calls Deviate's command line, and reads its report."""

import json
from pathlib import Path
from typing import Any

from bench import processes
from bench.processes import Command
from bench.settings import Settings

Json = dict[str, Any]


def command(settings: Settings, arguments: Command, out: Path) -> Command:
    return [settings.binary, *arguments, "--out", out]


def search_arguments(settings: Settings, seconds: int) -> Command:
    return ["explore", "--time", settings.seconds or seconds, "--seed", settings.first_seed]


def log_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.log")


def read_report(out: Path) -> Json:
    if not (out / "report.json").is_file():
        raise RuntimeError(f"Deviate wrote no report: see {log_of(out)}")
    report: Json = json.loads((out / "report.json").read_text())
    return report


def report_of(settings: Settings, arguments: Command, out: Path) -> Json:
    processes.run(command(settings, arguments, out), log_of(out))
    return read_report(out)


def require_whole_search(report: Json) -> None:
    if report["status"] not in ("passed", "failed"):
        raise RuntimeError(f"the search stopped early: {report['reason']}")


def strays(finding: Json) -> list[str]:
    return [step["text"] for step in finding["steps"] if step["origin"] == "stray"]


def describe(finding: Json, out: Path) -> str:
    problem, steps = finding["problem"], "; ".join(f"`{text}`" for text in strays(finding))
    return f"{problem['check']}: {problem['message']}, after {steps or 'no stray'} ({out / finding['file']})"


def describe_search(report: Json) -> str:
    runs = (report["search"] or {}).get("runs", 0)
    early_end = f"; {report['status']}: {report['reason']}" if report["reason"] else ""
    return f"{len(report['findings'])} findings and {len(report['flaky'])} flaky in {runs} runs{early_end}"
