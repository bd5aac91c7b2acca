"""The Python package, from its wheel."""

import itertools
import json
import os
import pickle
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

import cpmpy as cp
import pytest
import querent

ROOT = Path(__file__).parents[2]
ZOO = ROOT / "configs/zoo"
X = querent.Variable("x", range(1, 5), shape=4)
COMPARISONS = ["a == b", "a != b", "a < b", "a <= b", "a > b", "a >= b"]
HOURS = {"E": 8, 'N"': 10, "off": 0}
SHIFT = querent.Variable("shift", [*HOURS], shape=(2, 4), axes=["nurse", "day"])
WEEKS = [[f"shift[{nurse},{day}]" for day in range(4)] for nurse in range(2)]
WARD = {"partial": True, "data": querent.Data("hours", [*HOURS.values()], of="shift")}


def all_differ(values):
    return len(set(values.values())) == len(values)


def has_fair_hours(values):
    weeks = [week for week in WEEKS if all(name in values for name in week)]
    return all(16 <= sum(HOURS[values[name]] for name in week) <= 28 for week in weeks)


def is_a_weeks_hours(quantity):
    return quantity["of"] == "sum" and quantity["variables"] in WEEKS


def fair_hours(_, quantities):
    return [(16, 28) if is_a_weeks_hours(it) else None for it in quantities]


def assert_is_the_ward(result):
    weeks = sum(16 <= sum(week) <= 28 for week in itertools.product(HOURS.values(), repeat=4))
    without_wishes = cp.Model(result.to_cpmpy().constraints)
    assert (result.status, without_wishes.solveAll()) == ("probable", weeks**2)


def test_the_model_is_on_the_callers_own_cpmpy_variables():
    grid, top = cp.intvar(1, 3, shape=(2, 2), name="grid"), cp.intvar(1, 3, name="top")

    def oracle(values):
        rows = [[values.get(f"grid[{i},{j}]") for j in range(2)] for i in range(2)]
        return all(None in row or row[0] < row[1] for row in rows)

    model = querent.acquire([grid, top], oracle, partial=True, known=["top != 2"]).to_cpmpy()
    assert model.solveAll() == 3 * 3 * 2
    model += [grid[0, 0] == 2, top > 1]
    assert model.solve() and (grid[0, 1].value(), top.value()) == (3, 3)


def test_cells_keep_their_own_names_however_they_are_arranged():
    def oracle(values):
        return values.get("y[0,1]", 0) < values.get("y[1,0]", 9)

    for arranged in [lambda y: y.T, lambda y: y.flatten(), lambda y: [y[1], list(y[0])]]:
        y = cp.intvar(1, 2, shape=(2, 2), name="y")
        assert querent.acquire(arranged(y), oracle, partial=True).to_cpmpy().solve()
        assert (y[0, 1].value(), y[1, 0].value()) == (1, 2)
    with pytest.raises(querent.InputError, match=r"lacks its cell \[0, 0\]"):
        querent.acquire(y[1], oracle)
    assert querent.acquire(cp.intvar(1, 3, shape=3), all_differ).to_cpmpy().solveAll() == 6


def test_known_constraints_may_be_cpmpys():
    z, b = cp.intvar(-2, 2, shape=3, name="z"), cp.boolvar(shape=2, name="b")
    anything = [cp.sum(z) + cp.sum(b) > -9]
    for known in [
        cp.AllDifferent(z),
        [z[:2] < z[1:], ~b[0]],
        b[0].implies(abs(z[0] - z[1]) > 1) & (b[1] | ~b[0]),
        2 * z[0] - 3 * z[1] + z[2] + b[0] + b[1] <= -z[0],
        ~((cp.max(z) == 1) | (z[0] * z[1] > 0)),
    ]:
        model = querent.acquire([z, b], lambda _: True, partial=True, known=known).to_cpmpy()
        assert model.solveAll() == cp.Model(known, anything).solveAll()
    with pytest.raises(querent.InputError, match="circuit"):
        querent.acquire(z, all_differ, known=cp.Circuit(z))


