//! Names and concepts, as people type and read them.

use itertools::Itertools;
use querent_ontology::*;

use crate::support::pets;

#[test]
fn namesakes_are_kept_and_printed_apart() {
    let text = "@prefix a: <http://a.org/> . @prefix b: <http://b.org/> .
        a:x a a:name , b:name , <http://c.org/name> , a:and .";
    let names = KnowledgeBase::parse(text).unwrap().names;

    let printed = names.all::<ClassId>().map(|class| ShortNames::new(&names).of(class)).join(" ");
    assert_eq!(printed, "a:name b:name <http://c.org/name> 'and'");

    let error = names.finder::<ClassId>().find("name").unwrap_err();
    assert!(error.contains("could be <http://a.org/name> or"), "{error}");
}

#[test]
fn what_is_printed_in_manchester_syntax_is_read_back() {
    let mut names = KnowledgeBase::parse(&pets("ofn")).unwrap().names;
    names.add::<PropertyId>("http://example.org/age");
    for text in [
        "'cat owner' and (inverse owns some (not bête)) and (chases max 2 owl:Thing)",
        "cat or (age value true) or (age some xsd:integer[>= 3, < \"7.5\"^^xsd:decimal]) or \
         (owns only {Ann})",
    ] {
        assert_eq!(ShortNames::new(&names).manchester(&names.parse(text).unwrap()), text);
    }
    assert_eq!(
        names.parse("owns some  PET:01 AND person"),
        names.parse("person that (REL_01 some cat)")
    );

    let mistake = names.parse("cat and owns some prson").unwrap_err();
    assert_eq!(mistake.offset, 18);
    assert_eq!(mistake.message, "unknown class `prson`; did you mean `person`?");
}

#[test]
fn the_built_in_classes_have_every_kind_of_name() {
    let text = "@prefix o: <http://www.w3.org/2002/07/owl#> . @prefix : <urn:x#> . :a a :v1.2 .";
    let names = KnowledgeBase::parse(text).unwrap().names;
    for (local, concept) in [("Thing", Concept::Top), ("Nothing", Concept::Bottom)] {
        for spelling in ["_", "owl:_", "o:_", "<http://www.w3.org/2002/07/owl#_>"] {
            assert_eq!(names.parse(&spelling.replace('_', local)).unwrap(), concept);
        }
    }
    assert_eq!(names.parse(":v1.2"), Ok(Concept::Class(ClassId(0))));
}

#[test]
fn definitions_and_deprecation_are_read_from_every_family_of_formats() {
    let obo = r#"[Term]
        id: X:1
        comment: A remark.
        def: "A \"small\" cat." [PMID:1 "a paper"] {source="x"}
        is_obsolete: true ! since long
        [Term]
        id: X:2
        comment: A remark.
        is_obsolete: false"#;
    let turtle = r#"@prefix : <http://purl.obolibrary.org/obo/> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :X_1 a owl:Class ; rdfs:comment "A remark." ; owl:deprecated true ;
            <http://www.w3.org/2004/02/skos/core#definition> "Un chat."@fr, 'A "small" cat.'@en-GB .
        :X_2 a owl:Class ; rdfs:comment "A remark." ; owl:deprecated false ."#;
    let functional = r#"Prefix(:=<http://purl.obolibrary.org/obo/>) Ontology(
        Declaration(Class(:X_1)) Declaration(Class(:X_2))
        AnnotationAssertion(:IAO_0000115 :X_1 "A \"small\" cat.")
        AnnotationAssertion(owl:deprecated :X_1 "true"^^xsd:boolean)
        AnnotationAssertion(rdfs:comment :X_1 "A remark.")
        AnnotationAssertion(rdfs:comment :X_2 "A remark."))"#;
    for text in [obo, turtle, functional] {
        let names = KnowledgeBase::parse(text).unwrap().names;
        let about = |id| {
            let thing = names.thing_finder(Among::Classes).find(id).unwrap();
            (thing.description(&names), thing.is_deprecated(&names))
        };
        assert_eq!(about("X:1"), (Some("A \"small\" cat."), true), "{text}");
        assert_eq!(about("X:2"), (Some("A remark."), false), "{text}");
    }
}

#[test]
fn the_labels_of_skos_are_names_and_no_data() {
    let text = r#"@prefix : <urn:x#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        :a a :Pet ; skos:prefLabel "Chat"@fr, "Cat"@en ; skos:altLabel "Puss", "Tiger" .
        :b a :Pet ; skos:prefLabel "Big cat" ; <http://www.w3.org/2000/01/rdf-schema#label> "Tiger" ."#;
    let KnowledgeBase { names, values, .. } = KnowledgeBase::parse(text).unwrap();
    let shown = |name| names.label(names.finder::<IndividualId>().find(name).unwrap()).unwrap();
    assert_eq!(["chat", "puss", "tiger", "big cat"].map(shown), ["Cat", "Cat", "Tiger", "Tiger"]);
    assert!(values.is_empty());
}
