"""The review page in Chromium, worked as a person would."""

import re

from conftest import lacking
from paths import ROOT
from playwright.sync_api import expect

import tnb

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATIENCE = 90_000  # milliseconds, enough to compile the kernels on a busy machine
HAS_FOCUS = "element => element.isConnected ? element === document.activeElement : null"
VIOLATIONS = """axe.run({ resultTypes: ["violations"] }).then(
    (found) => found.violations.map((fault) => [fault.id, fault.nodes[0].html]))"""
expect.set_options(timeout=PATIENCE)


class Reader:
    def __init__(self, context, address):
        self.page, self.faults = context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_blocked)
        self.page.on("request", lambda request: self._note_foreign(request.url))
        self.page.goto(address)
        self.said, self.trouble = self.page.locator("#said"), self.page.locator("#trouble")

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_foreign(self, address):
        if not address.startswith(("http://127.0.0.1:", "blob:http://127.0.0.1:")):
            self.faults.append(address)

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)

    def row(self):
        """The position of the row on the screen once it may be decided, or None at a pause."""
        ready = self.page.locator("body:has(article) .choices button:not([aria-disabled])")
        ready.or_(self.page.locator(".pause:not(:has(progress))")).first.wait_for()
        about = self.page.evaluate("document.querySelector('article .about')?.textContent")
        return about and int(re.match(r"Row ([\d,]+)", about)[1].replace(",", "")) - 2

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def decide(self, key):
        """Presses the key for the row on the screen, and waits until that is saved."""
        row = self.row()
        self.press(key(row) if callable(key) else key)
        self.sees("Saved", "#said")
        return row

    def pick(self, typed, *keys):
        row = self.row()
        with self.page.expect_response("**/api/label"):
            self.press("c")
            self.type(typed(row) if callable(typed) else typed)
            self.press(*keys, "Enter")
        self.sees("Saved", "#said")
        return row

    def tab_to(self, role, name):
        """By the keyboard alone."""
        target = self.page.get_by_role(role, name=name).first
        element = target.element_handle()  # finding it by its role is slow
        for _ in range(300):
            if (has_focus := element.evaluate(HAS_FOCUS)) is None:
                element = target.element_handle()
                continue
            if has_focus:
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches the {role} {name!r}")

    def go(self, name, role="link"):
        self.tab_to(role, name)
        self.press("Enter")

    def download(self, name):
        with self.page.expect_download() as download:
            self.go(name, "button")
        return download.value.path()

    def check_access(self):
        """By axe, in light on a wide screen and in dark on a narrow one."""
        if not AXE.exists():
            lacking("needs axe-core: run `npm ci`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        for scheme, width in (("dark", 390), ("light", 1200)):
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size({"width": width, "height": 800})
            assert self.page.evaluate(VIOLATIONS) == []
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width


def labels_in(path):
    return tnb.Review.open(path).table()["label"].dropna().to_dict()
