"""Variables, as users declare them or as CPMpy has them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ._native import InputError
from ._ron import Ron, ron


@dataclass(frozen=True)
class Variable:
    """A variable, or an array of them. Its `domain` is a range, some integers or some labels."""

    name: str
    domain: Sequence[int] | Sequence[str]
    shape: int | Sequence[int] = ()
    axes: Sequence[str] | None = None
    headings: Sequence[Sequence[str]] | None = None


def declaration(variable: Any) -> dict[str, object]:
    """The config's entry for a `Variable`, or for a CPMpy variable or array."""
    it = variable if isinstance(variable, Variable) else of_cpmpy(variable)
    if isinstance(it.domain, range) and it.domain.step == 1:
        domain = f"Range({it.domain.start}, {it.domain.stop - 1})"
    else:
        domain = f"{'Labels' if any(isinstance(value, str) for value in it.domain) else 'Values'}({ron(it.domain)})"
    shape = it.shape if isinstance(it.shape, Iterable) else [it.shape]
    return {"name": it.name, "shape": shape, "axes": it.axes, "headings": it.headings, "domain": Ron(domain)}


def of_cpmpy(variable: Any) -> Variable:
    cells = list(getattr(variable, "flat", [variable]))
    if not cells or not all(hasattr(cell, "lb") for cell in cells):
        raise TypeError(f"expected a querent.Variable or a CPMpy variable, not {variable!r}")
    kinds = {(cell.name.partition("[")[0], cell.lb, cell.ub) for cell in cells}
    if len(kinds) > 1:
        raise InputError(f"the array with {cells[0]} needs one name and one domain; make it with `intvar(.., name=..)`")
    [(name, least, most)] = kinds
    return Variable(name, range(least, most + 1), getattr(variable, "shape", ()))
