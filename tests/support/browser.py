"""Drives a page in headless Chromium, and notes whatever it should not do."""

import shutil

from support.system import missing


def launch(playwright, *flags):
    program = shutil.which("chromium") or missing("Chromium is missing. Run: apt install chromium")
    flags = ["--enable-unsafe-swiftshader", *flags]
    return playwright.chromium.launch(executable_path=program, args=flags)


class Tab:
    def __init__(self, browser, **settings):
        self.page = browser.new_page(**{"viewport": {"width": 760, "height": 520}} | settings)
        self.errors, self.requests = [], []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda own: own.type == "error" and self.errors.append(own.text))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path, fragment="t=0"):
        self.requests.clear()
        self.page.goto("about:blank")
        self.page.goto(f"{path.as_uri()}#{fragment}")
        return self.state()

    def state(self):
        """Return the view and what is drawn, once the picture has caught up."""
        self.page.wait_for_function("() => window.inspectViewer && !inspectViewer().stale")
        return self.page.evaluate("inspectViewer()")

    def go_to(self, fragment):
        script = """fragment => new Promise(done => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = fragment;
        })"""
        self.page.evaluate(script, fragment)
        return self.state()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.state()

    def overlay(self):
        self.state()
        return self.page.evaluate("document.getElementById('overlay').toDataURL()")
