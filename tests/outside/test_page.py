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
RULES = {"Nobody works twice on the same day", "Nobody works early the day after night", "Ann never works night"}
WORK = {"E", "L", "N"}
# What the ward manager of fortnight.ron says to the sentences that are rules of hers.
FORTNIGHT_RULES = {"Asha never works N", "Nobody works E the day after N", "Nobody works L the day after N"}
FORTNIGHT_LIMITS = {
    "People on E on each day": (2, 3),
    "People on L on each day": (1, 2),
    "People on N on each day": (1, 1),
    "Days worked for one person in all": (7, 10),
    "Days on N for one person in all": (None, 4),
    "Days worked in a row for one person": (None, 4),
    "Weekends worked for one person in all": (None, 1),
}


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


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def init(folder, *arguments):
    subprocess.run([os.environ["QUERENT"], "init", *arguments, "-o", folder / "config.ron"], check=True)
    return folder / "config.ron"


@contextlib.contextmanager
def running(config):
    command = [os.environ["QUERENT"], "run", config, "--web", "--json", "--time-limit", "300"]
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
    expect(page.locator("body")).not_to_have_attribute("data-serial", serial, timeout=60_000)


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


def judge_roster(page):
    """The key for the truth. It also marks a clash. An id is three times the day, plus the slot."""
    if page.locator(".rule").count():
        return "ny"[set(page.inner_text(".rule").rstrip(".").split("; ")) <= RULES]
    cells = shown_cells(page)
    pairs = itertools.combinations(sorted(cells), 2)
    clashes = [(a, b) for a, b in pairs if cells[a] == cells[b] and (a // 3 == b // 3 or a + 1 == b)]
    clashes += [(a,) for a in cells if a % 3 == 2 and cells[a] == "Ann"]
    for cell in clashes[0] if clashes and len(cells) > 1 else []:
        page.locator(f'.cell[data-id="{cell}"]').press("Space")
    return "n" if clashes else "y"


def clashes_in_fortnight(cells):
    """The cells of each clash that no blank can mend. An id is eight times the day, plus the nurse."""

    def having(ids, values):
        return [it for it in ids if cells.get(it) in values]

    def outside(ids, values, least, most):
        counted, others = having(ids, values), having(ids, {*WORK, "off"} - values)
        return counted if len(counted) > most else others if len(ids) - len(others) < least else []

    days, nurses = [range(8 * it, 8 * it + 8) for it in range(14)], [range(it, 112, 8) for it in range(8)]
    clashes = [[it] for it in having(nurses[0], {"N"})]
    clashes += [[it, it + 8] for it in having(cells, {"N"}) if having([it + 8], {"E", "L"})]
    for day in days:
        clashes += [outside(day, {"E"}, 2, 3), outside(day, {"L"}, 1, 2), outside(day, {"N"}, 1, 1)]
    for nurse in nurses:
        clashes += [outside(nurse, WORK, 7, 10), outside(nurse, {"N"}, 0, 4)]
        clashes += [outside(nurse[day : day + 5], WORK, 0, 4) for day in range(10)]
        first, second = having(nurse[5:7], WORK), having(nurse[12:], WORK)
        clashes += [[first[0], second[0]]] if first and second else []
    return [clash for clash in clashes if clash]


def shown_cells(page):
    return dict(page.eval_on_selector_all(".cell", "all => all.map(it => [+it.dataset.id, it.textContent])"))


def give_limits(page, least, most):
    for side, limit in [(".least", least), (".most", most)]:
        page.locator(side).first.fill("" if limit is None else str(limit))
    press(page, "Enter")


def answer_on_fortnight(page):
    """Answers from what the page shows, and says what kind of question it was."""
    if page.locator("#limits").count():
        if limits := FORTNIGHT_LIMITS.get(page.inner_text(".rule").partition(":")[0]):
            give_limits(page, *limits)
        else:
            press(page, "n")
        return "limits"
    if page.locator(".rule").count():
        press(page, "ny"[set(page.inner_text(".rule").rstrip(".").split("; ")) <= FORTNIGHT_RULES])
        return "rule"
    cells = shown_cells(page)
    if clashes := clashes_in_fortnight(cells):
        for cell in clashes[0] if len(cells) > 1 else []:
            page.locator(f'.cell[data-id="{cell}"]').press("Space")
    elif len(cells) == 112:
        screenshot(page.locator(".question"), "roster")
    press(page, "n" if clashes else "y")
    return "whole" if len(cells) == 112 else "part"


def test_a_fortnight_from_past_sheets_to_an_export(page, tmp_path):
    """docs/teaching.md follows this."""
    config = init(tmp_path, CONFIGS / "fortnights", "--name", "shift")
    assert "language" not in config.read_text()
    with running(config) as (program, address):
        visit(page, address)
        asked = []
        while page.is_visible("#yes"):
            asked.append(answer_on_fortnight(page))
        shown = page.locator("#model li").all_inner_texts()
        result = finish(page, program)
    assert {"limits", "rule", "whole"} <= set(asked) and len(asked) <= 35
    assert (result["status"], result["sentences"]) == ("probable", shown) and result["untested"]
    assert set(shown) == FORTNIGHT_RULES | {
        "On each day, 2 to 3 people work E",
        "On each day, 1 to 2 people work L",
        "On each day, exactly 1 person works N",
        "Everyone works on 7 to 10 days in all",
        "Everyone works N on at most 4 days in all",
        "Nobody works more than 4 days in a row",
        "Everyone works on at most 1 weekend in all",
    }
    (tmp_path / "ward.mzn").write_text(output(os.environ["QUERENT"], "export", config, "--to", "minizinc"))
    solved = output("minizinc", "--solver", "gecode", "-G", "std", tmp_path / "ward.mzn")
    cells = solved.splitlines()[0].removeprefix("shift: ").split(", ")
    assert len(cells) == 112 and not clashes_in_fortnight(dict(enumerate(cells)))


def test_one_can_be_set_apart_and_limits_are_checked(page, tmp_path):
    with running(init(tmp_path, CONFIGS / "fortnights", "--name", "shift")) as (_, address):
        visit(page, address)
        while "Days worked for one person in all: 7 to 10 so far" not in page.inner_text("#card"):
            answer_on_fortnight(page)
        answered = page.locator("#history li").count()
        page.click("#apart")
        page.select_option("#limits select", label=page.inner_text("option:has-text('Ben')"))
        for field, limit in zip(page.locator("#limits input").all(), ["7", "10", "", "12"], strict=True):
            field.fill(limit)
        screenshot(page.locator(".question"), "limits")
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        press(page, "Enter")
        known = page.locator("#model li").all_inner_texts()
        assert {"Ben works on at most 12 days in all", "Everyone but Ben works on 7 to 10 days in all"} <= set(known)
        press(page, "u")
        for limits, objection in {(None, None): "Give a", (3, 2): "above the most", (None, 1): "Past sheet"}.items():
            give_limits(page, *limits)
            assert objection in page.inner_text(".objection")
        assert page.input_value(".most") == "1" and page.locator("#history li").count() == answered


def test_a_rule_and_limits_can_be_only_wishes(page, tmp_path):
    config = init(tmp_path, CONFIGS / "fortnights", "--name", "shift")
    wished = page.locator("#history li:has([value=wish][aria-pressed=true])")
    with running(config) as (_, address):
        visit(page, address)
        while not (page.locator("#limits").count() and "Days on N for one person" in page.inner_text("#card")):
            answer_on_fortnight(page)
        page.locator(".most").fill("1")  # The past sheets break this.
        page.keyboard.press("w")
        screenshot(page, "weighing")
        page.keyboard.press("n")
        page.keyboard.press("Escape")
        assert page.input_value(".most") == "1"
        page.keyboard.press("w")
        press(page, "Enter")
        expect(wished).to_contain_text("at most 1 (matters somewhat)")
    with running(config) as (_, address):
        visit(page, address)
        wished.locator("[value=wish]").click()
        press(page, "3")
        expect(wished).to_contain_text("(matters a lot)")

    config.with_suffix(".journal").unlink()
    with running(config) as (_, address):
        visit(page, address)
        while page.inner_text("#prompt") != "Is this always a rule?":
            answer_on_fortnight(page)
        rule = page.inner_text(".rule").rstrip(".")
        page.click("#wish")
        with next_scene(page):
            page.click("#importances button:has-text('A little')")
        expect(wished).to_contain_text(f"{rule} (matters a little)")
        screenshot(page, "wish")
        assert rule not in page.inner_text("#model")
        with next_scene(page):
            wished.locator("[value=yes]").click()
        expect(wished).to_have_count(0)
        assert page.inner_text("#notice").startswith('Changed "only a wish (matters a little)" to "yes"')


def test_a_roster_with_an_undo_a_change_a_reload_and_a_resume(page, tmp_path):
    config = init(tmp_path, CONFIGS / "rosters", "--name", "shift")
    with running(config) as (program, address):
        visit(page, address)
        first = page.inner_text("#card")
        screenshot(page, "rule")
        press(page, "n")
        press(page, "u")
        assert page.inner_text("#card") == first and page.inner_text("#notice").startswith('Took back "no"')
        press(page, "d")
        with next_scene(page):
            page.locator("#history [value=yes]").first.click()
        for _ in range(6):
            press(page, judge_roster(page))
        before = page.inner_text("main")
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


def test_while_the_learner_thinks_the_page_says_so_and_can_undo(page, tmp_path):
    def as_if_thinking(route):
        state = route.fetch().json()
        route.fulfill(json={"serial": None, "scene": state["scene"] | {"card": {"kind": "waiting", "prompt": "Wait"}}})

    with running(init(tmp_path, CONFIGS / "rosters")) as (_, address):
        visit(page, address)
        press(page, "n")
        page.route("**/state", as_if_thinking)
        page.reload()
        expect(page.locator("#prompt")).to_have_text("Wait")
        expect(page.locator("#yes")).to_be_hidden()
        page.keyboard.press("u")
        expect(page.locator("#history li")).to_have_count(0)
        page.unroute_all(behavior="wait")
        expect(page.locator("#yes")).to_be_visible()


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
            eaten = [edge["to"] for edge in picture["edges"] if (edge["from"], edge["role"]) == (0, "eats")]
            food = [picture["nodes"][node]["classes"] for node in eaten]
            press(page, "ny"[any(food)])
        assert finish(page, program)["concept"]["manchester"] == "eats some Fish"


def test_a_class_from_labels_to_an_export(page, tmp_path):
    """docs/teaching.md follows this."""
    nutty = {"almond cake", "baklava", "figs with yoghurt", "hazelnut brownie", "pecan pie", "praline"}
    config = init(tmp_path, CONFIGS / "bistro/menu.ttl", "--example", "baklava")
    with running(config) as (program, address):
        visit(page, address)
        page.fill("#name", "pralin")
        page.click("#belongs")
        expect(page.locator("#misnamed")).to_contain_text("did you mean `praline`?")
        page.fill("#name", "praline")
        with next_scene(page):
            page.click("#belongs")
        screenshot(page, "label")
        while page.is_visible("#yes"):
            press(page, "ny"[page.inner_text(".rule") in nutty])
        assert "It covers 6 of 90" in page.inner_text("#model")
        assert finish(page, program)["concept"]["manchester"] == "Dessert and (contains some Nut)"
    assert "bistro#Nut" in output(os.environ["QUERENT"], "export", config, "--to", "sparql-raw")


def test_an_instance_is_drawn(page, tmp_path):
    problem = f'Concept(ontology: "{CONFIGS}/zoo/zoo.ttl", example: "ottoline", epsilon: 0.1)'
    (tmp_path / "config.ron").write_text(f"(problem: {problem})")
    with running(tmp_path / "config.ron") as (_, address):
        visit(page, address)
        screenshot(page, "concept")
        assert page.locator("svg rect").count() == 5 and "X is an Otter" in page.inner_text(".sentences")


def test_only_its_own_page_is_served(page, tmp_path):
    with running(init(tmp_path, CONFIGS / "rosters")) as (_, address):
        visit(page, address)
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
