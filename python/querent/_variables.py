"""Variables and data, as users declare them."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Variable:
    """A variable, or an array of them. Its `domain` is a range, some integers or some labels."""

    name: str
    domain: Sequence[int] | Sequence[str]
    shape: int | Sequence[int] = ()
    axes: Sequence[str] | None = None
    headings: Sequence[Sequence[str]] | None = None


@dataclass(frozen=True)
class Data:
    """Numbers that rules depend on: one for each value `of` a variable, or for each position `along` an axis."""

    name: str
    numbers: Sequence[int]
    _: KW_ONLY
    of: str | None = None
    along: str | None = None


def declaration(it: Variable) -> dict[str, object]:
    """Its entry in a config."""
    domain: dict[str, object]
    if isinstance(it.domain, range) and it.domain.step == 1:
        domain = {"Range": [it.domain.start, it.domain.stop - 1]}
    elif any(isinstance(value, str) for value in it.domain):
        domain = {"Labels": it.domain}
    else:
        domain = {"Values": [int(value) if isinstance(value, bool) else value for value in it.domain]}
    shape = it.shape if isinstance(it.shape, Iterable) else [it.shape]
    return {"name": it.name, "shape": shape, "axes": it.axes, "headings": it.headings, "domain": domain}
