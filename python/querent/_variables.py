"""Variables and data, as users declare them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any

from ._values import Path


@dataclass(frozen=True)
class Variable:
    """A variable, or an array of them. Its `domain` is a range, some integers or some labels.

    A roster's sheets may also have the codes in `leave`.
    """

    name: str
    domain: Sequence[int] | Sequence[str]
    shape: int | Sequence[int] = ()
    axes: Sequence[str] | None = None
    headings: Sequence[Sequence[str]] | None = None
    leave: Sequence[str] | None = None


@dataclass(frozen=True)
class Data:
    """Numbers that rules depend on: one for each value `of` a variable, or for each position `along` an axis.

    In place of `numbers`, a `table` may have them in a `column`. With `word`, that has words, and this one counts as 1.
    """

    name: str
    numbers: Sequence[int] = ()
    _: KW_ONLY
    of: str | None = None
    along: str | None = None
    table: Path | None = None
    column: str | None = None
    word: str | None = None

    def entry(self) -> dict[str, object]:
        """As a config has it."""
        fields = asdict(self)
        fields["is"] = fields.pop("word")
        return fields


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
    return {
        "name": it.name,
        "shape": shape,
        "axes": it.axes,
        "headings": it.headings,
        "domain": domain,
        "leave": it.leave,
    }


def declared(entry: Mapping[str, Any]) -> Variable:
    """The inverse of `declaration`."""
    ((kind, content),) = entry["domain"].items()
    domain = range(content[0], content[1] + 1) if kind == "Range" else content
    shape = entry.get("shape", ())
    return Variable(entry["name"], domain, shape, entry.get("axes"), entry.get("headings"), entry.get("leave"))