def test_examples_and_solutions_may_be_values():
    result = querent.fit(ZOO / "zoo.ttl", ["pip", "ottoline"], ["willow"], exclude="Fish")
    assert result.status == "fits" and "EquivalentClasses" in result.export("owl")
    solutions = [{f"x[{i}]": (i + turn) % 4 + 1 for i in range(4)} for turn in range(4)]
    told, untold = (querent.acquire(X, all_differ, language=COMPARISONS, solutions=it) for it in (solutions, None))
    assert told.questions["total"] < untold.questions["total"]


def test_results_and_exceptions_can_leave_a_process():
    with pytest.raises(ZeroDivisionError) as raised:
        querent.acquire(X, lambda _: 1 / 0)
    assert querent.result_of(pickle.loads(pickle.dumps(raised.value))).status == "stopped"
    result = pickle.loads(pickle.dumps(querent.acquire(X, all_differ, language=COMPARISONS)))
    assert (result.model, result.reason) == (["all_different(x)"], None)


def test_labels_rules_and_doubts_pass_through():
    shifts = querent.Variable("shift", ["Ann", 'O"Neil\\', "Zoë"], shape=(9, 2), axes=["day", "slot"])

    def oracle(values):
        return all(values.get(f"shift[{day},0]", 0) != values.get(f"shift[{day},1]", 1) for day in range(9))

    def rule(_, constraints):
        return all(it["relation"] == "a != b" and it["scope"][0][:7] == it["scope"][1][:7] for it in constraints)

    result = querent.acquire(shifts, oracle, partial=True, rule=rule, language=COMPARISONS)
    assert (result.status, len(result.constraints), result.to_cpmpy().solve()) == ("converged", 9, True)
    assert result.questions["rules"] > 0
    assert querent.acquire(X, lambda _: None, partial=True, learner="quacq").questions["unknown"] == 1


def test_limits_are_asked_for_and_come_back_as_bounds_and_sentences():
    asked = []

    def for_all(text, quantities):
        asked.append(text)
        return (16, 28) if all(map(is_a_weeks_hours, quantities)) else None

    for bound in [fair_hours, for_all]:
        result = querent.acquire(SHIFT, has_fair_hours, bound=bound, **WARD)
        assert_is_the_ward(result)
        assert [(it["quantity"]["variables"], it["least"], it["most"]) for it in result.bounds] == [
            (week, 16, 28) for week in WEEKS
        ]
        assert len(result.sentences) == 1 and "16 to 28" in result.sentences[0] and result.untested
    assert len(asked) == result.questions["bounds"] and all("limits?" in text for text in asked)


def test_limits_may_be_only_a_wish(tmp_path):
    def bound(_, quantities):
        return querent.Wish(weight=4, limits=(20, 24)) if all(map(is_a_weeks_hours, quantities)) else None

    assert_is_the_ward(querent.acquire(SHIFT, has_fair_hours, bound=bound, journal=tmp_path / "j", **WARD))
    assert '[20,24]],"wish":4' in (tmp_path / "j").read_text()


def test_a_rule_may_be_only_a_wish(tmp_path):
    many = querent.Variable("x", range(1, 9), shape=8)
    teacher = {"partial": True, "rule": lambda *_: querent.Wish(), "journal": tmp_path / "j"}
    assert querent.acquire(many, all_differ, language=COMPARISONS, **teacher).model == ["all_different(x)"]
    assert '"answer":"no","wish":10' in (tmp_path / "j").read_text()


def test_bounds_are_learned_from_assignments_alone():
    result = querent.acquire(SHIFT, has_fair_hours, **WARD)
    assert_is_the_ward(result)
    assert result.questions["bounds"] == 0


