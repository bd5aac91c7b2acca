"""CPMpy's variables and constraints as Querent's, and a learned model as CPMpy's."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from ._native import InputError
from ._variables import Variable

INFIX = {"sum": "+", "sub": "-", "mul": "*", "and": "&&", "or": "||"}
INFIX |= {name: name for name in ["==", "!=", "<", "<=", ">", ">="]}
CALLS = {"abs": "abs", "min": "min", "max": "max", "alldifferent": "all_different"}


def arrays(given: Any) -> list[tuple[Variable, Any]]:
    """The arrays that the variables' names make up, each with its CPMpy array. A `Variable` has none."""
    by_name: dict[str, list[Any]] = defaultdict(list)
    for cell in flat(given):
        if not isinstance(cell, Variable) and not hasattr(cell, "lb"):
            raise TypeError(f"expected a querent.Variable or a CPMpy variable, not {cell!r}")
        by_name[cell.name.partition("[")[0]].append(cell)
    return [array(name, cells) for name, cells in by_name.items()]


def flat(nested: Any) -> Iterator[Any]:
    if isinstance(nested, Iterable) and not isinstance(nested, str):
        for part in nested:
            yield from flat(part)
    else:
        yield nested


def array(name: str, cells: Sequence[Any]) -> tuple[Variable, Any]:
    if len(cells) == 1 and isinstance(cells[0], Variable):
        return cells[0], None
    at = {position(cell): cell for cell in cells if not isinstance(cell, Variable)}
    if len(at) < len(cells) or len({(cell.lb, cell.ub, len(index)) for index, cell in at.items()}) > 1:
        raise InputError(f"`{name}` is given twice; each array needs a name of its own")
    shape = tuple(max(axis) + 1 for axis in zip(*at, strict=True))
    for index in itertools.product(*map(range, shape)):
        if index not in at:
            raise InputError(f"`{name}` lacks its cell {list(index)}; give the whole array, and narrow the `language`")
    import cpmpy

    own = cpmpy.cpm_array([at[index] for index in sorted(at)]).reshape(shape) if shape else cells[0]
    return Variable(name, range(cells[0].lb, cells[0].ub + 1), shape), own


def position(cell: Any) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", cell.name.partition("[")[2])))


def statement(constraint: Any) -> str:
    """A CPMpy constraint as text. Text stays as it is."""
    if isinstance(constraint, str):
        return constraint
    return f"{term(constraint)} == 1" if hasattr(constraint, "lb") else term(constraint)


def term(expression: Any) -> str:
    if hasattr(expression, "_bv"):  # a negated Boolean variable
        return f"(1 - {expression._bv})"
    if hasattr(expression, "lb"):
        return str(expression)
    if not hasattr(expression, "args"):
        return str(int(expression))
    name, arguments = expression.name, expression.args
    if name in CALLS:
        return f"{CALLS[name]}({', '.join(map(term, flat(arguments)))})"
    if name in INFIX:
        return "(" + f" {INFIX[name]} ".join(map(statement if name in ("and", "or") else term, arguments)) + ")"
    match name:
        case "wsum":
            return "(" + " + ".join(f"{weight} * {term(it)}" for weight, it in zip(*arguments, strict=True)) + ")"
        case "-":
            return f"(-{term(arguments[0])})"
        case "not":
            return f"(!({statement(arguments[0])}))"
        case "->":
            return f"(!({statement(arguments[0])}) || {statement(arguments[1])})"
    raise InputError(f"CPMpy's `{name}` has no counterpart here; write {expression} as a statement, in a string")


def model(export: str, own: Sequence[Any]) -> Any:
    """Runs an export. It declares the arrays in their order, and gets the caller's `own` for them."""
    import cpmpy

    given = iter(own)

    def intvar(*bounds: int, **options: Any) -> Any:
        variables = next(given, None)
        return cpmpy.intvar(*bounds, **options) if variables is None else variables

    names: dict[str, Any] = {"__name__": "model", "cp": SimpleNamespace(**{**vars(cpmpy), "intvar": intvar})}
    exec(export.replace("\nimport cpmpy as cp\n", "\n", 1), names)  # noqa: S102
    return names["model"]
