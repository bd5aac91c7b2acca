"""Teaches that the values in each row of `x` differ: as a `command` oracle, or given the shape, through the package."""

import json
import sys


def is_fine(values: dict[str, int]) -> bool:
    return len({(name.partition(",")[0], value) for name, value in values.items()}) == len(values)


if len(sys.argv) > 1:
    import querent

    rows, columns = map(int, sys.argv[1:])
    x = querent.Variable("x", range(1, columns + 3), (rows, columns))
    language = ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"]
    result = querent.acquire(x, is_fine, language=language, partial=True)
    assert result.status == "converged"
else:
    for line in sys.stdin:
        print(json.dumps({"answer": "yes" if is_fine(json.loads(line)["assignment"]) else "no"}), flush=True)
