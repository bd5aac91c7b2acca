"""No name of a user's clashes with one of the target's, or with one that an export makes up."""

import builtins
import json
import keyword
import re
import zipfile
from pathlib import Path

import pytest
from solvers import SUFFIXES, ace, cpmpy, known_solutions, minizinc, output

OURS = """cp np model variables labels label Label value values cell cells position Position n_positions x_values cost
    different_values distinct_values has_long_run has_short_run level_among runs_at_least runs_at_most sliding_sum
    weighted worth worth_of"""


def library_words(solver):
    """Every word of the target's own library, and those that an export uses itself."""
    if solver is minizinc:
        library = Path(json.loads(output("minizinc", "--config-dirs"))["mznStdlibDir"])
        text = " ".join(file.read_text(errors="replace") for file in library.rglob("*.mzn"))
        text = re.sub(r"/\*.*?\*/|%[^\n]*", " ", text, flags=re.DOTALL) + " X_INTRODUCED_0_ show_cond variant_record"
    elif solver is cpmpy:
        text = " ".join([*keyword.kwlist, *keyword.softkwlist, *dir(builtins), "__name__ IV0 IVY BV1 BVB"])
    else:
        with zipfile.ZipFile(ace()) as jar:
            text = jar.read("org/xcsp/common/Constants.class").decode("latin-1") + " E"
    return sorted({*re.findall(r"[A-Za-z_]\w*", f"{text} {OURS}", re.ASCII)} - {"x", "for", "in", "if"})


# These call the helpers. Only 1, 0, 1 keeps them.
HELPED = ["run(x, 1) <= 1", "distinct(x) >= 2", "agree(x[0..2], x[1..3]) <= 0", "abs(x[0] - 2 * x[1]) <= 1"]


@pytest.mark.parametrize("solver", SUFFIXES)
@pytest.mark.parametrize("kind", ["variables", "labels"])
def test_no_name_clashes_with_the_library_of_the_target(kind, solver, tmp_path):
    words = library_words(solver)
    if kind == "labels":
        others = [f'(name: "y", domain: Labels({json.dumps(words)}))']
        known = ["y == 'model'"]
    else:
        others = [f'(name: "{word}", domain: Range(0, 1))' for word in words]
        known = [f"{word} == 1" for word in words]
    variables = ", ".join(['(name: "x", shape: [3], domain: Range(0, 1))', *others])
    assert known_solutions(solver, tmp_path, variables, HELPED + known) == 1

    if solver is minizinc:
        for library, include in [("std", "globals"), ("gecode", "gecode"), ("linear", "alldifferent")]:
            (tmp_path / "more.mzn").write_text(f'include "{include}.mzn";')
            files = [tmp_path / "export.mzn", tmp_path / "more.mzn"]
            output("minizinc", "--solver", "gecode", "-G", library, "--model-check-only", *files)
