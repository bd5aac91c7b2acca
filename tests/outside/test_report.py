"""A sweep's report is read in Chromium, on a phone and at a desk. With SCREENSHOTS=FOLDER it keeps pictures."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

CONFIG = """(
    problem: Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))]),
    oracle: (plugin: "network", options: (target: ["all_different(x)"])),
)"""
LEARNERS = [f"a learner whose name starts like that of the others, number {number}" for number in range(11)]
LEARNERS += ["W" * 60, "制約を質問から学ぶ学習器の長い名前がここに続いています", "<b> & co"]
WARDS = ["a ward with so long a name that it cannot stand on one line of a chart, however wide that is", "north"]
SIZES = ["0.000000000001", "0.001", "1", "30", "5000000000000"]
TOO_FEW_QUESTIONS = '{"limits.questions": 1}'


def cases(names, fields=lambda _: "{}"):
    return "{" + ", ".join(f"{json.dumps(name, ensure_ascii=False)}: {fields(name)}" for name in names) + "}"


def learner(name):
    return '{{"learner": "{}"}}'.format(["quacq", "mquacq", "guided"][len(name) % 3])


SWEEPS = {
    "plain": """grid: {"learner": ["quacq", "mquacq2", "guided"], "seed": [1, 2], "size": {
        "4": {}, "6": {"problem.variables": [(name: "x", shape: [6], domain: Range(1, 6))]}}}""",
    "crowded": f"""title: "{"Unbroken" * 12}",
        grid: {{"ward": {cases(WARDS)}, "learner": {cases(LEARNERS, learner)}}},
        figures: ["questions.total", "bias_size", "seconds", "load_seconds", "longest_wait", "megabytes"],
        plots: [(x: "ward", by: "learner"), (by: "learner"), (x: "learner", y: "seconds", log: true)]""",
    "log": f"""grid: {{"size": {cases(SIZES)},
            "learner": {cases(["gives up", "goes on"], lambda name: TOO_FEW_QUESTIONS if "up" in name else "{}")}}},
        plots: [(x: "size", y: "seconds", by: "learner", log: true), (x: "size", by: "learner")]""",
}
# Each piece of text that is shown: its box, its size on the screen, and the box of its chart if it has one.
TEXTS = """() => {
    const texts = [];
    const walker = document.createTreeWalker(document.body ?? document.documentElement, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const element = walker.currentNode.parentElement;
        const text = walker.currentNode.data.trim();
        if (!text || !element.getClientRects().length) continue;
        const matrix = element.getScreenCTM?.() ?? new DOMMatrix();
        const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(matrix.a, matrix.b);
        const box = (it) => it?.getBoundingClientRect().toJSON();
        texts.push({ text, size, box: box(element), chart: box(element.closest("svg")) });
    }
    return texts;
}"""
WIDTHS = [320, 390, 600, 1280]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The folder of each sweep's results."""
    folder = tmp_path_factory.mktemp("sweeps")
    (folder / "config.ron").write_text(CONFIG)
    for name, fields in SWEEPS.items():
        (folder / f"{name}.ron").write_text(f'(base: "config.ron", {fields})')
        command = [os.environ["QUERENT"], "sweep", folder / f"{name}.ron"]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
        assert done.returncode == (1 if TOO_FEW_QUESTIONS in fields else 0), done.stderr
    return {name: folder / f"{name}.results" for name in SWEEPS}


def visit(page, file, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(file.as_uri())


def overlap(one, other):
    """The boxes of neighbouring lines touch, so a little is allowed."""
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 0 and down > 4


def assert_legible(page):
    texts = page.evaluate(TEXTS)
    assert min(text["size"] for text in texts) >= 11
    drawn = [text for text in texts if text["chart"]]
    assert drawn
    for text in drawn:
        box, chart = text["box"], text["chart"]
        assert chart["left"] <= box["left"] and box["right"] <= chart["right"], text
        assert chart["top"] <= box["top"] and box["bottom"] <= chart["bottom"], text
    for one, other in itertools.combinations(drawn, 2):
        assert not overlap(one["box"], other["box"]), (one["text"], other["text"])


def unspaced(text):
    return "".join(text.split())


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("sweep", SWEEPS)
def test_a_report_is_legible_and_as_wide_as_the_screen(page, results, sweep, width):
    visit(page, results[sweep] / "report.html", width)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/report-{sweep}-{width}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("svg:visible").count() == len(list(results[sweep].glob("plots/*.svg")))
    assert_legible(page)


@pytest.mark.parametrize(("sweep", "width"), [("crowded", 390), ("log", 1280)])
def test_axe_finds_nothing(page, results, sweep, width):
    visit(page, results[sweep] / "report.html", width)
    page.evaluate(Path(os.environ["AXE"]).read_text())
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")
    assert found["passes"]
    assert [(it["id"], it["impact"]) for it in found["violations"]] == []


def test_a_wide_table_says_that_it_scrolls_and_does_so_by_keys(page, results):
    hint = page.get_by_text("Scroll sideways")
    visit(page, results["plain"] / "report.html", 1280)
    expect(hint).to_be_hidden()

    visit(page, results["crowded"] / "report.html", 390)
    expect(hint).to_be_visible()
    box = page.get_by_role("region", name="Table of results")
    page.keyboard.press("Tab")
    expect(box).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(box).not_to_have_js_property("scrollLeft", 0)


@pytest.mark.parametrize("width", [390, 1280])
def test_every_chart_has_the_whole_names(page, results, width):
    visit(page, results["crowded"] / "report.html", width)
    charts = [unspaced(text) for text in page.locator("svg:visible").all_text_contents()]
    assert len(charts) == 5
    assert all(unspaced(name) in chart for name in LEARNERS for chart in charts)
    assert all(unspaced(WARDS[0]) in charts[number] for number in [0, 1, 3])


def test_a_plot_stands_alone_with_its_legend(page, results):
    visit(page, results["crowded"] / "plots/2.svg", 1280)
    text = unspaced(page.locator("svg").text_content())
    assert all(unspaced(name) in text for name in ["Learning curves", WARDS[0], *LEARNERS])
    assert_legible(page)
