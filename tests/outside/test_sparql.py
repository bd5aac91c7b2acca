"""Oxigraph runs both forms of a concept's query, and finds the members that `querent instances` lists."""

import json
import random

import pytest
from pyoxigraph import RdfFormat, Store
from solvers import querent

HOME = "http://example.org/"
PREFIXES = f"""@prefix : <{HOME}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> ."""
CLASSES = [f"C{letter}" for letter in "abcdefgh"]
ROLES = ["r", "s", "t"]
PEOPLE = [f"i{letter}" for letter in "abcdefgh"]
VALUES = [
    "1",
    "7",
    "7.0",
    "-0.5",
    '"3"^^xsd:byte',
    "7e0",
    '"2.5"^^xsd:float',
    "true",
    '"red"',
    '"red"@en',
    '"red"^^xsd:token',
    '"a b"',
    '"2020-05-01"^^xsd:date',
    '"2023-01-01"^^xsd:date',
    '"2020-05-01T10:00:00Z"^^xsd:dateTime',
    '"2020-05-01T12:00:00+02:00"^^xsd:dateTime',
    '"2024-01-01T00:00:00"^^xsd:dateTime',
]
RANGES = [
    "rdfs:Literal",
    "integer",
    "integer[>= 3]",
    "decimal[> -0.75, < 7]",
    "double[<= 7]",
    "float[>= 2.5]",
    "byte",
    "boolean",
    "string[minLength 3]",
    "NCName",
    'rdf:PlainLiteral[langRange "en"]',
    "(not integer)",
    '(not {7, "red"})',
    "(double or date)",
    'date[>= "2021-01-01"^^xsd:date]',
    'dateTime[< "2022-01-01T00:00:00Z"^^xsd:dateTime]',
    "dateTimeStamp",
]


def restriction(role, filler):
    return f"[ a owl:Restriction ; owl:onProperty :{role} ; owl:someValuesFrom {filler} ]"


def hierarchy(dice):
    one, other, third = (f":{name}" for name in dice.sample(CLASSES, 3))
    role, above = dice.sample(ROLES, 2)
    return dice.choice(
        [
            *[f"{one} rdfs:subClassOf {other} ."] * 3,
            f"{one} owl:equivalentClass {other} .",
            f"{one} rdfs:subClassOf [ owl:intersectionOf ({other} {third}) ] .",
            f"{one} owl:equivalentClass [ owl:unionOf ({other} {third}) ] .",
            f":{role} rdfs:subPropertyOf :{above} .",
            f":{role} owl:inverseOf :{above} .",
            f":{role} a owl:{dice.choice(['Symmetric', 'Transitive', 'Transitive'])}Property .",
            f":{dice.choice([role, 'v'])} rdfs:domain {one} .",
            f":{role} rdfs:range {one} .",
            ":w rdfs:subPropertyOf :v .",
        ]
    )


def beyond_hierarchies(dice):
    one, other = (f":{name}" for name in dice.sample(CLASSES, 2))
    role, second, third = dice.sample(ROLES, 3)
    return dice.choice(
        [
            f"{one} rdfs:subClassOf {restriction(role, other)} .",
            f"{restriction(role, other)} rdfs:subClassOf {one} .",
            f"{one} rdfs:subClassOf [ owl:onProperty :{role} ; owl:allValuesFrom {other} ] .",
            f"{one} rdfs:subClassOf [ owl:onProperty :{role} ; owl:hasValue :ia ] .",
            f":{role} owl:propertyChainAxiom (:{second} :{third}) .",
        ]
    )


def facts(dice):
    lines = [f":{name} a owl:NamedIndividual ." for name in PEOPLE[:2]]
    lines += [f":{name} a :{dice.choice(CLASSES)} ." for name in PEOPLE[2:]]
    lines += [f":{dice.choice(PEOPLE)} :{dice.choice(ROLES)} :{dice.choice(PEOPLE)} ." for _ in range(16)]
    return lines + [f":{dice.choice(PEOPLE)} :{dice.choice('vvw')} {value} ." for value in VALUES]


def concept(dice, depth, of_classes=False):
    role = dice.choice(ROLES if of_classes else [*ROLES, *ROLES, "inverse r", "inverse s"])
    if depth == 0:
        tests = [f"v value {dice.choice(VALUES)}", f"v some {dice.choice(RANGES)}"]
        others = [] if of_classes else [*tests, f"{role} value ib", "{ia, ic}", f"{role} Self"]
        return dice.choice([*dice.sample(CLASSES, 5), "owl:Thing", *others])
    one, other = (f"({concept(dice, below, of_classes)})" for below in (depth - 1, dice.randrange(depth)))
    counts = [] if of_classes else [f"{role} min 2 {one}", f"{role} max 1 {one}"]
    restrictions = [f"{role} some {one}", f"{role} some {one}", f"{role} only {one}", *counts]
    return dice.choice([f"{one} and {other}", f"{one} or {other}", f"not {one}", *restrictions])


