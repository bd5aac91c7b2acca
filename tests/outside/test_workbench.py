"""From files to a downloaded result in the workbench, in real browsers. docs/workbench.md follows these."""

import contextlib
import os
import shutil
from pathlib import Path

import pytest
from browsing import (
    CONFIGS,
    DESKTOP,
    PHONE,
    Keyboard,
    Mouse,
    audit,
    next_scene,
    output,
    screenshot,
    sentences,
    serving,
    wait_for_screen,
)
from managers import FORTNIGHT_RULES, answer_on_fortnight, clashes_in_fortnight, shown_cells
from playwright.sync_api import expect

NUTTY = {"almond cake", "baklava", "figs with yoghurt", "hazelnut brownie", "pecan pie", "praline"}
in_every_way = pytest.mark.parametrize(
    ("browser", "hands", "size"),
    [
        pytest.param(browser, hands, size, id=f"{browser}-{hands.__name__}-{size['width']}")
        for browser, hands, size in [
            ("chromium", Mouse, DESKTOP),
            ("chromium", Keyboard, PHONE),
            ("firefox", Keyboard, DESKTOP),
            ("firefox", Mouse, PHONE),
        ]
    ],
    indirect=["browser"],
)


@contextlib.contextmanager
def workbench(page, folder, place=""):
    with serving("workbench", folder) as (_, address):
        page.goto(address + place)
        yield address


def look(page, name):
    audit(page)
    if folder := os.environ.get("SCREENSHOTS"):
        browser = page.context.browser.browser_type.name
        path = f"{folder}/{name}-{browser}-{page.viewport_size['width']}.png"
        page.screenshot(path=path, full_page=True)


def bring(hands, files):
    with hands.page.expect_file_chooser() as chooser:
        hands.press("#choose")
    chooser.value.set_files(files)


def download(hands, selector, downloads, to):
    """A stock Firefox does not announce this kind of download, so the folder is watched."""
    hands.press(selector)
    for _ in range(300):
        files = list(downloads.iterdir())
        if len(files) == 1 and files[0].suffix not in (".part", ".crdownload") and files[0].stat().st_size:
            return files[0].rename(to)
        hands.page.wait_for_timeout(100)
    raise AssertionError(f"{selector} downloads nothing")


@contextlib.contextmanager
def next_view(page):
    edits = page.get_attribute("body", "data-edits")
    yield
    expect(page.locator("body")).not_to_have_attribute("data-edits", edits, timeout=60_000)


def put(hands, cell, code):
    hands.press(f'.cell[data-id="{cell}"]')
    with next_view(hands.page):
        if isinstance(hands, Keyboard):
            hands.page.keyboard.press(code[0].lower())
        else:
            hands.press(f'#palette button:text-is("{code}")')


def filled_cells_are_in_view(page):
    return page.evaluate(
        "[...document.querySelectorAll('#card .cell')].every(it => it.getBoundingClientRect().right <= innerWidth)"
    )


