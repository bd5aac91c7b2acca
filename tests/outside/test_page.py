"""A person teaches on the page, in Chromium. With SCREENSHOTS=FOLDER it keeps pictures."""

import contextlib
import http.client
import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CONFIGS = Path(__file__).resolve().parents[2] / "configs"
RULES = ["same day always differ", "is 'Ann'", "next day's"]


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 700})
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda it: problems.append(it.url) if urlsplit(it.url).hostname != "127.0.0.1" else None)
        yield page
        assert not problems


def init(folder, *arguments):
    subprocess.run([os.environ["QUERENT"], "init", *arguments, "-o", folder / "config.ron"], check=True)
    return folder / "config.ron"


@contextlib.contextmanager
def running(config):
    command = [os.environ["QUERENT"], "run", config, "--web", "--json", "--time-limit", "100"]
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
    expect(page.locator("body")).not_to_have_attribute("data-serial", serial)


def press(page, key):
    with next_scene(page):
        page.keyboard.press(key)


def finish(page, program):
    page.keyboard.press("q")
    expect(page.locator("#prompt")).to_contain_text("Thank you")
    return json.loads(program.communicate()[0])


def screenshot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def judge_roster(page):
    """The key for the truth. It also marks a clash. An id is three times the day, plus the slot."""
    if page.locator(".rule").count():
        return "ny"[any(rule in page.inner_text(".rule") for rule in RULES)]
    cells = dict(page.eval_on_selector_all(".cell", "all => all.map(it => [+it.dataset.id, it.textContent])"))
    pairs = itertools.combinations(sorted(cells), 2)
    clashes = [(a, b) for a, b in pairs if cells[a] == cells[b] and (a // 3 == b // 3 or a + 1 == b)]
    clashes += [(a,) for a in cells if a % 3 == 2 and cells[a] == "Ann"]
    for cell in clashes[0] if clashes and len(cells) > 1 else []:
        page.locator(f'.cell[data-id="{cell}"]').press("Space")
    return "n" if clashes else "y"


def test_a_roster_with_an_undo_a_change_a_reload_and_a_resume(page, tmp_path):
    config = init(tmp_path, CONFIGS / "rosters", "--name", "shift")
    with running(config) as (program, address):
        visit(page, address)
        first = page.inner_text("#card")
        screenshot(page, "rule")
        press(page, "n")
        press(page, "u")
        assert page.inner_text("#card") == first
        press(page, "d")
        with next_scene(page):
            page.locator("#history [value=yes]").first.click()
        for _ in range(6):
            press(page, judge_roster(page))
        before = page.inner_text("main")
        screenshot(page, "roster")
        visit(page, address)
        assert page.inner_text("main") == before
    with running(config) as (program, address):
        page.set_viewport_size({"width": 360, "height": 740})
        visit(page, address)
        assert page.inner_text("#card") in before and page.locator("#history li").count() == 7
        screenshot(page, "phone")
        while page.is_visible("#yes"):
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            press(page, judge_roster(page))
        expect(page.locator("#model li")).to_have_count(3)
        result = finish(page, program)
    assert (result["status"], len(result["constraints"])) == ("probable", 21 + 6 + 7)


def test_a_concept_whose_names_are_markup(page, tmp_path):
    (tmp_path / "o.ttl").write_text(
        "@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
        ':C01 rdfs:label "<img src=x onerror=fail()>" ; rdfs:subClassOf :Fish .'
        ":pip a :Penguin ; :eats [ a :C01 ] ; :livesIn [ a :Pool ; :partOf [ a :Coast ] ] ."
    )
    with running(init(tmp_path, tmp_path / "o.ttl", "--example", "pip")) as (program, address):
        visit(page, address)
        assert "<img src=x" in page.text_content("svg") and not page.locator("img").count()
        while page.is_visible("#yes"):
            picture = page.request.get(f"{address}state").json()["scene"]["card"]["picture"]
            food = [picture["nodes"][to][1] for source, role, to in picture["edges"] if (source, role) == (0, "eats")]
            press(page, "ny"[any(food)])
        assert finish(page, program)["concept"]["manchester"] == "eats some Fish"


def test_an_instance_is_drawn(page, tmp_path):
    with running(init(tmp_path, CONFIGS / "zoo/zoo.ttl", "--example", "ottoline")) as (_, address):
        visit(page, address)
        screenshot(page, "concept")
        assert page.locator("svg rect").count() == 5 and "X is an Otter" in page.inner_text(".sentences")


def test_only_its_own_page_is_served(tmp_path):
    with running(init(tmp_path, CONFIGS / "rosters")) as (_, address):
        parts = urlsplit(address)

        def status(path, body=None, **headers):
            connection = http.client.HTTPConnection(parts.netloc)
            connection.request("POST" if body else "GET", path, body, headers)
            return connection.getresponse().status

        reply = json.dumps({"serial": 1, "reply": {"action": "answer", "answer": "yes"}})
        assert parts.hostname == "127.0.0.1"
        assert [status("/"), status("/state"), status(f"/{'0' * 32}/state")] == [403] * 3
        assert status(parts.path, Host=f"example.org:{parts.port}") == 403
        assert status(f"{parts.path}reply", reply, Origin="http://example.org") == 403
        assert [status(f"{parts.path}reply", reply) for _ in range(2)] == [200, 409]
