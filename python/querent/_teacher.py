"""The caller's functions, as one oracle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict


class Graph(TypedDict):
    """An instance or a hypothesis. Each class is `[IRI, node]`, and each role `[IRI, from, to]`."""

    root: str
    classes: list[list[str]]
    roles: list[list[str]]


Oracle = Callable[[Any], bool | None]
Rule = Callable[[str, list[dict[str, Any]]], bool | None]
Equivalence = Callable[[Graph], Graph | None]


@dataclass(frozen=True)
class Teacher:
    """Each kind of question is asked only if there is a function for it."""

    oracle: Oracle
    partial: bool = False
    rule: Rule | None = None
    equivalence: Equivalence | None = None

    def __post_init__(self) -> None:
        if not callable(self.oracle):
            raise TypeError(f"the oracle has to be a function, not {self.oracle!r}")

    def accepts(self) -> list[str]:
        kinds = {"Membership": True, "Partial": self.partial, "Rule": self.rule, "Equivalence": self.equivalence}
        return [kind for kind, answers in kinds.items() if answers]

    def __call__(self, question: dict[str, Any]) -> tuple[str, Any]:
        if question["ask"] == "equivalence" and self.equivalence:
            graph = self.equivalence(question["hypothesis"])
            if graph is not None and not (isinstance(graph, Mapping) and "root" in graph):
                raise TypeError(f"`equivalence` returned {graph!r}; expected a graph with a `root`, or None")
            return ("yes", None) if graph is None else ("no", {"counterexample": graph})
        if question["ask"] == "rule" and self.rule:
            answer = self.rule(question["text"], question["constraints"])
        else:
            answer = self.oracle(question["assignment"] if "assignment" in question else question["instance"])
        if answer not in (True, False, None):
            raise TypeError(f"the oracle returned {answer!r}; expected True, False or None")
        return "unknown" if answer is None else "yes" if answer else "no", None
