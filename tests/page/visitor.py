"""What a visitor can do and see, and the Chromium that most tests use."""

import json
import os
import shutil
import time
import urllib.parse
from collections.abc import Callable
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import WebDriverWait

from .host import Served

FLAGS = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
FLAGS += ["disable-background-networking", "disable-component-update"]
PATIENCE_S = int(os.environ.get("PATIENCE", "60"))
# For this long, the page takes a key or a tap in the same column for a slip of the last one.
BOUNCE_S = 0.5


class Browsing(Served):
    screen = {"touch": False}
    browser: webdriver.Remote

    def visit(self, *flags: str) -> None:
        self.serve(*flags)
        self.browser.get(self.url)
        self.expect("in a row")

    def look_at(self, line: str) -> None:
        shown = "return JSON.parse(sessionStorage['ttt-entry']).id"
        before = self.script(shown)
        self.browser.get(f"{self.url}#game={urllib.parse.quote(line)}")
        self.wait(lambda: self.script(shown) != before)

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element("css selector", selector)

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements("css selector", selector)

    def script(self, source: str, *arguments: object) -> Any:
        return self.browser.execute_script(source, *arguments)

    def text(self, selector: str = "body") -> str:
        return self.script("return document.querySelector(arguments[0]).innerText", selector)

    def wait(self, condition: Callable[[], object]) -> None:
        try:
            WebDriverWait(self.browser, PATIENCE_S, poll_frequency=0.03).until(lambda _: condition())
        except TimeoutException:
            raise self.failureException(f"the wait was in vain; the page says {self.text()[-500:]!r}") from None

    def expect(self, text: str) -> None:
        self.wait(lambda: text in self.text())

    def marks(self) -> int:
        return len(self.all('.cell:not([data-symbol=""])'))

    def scores(self) -> list[str]:
        return self.script("return [...document.querySelectorAll('#scores output')].map(score => score.innerText)")

    def buttons(self) -> list[str]:
        return self.script("return [...document.querySelectorAll('#actions > :not([hidden])')].map(({ id }) => id)")

    def saved(self) -> dict[str, Any]:
        return json.loads(self.script("return localStorage.ttt"))

    def cell(self, name: str) -> WebElement:
        return self.find(f'.cell[aria-label^="{name}:"]')

    def play(self, *names: str) -> None:
        for name in names:
            cell = f'.cell[aria-label^="{name}:"]'
            self.wait(lambda cell=cell: self.all(f"{cell}.open"))
            self.find(cell).click()
            if self.screen["touch"] and self.find(cell).size["width"] < 28:
                self.expect("Tap again")
                self.find(cell).click()
            self.wait(lambda cell=cell: self.all(f'{cell}:not([data-symbol=""])'))

    def press(self, *selectors: str) -> None:
        """Clicks each once it is shown. A click elsewhere then keeps the next from being half of a double click."""
        shown = "const it = document.querySelector(arguments[0]); it?.scrollIntoView({block: 'nearest'});" \
            "return it?.getClientRects().length"
        for selector in selectors:
            self.wait(lambda selector=selector: self.script(shown, selector))
            self.wait(lambda selector=selector: self.tries_click(selector))
            self.script("document.body.dispatchEvent(new MouseEvent('click', {detail: 1, clientX: -99}))")

    def tries_click(self, selector: str) -> bool:
        """The driver aims before it clicks, and refuses if the page has changed meanwhile, as when a review arrives."""
        try:
            self.find(selector).click()
        except ElementClickInterceptedException:
            return False
        return True

    def keys(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def enter(self, name: str, *keys: str) -> None:
        self.find(f"[name={name}]").send_keys(Keys.CONTROL, "a", Keys.NULL, *keys)

    def store(self, text: str) -> None:
        self.script("sessionStorage.clear(); localStorage.ttt = arguments[0]", text)
        self.browser.refresh()

    def invite(self) -> None:
        self.press("#new", "#settings [value=friend] + span", "#settings .primary")
        self.expect("Make your move, and then send the link")

    def send(self, button: str = "#send") -> str:
        self.press(button)
        link = self.find("#link").get_property("value")
        self.press("#sharing footer [data-close]")
        return link

    def pause(self) -> None:
        time.sleep(BOUNCE_S)


class Chromium(Browsing):
    screen = {"width": 1366, "height": 650, "pixelRatio": 1, "touch": False, "mobile": False}

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("google-chrome") or shutil.which("chromium")
        # Chromium does not start as root with its sandbox.
        for flag in FLAGS + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(f"--{flag}")
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": cls.screen})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.emulate()
        # Safari lacks this before 17.4.
        cls.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": "delete AbortSignal.any"})

    @classmethod
    def emulate(cls, scheme: str = "light", motion: str = "reduce", forced: str = "none") -> None:
        media = {"prefers-color-scheme": scheme, "prefers-reduced-motion": motion, "forced-colors": forced}
        features = [{"name": name, "value": value} for name, value in media.items()]
        cls.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def picture(self, name: str) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            for scheme in ["dark", "light"]:
                self.emulate(scheme)
                self.browser.save_screenshot(f"{folder}/{type(self).__name__.lower()}-{name}-{scheme}.png")
