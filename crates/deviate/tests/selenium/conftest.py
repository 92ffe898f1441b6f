"""A suite as a team would have it, which knows nothing of Deviate."""

import os
import shutil
from collections.abc import Iterator

import pytest
from selenium import webdriver


@pytest.fixture
def driver() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium-headless-shell") or shutil.which("chromium") or ""
    for argument in ["--headless", "--disable-background-networking", "--disable-component-update", "--lang=en-US"]:
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options=options) as chrome:
        yield chrome
