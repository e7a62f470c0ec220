"""The main flows on Safari's engine: WebKitGTK under Selenium."""

import os
import shutil
import signal
import socket
import subprocess
import time

import pytest
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.support.wait import WebDriverWait

from mjscoring.tiles import parse_tiles
from tests.browser.phone import PACE_THE_TAPS, tile_name
from tests.browser.scenes import CLOSED

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="needs WebKitWebDriver and xvfb-run (Debian: webkit2gtk-driver, xvfb, xauth)",
)


def wait_for_port(port):
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("WebKitWebDriver did not start")


@pytest.fixture(scope="module")
def driver():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    # A container has no GPU.
    env = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "LANG": "C.UTF-8", "LANGUAGE": "en"}
    with subprocess.Popen(command, env=env, start_new_session=True) as server:
        try:
            wait_for_port(port)
            with Remote(f"http://127.0.0.1:{port}", options=WebKitGTKOptions()) as driver:
                # The browser is on this machine, so files need no upload.
                driver.file_detector = UselessFileDetector()
                driver.set_window_size(420, 900)
                yield driver
        finally:
            os.killpg(server.pid, signal.SIGTERM)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, xpath):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda d: d.find_element(By.XPATH, xpath))

    def tap(self, text):
        self.find(f"//*[self::button or self::a][normalize-space()='{text}']").click()

    def tap_tiles(self, tiles, within="*[@class='keypad']"):
        for tile in parse_tiles(tiles):
            self.find(f"//{within}//button[*[@aria-label='{tile_name(tile)}']]").click()

    def answer(self):
        self.tap("Ron No riichi")
        self.tap("South")
        self.tap_tiles("1z")

    def payment(self):
        return self.find("//*[@aria-label='Payment']//strong").text


@pytest.fixture
def page(driver, host):
    driver.get(host.url)
    driver.execute_script(PACE_THE_TAPS)
    return Page(driver)


def test_manual_entry_scores_and_survives_a_reload(page, driver):
    page.tap("Tap tiles")
    page.tap_tiles(CLOSED["hand"])
    page.answer()
    page.tap_tiles(CLOSED["win"], within="section[h2='Which tile won?']")
    assert page.payment() == "3,900"
    driver.refresh()
    assert page.payment() == "3,900"


def test_a_photo_is_read_and_scored(page, photo):
    page.find("//input[@type='file']").send_keys(str(photo))
    if page.find("//h2[@id='question']").text == "Are these tiles right?":
        page.tap("They are right")
    page.answer()
    assert page.payment() == "3,900"


def test_the_scoring_vectors_pass(page, driver, host):
    driver.get(host.url + "#/self-check")
    assert "checks passed" in page.find("//main//*[@role='status']/b").text
