"""A suite as a team would have it, which knows nothing of Deviate."""

import os
import shutil
from collections.abc import Iterator

import pytest
from selenium import webdriver


@pytest.fixture
def driver() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    # Debian's command is a script, and a driver that ends it leaves the browser running.
    programs = ["/usr/lib/chromium/chromium-headless-shell", "chromium-headless-shell", "chromium"]
    options.binary_location = next(filter(None, map(shutil.which, programs)), "")
    for argument in ["--headless", "--disable-background-networking", "--disable-component-update", "--lang=en-US"]:
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options=options) as chrome:
        yield chrome
