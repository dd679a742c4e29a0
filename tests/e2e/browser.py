"""Headless Chromium, through its own driver."""

import os
import sys

from reports import tool
from support import program


def start_browser():
    sys.path.append(str(tool("jitgate-selenium")))
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    quiet = "gpu quic background-networking component-update sync dev-shm-usage"
    flags = ["headless", "no-first-run", "window-size=1400,900"]
    flags += [f"disable-{what}" for what in quiet.split()]
    if os.geteuid() == 0:
        flags.append("no-sandbox")  # it does not start as root otherwise
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))