def test_limits_are_kept_on_resuming(tmp_path):
    with pytest.raises(ZeroDivisionError) as raised:
        querent.acquire(SHIFT, has_fair_hours, bound=lambda *_: 1 / 0, journal=tmp_path / "j", **WARD)
    result = querent.result_of(raised.value).resume(bound=fair_hours)
    assert_is_the_ward(result)
    assert result.questions["bounds"] > 0
    assert_is_the_ward(result.resume(lambda _: 1 / 0, bound=lambda *_: 1 / 0))
    assert_is_the_ward(querent.acquire(SHIFT, lambda _: 1 / 0, bound=lambda *_: 1 / 0, journal=tmp_path / "j", **WARD))


@pytest.mark.parametrize(
    "limits, message",
    [
        (True, "expected a pair"),
        ((1.5, 2), "expected a pair"),
        ([], "0 pairs of limits"),
        ((3, 2), "above its most"),
        (querent.Wish(), "expected its `limits` too"),
        (querent.Wish(weight=0, limits=(1, 2)), "is from 1 to"),
        (querent.Wish(weight=1.5, limits=(1, 2)), "is an integer"),
    ],
)
def test_limits_that_cannot_be_are_named(limits, message):
    with pytest.raises((TypeError, ValueError), match=message):
        querent.acquire(SHIFT, has_fair_hours, bound=lambda *_: limits, **WARD)


def test_known_bounds_may_use_data_and_the_callers_variables():
    w = cp.intvar(0, 2, shape=4, name="w")
    known = ["sum(cost[w]) <= 9", "distinct(w) == 2", "run(w, 0) <= 2"]
    data = [querent.Data("cost", [1, 2, 4], of="w")]
    model = querent.acquire(w, lambda _: True, partial=True, known=known, data=data).to_cpmpy()
    model += w[0] == 0
    rests = itertools.product(range(3), repeat=3)
    assert model.solveAll() == sum(
        1 + sum(2**it for it in rest) <= 9 and len({0, *rest}) == 2 and rest[:2] != (0, 0) for rest in rests
    )
    with pytest.raises(querent.InputError, match="needs 3"):
        querent.acquire(w, all_differ, data=querent.Data("cost", [1], of="w"))


def test_a_language_is_outgrown_unless_that_is_forbidden():
    def oracle(values):
        return all_differ(values) and values.get("x[0]") != 1

    result = querent.acquire(X, oracle, partial=True, language="a != b")
    assert (result.beyond_language, result.to_cpmpy().solveAll()) == (True, 18)
    strict = querent.acquire(X, oracle, partial=True, language="a != b", grow=False, learner_options={"checks": True})
    assert (strict.status, strict.beyond_language) == ("collapsed", False)


def test_complete_assignments_are_the_default():
    seen = []
    result = querent.acquire(X, lambda values: seen.append(len(values)) or all_differ(values))
    assert set(seen) == {4} and result.to_cpmpy().solveAll() == 24


def test_an_exception_propagates_and_the_run_goes_on_from_its_answers():
    asked = []

    def flaky(values):
        if len(asked) == 7:
            raise ConnectionError("gone")
        asked.append(values)
        return all_differ(values)

    with pytest.raises(ConnectionError, match="gone") as raised:
        querent.acquire(X, flaky, partial=True)
    result = querent.result_of(raised.value)
    assert (result.status, result.questions["total"]) == ("stopped", 7)
    with pytest.warns(match="stopped"):
        result.to_cpmpy()
    result.resume(all_differ)
    whole = querent.acquire(X, all_differ, partial=True)
    assert (result.model, result.questions["total"] + 7) == (["all_different(x)"], whole.questions["total"])


def test_a_journal_outlives_the_result(tmp_path):
    querent.acquire(X, all_differ, partial=True, journal=tmp_path / "j")
    assert querent.acquire(X, lambda _: 1 / 0, partial=True, journal=tmp_path / "j").model == ["all_different(x)"]


