"""MiniZinc, CPMpy and ACE run the exports, and count the same solutions as brute force."""

import importlib.util
import itertools
import json
import os
import re
import runpy
import subprocess
from pathlib import Path

import pytest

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


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def minizinc(path):
    return output("minizinc", "--solver", "gecode", "-G", "std", "--all-solutions", path).count("----------")


def cpmpy(path):
    runpy.run_path(str(path), run_name="__main__")
    return runpy.run_path(str(path))["model"].solveAll()


def xcsp3(path):
    (jar,) = Path(importlib.util.find_spec("pycsp3").origin).parent.glob("solvers/ace/*.jar")
    return int(re.search(r"FOUND SOLUTIONS\s+(\d+)", output("java", "-jar", jar, path, "-s=all", "-npc"))[1])


@pytest.mark.parametrize("solver, suffix", [(minizinc, "mzn"), (cpmpy, "py"), (xcsp3, "xml")])
@pytest.mark.parametrize("case", CASES)
def test_the_export_has_the_solutions_of_the_model(case, solver, suffix, tmp_path):
    variables, domains, known, target, holds = CASES[case]
    config, export = tmp_path / "config.ron", tmp_path / f"export.{suffix}"
    config.write_text(
        f"(problem: Constraints(variables: [{variables}], known: {json.dumps(known)}, candidates: {json.dumps(target)}),"
        f' oracle: (plugin: "network", options: (target: {json.dumps(target)})))'
    )
    export.write_text(output(os.environ["QUERENT"], "export", config, "--to", solver.__name__))
    assert solver(export) == sum(holds(*values) for values in itertools.product(*domains)) > 0
