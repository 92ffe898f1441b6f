"""Each kind of command that the recorder knows, on `apps/studio.html`."""

import os
from pathlib import Path

import pytest
from selenium.common.exceptions import NoSuchElementException, UnexpectedAlertPresentException
from selenium.webdriver import ActionChains, Chrome, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.file_detector import LocalFileDetector
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.ui import Select, WebDriverWait


def test_everything(driver: Chrome, tmp_path: Path) -> None:
    def find(name: str) -> WebElement:
        return driver.find_element(By.ID, name)

    wait = WebDriverWait(driver, 20, poll_frequency=0.05)
    driver.get(os.environ["BASE_URL"] + "/studio.html")
    with pytest.raises(NoSuchElementException):
        find("nothing")
    find("user").send_keys("An")
    find("user").send_keys("x", Keys.BACKSPACE, "n")
    assert find("user").get_attribute("value") == "Ann"
    Select(find("size")).select_by_index(1)
    find("gift").click()
    if find("news").is_selected():
        find("news").click()
    find("password").send_keys("walnut-4711", Keys.ENTER)
    assert find("status").text == "Saved Ann with walnut-4711 as Large"
    find("day").send_keys("12312026")
    (tmp_path / "cat.txt").write_text("Miaow")
    # As a suite does that is written for a grid.
    with driver.file_detector_context(LocalFileDetector):
        driver._is_remote = True
        find("photo").send_keys(str(tmp_path / "cat.txt"))
    ActionChains(driver, duration=0).move_to_element(find("account")).perform()
    find("profile").click()
    ActionChains(driver, duration=0).double_click(find("title")).perform()

    find("remove").click()
    with pytest.raises(UnexpectedAlertPresentException):
        driver.find_element(By.ID, "rename").click()
    row = find("atlas")
    driver.execute_script("arguments[0].click()", find("rename"))
    driver.switch_to.alert.send_keys("Maps")
    driver.switch_to.alert.accept()
    assert row.find_element(By.TAG_NAME, "td").is_displayed()
    find("remove").click()
    driver.switch_to.alert.accept()

    find("host").shadow_root.find_element(By.CSS_SELECTOR, "button").click()
    wait.until(expected_conditions.text_to_be_present_in_element((By.ID, "status"), "Subscribed"))
    driver.switch_to.frame("inner")
    find("framed").click()
    assert find("framed").is_enabled()
    driver.switch_to.default_content()
    assert find("status").text == "Frame saved"
    driver.execute_script("localStorage.token = 'quince-0815'")

    first = driver.current_window_handle
    find("help").click()
    wait.until(expected_conditions.number_of_windows_to_be(2))
    driver.switch_to.window(driver.window_handles[1])
    wait.until(expected_conditions.text_to_be_present_in_element((By.ID, "status"), "Page help"))
    driver.close()
    driver.switch_to.window(first)
    find("next").click()
    driver.back()
    driver.forward()
    driver.refresh()
    driver.find_element(By.LINK_TEXT, "Help")
