"""One random knowledge base, in every format."""

import gzip
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

BASE = "https://example.org/t#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
OWL = "http://www.w3.org/2002/07/owl#"
ROLES = range(3)


@dataclass
class Facts:
    """Two classes and two edges for each individual."""

    classes: list[list[int]]
    edges: list[list[tuple[int, int]]]

    @staticmethod
    def random(facts: int) -> "Facts":
        chance, everyone = random.Random(facts), range(facts // 4)
        edges = [[(chance.choice(ROLES), chance.choice(everyone)) for _ in range(2)] for _ in everyone]
        return Facts([chance.sample(range(12), 2) for _ in everyone], edges)

    def spelled(self, whole: str, member: str, edge: str) -> Iterator[str]:
        for i, (classes, edges) in enumerate(zip(self.classes, self.edges, strict=True)):
            parts = [member.format(i=i, c=c) for c in classes] + [edge.format(i=i, r=r, j=j) for r, j in edges]
            yield whole.format(i=i, parts="".join(parts))

    def write_examples(self, folder: Path, count: int, noise: float) -> None:
        """Of `r0 some (C1 and r1 some Thing)`, with a share of the labels swapped."""

        def holds(i: int) -> bool:
            return any(r == 0 and 1 in self.classes[j] and 1 in dict(self.edges[j]) for r, j in self.edges[i])

        signs = [[i for i in range(len(self.edges)) if holds(i) == sign][: count // 2] for sign in (True, False)]
        wrong = int(noise * count / 2)
        for name, (own, other) in [("pos.txt", signs), ("neg.txt", signs[::-1])]:
            (folder / name).write_text("".join(f"i{i}\n" for i in own[wrong:] + other[:wrong]))


def n_triples(facts: Facts) -> str:
    subject = f"<{BASE}i{{i}}>"
    member, edge = f"{subject} <{RDF}type> <{BASE}C{{c}}> .\n", f"{subject} <{BASE}r{{r}}> <{BASE}i{{j}}> .\n"
    return "".join(facts.spelled("{parts}", member, edge))


def turtle(facts: Facts) -> str:
    return f"@prefix : <{BASE}> .\n" + "".join(facts.spelled(":i{i} {parts} .\n", "a :C{c} ; ", ":r{r} :i{j} ; "))


def rdf_xml(facts: Facts) -> str:
    whole = '<rdf:Description rdf:about="#i{i}">{parts}</rdf:Description>\n'
    body = facts.spelled(whole, '<rdf:type rdf:resource="#C{c}"/>', '<r{r} rdf:resource="#i{j}"/>')
    return f'<rdf:RDF xmlns="{BASE}" xml:base="{BASE[:-1]}" xmlns:rdf="{RDF}">\n{"".join(body)}</rdf:RDF>'


def owl_xml(facts: Facts) -> str:
    subject = f'<NamedIndividual IRI="{BASE}i{{i}}"/>'
    member = f'<ClassAssertion><Class IRI="{BASE}C{{c}}"/>{subject}</ClassAssertion>\n'
    ends = f'<ObjectProperty IRI="{BASE}r{{r}}"/>{subject}<NamedIndividual IRI="{BASE}i{{j}}"/>'
    body = facts.spelled("{parts}", member, f"<ObjectPropertyAssertion>{ends}</ObjectPropertyAssertion>\n")
    return f'<Ontology xmlns="{OWL}">\n{"".join(body)}</Ontology>'


def functional(facts: Facts) -> str:
    body = facts.spelled("{parts}", "ClassAssertion(:C{c} :i{i})\n", "ObjectPropertyAssertion(:r{r} :i{i} :i{j})\n")
    return f"Prefix(:=<{BASE}>)\nOntology(\n{''.join(body)})"


def manchester(facts: Facts) -> str:
    body = facts.spelled("Individual: :i{i}\n{parts}", "  Types: :C{c}\n", "  Facts: :r{r} :i{j}\n")
    return f"Prefix: : <{BASE}>\nOntology:\n" + "".join(f"ObjectProperty: :r{r}\n" for r in ROLES) + "".join(body)


def obo(facts: Facts) -> str:
    body = facts.spelled("[Instance]\nid: I:{i}\n{parts}\n", "instance_of: C:{c}\n", "relationship: r{r} I:{j}\n")
    return "format-version: 1.2\n\n" + "".join(body)


FORMATS: dict[str, Callable[[Facts], bytes]] = {
    "Turtle": lambda facts: turtle(facts).encode(),
    "N-Triples": lambda facts: n_triples(facts).encode(),
    "N-Triples, gzipped": lambda facts: gzip.compress(n_triples(facts).encode(), 1),
    "RDF/XML": lambda facts: rdf_xml(facts).encode(),
    "OWL/XML": lambda facts: owl_xml(facts).encode(),
    "Functional": lambda facts: functional(facts).encode(),
    "Manchester": lambda facts: manchester(facts).encode(),
    "OBO": lambda facts: obo(facts).encode(),
}