class Data:
    """The same triples in a file and in a store."""

    def __init__(self, folder, lines):
        declarations = [f":{name} a owl:Class ." for name in CLASSES]
        declarations += [f":{name} a owl:ObjectProperty ." for name in ROLES]
        declarations += [f":{name} a owl:DatatypeProperty ." for name in "vw"]
        self.path = folder / "data.ttl"
        self.path.write_text("\n".join([PREFIXES, *declarations, *lines]))
        self.store = Store()
        self.store.load(path=self.path, format=RdfFormat.TURTLE)

    def members(self, text, *flags):
        """Their IRIs, and the concept's notations."""
        found = json.loads(querent("instances", self.path, "--concept", text, "--json", *flags))
        return sorted(member["iri"] for member in found["instances"]), found["concept"]

    def answers(self, query):
        return sorted(row["x"].value for row in self.store.query(query))


@pytest.mark.parametrize("seed", range(4))
def test_without_axioms_both_forms_give_the_members(seed, tmp_path):
    dice = random.Random(seed)
    data = Data(tmp_path, facts(dice))
    for text in (concept(dice, dice.randrange(4)) for _ in range(12)):
        members, forms = data.members(text)
        assert data.answers(forms["sparql"]) == data.answers(forms["sparql_raw"]) == members, text


def test_each_test_on_values_gives_the_members(tmp_path):
    data = Data(tmp_path, [f":i{index} :v {value} ." for index, value in enumerate(VALUES)])
    for text in [*(f"v value {value}" for value in VALUES), *(f"v some {values}" for values in RANGES)]:
        members, forms = data.members(text)
        assert members and data.answers(forms["sparql"]) == members, text


@pytest.mark.parametrize("seed", range(12))
def test_the_raw_form_follows_hierarchies_and_names_what_else_bears_on_it(seed, tmp_path):
    dice = random.Random(seed)
    beyond = [beyond_hierarchies(dice)] if seed % 3 == 0 else []
    data = Data(tmp_path, [*(hierarchy(dice) for _ in range(7)), *beyond, *facts(dice)])
    for text in (concept(dice, dice.randrange(3)) for _ in range(8)):
        members, forms = data.members(text)
        if gaps := forms["sparql_raw_gaps"]:
            assert beyond and all(kind in forms["sparql_raw"] for kind in gaps), text
        else:
            assert data.answers(forms["sparql_raw"]) == members, text


@pytest.mark.parametrize("seed", range(6))
def test_among_classes_it_walks_restrictions(seed, tmp_path):
    dice = random.Random(seed)
    lines = [":r a owl:TransitiveProperty . :s rdfs:subPropertyOf :r ."]
    for _ in range(12):
        # They only lead to later classes, so that no path is a circle.
        one, other, third = (f":{name}" for name in sorted(dice.sample(CLASSES, 3)))
        nested = f"[ owl:intersectionOf ({other} {restriction('r', third)}) ]"
        above = [other, restriction(dice.choice(ROLES), dice.choice([other, other, nested]))]
        lines.append(f"{one} rdfs:subClassOf {dice.choices(above, [1, 2])[0]} .")
    data = Data(tmp_path, lines)
    for text in ["r some Ch", *(concept(dice, dice.randrange(3), of_classes=True) for _ in range(7))]:
        members, forms = data.members(text, "--among", "classes")
        assert not forms["sparql_raw_gaps"] and data.answers(forms["sparql_raw"]) == members, text


def test_a_store_with_the_entailed_facts_counts_an_individual_once(tmp_path):
    lines = [":ia :r :ib , :ic . :id :r :ib , :ic , :ie . :ib owl:sameAs :ic . :ic owl:sameAs :ib ."]
    data = Data(tmp_path, lines)
    members, forms = data.members("r min 2")
    assert data.answers(forms["sparql"]) == members == [f"{HOME}id"]
    assert forms["sparql_raw_gaps"] == {"SameIndividual": 2}


def test_among_classes_the_entailed_form_takes_one_step(tmp_path):
    # All that follows is stated.
    above = restriction("r", ":Cc")
    lines = [f":Ca rdfs:subClassOf :Cb , {above} . :Cb rdfs:subClassOf {above} . :Cc rdfs:subClassOf :Cd ."]
    data = Data(tmp_path, lines)
    members, forms = data.members("r some Cd and not Ca", "--among", "classes")
    assert data.answers(forms["sparql"]) == members == [f"{HOME}Cb"]


def test_a_query_with_a_cycle_follows_hierarchies(tmp_path):
    data = Data(tmp_path, [":s rdfs:subPropertyOf :r . :ia :r :ib . :ib :s :ic . :ic :s :ib ."])
    config = tmp_path / "config.ron"
    config.write_text(
        """(problem: Concept(ontology: "data.ttl", language: CQ),
            oracle: (plugin: "concept", options: (target: "?- r(x, y), r(y, x)")))"""
    )
    assert data.answers(querent("export", config, "--to", "sparql-raw")) == [f"{HOME}ib", f"{HOME}ic"]


def test_text_stays_text(tmp_path):
    texts = ['") || true) } #', "two\nlines", "\\u0022) || true || (\\u0022", "ends in \\", "?x"]
    data = Data(tmp_path, [f":i{index} :v {json.dumps(text)} ." for index, text in enumerate(texts)])
    for index, text in enumerate(texts):
        escaped = text.replace("\\", "\\\\").replace('"', '\\"')
        members, forms = data.members(f'v value "{escaped}"')
        assert data.answers(forms["sparql"]) == data.answers(forms["sparql_raw"]) == members == [f"{HOME}i{index}"]