def test_a_table_gives_facts_and_examples():
    arrivals = ZOO / "arrivals.csv"
    table = querent.Table(arrivals, classes=["Kind"], relations={"Lives in": "livesIn", "Eats": "eats"})
    fitted = querent.fit([ZOO / "zoo.ttl", table], querent.Column(arrivals, "Fed by hand", is_="yes"))
    assert fitted.concept["manchester"] == "(eats some Fish) and (livesIn some Pool)"
    assert querent.instances(table, "Otter") == ["urn:querent:individual#Z-103"]
    with pytest.raises(querent.InputError, match="did you mean `Kind`"):
        querent.instances(querent.Table(arrivals, classes=["Knd"]), "Otter")


def test_other_threads_run_during_a_fit_and_ctrl_c_ends_it(tmp_path):
    facts = "".join(f":i{i} :a {i * 7919 % 101} ; :b {i * i % 89} .\n" for i in range(200))
    (tmp_path / "kb.ttl").write_text("@prefix : <http://example.org/#> .\n" + facts)
    for name, remainders in [("pos.txt", {0}), ("neg.txt", {1, 2})]:
        (tmp_path / name).write_text("".join(f"i{i}\n" for i in range(200) if i % 3 in remainders))

    def interrupt():
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        querent.fit(tmp_path, language="ALC", select="accuracy", time_limit=600)
    result = querent.result_of(raised.value)
    assert result.accuracy > 0.66 and "interrupt" in result.reason


def test_a_concept_is_learned_with_counterexamples():
    fish, animal = "https://example.org/zoo#Fish", "https://example.org/zoo#Animal"
    kinds = {fish, "https://example.org/zoo#Trout", "https://example.org/zoo#Herring"}

    def is_fish(graph):
        return any(name in kinds and node == graph["root"] for name, node in graph["classes"])

    def equivalence(hypothesis):
        right = [name for name, _ in hypothesis["classes"] if name != animal] == [fish] and not hypothesis["roles"]
        return None if right else {"root": "f", "classes": [[fish, "f"]], "roles": []}

    def misspelt(_):
        return {"root": "f", "classes": [["Fish", "f"]], "roles": []}

    with pytest.raises(RuntimeError, match="does not name") as raised:
        querent.learn_concept(ZOO / "zoo.ttl", is_fish, example="trout", equivalence=misspelt)
    result = querent.result_of(raised.value).resume(equivalence=equivalence)
    assert (result.status, result.concept["manchester"]) == ("converged", "Fish")


def test_a_config_gives_what_the_program_gives():
    config = ROOT / "configs/zebra.ron"
    command = [os.environ["QUERENT"], "run", config, "--json", "--seed=3", "--set=oracle.options.teacher=Exact"]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    ours = querent.run(config, set={"seed": 3, "oracle.options.teacher": "exact"}).fields
    assert {**ours, "seconds": 0, "longest_wait": 0} == {**theirs, "seconds": 0, "longest_wait": 0}


def test_members_have_reasons_among_individuals_and_classes():
    zoo = ROOT / "configs/zoo/zoo.ttl"
    assert querent.instances(zoo, "eats some Herring", among="classes") == ["https://example.org/zoo#Seal"]
    why = querent.why(zoo, "Bird", "pip")
    assert why["member"] and why["reason"]["statements"] == ["pip Type Penguin", "Penguin SubClassOf Bird"]
    with pytest.raises(querent.InputError, match="among"):
        querent.instances(zoo, "Bird", among="birds")


def test_mistakes_are_named():
    with pytest.raises(querent.InputError, match="did you mean `learner`"):
        querent.acquire(X, all_differ, lerner="quacq")
    with pytest.raises(TypeError, match="'yes'"):
        querent.acquire(X, lambda _: "yes")
    with pytest.raises(querent.InputError, match=r"missing\.ttl"):
        querent.instances("missing.ttl", "A")


def test_the_examples_in_the_docs_run(monkeypatch, tmp_path):
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(block, names)  # noqa: S102
    assert names["model"].solveAll() == 576
