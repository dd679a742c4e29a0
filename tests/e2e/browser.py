"""Headless Chromium, through its own driver."""

import os
import sys

from reports import Reports, tool
from support import program

DESK, PHONE = (1400, 900), (360, 740)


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


class Browsing(Reports):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.implicitly_wait(30)

    def setUp(self):
        super().setUp()
        self.use_mixer()
        self.use_screen(*DESK)

    def tearDown(self):
        """Any script error, and any attempt to load something, is logged."""
        self.assertEqual(self.browser.get_log("browser"), [])
        super().tearDown()

    def open(self, *command, at="", exit=1, ready="main > *"):
        self.run_jitgate(*command, "--format", "html", "-o", "report.html", exit=exit)
        self.browser.get("about:blank")
        self.browser.get((self.dir / "report.html").as_uri() + at)
        self.one(ready)

    def use_screen(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 800}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def wait_until(self, expression):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.value(expression), expression)

    def click(self, text, within="main"):
        """A link or a button."""
        path = f"//{within}//*[self::a or self::button][.='{text}']"
        self.browser.find_element("xpath", path).click()

    def one(self, selector):
        """Waits for it to appear."""
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.browser.execute_script(script, selector)

    def press(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def choose_tab(self, title):
        self.browser.find_element("xpath", f"//*[@role='tab'][.='{title}']").click()

    def hover(self, element):
        from selenium.webdriver import ActionChains

        ActionChains(self.browser, duration=0).move_to_element(element).perform()
