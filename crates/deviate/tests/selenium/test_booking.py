"""The demo app's happy path."""

import os

from selenium.webdriver import Chrome
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.ui import Select, WebDriverWait


def test_book_a_table(driver: Chrome) -> None:
    wait = WebDriverWait(driver, 20, poll_frequency=0.05)
    driver.get(os.environ["BASE_URL"])
    guests = wait.until(expected_conditions.element_to_be_clickable((By.NAME, "guests")))
    guests.clear()
    guests.send_keys("2")
    Select(driver.find_element(By.ID, "time")).select_by_visible_text("19:30")
    driver.find_element(By.CSS_SELECTOR, "form > button").click()
    driver.find_element(By.NAME, "name").send_keys("Ada Byron")
    driver.find_element(By.XPATH, "//main/form/button[1]").click()
    driver.find_element(By.TAG_NAME, "button").click()
    wait.until(expected_conditions.url_contains("/booked"))
    assert driver.find_element(By.TAG_NAME, "h1").text == "Your table is booked"
