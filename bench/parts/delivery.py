"""The shop's delivery form at strength 3: the combination that fails, and that nothing does without the faults."""

from bench import deviate, zoo
from bench.deviate import Json
from bench.results import Figure, Result
from bench.settings import Settings

PLANTED = "Country=Norway, Delivery=Express, Gift wrap=yes"


def play(settings: Settings, name: str, *shop_flags: str) -> Json:
    flow, model = (settings.shared / f"zoo/delivery.{extension}" for extension in ("flow", "pict"))
    with zoo.serving(settings, *shop_flags) as url:
        arguments = ["run", str(flow), "--model", str(model), "--strength", "3", "--url", url]
        return deviate.report_of(settings, arguments, settings.out / name)


def describe_runs(report: Json) -> str:
    planned = sum(suite["rows"] for suite in report["suites"])
    return f"{planned} rows and {sum(row['runs']['played'] for row in report['rows']) - planned} further runs"


def measure(settings: Settings) -> Result:
    faulty, clean = play(settings, "faulty"), play(settings, "clean", "--clean")
    named = [
        ", ".join(f"{cell['name']}={cell['value']}" for cell in finding["combination"] or [])
        for finding in faulty["findings"]
    ]
    verdict = f"{clean['status']}, in {describe_runs(clean)}"
    figures = [
        Figure("Combinations named", f"{'; '.join(named)}, in {describe_runs(faulty)}", PLANTED, named == [PLANTED]),
        Figure("The shop without faults", verdict, "passed", clean["status"] == "passed"),
    ]
    return Result(figures, {"faulty": faulty["rows"], "clean": clean["rows"]})
