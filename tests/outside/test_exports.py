"""MiniZinc, CPMpy and ACE run the exports, and count the same solutions as brute force."""

import itertools
import json

import pytest
from solvers import SUFFIXES, known_solutions, solutions

AWKWARD = ['O"Neil', "a\\(b)", "not", "Zoë -- <&>", "3rd\nline"]

# The variables, their domains one by one, what is known, what is learned, and both in Python.
CASES = {
    "division": (
        '(name: "x", shape: [3], domain: Range(-4, 4))',
        [range(-4, 5)] * 3,
        ["x[0] / 3 != x[1] / -2", "x[2] == 0 || x[0] % x[2] >= x[1] / x[2]"],
        ["x[1] % 3 < abs(x[2] - 1)", "x[0] % -3 != -1"],
        lambda a, b, c: a // 3 != b // -2 and (c == 0 or a % c >= b // c) and b % 3 < abs(c - 1) and a % -3 != -1,
    ),
    "names": (
        f"""(name: "var", shape: [2, 2], domain: Labels({json.dumps(AWKWARD, ensure_ascii=False)})),
        (name: "lambda", domain: Values([-7, 2, 30])), (name: "i", shape: [1], domain: Range(0, 1))""",
        [AWKWARD] * 4 + [[-7, 2, 30], range(2)],
        ["count(var, 'not') + i[0] <= 1"],
        ["all_different(var[0, ..], var[1, 0])", "var[1, 1] != 'O\"Neil'", "lambda > 0 || var[0, 0] == var[1, 1]"],
        lambda a, b, c, d, n, i: (
            [a, b, c, d].count("not") + i <= 1 and len({a, b, c}) == 3 and d != 'O"Neil' and (n > 0 or a == d)
        ),
    ),
    "bounds across arrays": (
        """(name: "holds", domain: Range(0, 1)), (name: "most", shape: [2], domain: Values([1, 2, 5])),
        (name: "cells", shape: [3], domain: Range(0, 5))""",
        [range(2)] + [[1, 2, 5]] * 2 + [range(6)] * 3,
        [
            "agree([holds, most[0], most[1]], cells) >= 1",
            "distinct(holds, most, cells) <= 4",
            "run([most[1], holds, cells[2]], [1, 5]) <= 2",
            "count([holds, most[0], cells[0]], [2, 5]) <= 1",
        ],
        ["cells[0] != cells[1]"],
        lambda h, m, n, a, b, c: (
            (h == a or m == b or n == c)
            and len({h, m, n, a, b, c}) <= 4
            and not {n, h, c} <= {1, 5}
            and not {m, a} <= {2, 5}
            and a != b
        ),
    ),
    "our own names": (
        """(name: "i", shape: [4], domain: Labels(["cell", "at", "labels", "value", "i_1", "i 1", "j"])),
        (name: "weighted", domain: Range(0, 1)), (name: "IV0", domain: Range(0, 1))""",
        [["cell", "at", "labels", "value", "i_1", "i 1", "j"]] * 4 + [range(2)] * 2,
        ["count(any(i[d..d + 2], ['cell', 'at']) for d in [0, 2]) == 1", "count(i, 'i 1') >= 1"],
        ["i[n] != i[n + 1] for n in 0..3", "weighted <= IV0"],
        lambda a, b, c, d, w, v: (
            bool({a, b} & {"cell", "at"}) != bool({c, d} & {"cell", "at"})
            and "i 1" in (a, b, c, d)
            and a != b != c != d
            and w <= v
        ),
    ),
    "loops": (
        '(name: "g", shape: [2, 3], domain: Range(1, 3)), (name: "free", domain: Range(0, 1))',
        [range(1, 4)] * 6 + [range(2)],
        ["sum(g[.., 0]) >= 3"],
        ["all_different(g[r, ..]) for r in 0..2", "!(min(g[0, c], 2) > max(g[1, c + 1], -1)) for c in 0..2 if 1 < 2"],
        lambda *g: (
            g[0] + g[3] >= 3
            and len({*g[:3]}) == len({*g[3:6]}) == 3
            and all(min(g[c], 2) <= g[4 + c] for c in range(2))
        ),
    ),
}

