"""What is tested in every browser."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.service import Service
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from .visitor import Browsing

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


class Visitor(Browsing):
    def test_a_game_against_the_computer_outlasts_a_reload(self) -> None:
        self.visit("--level", "hard")
        self.play("a3", "b3")
        self.expect("O played c3")
        self.browser.refresh()
        self.expect("O played c3")
        self.play("c1")
        self.expect("O made 3 in a row.")
        self.assertEqual(self.scores(), ["0", "1", "0"])
        self.press("#losing")
        self.expect("Move 5 lost the game")
        self.wait(lambda: self.all(".threat"))

    def test_a_friends_link_opens_on_the_other_side(self) -> None:
        self.visit()
        self.invite()
        self.play("a3")
        link = self.send()
        self.script("localStorage.clear(); sessionStorage.clear()")
        self.browser.get(link)
        self.expect("Your move, O")
        self.assertEqual(self.marks(), 1)
        self.browser.get(link[:-12])
        self.expect("That link is broken")


class Driven(Visitor):
    @classmethod
    def start(cls, service: Service, options: ArgOptions) -> None:
        """The browsers' own classes take other arguments in each version of Selenium, but Remote does not."""
        service.start()
        cls.addClassCleanup(service.stop)
        cls.browser = webdriver.Remote(service.service_url, options=options)
        cls.addClassCleanup(cls.browser.quit)


class Firefox(Driven):
    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = FIREFOX
        options.add_argument("-headless")
        # Older versions of Selenium write the driver's log to the working folder.
        with contextlib.chdir(cls.enterClassContext(tempfile.TemporaryDirectory())):
            cls.start(FirefoxService(shutil.which("geckodriver")), options)


class WebKit(Driven):
    """It has no headless mode, so it needs a display such as that of xvfb-run."""

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        cls.start(WebKitService(shutil.which("WebKitWebDriver")), options)
