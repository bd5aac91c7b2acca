"""Saved models in the Python package."""

import datetime
import pickle

import pytest
import querent

MODEL = """(
    format: 1,
    variables: [(
        name: "x", shape: [3, 7], axes: ["person", "day"], domain: Labels(["N", "off"]),
        headings: [["Ann", "Bo", "Cy"], ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]],
    )],
    rules: ["count(x[.., day], 'N') == 1 for day in ..", "count(x[person, ..], 'N') <= 3 for person in .."],
)"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "ward.model.ron").write_text(MODEL)
    return tmp_path / "ward.model.ron"


def test_wishes_are_weighed_and_the_roster_reads_back(path):
    ward, heard = querent.load(path), []
    wishes = [("x['Ann', day] == 'N' for day in ..", 2), {"even": "N", "weight": 1}]
    best = ward.solve({"x[1,0]": "N"}, wishes=wishes, progress=lambda cost, bound: heard.append(cost))
    assert (best.cost, best.optimal, len(best.unmet), heard[-1], best.solution["x[1,0]"]) == (8, True, 4, 8, "N")

    best.write(path.with_name("week.xlsx"))
    assert [it["breaks"] for it in ward.check(path.with_name("week.xlsx"), best.solution)] == [[], []]
    mended = ward.solve(mend=best.solution, absent={"Bo": "Mon"})
    assert (len(mended.changes), mended.solution["x[1,0]"]) == (2, "off")
    assert "minimize" in ward.export("cpmpy", wishes=wishes)


def test_a_clash_is_an_exception_with_its_reasons(path):
    with pytest.raises(querent.NoSolution) as caught:
        querent.load(path).solve({"x[0,2]": "N", "x[2,2]": "N"})
    assert len(pickle.loads(pickle.dumps(caught.value)).clash) == 2


def test_other_days_are_asked_about_or_guessed_aloud(path):
    ward, change = querent.load(path), {"start": datetime.date(2026, 7, 6), "days": 14}
    with pytest.raises(querent.InputError, match="can only guess"):
        ward.solve(change=change)
    with pytest.warns(UserWarning, match="Guessed"):
        assert len(ward.solve(change=change, guess=True).solution) == 42

    asked = []

    def limits(sentence, quantities):
        asked.append(sentence)
        return None, 3

    result = querent.acquire(ward.variables(change=change), lambda values: True, bound=limits, start_from=path)
    result.save(path.with_name("next.ron"))
    spans = ["each week from Monday to Sunday", "any 7 days in a row"]
    assert asked == [f"Days worked for one person in {span}. What are the limits?" for span in spans]
    assert querent.load(path.with_name("next.ron")).sentences == result.to_model().sentences == result.sentences


def test_a_draft_says_what_it_took_for_what(path):
    path.with_name("week.csv").write_text("Name,Mon,Tue\nAnn,N,\nBo,,N\n")
    account = querent.init(path.with_name("week.csv"), output=path.with_name("week.ron"))
    assert any("`Ann`, `Bo`" in line for line in account)
    assert '"week.csv"' in path.with_name("week.ron").read_text()
