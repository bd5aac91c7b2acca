//! A concept, written as an ontology that defines a class.

use querent_ontology::{ClassId, Definition, KnowledgeBase};

fn written(concept: &str, remark: &str) -> String {
    let entities = "Ontology(Declaration(Class(<urn:t:A>)) Declaration(Class(<urn:t:Unused>))
        ObjectPropertyAssertion(<urn:t:r> <urn:t:a> <urn:t:a>) Declaration(DataProperty(<urn:t:p>)))";
    let names = KnowledgeBase::parse(entities).unwrap().names;
    Definition::of(&names.parse(concept).unwrap(), &names).ontology("urn:t:New", remark)
}

#[test]
fn what_it_names_is_declared_once() {
    let concept = "A and inverse r min 2 (A or r value a) and p some (integer or not date)";
    let text = written(concept, "");
    let declared: Vec<_> = text.lines().filter_map(|it| it.strip_prefix("Declaration(")).collect();
    let expected = [
        "Class(<urn:t:A>))",
        "Class(<urn:t:New>))",
        "DataProperty(<urn:t:p>))",
        "Datatype(<http://www.w3.org/2001/XMLSchema#date>))",
        "NamedIndividual(<urn:t:a>))",
        "ObjectProperty(<urn:t:r>))",
    ];
    assert_eq!(declared, expected);
}

#[test]
fn a_remark_is_read_as_it_was_given() {
    let remark = r#"a "b" \ ü 猫 \"#;
    let names = KnowledgeBase::parse(&written("A", remark)).unwrap().names;
    assert_eq!(names.description(names.get::<ClassId>("urn:t:New").unwrap()), Some(remark));
}
