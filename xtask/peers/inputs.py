"""Seeded problems that both Querent and a peer can read."""

import itertools
import random
from dataclasses import dataclass
from pathlib import Path

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
PREFIX = "https://example.org/peers#"


@dataclass
class Network:
    """Comparisons between `size` variables, each from 1 to `top`."""

    size: int
    top: int
    target: list[tuple[int, str, int]]

    def config(self) -> str:
        target = ", ".join(f'"x[{left}] {operator} x[{right}]"' for left, operator, right in self.target)
        language = ", ".join(f'"a {operator} b"' for operator in ("==", "!=", "<", ">", "<=", ">="))
        return f"""(
            problem: Constraints(
                variables: [(name: "x", shape: [{self.size}], domain: Range(1, {self.top}))],
                language: [{language}],
            ),
            oracle: (plugin: "network", options: (target: [{target}])),
        )"""


def latin_square(order: int) -> Network:
    pairs = itertools.combinations(range(order * order), 2)
    in_line = [(a, "!=", b) for a, b in pairs if a // order == b // order or a % order == b % order]
    return Network(order * order, order, in_line)


def random_network(size: int, top: int, constraints: int) -> Network:
    """Strict comparisons that one hidden assignment keeps."""
    chance = random.Random(size)
    values = [chance.randint(1, top) for _ in range(size)]
    pairs = [(a, b) for a, b in itertools.combinations(range(size), 2) if values[a] != values[b]]
    return Network(
        size,
        top,
        [
            (a, chance.choice(["!=", "<" if values[a] < values[b] else ">"]), b)
            for a, b in chance.sample(pairs, constraints)
        ],
    )


def write_near_misses(folder: Path, edges: int, copies: int, crowd: int) -> None:
    """Positives hold a hidden tree, and each negative holds it without one class. All are linked at random into a crowd."""
    chance = random.Random(edges)
    tree = [(chance.randrange(child), chance.randrange(2), child) for child in range(1, edges + 1)]
    facts: list[list[str]] = [[] for _ in range(crowd)]

    def link(source: int, role: int, sink: int) -> None:
        facts[source].append(f'<r{role} rdf:resource="{PREFIX}n{sink}"/>')

    def label(node: int, name: int) -> None:
        facts[node].append(f'<rdf:type rdf:resource="{PREFIX}C{name}"/>')

    for node in range(crowd):
        label(node, chance.randrange(edges + 1))
        link(node, chance.randrange(2), chance.randrange(crowd))
    roots: list[list[int]] = [[], []]
    for copy in range(2 * copies):
        first, missing = len(facts), copy % (edges + 1) if copy >= copies else None
        facts.extend([] for _ in range(edges + 1))
        for parent, role, child in tree:
            link(first + parent, role, first + child)
        for node in set(range(edges + 1)) - {missing}:
            label(first + node, node)
        for node in range(edges + 1):
            link(first + node, chance.randrange(2), chance.randrange(crowd))
        roots[missing is not None].append(first)

    def holds(pattern: int, node: int) -> bool:
        sinks = [(fact[2], int(fact.split("#n")[1][:-3])) for fact in facts[node] if "#n" in fact]
        return any(f'#C{pattern}"' in fact for fact in facts[node]) and all(
            any(found == str(role) and holds(child, sink) for found, sink in sinks)
            for parent, role, child in tree
            if parent == pattern
        )

    roots[1] = [root for root in roots[1] if not holds(0, root)]
    for name, nodes in zip(["pos.txt", "neg.txt"], roots, strict=True):
        (folder / name).write_text("".join(f"{PREFIX}n{node}\n" for node in nodes))
    lines = [
        f'<rdf:RDF xmlns="{PREFIX}" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"',
        f'  xmlns:owl="http://www.w3.org/2002/07/owl#"><owl:Ontology rdf:about="{PREFIX[:-1]}"/>',
        *(f'<owl:Class rdf:about="{PREFIX}C{name}"/>' for name in range(edges + 1)),
        *(f'<owl:ObjectProperty rdf:about="{PREFIX}r{role}"/>' for role in range(2)),
        *(
            f'<owl:NamedIndividual rdf:about="{PREFIX}n{n}">{"".join(own)}</owl:NamedIndividual>'
            for n, own in enumerate(facts)
        ),
        "</rdf:RDF>",
    ]
    (folder / "kb.owl").write_text("\n".join(lines))
