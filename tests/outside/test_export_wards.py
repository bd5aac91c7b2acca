"""The export of a roster serves other sizes once its parameters are changed, and its objective is the wishes' cost."""

import itertools
import json
import re
import runpy

import pytest
from solvers import SUFFIXES, ace_says, configure, cpmpy, export, minizinc, output, querent, xcsp3

WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def ward(folder, people, days, codes, known):
    """A run needs something to learn, so it is asked the last of the `known` rules."""
    *known, learned = known
    problem = f"""variables: [(name: "r", shape: [{len(people)}, {len(days)}], axes: ["person", "day"],
        headings: {json.dumps([people, days])}, domain: Labels({json.dumps(codes)}))],
        known: {json.dumps(known)}, candidates: {json.dumps([learned])}"""
    return configure(folder, problem, [*known, learned])


# What to replace for one more person, and for the ten days from a Friday.
CHANGES = {
    minizinc: {"{Ann, Bo}": "{Ann, Bo, Cy}", "n_days = 14": "n_days = 10", "first_weekday = 0": "first_weekday = 4"},
    cpmpy: {"n_people = 2": "n_people = 3", "n_days = 14": "n_days = 10", "first_weekday = 0": "first_weekday = 4"},
}


@pytest.mark.parametrize("solver", CHANGES)
def test_other_parameters_give_the_model_of_another_size(solver, tmp_path):
    rules = [
        "count(r[.., d], 'N') == 1 for d in 0..14",
        "run(r[p, ..], 'N') >= 2 for p in 0..2",
        "count(r[p, d..d + 5], 'N') <= 3 for p in 0..2, d in 0..10",
        "count(any(r[p, d..d + 2], 'N') for d in [5, 12]) <= 1 for p in 0..2",
        "r[0, 0] == 'N'",
    ]
    days = [f"{WEEK[day % 7]} {day + 1}" for day in range(14)]
    path = export(solver, ward(tmp_path, ["Ann", "Bo"], days, ["N", "off"], rules))
    text = path.read_text()
    for old, new in CHANGES[solver].items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    path.write_text(text)

    def is_right(nights):
        runs = [len([*run]) for _, run in itertools.groupby(nights)]
        most = max(nights[day : day + 5].count(who) for day in range(6) for who in range(3))
        return min(runs[1:-1], default=2) >= 2 and most <= 3 and not {*nights[1:3]} & {*nights[8:10]}

    expected = sum(is_right((0, *rest)) for rest in itertools.product(range(3), repeat=9))
    assert solver(path) == expected > 0


def least_cost(solver, path):
    if solver is xcsp3:
        return ace_says("BOUND", path)
    if solver is minizinc:
        return int(re.findall(r"cost: (\d+)", output("minizinc", "--solver", "gecode", "-G", "std", path))[-1])
    model = runpy.run_path(str(path))["model"]
    assert model.solve()
    return model.objective_value()


WISHES = """[
    (wish: "r[0, 1] == 'N'", weight: 2),
    (wish: "r[1, 1] == 'N'", weight: 3),
    (wish: "r[2, 3] == 'off'", weight: 5),
    (wish: "r[p, d] != 'E' || r[p, d + 1] != 'E' for p in 0..3, d in 0..3", weight: 7),
    (wish: "count(r[.., d], 'E') >= 3 for d in 0..4", weight: 11),
    (wish: "count(r[1, ..], 'N') == 4", weight: 13),
    (wish: "count(r[0, ..], 'E') < count(r[1, ..], 'E')", weight: 17),
    (wish: "run(r[p, ..], 'off') >= 2 for p in 0..3", weight: 19),
    (wish: "distinct(r[2, ..]) >= 3", weight: 23),
    (even: "count(r[p, ..], 'N') for p in 0..3", weight: 6),
]"""


@pytest.mark.parametrize("solver", SUFFIXES)
def test_the_objective_is_the_cost_of_the_wishes(solver, tmp_path):
    rules = ["count(r[.., d], 'N') == 1 for d in 0..4", "r[0, 0] == 'off'"]
    config = ward(tmp_path, ["Ann", "Bo", "Cy"], WEEK[:4], ["E", "N", "off"], rules)
    wishes = tmp_path / "wishes.ron"
    wishes.write_text(WISHES)
    best = json.loads(querent("solve", config, "--wishes", wishes, "--json"))
    assert best["optimal"]
    assert least_cost(solver, export(solver, config, "--wishes", wishes)) == best["cost"] > 0