OFF, EARLY, NIGHT = LABELS = ['O"ff', "not", "a\\(b)"]
WORK = "['not', 'a\\\\(b)']"
HOURS = {OFF: 0, EARLY: 8, NIGHT: 11}
PAY = [1, -2, 3, 1]

# Each has two rows: the fields of the problem, the domain, and the length of a row.
SHEETS = {
    "labels": (
        f"""variables: [(name: "x", shape: [2, 4], axes: ["nurse", "day"], headings: [["Ann", "not"]],
        domain: Labels({json.dumps(LABELS)}))],
        data: [(name: "hours", of: "x", numbers: {[*HOURS.values()]}), (name: "pay", along: "day", numbers: {PAY})]""",
        LABELS,
        4,
    ),
    "numbers": (
        f"""variables: [(name: "x", shape: [2, 4], axes: ["row", "column"], domain: Values([-3, 0, 2]))],
        data: [(name: "cost", of: "x", numbers: [5, -1, 0]), (name: "pay", along: "column", numbers: {PAY})]""",
        [-3, 0, 2],
        4,
    ),
    "long": ('variables: [(name: "x", shape: [2, 6], domain: Range(0, 1))]', [0, 1], 6),
}


def count(cells, *values):
    return sum(cell in values for cell in cells)


def weighted(terms, weights=PAY):
    return sum(term * weight for term, weight in zip(terms, weights, strict=True))


def runs_within(holds, least, most):
    stretches = [(held, len([*group])) for held, group in itertools.groupby(map(bool, holds))]
    return all(n <= most for held, n in stretches if held) and all(n >= least for held, n in stretches[1:-1] if held)


def agreements(a, b, *values):
    return sum(one == other and (one in values or not values) for one, other in zip(a, b, strict=True))


def each(holds):
    return lambda *rows: all(map(holds, rows))


