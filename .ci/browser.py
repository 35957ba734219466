"""Plays a game to its end in headless Chromium, through scripts/web.sh."""

import os
import shutil
import socket
import subprocess
import tempfile
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def wait_for(what, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("google-chrome") or shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "window-size=1100,750"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root otherwise.
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def play(browser, url):
    def expect(text):
        screen = "return document.body.innerText.replaceAll('\\u00a0', ' ')"
        wait_for(repr(text), lambda: text in browser.execute_script(screen))

    def type_line(line, then):
        browser.find_element("css selector", ".xterm-helper-textarea").send_keys(line + "\n")
        expect(then)

    browser.get(url)
    expect("X to move")
    type_line("1", "X plays 1")
    first_visitor = browser.current_window_handle

    # A second visitor gets an empty board, and cannot pass arguments to the command.
    browser.switch_to.new_window("tab")
    browser.get(f"{url}/?arg=--size&arg=5")
    expect("X to move. 3 in a row wins")
    type_line("1", "X plays 1")

    browser.switch_to.window(first_visitor)
    for cell, then in [("4", "O plays 4"), ("2", "X plays 2"), ("5", "O plays 5"), ("3", "X wins")]:
        type_line(cell, then)
    if os.environ.get("SCREENSHOT"):
        browser.save_screenshot(os.environ["SCREENSHOT"])
    # ttyd can drop what a program writes just before it exits, so this waits for ttyd's own notice.
    type_line("n", "to Reconnect")


def main():
    port = free_port()
    command = ["scripts/web.sh", "--port", str(port), "--computer", "none", "--symbols", "X,O", "--first", "1"]
    with tempfile.TemporaryDirectory() as home:
        server = subprocess.Popen(command, env={**os.environ, "XDG_STATE_HOME": home, "XDG_CONFIG_HOME": home})
        try:
            wait_for("the server", lambda: is_listening(port))
            with open("/proc/net/tcp", encoding="ascii") as sockets:
                listening = [row.split()[1] for row in sockets if row.split()[3] == "0A"]
            assert [at for at in listening if at.endswith(f":{port:04X}")] == [f"0100007F:{port:04X}"]
            with open_browser() as browser:
                play(browser, f"http://127.0.0.1:{port}")
        finally:
            server.terminate()
            server.wait()
        assert not os.listdir(home), "a visitor's game was saved"
    print("played a game in the browser")


main()
