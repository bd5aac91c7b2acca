"""A person answers on the page of `querent run --web`, in Chromium."""

import http.client
import json
import os
from urllib.parse import urlsplit

import pytest
from browsing import (
    CONFIGS,
    Keyboard,
    audit,
    finish,
    init,
    next_scene,
    output,
    press,
    running,
    screenshot,
    sentences,
    visit,
)
from managers import FORTNIGHT_RULES, answer_on_fortnight, clashes_in_fortnight, give_limits, judge_roster, shown_cells
from playwright.sync_api import expect


def test_a_fortnight_from_past_sheets_to_an_export(page, tmp_path):
    config = init(tmp_path, CONFIGS / "fortnights", "--name", "shift")
    assert "language" not in config.read_text()
    with running(config) as (program, address):
        visit(page, address)
        asked = []
        while page.is_visible("#yes"):
            asked.append(answer_on_fortnight(Keyboard(page)))
        shown = sentences(page)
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
            answer_on_fortnight(Keyboard(page))
        answered = page.locator("#history li").count()
        page.click("#apart")
        page.select_option("#limits select", label=page.inner_text("option:has-text('Ben')"))
        for field, limit in zip(page.locator("#limits input").all(), ["7", "10", "", "12"], strict=True):
            field.fill(limit)
        screenshot(page.locator(".question"), "limits")
        audit(page)
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        press(page, "Enter")
        known = sentences(page)
        assert {"Ben works on at most 12 days in all", "Everyone but Ben works on 7 to 10 days in all"} <= set(known)
        press(page, "u")
        for limits, objection in {(None, None): "Give a", (3, 2): "above the most", (None, 1): "Past sheet"}.items():
            give_limits(Keyboard(page), *limits)
            assert objection in page.inner_text(".objection")
        assert page.input_value(".most") == "1" and page.locator("#history li").count() == answered


def test_a_rule_and_limits_can_be_only_wishes(page, tmp_path):
    config = init(tmp_path, CONFIGS / "fortnights", "--name", "shift")
    wished = page.locator("#history li:has([value=wish][aria-pressed=true])")
    with running(config) as (_, address):
        visit(page, address)
        while not (page.locator("#limits").count() and "Days on N for one person" in page.inner_text("#card")):
            answer_on_fortnight(Keyboard(page))
        page.locator(".most").fill("1")  # The past sheets break this.
        page.keyboard.press("w")
        audit(page)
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
            answer_on_fortnight(Keyboard(page))
        rule = page.inner_text(".rule").rstrip(".")
        page.click("#wish")
        with next_scene(page):
            page.click("#importances button:has-text('A little')")
        expect(wished).to_contain_text(f"{rule} (matters a little)")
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
        press(page, "n")
        press(page, "u")
        assert page.inner_text("#card") == first and page.inner_text("#notice").startswith('Took back "no"')
        press(page, "d")
        with next_scene(page):
            page.locator("#history [value=yes]").first.click()
        for _ in range(6):
            press(page, judge_roster(page))
        before, cells = page.inner_text("main"), shown_cells(page)
        visit(page, address)
        assert page.inner_text("main") == before
    with running(config) as (program, address):
        page.set_viewport_size({"width": 360, "height": 740})
        visit(page, address)
        assert cells and shown_cells(page) == cells and page.locator("#history li").count() == 7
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
        drawn = ""
        while page.is_visible("#yes"):
            drawn += " ".join(page.locator("svg text").all_text_contents())
            assert not page.locator("img").count()
            picture = page.request.get(f"{address}state").json()["scene"]["card"]["picture"]
            eaten = [edge["to"] for edge in picture["edges"] if (edge["from"], edge["role"]) == (0, "eats")]
            food = [picture["nodes"][node]["classes"] for node in eaten]
            press(page, "ny"[any(food)])
        assert "<img src=x" in drawn and page.inner_text("#model .expression") == "eats some Fish"
        assert finish(page, program)["concept"]["manchester"] == "eats some Fish"