@in_every_way
def test_from_past_rosters_to_next_months_workbook(page, tmp_path, downloads, hands, size):
    hands = hands(page)
    page.set_viewport_size(size)
    with workbench(page, tmp_path / "ward"):
        wait_for_screen(page, "home")
        look(page, "home")
        bring(hands, sorted((CONFIGS / "fortnights").iterdir()))
        wait_for_screen(page, "sheets")
        assert "6 past sheets · 8 people · 14 days" in page.inner_text("#understood h2")
        hands.type("#job-name", "Ward 7")
        look(page, "sheets")
        hands.press("#begin")

        wait_for_screen(page, "teach")
        seen = set()
        while page.is_visible("#yes"):
            kind = "whole" if len(shown_cells(page)) == 112 else page.get_attribute(".question", "data-kind")
            assert filled_cells_are_in_view(page)
            if kind not in seen:
                seen.add(kind)
                look(page, kind)
                if kind == "whole" and size == DESKTOP:
                    screenshot(page.locator(".question"), "roster")
                assert kind != "whole" or "Longest run" in page.inner_text("#card")
            answer_on_fortnight(hands)
        assert len(sentences(page)) == 10 and FORTNIGHT_RULES < set(sentences(page)) and "whole" in seen
        assert "Not tested" in page.inner_text("#caveats")
        look(page, "end")
        hands.press("#quit")

        wait_for_screen(page, "period")
        # The month that follows depends on the day, so it is set.
        page.fill("#first-day", "2027-01-18")
        look(page, "period")
        hands.press("#begin")
        wait_for_screen(page, "roster")
        put(hands, 16, "N")
        assert "Asha works N" in page.inner_text("#verdict") and page.locator('.broken[data-id="16"]').count()
        put(hands, 16, "L")
        with next_view(page):
            hands.press("#fill")
        cells = {cell: text for cell, text in shown_cells(page).items() if cell is not None}
        assert (
            cells[16] == "L" and not clashes_in_fortnight(cells) and "keeps every rule" in page.inner_text("#verdict")
        )

        hands.press("#away")
        hands.choose("dialog [name=from]", page.locator("dialog [name=from] option").nth(2).inner_text())
        look(page, "away")
        with next_view(page):
            hands.press("dialog .primary")
        assert shown_cells(page)[16] == "off" and "Mended with" in page.inner_text("#result")
        assert "Asha: Wed 20" in page.inner_text("#findings") and "keeps every rule" in page.inner_text("#verdict")
        look(page, "roster")

        hands.press("#next")
        wait_for_screen(page, "period")
        hands.press("#month")
        hands.press("#begin")
        expect(page.locator("#open")).to_contain_text("Everyone works")
        look(page, "open")
        hands.press("#settle")
        wait_for_screen(page, "roster")
        with next_view(page):
            hands.press("#fill")
        look(page, "month")
        if size == DESKTOP:
            page.set_viewport_size({"width": 1440, "height": 860})
            screenshot(page, "workbench")
        if size == PHONE:
            expect(page.locator(".more").first).to_be_visible()
        workbook = download(hands, "#xlsx", downloads, tmp_path / "month.xlsx")

    month = max((tmp_path / "ward/Ward 7.rosters").iterdir())
    assert "breaks nothing" in output(os.environ["QUERENT"], "check", month / "model.ron", workbook)


@in_every_way
def test_from_an_ontology_to_a_class_in_owl(page, tmp_path, downloads, hands, size):
    hands = hands(page)
    page.set_viewport_size(size)
    with workbench(page, tmp_path / "bistro"):
        wait_for_screen(page, "home")
        bring(hands, [CONFIGS / "bistro/menu.ttl"])
        wait_for_screen(page, "ontology")
        assert page.locator("#classes li:has-text('Dessert')").inner_text().split() == ["Dessert", "12"]
        hands.type("#example", "BAKL")
        expect(page.locator("#found")).to_contain_text("Layers of pastry")
        look(page, "ontology")
        hands.press("#begin")

        wait_for_screen(page, "teach")
        while page.is_visible("#yes"):
            if page.locator("#history li").count() == 3:
                look(page, "label")
            hands.answer("ny"[page.inner_text(".rule") in NUTTY])
        assert page.inner_text("#model .expression") == "Dessert and (contains some Nut)"
        hands.press("#quit")

        wait_for_screen(page, "class")
        assert set(page.locator("#members summary").all_inner_texts()) == NUTTY
        hands.type("#member-search", "pra")
        expect(page.locator("#members li")).to_have_count(1)
        hands.press("#members summary")
        expect(page.locator("#members")).to_contain_text("praline contains hazelnut")
        assert page.locator("#rivals li").count()
        look(page, "class")
        hands.type("#iri", "https://example.org/bistro#NutDessert")
        owl = download(hands, "#owl", downloads, tmp_path / "class.ofn")
        query = download(hands, "#sparql-raw", downloads, tmp_path / "class.rq")

    listed = output(os.environ["QUERENT"], "instances", CONFIGS / "bistro/menu.ttl", owl, "--concept", "NutDessert")
    assert len(listed.splitlines()) == len(NUTTY) and "SELECT" in query.read_text()


