"""The caller's functions, as one oracle."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

# The limit on any weight in a model.
_MOST_WEIGHT = 1_000_000_000


class Graph(TypedDict):
    """An instance or a hypothesis. Each class is `[IRI, node]`, and each role `[IRI, from, to]`."""

    root: str
    classes: list[list[str]]
    roles: list[list[str]]


class _Kind(TypedDict):
    of: Literal["count", "run", "sum", "distinct", "agree"]


class Quantity(_Kind, total=False):
    """A count or a run has `units`, a sum or `distinct` has `variables`, and `agree` has `pairs`."""

    units: list[list[str]]
    variables: list[str]
    pairs: list[list[str]]
    values: list[int] | list[str]
    none: bool
    weights: list[int]
    worth: list[tuple[int | str, int]]


# The least and the most. None is no limit.
Limits = tuple[int | None, int | None]


@dataclass(frozen=True, kw_only=True)
class Wish:
    """What `rule` or `bound` returns for "that is only a wish". Breaking it costs `weight`, from 1 to 1,000,000,000.

    From `bound` it has the `limits`: a pair of a least and a most for all, or a list with a pair for each quantity.
    """

    weight: int = 10
    limits: Limits | Sequence[Limits | None] | None = None


Oracle = Callable[[Any], bool | None]
Bound = Callable[[str, list[Quantity]], Limits | Sequence[Limits | None] | Wish | None]
Rule = Callable[[str, list[dict[str, Any]]], bool | Wish | None]
Equivalence = Callable[[Graph], Graph | None]
Label = Callable[[str], bool | None]


@dataclass(frozen=True)
class Teacher:
    """Each kind of question is asked only if there is a function for it."""

    oracle: Oracle
    partial: bool = False
    rule: Rule | None = None
    bound: Bound | None = None
    equivalence: Equivalence | None = None
    # Whether `oracle` gets the IRIs of real things.
    labels: bool = False

    def __post_init__(self) -> None:
        if not callable(self.oracle):
            raise TypeError(f"the oracle has to be a function, not {self.oracle!r}")
        for name, function in [("rule", self.rule), ("bound", self.bound), ("equivalence", self.equivalence)]:
            if function and not callable(function):
                raise TypeError(f"`{name}` has to be a function, not {function!r}")

    def accepts(self) -> list[str]:
        kinds = {
            "Membership": not self.labels,
            "Label": self.labels,
            "Partial": self.partial,
            "Rule": self.rule,
            "Bound": self.bound,
            "Equivalence": self.equivalence,
        }
        return [kind for kind, answers in kinds.items() if answers]

    def __call__(self, question: dict[str, Any]) -> tuple[str, Any]:
        if question["ask"] == "equivalence" and self.equivalence:
            graph = self.equivalence(question["hypothesis"])
            if graph is not None and not (isinstance(graph, Mapping) and "root" in graph):
                raise TypeError(f"`equivalence` returned {graph!r}; expected a graph with a `root`, or None")
            return ("yes", None) if graph is None else ("no", {"counterexample": graph})
        if question["ask"] == "bound" and self.bound:
            quantities = question["quantities"]
            given = self.bound(question["text"], quantities)
            if isinstance(given, Wish):
                if given.limits is None:
                    raise TypeError(f"`bound` returned {given!r}; expected its `limits` too, such as (None, 3)")
                return _wished(given, _for_each(len(quantities), given.limits))
            limits = _for_each(len(quantities), given)
            return ("no", None) if set(limits) == {(None, None)} else ("yes", {"limits": limits})
        if question["ask"] == "rule" and self.rule:
            answer = self.rule(question["text"], question["constraints"])
            if isinstance(answer, Wish):
                if answer.limits is not None:
                    raise TypeError(f"`rule` returned {answer!r}; only a wish from `bound` has `limits`")
                return _wished(answer, [])
        else:
            subject = next(question[field] for field in ("assignment", "instance", "entity") if field in question)
            answer = self.oracle(subject)
        if answer not in (True, False, None):
            raise TypeError(f"the oracle returned {answer!r}; expected True, False or None")
        return "unknown" if answer is None else "yes" if answer else "no", None


def _wished(wish: Wish, limits: list[Limits]) -> tuple[str, Any]:
    try:
        weight = operator.index(wish.weight)
    except TypeError:
        raise TypeError(f"the weight of a wish is an integer, and not {wish.weight!r}") from None
    if not 1 <= weight <= _MOST_WEIGHT:
        raise ValueError(f"the weight of a wish is from 1 to {_MOST_WEIGHT}, and not {weight}")
    return "no", {"wish": {"weight": weight, "limits": limits}}


def _for_each(quantities: int, given: Any) -> list[Limits]:
    """A pair for each quantity, from what `bound` returned."""
    try:
        items = [None, None] if given is None else list(given)
        is_one_pair = len(items) == 2 and not any(isinstance(item, Iterable) for item in items)
        limits = [_pair(items)] * quantities if is_one_pair else [_pair(item) for item in items]
    except (TypeError, ValueError):
        expected = "a pair of a least and a most, a list of such pairs, or None; each limit is an integer or None"
        raise TypeError(f"`bound` returned {given!r}; expected {expected}") from None
    if len(limits) != quantities:
        raise ValueError(f"`bound` returned {len(limits)} pairs of limits for {quantities} quantities")
    if any(least is not None and most is not None and least > most for least, most in limits):
        raise ValueError(f"`bound` returned {given!r}, where a least is above its most")
    return limits


def _pair(given: Any) -> Limits:
    if given is None:
        return None, None
    least, most = (None if limit is None else operator.index(limit) for limit in given)
    return least, most