def test_a_class_from_labels_to_an_export(page, tmp_path):
    nutty = {"almond cake", "baklava", "figs with yoghurt", "hazelnut brownie", "pecan pie", "praline"}
    config = init(tmp_path, CONFIGS / "bistro/menu.ttl", "--example", "baklava")
    with running(config) as (program, address):
        visit(page, address)
        page.fill("#name", "pralin")
        page.click("#belongs")
        expect(page.locator("#misnamed")).to_contain_text("did you mean `praline`?")
        page.wait_for_timeout(100)
        page.fill("#name", "praline")
        with next_scene(page):
            page.click("#belongs")
        screenshot(page.locator(".question"), "label")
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
        while not page.locator(".changes li").count():
            press(page, "ny"["eats" in page.inner_text(".sentences")])
        screenshot(page.locator(".question"), "concept")
        audit(page)
        assert page.locator("svg .node").count() > 1
        assert "lives in → C" in page.inner_text(".sentences")


@pytest.mark.parametrize("delay", [30, 120, 250])
def test_a_key_that_is_pressed_twice_answers_once(page, tmp_path, delay):
    with running(init(tmp_path, CONFIGS / "rosters")) as (_, address):
        visit(page, address)
        with next_scene(page):
            page.evaluate(
                """delay => {
                    const type = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "y", bubbles: true}));
                    type();
                    return new Promise(done => setTimeout(() => done(type()), delay));
                }""",
                delay,
            )
        page.wait_for_timeout(400)
        assert page.locator("#history li").count() == 1


def test_a_tab_that_is_behind_says_that_its_answer_was_not_saved(page, tmp_path):
    with running(init(tmp_path, CONFIGS / "rosters")) as (_, address):
        behind = page.context.new_page()
        visit(behind, address)
        visit(page, address)
        press(page, "y")
        press(behind, "n")
        assert "That was not saved" in behind.inner_text("#alert")
        assert behind.inner_text("#card") == page.inner_text("#card")
        assert behind.locator("#history [aria-pressed=true]").all_inner_texts() == ["Yes"]


def test_a_changed_answer_keeps_its_place_its_number_and_the_focus(page, tmp_path):
    with running(init(tmp_path, CONFIGS / "rosters", "--name", "shift")) as (_, address):
        visit(page, address)
        while len(shown_cells(page)) < 21:
            press(page, judge_roster(page))
        page.locator('.cell[data-id="4"]').press("Space")
        press(page, "n")
        assert page.inner_text("#history .marked").startswith("Marked: Tue late")
        before = page.locator("#history .asked").all_inner_texts()
        assert page.locator('#history button:not([tabindex="-1"])').count() == 1
        Keyboard(page).reach('#history [tabindex="0"]')
        for key in ["End", "ArrowUp", "ArrowRight", "ArrowRight"]:
            page.keyboard.press(key)
        chosen = page.evaluate("document.activeElement.value")
        if chosen == "wish":
            page.keyboard.press("ArrowLeft")
        press(page, "Enter")

        focused = page.locator("#history li:has(:focus)")
        assert (focused.locator(".number").inner_text(), focused.locator(":focus").inner_text()) == ("2", "Don’t know")
        assert focused.locator(":focus").get_attribute("aria-pressed") == "true"
        assert page.locator("#history .asked").all_inner_texts()[-len(before) :] == before


def test_the_last_screen_lists_what_was_known_and_what_is_uncertain(page, tmp_path):
    variables = '[(name: "x", shape: [3], domain: Range(1, 3))]'
    problem = f'Constraints(variables: {variables}, language: ["a != b"], known: ["x[0] != x[1]"])'
    (tmp_path / "config.ron").write_text(f"(problem: {problem}, learner_options: (checks: false))")
    with running(tmp_path / "config.ron") as (_, address):
        visit(page, address)
        while page.is_visible("#yes"):
            cells = shown_cells(page)
            press(page, "d" if not cells or (1 in cells and cells[1] == cells.get(2)) else "y")
        assert len(sentences(page, "known")) == len(sentences(page, "uncertain")) == 1
        assert "unsure of some constraints" in page.inner_text("#caveats")
        audit(page)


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
