"""The time of a step (act, settle, read the screen) against Playwright's `click` plus `ariaSnapshot` of the body.

Both drive the same browser program at 1280 by 720, on a page with about 40 controls, and find the target by its role
and name. One step clicks a button that changes a heading, and the other a link that loads the next page.

Deviate plays a flow of 5 clicks and one of 105, and the difference of their `played[].seconds` is divided by 100, so
that start-up cancels out. Playwright's last 100 of 105 clicks are timed inside its script, after the same warm-up. It
waits for nothing beyond what `click` waits for. Both must end with the right count on the page. The tools take turns
for 7 rounds, each in a new browser, and the medians are compared.
"""

from statistics import median

from bench import clicks, pages
from bench.results import Figure, Result
from bench.settings import Settings

ROUNDS = 7
ELEMENTS = 160
FEW, MANY = 5, 105
KINDS = [("in-page", "button", pages.BUTTON, 3), ("page-load", "link", pages.LINK, 2)]


def measure(settings: Settings) -> Result:
    figures, raw = [], {}
    with pages.serving() as origin:
        for kind, role, name, least_ratio in KINDS:
            task = clicks.Clicks(f"{origin}/mixture/{ELEMENTS}/0", role, name, FEW, MANY)
            ours, theirs = [], []
            for number in range(settings.repeats or ROUNDS):
                folder = settings.out / f"{kind}-{number + 1}"
                ours.append(clicks.deviate_seconds(settings, task, folder))
                theirs.append(clicks.playwright_seconds(settings, task, folder))
            ratio = median(theirs) / median(ours)
            value = f"{ratio:.2f} times as fast: {clicks.describe(ours)} against {clicks.describe(theirs)}"
            target = f"at least {least_ratio} times"
            figures.append(Figure(f"One {kind} step, against Playwright", value, target, ratio >= least_ratio))
            raw[kind] = {"deviate_seconds": ours, "playwright_seconds": theirs}
    return Result(figures, raw)
