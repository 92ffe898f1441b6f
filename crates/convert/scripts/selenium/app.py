"""What an exported test carries below its steps.

The export keeps a definition or an import only if the test comes to use its name. A string that names scripts is
replaced by their text, and a call of the last function in them.
"""

from __future__ import annotations

import base64
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import Select, WebDriverWait

BASE_URL = os.environ.get("BASE_URL", "")
TIMEOUT = 5


@pytest.fixture
def app(request: pytest.FixtureRequest) -> App:
    """Drives the suite's own `driver` fixture, or else a headless Chrome."""
    try:
        return App(request.getfixturevalue("driver"))
    except pytest.FixtureLookupError:
        options = webdriver.ChromeOptions()
        options.add_argument("--window-size=1280,860")
        options.unhandled_prompt_behavior = "ignore"
        if not os.environ.get("HEADED"):
            options.add_argument("--headless")
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
    driver = webdriver.Chrome(options=options)
    request.addfinalizer(driver.quit)
    return App(driver)


@dataclass(frozen=True)
class Target:
    """A widget, by its ARIA role and by what it is called on the screen."""

    role: str | None = None
    name: str | None = None
    within: tuple[str, str | None] | None = None
    near: str | None = None
    nth: int | None = None
    css: str | None = None
    xpath: str | None = None
    testid: str | None = None

    def __str__(self) -> str:
        return ", ".join(f"{key}={value!r}" for key, value in asdict(self).items() if value is not None)


Condition = Callable[["App"], bool]


def visible(target: Target) -> Condition:
    return lambda app: bool(app.look_up(target, "sight")["values"])


def has_value(target: Target, wanted: str) -> Condition:
    spellings = {" ".join(wanted.split()), tick_of(wanted)}
    return lambda app: any(value in spellings for value in app.look_up(target, "sight")["values"])


def has_number(target: Target, wanted: str, tolerance: str) -> Condition:
    def holds(app: App) -> bool:
        values = app.look_up(target, "sight")["values"]
        return any(app.run(IS_WITHIN, value, wanted, tolerance) for value in values)

    return holds


def shows_text(part: str) -> Condition:
    wanted = " ".join(part.lower().split())
    return lambda app: any(wanted in " ".join(app.run(PAGE_TEXT).lower().split()) for _ in app.frames())


def url_holds(part: str) -> Condition:
    return lambda app: part in app.driver.current_url or part in unquote(app.driver.current_url)


def downloaded(part: str) -> Condition:
    return lambda app: any(part.lower() in file.name.lower() for file in app.downloads.iterdir())


def tick_of(word: str) -> str:
    if word.strip().lower() in ("yes", "on", "true", "1"):
        return "yes"
    return "no" if word.strip().lower() in ("no", "off", "false", "0") else " ".join(word.split())


def unique_digits() -> str:
    return str(random.SystemRandom().randrange(10**11, 10**12))


def beside_test(path: str) -> Path:
    return Path(__file__).parent.joinpath(path).resolve()


