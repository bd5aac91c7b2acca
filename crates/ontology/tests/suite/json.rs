//! What is particular to JSON-LD and to OBO Graphs.

use querent_ontology::*;

use crate::support::*;

const CONTEXT: &str = r#"{"@context": {"@vocab": "urn:zoo#", "zoo": "urn:zoo#"}}"#;

fn bruce(context: &str) -> String {
    format!("{{\"@id\": \"zoo:bruce\", \"@type\": \"Shark\",\n\"@context\": \"{context}\"}}")
}

fn refusal(text: &str) -> String {
    read_bytes(text).unwrap_err().to_string()
}

#[test]
fn a_context_comes_from_a_local_file() {
    for (iri, copy) in [("terms/c.json", "terms/c.json"), ("https://zoo.invalid/v1", "v1.jsonld")] {
        let folder = Folder::new();
        let documents = [folder.write("kb.jsonld", bruce(iri))];
        let error = read(&documents).unwrap_err().to_string();
        assert!(error.contains("kb.jsonld:2:") && error.contains("Save a copy"), "{error}");

        folder.write(copy, format!("\u{feff}{CONTEXT}"));
        let knowledge = read(&documents).unwrap();
        assert_eq!(known_of(&knowledge, "zoo:bruce"), "Shark");
        assert!(knowledge.files[1].ends_with(copy));
    }
}

#[test]
fn bad_json_gets_a_place_and_a_cause() {
    for (text, message) in [
        (r#"{"name": "Bruce"}"#, "needs an `@context`"),
        ("{\"@id\": \"urn:a\",\n \"urn:p\" 1}", "kb.owl:2:10: expected `:`"),
        (
            "{\"graphs\": [{\"edges\": [\n{\"sub\": \"A:1\"}]}]}",
            "kb.owl:2:14: missing field `pred`",
        ),
    ] {
        assert!(refusal(text).contains(message), "{}", refusal(text));
    }
}

#[test]
fn a_key_that_the_context_leaves_out_is_counted() {
    let knowledge = read_bytes(r#"{"@id": "urn:a", "urn:age": 3, "name": "Bruce"}"#).unwrap();
    assert_eq!(knowledge.values.len(), 1);
    assert_eq!(knowledge.unread.to_string(), "JSON-LD key without an IRI (1)");
}

#[test]
fn json_is_read_as_deep_as_its_limit() {
    let nested = |depth| format!("{}1{}", r#"{"urn:p": "#.repeat(depth), "}".repeat(depth));
    assert_eq!(read_bytes(nested(128)).unwrap().links.len(), 127);
    assert!(refusal(&nested(100_000)).contains("nested more than 128 deep"));
}

#[test]
fn obo_graphs_has_definitions_and_deprecation() {
    let names = read_bytes(pets("json")).unwrap().names;
    let class = |name| names.finder::<ClassId>().find(name).unwrap();
    assert_eq!(names.description(class("cat")), Some("A small \"tiger\"."));
    assert!(names.is_deprecated(class("bête")) && !names.is_deprecated(class("cat")));
}

#[test]
fn the_other_axioms_of_obo_graphs_are_those_of_owl() {
    let graphs = r#"{"graphs": [{
        "edges": [
            {"sub": "X:a", "pred": "is_a", "obj": "X:b"},
            {"sub": "X:r", "pred": "subPropertyOf", "obj": "X:s"},
            {"sub": "X:r", "pred": "inverseOf", "obj": "X:t"}],
        "logicalDefinitionAxioms": [
            {"definedClassId": "X:a", "genusIds": ["X:c"], "restrictions": [null]}],
        "equivalentNodesSets": [{"nodeIds": ["X:b", "X:c"]}],
        "domainRangeAxioms": [{"predicateId": "X:r", "rangeClassIds": ["X:b"],
            "allValuesFromEdges": [{"sub": "X:a", "pred": "X:r", "obj": "X:c"}]}]}]}"#;
    let functional = parse_axioms(
        "SubClassOf(:a :b) SubObjectPropertyOf(:r :s) InverseObjectProperties(:r :t)
         SubClassOf(:a :c) EquivalentClasses(:b :c) ObjectPropertyRange(:r :b)
         SubClassOf(:a ObjectAllValuesFrom(:r :c))",
    );
    let knowledge = KnowledgeBase::parse(graphs).unwrap();
    assert_eq!(knowledge.axioms.len(), functional.axioms.len());
    let concept = |text| knowledge.names.parse(text).unwrap();
    let role = |name| Role::from(knowledge.names.finder::<RoleId>().find(name).unwrap());
    for axiom in [
        Axiom::SubClass(concept("X:a"), concept("X:b")),
        Axiom::SubClass(concept("X:a"), concept("X:c")),
        Axiom::SubClass(concept("X:a"), concept("X:r only X:c")),
        Axiom::Equivalent(vec![concept("X:b"), concept("X:c")]),
        Axiom::SubRole(vec![role("X:r")], role("X:s")),
        Axiom::SubRole(vec![role("X:r")], !role("X:t")),
        Axiom::range(role("X:r"), concept("X:b")),
    ] {
        assert!(knowledge.axioms.contains(&axiom), "{axiom:?}");
    }
    assert_eq!(knowledge.unread.to_string(), "OBO definition with a part missing (1)");
}