# The sheet, a statement, and the same in Python on the two rows.
BOUNDS = {
    "count": ("labels", "count(x[r, ..], 'O\"ff') == 1 for r in 0..2", each(lambda r: count(r, OFF) == 1)),
    "count of several values": (
        "labels",
        f"count(x[r, ..], {WORK}) >= 2 && count(x[r, ..], {WORK}) <= 3 for r in 0..2",
        each(lambda r: 2 <= count(r, EARLY, NIGHT) <= 3),
    ),
    "count of each label": (
        "labels",
        "count(x, v) >= 2 for v in values(x)",
        lambda a, b: all(count(a + b, v) >= 2 for v in LABELS),
    ),
    "count of each number": (
        "numbers",
        "count(x[r, ..], v) <= 2 for r in 0..2, v in values(x)",
        each(lambda r: all(count(r, v) <= 2 for v in r)),
    ),
    "count with limits by label": (
        "labels",
        "count(x[r, ..], 'not') == 2 && count(x[r, ..], 'O\"ff') == 1 for r in 0..2",
        each(lambda r: count(r, EARLY) == 2 and count(r, OFF) == 1),
    ),
    "count with an exception": (
        "labels",
        "count(x[.., d], 'not') == 1 for d in 0..4 if d != 2",
        lambda a, b: all(count([a[d], b[d]], EARLY) == 1 for d in (0, 1, 3)),
    ),
    "count in windows": (
        "long",
        "count(x[r, d..d + 3], 1) <= 2 for r in 0..2, d in 0..4",
        each(lambda r: all(sum(r[d : d + 3]) <= 2 for d in range(4))),
    ),
    "count on a diagonal": (
        "numbers",
        "count([x[0, 0], x[1, 1], x[0, 3]], [-3, 2]) == 2",
        lambda a, b: count([a[0], b[1], a[3]], -3, 2) == 2,
    ),
    "count with weights": (
        "labels",
        "sum(pay[d] * any(x[r, d], 'not') for d in 0..4) >= 2 for r in 0..2",
        each(lambda r: weighted(it == EARLY for it in r) >= 2),
    ),
    "count of wide units": (
        "labels",
        f"count(any(x[r, d..d + 2], {WORK}) for d in [0, 2]) <= 1 for r in 0..2",
        each(lambda r: (OFF, OFF) in (r[:2], r[2:])),
    ),
    "count of wide units with weights": (
        "labels",
        "sum(pay[d] * any(x[.., d], 'not') for d in 0..4) == 2",
        lambda a, b: weighted(EARLY in day for day in zip(a, b, strict=True)) == 2,
    ),
    "count of uneven units": (
        "numbers",
        "count([none(x[0, 0], -3), none(x[.., 1], -3), none([x[0, 2], x[1, 3]], -3)]) == 2",
        lambda a, b: sum(-3 not in unit for unit in [[a[0]], [a[1], b[1]], [a[2], b[3]]]) == 2,
    ),
    "count of none": (
        "labels",
        f"count(none(x[r, d], {WORK}) for d in 0..4) > 1 for r in 0..2",
        each(lambda r: count(r, OFF) > 1),
    ),
    "longest run": (
        "labels",
        f"run(x[r, ..], {WORK}) <= 2 for r in 0..2",
        each(lambda r: runs_within([it != OFF for it in r], 0, 2)),
    ),
    "shortest run": ("long", "run(x[r, ..], 1) >= 3 for r in 0..2", each(lambda r: runs_within(r, 3, 6))),
    "run with limits by row": (
        "long",
        "run(x[r, ..], 1) >= 2 + r for r in 0..2",
        lambda a, b: runs_within(a, 2, 6) and runs_within(b, 3, 6),
    ),
    "run with both limits": (
        "long",
        "run(x[r, ..], 1) >= 2 && run(x[r, ..], 1) < 4 for r in 0..2",
        each(lambda r: runs_within(r, 2, 3)),
    ),
    "run of each value": (
        "long",
        "run(x[r, ..], v) == 2 for r in 0..2, v in 0..2",
        each(lambda r: runs_within(r, 2, 2) and runs_within([1 - it for it in r], 2, 2)),
    ),
    "run with limits at the extremes": (
        "long",
        "run(x[0, ..], 1) >= 9 && run(x[1, ..], 0) <= 9 && run(x[1, 0..2], 1) <= 0",
        lambda a, b: runs_within(a, 9, 9) and not any(b[:2]),
    ),
    "run of none": (
        "labels",
        f"run(none(x[r, d], {WORK}) for d in 0..4) == 2 for r in 0..2",
        each(lambda r: runs_within([it == OFF for it in r], 2, 2)),
    ),
    "run of wide units": (
        "long",
        "run(none(x[.., d], 1) for d in 0..6) >= 2 && run(any(x[.., d], 1) for d in 0..6) <= 3",
        lambda a, b: runs_within(map(max, a, b), 0, 3) and runs_within([1 - it for it in map(max, a, b)], 2, 6),
    ),
    "sum": (
        "numbers",
        "sum(x[r, ..]) >= -2 && sum(x[r, ..]) <= 1 for r in 0..2",
        each(lambda r: -2 <= sum(r) <= 1),
    ),
    "sum with data by label": (
        "labels",
        "sum(hours[x[r, ..]]) >= 19 && sum(hours[x[r, ..]]) <= 30 for r in 0..2",
        each(lambda r: 19 <= sum(map(HOURS.get, r)) <= 30),
    ),
    "sum with data by number": (
        "numbers",
        "sum(cost[x[.., c]]) >= 0 for c in 0..4",
        lambda a, b: all(sum({-3: 5, 0: -1, 2: 0}[it] for it in pair) >= 0 for pair in zip(a, b, strict=True)),
    ),
    "sum with data by position": (
        "numbers",
        "sum(pay[c] * x[r, c] for c in 0..4) <= -1 for r in 0..2",
        each(lambda r: weighted(r) <= -1),
    ),
    "sum with both kinds of data": (
        "labels",
        "sum(pay[d] * hours[x[r, d]] for d in 0..4) >= 20 for r in 0..2",
        each(lambda r: weighted(map(HOURS.get, r)) >= 20),
    ),
    "distinct labels": ("labels", "distinct(x[r, ..]) == 2 for r in 0..2", each(lambda r: len({*r}) == 2)),
    "distinct numbers": (
        "numbers",
        "distinct(x[.., 0..2]) >= 3 && distinct(x[0, 3], x[1, 2]) <= 1",
        lambda a, b: len({*a[:2], *b[:2]}) >= 3 and a[3] == b[2],
    ),
    "agree": ("labels", "agree(x[0, ..], x[1, ..]) == 2", lambda a, b: agreements(a, b) == 2),
    "agree on values": (
        "labels",
        f"agree(x[0, ..], x[1, ..], {WORK}) >= 1 && agree(x[0, ..], x[1, ..], 'O\"ff') < 1",
        lambda a, b: agreements(a, b, EARLY, NIGHT) >= 1 > agreements(a, b, OFF),
    ),
    "agree between all columns": (
        "numbers",
        "agree(x[.., c], x[.., d]) <= 1 for c in 0..4, d in c + 1..4",
        lambda a, b: len({*zip(a, b, strict=True)}) == 4,
    ),
    "agree with the next": (
        "numbers",
        "agree(x[r, 0..3], x[r, 1..4], -3) == 1 for r in 0..2",
        each(lambda r: agreements(r[:3], r[1:], -3) == 1),
    ),
}