def sample_file(name: str) -> Path:
    """Makes a file whose content is what its name starts with: empty, small, large or mislabelled."""
    picture = base64.b64decode(
        "iVBORw0KGgoAAAANSUhEUgAAAEAAAAAwCAIAAAAuKetIAAAAQ0lEQVR42u3PQQkAAAgEsOtkJzvZ1gp+hcEKLNXzWgQEBAQEBAQEBAQEBAQE"
        "BAQEBAQEBAQEBAQEBAQEBAQEBAQErhbRvljTIeteuQAAAABJRU5ErkJggg=="
    )
    text = b"Notes from Tuesday, to be sorted out later\n"
    is_picture = name.endswith((".png", ".jpg", ".jpeg", ".gif", ".webp")) != name.startswith("mislabelled")
    padding = text * ((20 << 20) // len(text)) if name.startswith("large") else b""
    path = Path(tempfile.mkdtemp(), name)
    path.write_bytes(b"" if name.startswith("empty") else (picture if is_picture else text) + padding)
    return path


class App:
    """Steps that wait until they can act, and then until the app has answered."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        self.tabs = [driver.current_window_handle]
        self.other_tabs = set(driver.window_handles)
        self.dialog_answer: bool | str = True
        self.is_hurried = False
        self.typed: list[str] = []
        self.after_each_step: list[Callable[[], None]] = []

    def open(self, address: str) -> None:
        url = urljoin(BASE_URL, address)
        assert urlsplit(url).scheme, "set BASE_URL to the app's address"
        self.driver.get(url)
        self.settle()

    def click(self, target: Target) -> None:
        self.act(target, "pointer", self.click_on)

    def double_click(self, target: Target) -> None:
        def click_twice(element: WebElement) -> None:
            ActionChains(self.driver, duration=0).double_click(self.aim_at(element)).perform()

        self.act(target, "pointer", click_twice)

    def hover(self, target: Target) -> None:
        self.act(target, "pointer", lambda it: ActionChains(self.driver, duration=0).move_to_element(it).perform())

    def fill(self, target: Target, text: str) -> None:
        def paste(field: WebElement) -> None:
            self.select_all(field)
            if not self.run(PASTE, field, text) and text:
                raise exceptions.InvalidElementStateException("it does not take the text")
            ActionChains(self.driver).send_keys(Keys.SHIFT).perform()

        self.typed.append(text)
        self.act(target, "text", paste)

    def type(self, target: Target, text: str) -> None:
        def strike_keys(field: WebElement) -> None:
            self.select_all(field)
            for letter in text or [Keys.DELETE]:
                # To WebDriver, these characters are the codes of keys.
                if text and "\ue000" <= letter <= "\uf8ff":
                    self.run(PASTE, field, letter)
                else:
                    ActionChains(self.driver).send_keys(
                        {"\n": Keys.ENTER, "\t": Keys.TAB}.get(letter, letter)
                    ).perform()

        self.typed.append(text)
        self.act(target, "text", strike_keys)

    def select(self, target: Target, label: str) -> None:
        def simple(text: str) -> str:
            return " ".join(text.lower().translate(str.maketrans(",|~", ";/\u2248")).split())

        def choose() -> bool:
            element = self.find(target, "choice") if self.look_up(target, "choice")["values"] else None
            if element and element.tag_name == "select":
                labels = self.run("return [...arguments[0].options].map((option) => option.label)", element)
                places = [place for place, shown in enumerate(labels) if simple(label) in simple(shown)]
                places.sort(key=lambda place: (labels[place] != label, simple(labels[place]) != simple(label)))
                if not places or not element.is_enabled():
                    raise exceptions.NoSuchElementException(f"no choice {label!r} can be picked among {labels}")
                Select(element).select_by_index(places[0])
                return True
            is_combo_box = element and element.get_dom_attribute("role") in ("combobox", "listbox")
            entry = Target("option", label) if is_combo_box else Target("radio", label, near=target.name)
            if is_combo_box and not self.look_up(entry, "pointer")["values"]:
                box = self.find(target, "choice")
                box.click()
                if box.tag_name == "input":
                    self.select_all(box)
                    box.send_keys(label)
            self.click_on(self.find(entry, "pointer"))
            return True

        self.retry(choose, target)
        self.settle()

    def check(self, target: Target, tick: str = "yes") -> None:
        def set_box() -> bool:
            box = self.find(target, "tick")
            if self.found["values"] != [tick_of(tick)]:
                self.click_on(box)
            return True

        self.retry(set_box, target)
        self.settle()

    def uncheck(self, target: Target) -> None:
        self.check(target, "no")

    def upload(self, target: Target, file: Path) -> None:
        def give_file(element: WebElement) -> None:
            if element.get_dom_attribute("type") != "file":
                self.run(CATCH_CHOOSER)
                self.click_on(element)
                element = WebDriverWait(self.driver, TIMEOUT).until(lambda _: self.run("return window.chooserForTest"))
            element.send_keys(str(file))

        self.act(target, "file" if self.look_up(target, "file")["values"] else "pointer", give_file)

    def press(self, chord: str) -> None:
        """Takes a key with its modifiers, such as "Enter" or "Control+a"."""
        names = [name if name != "ControlOrMeta" else self.command_key() for name in re.split(r"\+(?=.)", chord)]
        names = [re.sub(r"(?<=.)(?=[A-Z])", "_", name).replace("Numpad_", "") for name in names]
        *modifiers, key = [name if len(name) == 1 else getattr(Keys, name.upper()) for name in names]
        actions = ActionChains(self.driver)
        for modifier in modifiers:
            actions.key_down(modifier)
        actions.send_keys(key)
        for modifier in modifiers:
            actions.key_up(modifier)
        actions.perform()
        self.settle()

    def back(self) -> None:
        """Going back from a pop-up's first page closes it."""
        if len(self.tabs) > 1 and self.run("return !(window.navigation?.canGoBack ?? history.length > 1)"):
            self.driver.close()
            self.driver.switch_to.window(self.tabs[-2])
        else:
            self.driver.back()
        self.settle()

    def forward(self) -> None:
        self.driver.forward()
        self.settle()

    def reload(self) -> None:
        self.driver.refresh()
        self.settle()

    def scroll(self) -> None:
        for _ in self.frames():
            self.run(SCROLL_TO_ENDS)
        self.settle()

    def hurry(self) -> None:
        """Nothing waits for the app after the next step."""
        self.is_hurried = True

    def answer_dialogs(self, answer: bool | str) -> None:
        """Accepts or dismisses the dialogs of the next step, or gives its prompt a text."""
        self.dialog_answer = answer

    def read(self, target: Target) -> str:
        self.retry(lambda: self.find(target, "sight"), target)
        return str(self.found["values"][0])

    def expect(self, condition: Condition) -> None:
        self.retry(lambda: condition(self), "the expectation")

    def expect_no(self, condition: Condition) -> None:
        self.retry(lambda: not condition(self), "the expectation", seeks=False)

    def always(self, condition: Condition) -> None:
        self.add_rule(lambda: self.retry(lambda: condition(self), "an `always` rule", seeks=False))

    def never(self, condition: Condition) -> None:
        def rule() -> None:
            assert not condition(self), f"a `never` rule is broken at {self.driver.current_url}"

        self.add_rule(rule)

    def add_rule(self, rule: Callable[[], None]) -> None:
        """A rule holds after every step from now on, on the app's own site."""

        def apply() -> None:
            if self.is_own(self.driver.current_url):
                rule()

        self.after_each_step.append(apply)
        apply()

    def keep_downloads(self) -> None:
        self.downloads = Path(tempfile.mkdtemp())
        behaviour = {"behavior": "allow", "downloadPath": str(self.downloads)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)

    def watch_for(self, *checks: Callable[[App], list[str]], allow: tuple[str, ...] = (), always: bool = False) -> None:
        """Names what `expect_no_problems` looks for, and the parts of messages that it lets pass."""
        self.checks, self.allowed = checks, allow
        self.log: list[str] = []
        try:
            self.driver.execute("getLog", {"type": "browser"})
        except exceptions.WebDriverException:
            # Only Chromium's driver keeps a log, so the page has to.
            self.after_each_step.append(lambda: self.log.extend(self.run(WATCHED_PROBLEMS)))
        if always:
            self.after_each_step.append(self.expect_no_problems)

    def expect_no_problems(self) -> None:
        def is_allowed(message: str) -> bool:
            # The log doesn't say which method a request had.
            methods = ["GET ", "POST ", "PUT ", "PATCH ", "DELETE "] if message.startswith("/") else [""]
            return any(self.run(IS_ALLOWED, method + message, list(self.allowed)) for method in methods)

        problems = [message for check in self.checks for message in check(self) if not is_allowed(message)]
        assert not problems, "\n".join(problems)

    def logged(self) -> list[str]:
        """The exceptions and the failed requests of the app's own site so far."""
        with suppress(exceptions.WebDriverException):
            for entry in self.driver.execute("getLog", {"type": "browser"})["value"]:
                source, _, text = entry["message"].partition(" ")
                thrown = re.match(r"\S+ Uncaught (?:\(in promise\) ?)?(.*)", text, re.DOTALL)
                failed = re.search(
                    r"status of (5\d\d)|net::(ERR_(?:EMPTY_R|CONNECTION_(?:RES|CL)|TOO_MANY_R)\w+)", text
                )
                if thrown and (self.is_own(source) or not source.startswith("http")):
                    self.log.append("uncaught " + " ".join(thrown[1].split()))
                elif failed and entry.get("source") == "network" and self.is_own(source):
                    outcome = f"HTTP {failed[1]}" if failed[1] else f"no answer ({failed[2]})"
                    self.log.append(f"{urlsplit(source).path} gave {outcome}")
        return list(dict.fromkeys(self.log))

    def is_own(self, url: str) -> bool:
        own, other = (urlsplit(it).hostname or "" for it in (BASE_URL or self.driver.current_url, url))
        return bool(other) and own.split(".")[-2:] == other.split(".")[-2:]

    def act(self, target: Target, need: str, action: Callable[[WebElement], None]) -> None:
        self.retry(lambda: action(self.find(target, need)) or True, target)
        self.settle()

    def aim_at(self, element: WebElement) -> WebElement:
        obstacle = self.run(BRING_INTO_REACH, element)
        if obstacle == "disabled":
            raise exceptions.InvalidElementStateException("it stays disabled")
        self.is_clear = not obstacle
        return element

    def click_on(self, element: WebElement) -> None:
        try:
            self.aim_at(element).click()
        except exceptions.ElementClickInterceptedException:
            # WebDriver takes a slot's content for something else that lies on top.
            if not self.is_clear:
                raise
            ActionChains(self.driver, duration=0).click(element).perform()

    def command_key(self) -> str:
        return "Meta" if "mac" in self.driver.capabilities.get("platformName", "") else "Control"

    def select_all(self, field: WebElement) -> None:
        outcome = self.run(FOCUS_FIELD, field)
        if outcome == "refused":
            raise exceptions.InvalidElementStateException("it takes no text now")
        if outcome == "editor":
            key = getattr(Keys, self.command_key().upper())
            ActionChains(self.driver).key_down(key).send_keys("a").key_up(key).perform()

    def look_up(self, target: Target, need: str) -> dict[str, Any]:
        """What answers to the target. The driver is left in the frame that it was found from."""
        for _ in self.frames():
            self.found: dict[str, Any] = self.run(FIND_TARGET, asdict(target), need)
            if self.found["values"]:
                break
        return self.found

    def find(self, target: Target, need: str) -> WebElement:
        found = self.look_up(target, need)
        # A whole match may yet appear.
        if len(found["values"]) != 1 or (found["isPartial"] and time.monotonic() < self.began + 0.5):
            raise exceptions.NoSuchElementException(f"{len(found['values'])} widgets answer to it")
        for _ in range(found["depth"]):
            self.driver.switch_to.frame(self.run("return window.foundByTest"))
        self.run(IS_BUSY)
        element: WebElement = self.run("return window.foundByTest")
        return element

    def frames(self, way: tuple[WebElement, ...] = ()) -> Iterator[None]:
        """Switches to each frame in turn."""
        self.close_dialogs()
        self.driver.switch_to.default_content()
        for frame in way:
            self.driver.switch_to.frame(frame)
        yield
        for frame in self.run("return [...document.querySelectorAll('iframe, frame')].filter((it) => it.offsetWidth)"):
            yield from self.frames((*way, frame))

    def run(self, script: str, *values: object) -> Any:  # noqa: ANN401
        return self.driver.execute_script(script, *values)

    def close_dialogs(self) -> None:
        with suppress(exceptions.NoAlertPresentException):
            while dialog := self.driver.switch_to.alert:
                if isinstance(self.dialog_answer, str):
                    dialog.send_keys(self.dialog_answer)
                (dialog.dismiss if self.dialog_answer is False else dialog.accept)()

    def retry(self, attempt: Callable[[], object], subject: object, seeks: bool = True) -> None:
        """Tries until it works, for at most `TIMEOUT` seconds, not counting those that go into scrolling for it."""
        self.began, reason, tours_left = time.monotonic(), "it does not hold", 2 if seeks else 0
        deadline = self.began + TIMEOUT
        while True:
            try:
                if attempt():
                    return
            except exceptions.WebDriverException as error:
                reason = str(error.msg).split("; For documentation")[0]
            now = time.monotonic()
            if now > min(deadline, self.began + 6 * TIMEOUT):
                raise exceptions.TimeoutException(f"{subject}: {reason}, at {self.driver.current_url}")
            # A long list may make its rows only as they come into view.
            if tours_left and now > self.began + 1.5:
                deadline = max(deadline, now + 1)
                if not self.run(SCROLL_FURTHER, False):
                    tours_left -= 1
                    self.run(SCROLL_FURTHER, True)
            time.sleep(0.05)

    def settle(self) -> None:
        """Waits until the app has answered the last step, and goes on in the newest tab."""
        is_hurried, self.is_hurried = self.is_hurried, False
        deadline, quiet_turns = time.monotonic() + 3, 0
        while not is_hurried and quiet_turns < 2 and time.monotonic() < deadline:
            time.sleep(0.03)
            tabs = self.driver.window_handles
            self.tabs = [tab for tab in self.tabs if tab in tabs]
            self.tabs += [tab for tab in tabs if tab not in self.tabs and tab not in self.other_tabs]
            with suppress(exceptions.NoSuchWindowException):
                self.close_dialogs()
            self.driver.switch_to.window(self.tabs[-1])
            with suppress(exceptions.WebDriverException):
                quiet_turns = 0 if self.run(IS_BUSY) else quiet_turns + 1
        self.close_dialogs()
        self.dialog_answer = True
        for check in [] if is_hurried else self.after_each_step:
            check()


def uncaught_exceptions(app: App) -> list[str]:
    is_aborted = re.compile("failed to fetch|abort|network ?error|load failed|cancell?ed", re.IGNORECASE).search
    return [message for message in app.logged() if message.startswith("uncaught") and not is_aborted(message)]


def server_errors(app: App) -> list[str]:
    return [message for message in app.logged() if not message.startswith("uncaught")]


def broken_text(app: App) -> list[str]:
    return [message for _ in app.frames() for message in app.run(BROKEN_TEXT, app.typed)]


def blank_page(app: App) -> list[str]:
    # A page may be blank while it starts up.
    with suppress(exceptions.TimeoutException):
        app.driver.switch_to.default_content()
        WebDriverWait(app.driver, 2, poll_frequency=0.1).until_not(lambda _: app.run(BLANK_PAGE))
    return list(app.run(BLANK_PAGE))


READING = "selenium/reading.js"

PAGE_TEXT = READING + "selenium/text.js"

FIND_TARGET = READING + "selenium/naming.js selenium/finding.js"

IS_BUSY = "selenium/activity.js"

BRING_INTO_REACH = "selenium/aiming.js"

FOCUS_FIELD = "selenium/focusing.js"

PASTE = "selenium/entering.js"

CATCH_CHOOSER = "selenium/choosing.js"

SCROLL_FURTHER = "selenium/seeking.js"

SCROLL_TO_ENDS = "page/scroll.js"

IS_WITHIN = "playwright/numbers.js"

WATCHED_PROBLEMS = "page/watch.js"

BROKEN_TEXT = "page/broken-text.js"

BLANK_PAGE = "page/blank-page.js"

IS_ALLOWED = "page/is-allowed.js"