def test_rules_are_added_changed_and_dropped_while_teaching_and_the_work_resumes(page, tmp_path):
    hands = Keyboard(page)
    shutil.copytree(CONFIGS / "fortnights", tmp_path / "past")
    with workbench(page, tmp_path):
        wait_for_screen(page, "home")
        for selector in [".files summary", ".files button", "#start"]:
            hands.press(selector)
        wait_for_screen(page, "sheets")
        hands.type("#codes input", "<b>AL")
        page.keyboard.press("Enter")
        hands.press("#begin")
        wait_for_screen(page, "teach")

        hands.press("#add-rule")
        hands.choose("dialog [name=kind]", "What someone never works")
        hands.choose("dialog [name=shift]", "N")
        hands.press("dialog .primary")
        expect(page.locator("dialog")).to_contain_text("A past sheet breaks this")
        look(page, "add-rule")
        hands.choose("dialog [name=shift]", "<b>AL")
        with next_scene(page):
            hands.press("dialog .primary")
        assert sentences(page, "known") == ["Nobody works <b>AL"]

        while not any("N on at most 4" in it for it in sentences(page)):
            answer_on_fortnight(hands)
        assert "You said so" in page.inner_text("#model li:has-text('N on at most 4')")
        hands.press("#model li:has-text('N on at most 4') button")
        hands.type("dialog .most", "3")
        hands.choose("dialog [name=strength]", "A wish that matters a lot")
        look(page, "change-rule")
        with next_scene(page):
            hands.press("dialog .primary")
        edited = sentences(page)
        assert "at most 3" in sentences(page, "wish")[0] and "at most 4" in sentences(page, "dropped")[0]
        answers = page.locator("#history li").count()

    with workbench(page, tmp_path):
        wait_for_screen(page, "home")
        assert "Under way" in page.inner_text("#jobs")
        look(page, "jobs")
        hands.press("#jobs a")
        wait_for_screen(page, "teach")
        assert (sentences(page), page.locator("#history li").count()) == (edited, answers)
        hands.press("#tabs a:text('Rules')")
        wait_for_screen(page, "rules")
        look(page, "rules")
        assert "did not finish" in page.inner_text("#caveats")


def write_ward(folder, people):
    """A saved model for March 2027."""
    names, days = [f"Nurse {it}" for it in range(people)], [f"2027-03-{it:02}" for it in range(1, 32)]
    rules = [f"count(shift[.., day], '{code}') >= {people // 5} for day in .." for code in "ELN"]
    rules += [
        "run(shift[nurse, ..], ['E', 'L', 'N']) <= 5 for nurse in ..",
        "count(shift[nurse, ..], 'N') <= 8 for nurse in ..",
    ]
    rules += [
        f"shift[nurse, day] != 'N' || shift[nurse, day + 1] != '{code}' for nurse in .., day in ..-1" for code in "EL"
    ]
    variable = f'name: "shift", shape: [{people}, 31], axes: ["nurse", "day"], headings: {[names, days]}'.replace(
        "'", '"'
    )
    statements = ", ".join(f'"{it}"' for it in rules)
    text = f'(format: 1, variables: [({variable}, domain: Labels(["E", "L", "N", "off"]))], rules: [{statements}])'
    Path(folder, "ward.model.ron").write_text(text)


@contextlib.contextmanager
def a_month(page, folder, people):
    write_ward(folder, people)
    with workbench(page, folder, "#/job/ward"):
        wait_for_screen(page, "period")
        page.click("#begin")
        page.click("#settle")
        wait_for_screen(page, "roster")
        with next_view(page):
            page.click("#fill")
        yield


def test_a_block_is_requested_granted_and_undone(page, tmp_path):
    with a_month(page, tmp_path, 30):
        assert page.inner_text("h1").endswith("30 April 2027")
        page.check("#requesting")
        page.click('.cell[data-id="0"]')
        page.click('.cell[data-id="32"]', modifiers=["Shift"])
        with next_view(page):
            page.click('#palette button:text-is("off")')
        assert page.locator("tbody .requested, tbody .granted").count() == 6
        with next_view(page):
            page.click("#fill")
        assert page.locator("tbody .granted").count() == 6 and "No roster meets the wishes better" in page.inner_text(
            "#result"
        )
        look(page, "large")
        for _ in range(2):
            with next_view(page):
                page.keyboard.press("Control+z")
        assert not page.locator("tbody .requested, tbody .granted").count()


def test_a_file_that_cannot_be_read_is_named_with_the_cause(page, tmp_path):
    (tmp_path / "run.ron").write_text("()")
    (tmp_path / "broken.ttl").write_text("@prefix : <urn:x#> .\n:a :b")
    with workbench(page, tmp_path / "folder"):
        wait_for_screen(page, "home")
        bring(Mouse(page), [tmp_path / "run.ron"])
        expect(page.locator("#alert")).to_contain_text("neither a sheet")
        bring(Mouse(page), [tmp_path / "broken.ttl"])
        wait_for_screen(page, "ontology")
        assert "uploads/broken.ttl:2:" in page.inner_text("#screen")
        look(page, "error")
