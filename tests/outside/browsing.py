"""Running the program, and using its pages. With SCREENSHOTS=FOLDER the tests keep pictures."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

from playwright.sync_api import expect

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def init(folder, *arguments):
    subprocess.run([os.environ["QUERENT"], "init", *arguments, "-o", folder / "config.ron"], check=True)
    return folder / "config.ron"


def running(config):
    return serving("run", config, "--web", "--json", "--time-limit", "300")


@contextlib.contextmanager
def serving(*arguments):
    command = [os.environ["QUERENT"], *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as program:
        try:
            yield program, program.stderr.readline().split()[-1]
        finally:
            program.kill()


def visit(page, address):
    page.goto(address)
    page.wait_for_selector("body[data-serial]")


@contextlib.contextmanager
def next_scene(page):
    serial = page.get_attribute("body", "data-serial")
    yield
    expect(page.locator(f'body[data-serial]:not([data-serial="{serial}"])')).to_be_attached(timeout=60_000)


def press(page, key):
    with next_scene(page):
        page.keyboard.press(key)


def finish(page, program):
    page.keyboard.press("q")
    expect(page.locator("#prompt")).to_contain_text("Thank you")
    return json.loads(program.communicate()[0])


def screenshot(part, name):
    if folder := os.environ.get("SCREENSHOTS"):
        part.screenshot(path=f"{folder}/{name}.png")


def wait_for_screen(page, name):
    expect(page.locator("body")).to_have_attribute("data-screen", name, timeout=60_000)
    if name == "teach":
        expect(page.locator("body[data-serial]")).to_be_attached(timeout=60_000)


def sentences(page, place=""):
    return page.locator(f"#model li{place and f'[data-place={place}]'} .sentence").all_inner_texts()


def audit(page):
    """The page does not scroll sideways, and axe-core finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if not page.evaluate("'axe' in window"):
        page.evaluate(Path(os.environ["AXE"]).read_text() + "; null")
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(it => it.violations)")
    serious = [it for it in violations if it["impact"] in ("serious", "critical")]
    assert not [(it["id"], it["nodes"][0]["html"], it["nodes"][0]["failureSummary"]) for it in serious]


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        self.page.locator(selector).first.click()

    def type(self, selector, text):
        self.page.locator(selector).first.fill(text)

    def choose(self, selector, label):
        self.page.locator(selector).select_option(label=label)

    def answer(self, key):
        with next_scene(self.page):
            self.press({"y": "#yes", "n": "#no", "d": "#unknown", "Enter": "#yes"}[key])


class Keyboard(Mouse):
    """It gets everywhere by Tab, and within a grid by the arrow keys."""

    def reach(self, selector):
        target = self.page.locator(selector).first
        expect(target).to_be_visible()
        way = """it => {
            const from = document.activeElement, table = it.closest("table");
            if (from === it) return null;
            if (table?.contains(from)) {
                const [there, here] = [it, from].map(own => [own.closest("tr").rowIndex, own.closest("td").cellIndex]);
                const [down, across] = [there[0] - here[0], there[1] - here[1]];
                return down ? (down > 0 ? "ArrowDown" : "ArrowUp") : across > 0 ? "ArrowRight" : "ArrowLeft";
            }
            return from.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
        }"""
        for _ in range(80):
            if not (key := target.evaluate(way)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard does not reach {selector}")

    def press(self, selector):
        self.reach(selector)
        self.page.keyboard.press("Space" if selector.startswith("input") else "Enter")

    def type(self, selector, text):
        self.reach(selector)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.press("Delete")
        self.page.keyboard.type(text)

    def choose(self, selector, label):
        self.reach(selector)
        options = self.page.locator(f"{selector} option").all_inner_texts()
        steps = options.index(label) - self.page.locator(selector).evaluate("it => it.selectedIndex")
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowDown" if steps > 0 else "ArrowUp")

    def answer(self, key):
        press(self.page, key)