def brute_force(sheet, holds):
    _, domain, width = SHEETS[sheet]
    rows = [*itertools.product(domain, repeat=width)]
    found = sum(itertools.starmap(holds, itertools.product(rows, rows)))
    assert 0 < found < len(rows) ** 2
    return found


@pytest.mark.parametrize("solver", SUFFIXES)
@pytest.mark.parametrize("case", CASES)
def test_the_export_has_the_solutions_of_the_model(case, solver, tmp_path):
    variables, domains, known, target, holds = CASES[case]
    problem = f"variables: [{variables}], known: {json.dumps(known)}, candidates: {json.dumps(target)}"
    expected = sum(holds(*values) for values in itertools.product(*domains))
    assert solutions(solver, tmp_path, problem, target) == expected > 0


@pytest.mark.parametrize("solver", SUFFIXES)
@pytest.mark.parametrize("case", BOUNDS)
def test_the_export_has_the_solutions_of_a_known_bound(case, solver, tmp_path):
    sheet, statement, holds = BOUNDS[case]
    problem = f'{SHEETS[sheet][0]}, known: {json.dumps([statement])}, language: ["a != b"]'
    assert solutions(solver, tmp_path, problem, [statement]) == brute_force(sheet, holds)


@pytest.mark.parametrize("solver", SUFFIXES)
def test_the_export_has_the_solutions_of_learned_bounds(solver, tmp_path):
    _, target, conditions = zip(*map(BOUNDS.get, ["longest run", "sum with data by label"]), strict=True)
    found = solutions(solver, tmp_path, SHEETS["labels"][0], target, "Membership, Partial, Rule, Bound")
    assert found == brute_force("labels", lambda *rows: all(holds(*rows) for holds in conditions))


MILLION, HUGE = 10**6, 5 * 10**9

# The domain of three variables, what is known of them, and the same in Python.
EXTREMES = {
    "nothing": ([-2, -1], [], lambda *x: True),
    "one value": ([-7], ["x[0] == x[1]"], lambda *x: True),
    "true in one place": ([0, 1, 2], ["i == 1 || x[i] != 2 for i in 0..3"], lambda a, b, c: 2 not in (a, c)),
    "true by the domains": ([0, 1], [f"x[0] < {HUGE}", f"sum(x) >= -{HUGE}", f"run(x, 1) <= {HUGE}"], lambda *x: True),
    "a test of a distance": (
        [0, 1, 2],
        ["!(j - i == 0 + 1) || x[i] != x[j] for i in 0..3, j in i + 1..3"],
        lambda a, b, c: a != b != c,
    ),
    "wide gaps": ([-(10**9), 0, 10**9], ["distinct(x) == 2"], lambda *x: len({*x}) == 2),
    "large products": ([-MILLION, 3, MILLION], ["x[0] * x[1] > x[2]"], lambda a, b, c: a * b > c),
    "large sums": ([1, 10**9, 2 * 10**9], [f"sum(x) >= {HUGE}"], lambda *x: sum(x) >= HUGE),
    "large quotients": ([-MILLION, 7, MILLION], ["x[0] / 300000 < x[1] % 9"], lambda a, b, c: a // 300000 < b % 9),
}


@pytest.mark.parametrize("solver", SUFFIXES)
@pytest.mark.parametrize("case", EXTREMES)
def test_constant_constraints_and_extreme_numbers_run(case, solver, tmp_path):
    domain, known, holds = EXTREMES[case]
    found = known_solutions(solver, tmp_path, f'(name: "x", shape: [3], domain: Values({domain}))', known)
    assert found == sum(itertools.starmap(holds, itertools.product(domain, repeat=3)))
