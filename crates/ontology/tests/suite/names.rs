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
