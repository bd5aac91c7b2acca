//! Ontologies in each format, as people save them, and what is said about bad ones.

use std::io::Write;

use itertools::Itertools;
use querent_ontology::*;

use crate::support::{Sandbox, root};

const FORMATS: [&str; 6] = ["ofn", "obo", "omn", "ttl", "rdf", "owx"];
const PREFIXES: &str =
    "@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n";

fn pets(format: &str) -> String {
    std::fs::read_to_string(root().join(format!("tests/formats/pets.{format}"))).unwrap()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<KnowledgeBase, ReadError> {
    let sandbox = Sandbox::new();
    sandbox.write("kb.owl", bytes);
    KnowledgeBase::read(
        &[Document::File(sandbox.path("kb.owl"))],
        MissingImports::Refuse,
        &never_stop(),
    )
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// What follows about Ann, in a fixed order.
fn summary(knowledge: &KnowledgeBase) -> String {
    let (names, mut reasoner) =
        (&knowledge.names, Reasoner::new(knowledge, &never_stop()).unwrap());
    let model = reasoner.model(&[names.finder().find("ann").unwrap()], &never_stop()).unwrap();
    let known = model.graph.concept(ROOT);
    let parts = known.parts().iter().flat_map(Concept::walk).filter(|it| {
        !matches!(it, Concept::And(_))
            && it.parts().len() + it.parts().iter().map(|it| it.parts().len()).sum::<usize>() <= 1
    });
    let parts =
        parts.map(|part| ShortNames::new(names).manchester(part)).sorted().dedup().join("; ");
    let both = ["PET:01", "person"].map(|name| names.finder().find(name).unwrap());
    format!("{parts}; {:?}; {}", reasoner.classes_above(&both), reasoner.incomplete())
}

#[test]
fn every_format_says_the_same_however_it_is_saved() {
    let expected = "'cat owner'; bête; cat; chases some bête; endangers some bête; person; None; FunctionalObjectProperty (1)";
    for format in FORMATS {
        let text = pets(format);
        let utf16 = format!("\u{feff}{}", text.replace("UTF-8", "UTF-16"));
        let mut variants = vec![
            text.clone().into_bytes(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzip(text.as_bytes()),
        ];
        if text.contains("UTF-8") {
            variants.push(text.replace("UTF-8", "ISO-8859-1").chars().map(|c| c as u8).collect());
        }
        for (index, bytes) in variants.iter().enumerate() {
            let knowledge = read(bytes).unwrap_or_else(|error| panic!("{format} {index}: {error}"));
            assert_eq!(summary(&knowledge), expected, "{format} {index}");
        }
    }
}

#[test]
fn a_file_that_is_cut_off_is_an_error() {
    for format in ["ofn", "rdf", "owx"] {
        let text = pets(format);
        let end = text.rfind([')']).or(text.rfind("</")).unwrap();
        for cut in (0..end).step_by(7).filter(|&cut| text.is_char_boundary(cut)) {
            assert!(read(&text[..cut]).is_err(), "{format} at {cut}");
        }
    }
    let (turtle, obo, packed) = (pets("ttl"), pets("obo"), gzip(pets("ttl").as_bytes()));
    assert!(read(&turtle[..turtle.len() - 4]).is_err());
    assert!(
        read(&obo[..obo.find("tiger").unwrap()])
            .unwrap_err()
            .to_string()
            .contains("kb.owl:7:1: this quotation is not closed")
    );
    assert!(
        read(&obo[..obo.find(":04").unwrap() + 2]).unwrap_err().to_string().contains("cut off")
    );
    assert!(read(&packed[..packed.len() - 9]).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn bad_files_get_a_place_and_a_cause() {
    let deep = format!("Ontology(SubClassOf(<a:a> {}", "ObjectComplementOf(".repeat(100_000));
    let laughs = (1..20).map(|it| format!("<!ENTITY e{it} '&e{0};&e{0};'>", it - 1)).join("");
    let laughs = format!("<!DOCTYPE x [<!ENTITY e0 'ha'>{laughs}]><rdf:RDF/>");
    let latin: Vec<u8> = pets("ttl").chars().map(|c| c as u8).collect();
    for (bytes, message) in [
        (pets("ofn").replace("DisjointClasses", "Disjoint").as_bytes(), "kb.owl:18:1: expected"),
        (
            pets("ttl").replace("rdfs:domain", "rdf:domain").as_bytes(),
            "kb.owl:12:56: The prefix rdf: has not been declared",
        ),
        (
            b"<!DOCTYPE html>\n<html></html>",
            "kb.owl:2:1: expected <rdf:RDF> or <Ontology>, found <html>",
        ),
        (b"name,class\n", "kb.owl:1:1: expected RDF/XML, Turtle"),
        (deep.as_bytes(), "nested more than 100 deep"),
        (laughs.as_bytes(), "stands for more than 1000 bytes"),
        (&latin, "kb.owl:7:22: this is not UTF-8"),
    ] {
        let error = read(bytes).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn what_is_malformed_is_counted_and_the_rest_loads() {
    let knowledge = KnowledgeBase::parse(&format!(
        "{PREFIXES} :r a owl:ObjectProperty , owl:DatatypeProperty .
         :A rdfs:subClassOf [ a owl:Restriction ; owl:someValuesFrom :B ] , :C , _:loop .
         _:loop owl:complementOf _:loop .
         [ owl:onProperty :r ; owl:someValuesFrom :A ] rdfs:subClassOf [ owl:onProperty :s ; owl:someValuesFrom :B ] .
         :a :r :b , 3 . :b a :A ."
    ))
    .unwrap();
    let expected = "malformed or too deeply nested axiom (2), property declared as two kinds (1)";
    assert_eq!(knowledge.unread.to_string(), expected);
    let model = Reasoner::new(&knowledge, &never_stop())
        .unwrap()
        .model(&[knowledge.names.finder().find(":a").unwrap()], &never_stop())
        .unwrap();
    assert_eq!(
        ShortNames::new(&knowledge.names).dl(&model.graph.concept(ROOT)),
        "∃r.(A ⊓ C) ⊓ ∃s.B"
    );
}

#[test]
fn namesakes_are_kept_and_printed_apart() {
    let text = "@prefix a: <http://a.org/> . @prefix b: <http://b.org/> . a:x a a:name , b:name , <http://c.org/name> , a:and .";
    let names = KnowledgeBase::parse(text).unwrap().names;
    let printed = names.all::<ClassId>().map(|class| ShortNames::new(&names).of(class)).join(" ");
    assert_eq!(printed, "a:name b:name <http://c.org/name> 'and'");
    assert!(
        names
            .finder::<ClassId>()
            .find("name")
            .unwrap_err()
            .contains("could be <http://a.org/name> or")
    );
}

#[test]
fn imports_come_from_local_files_only() {
    let sandbox = Sandbox::new();
    let importing = |iri: &str| format!("{PREFIXES} :main a owl:Ontology ; owl:imports <{iri}> .");
    sandbox.write("main.ttl", importing("http://purl.obolibrary.org/obo/pets.owl"));
    sandbox.write(
        "my copies/animals.obo",
        pets("obo").replace("ontology: pets", "ontology: pets\nimport: http://example.org/main"),
    );
    let classes = |arguments: &[&str]| {
        sandbox.querent(&[&["ontology", "--json"], arguments].concat()).json(0)["classes"].clone()
    };

    let advice = ["main.ttl", "pets.owl>", "catalog-v001.xml", "--skip-missing-imports"];
    sandbox.querent(&["ontology", "main.ttl"]).fails(2, &advice);
    let skipped =
        sandbox.querent(&["ontology", "main.ttl", "--skip-missing-imports", "--json"]).json(0);
    assert_eq!(skipped["incomplete"]["Import"], 1);
    assert_eq!(classes(&["main.ttl", "my copies/animals.obo"]), 4);
    sandbox.write(
        "catalog-v001.xml",
        r#"<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group id="Folder" xml:base="">
           <uri name="http://purl.obolibrary.org/obo/pets.owl" uri="my%20copies/animals.obo"/></group></catalog>"#,
    );
    assert_eq!(classes(&["main.ttl"]), 4);
    sandbox.write("beside/main.ttl", importing("http://example.org/v2/pets"));
    sandbox.write("beside/pets.ofn", pets("ofn"));
    assert_eq!(classes(&["beside/main.ttl"]), 4);
}

fn classes_of_a(text: &str) -> String {
    let knowledge = KnowledgeBase::parse(text).unwrap();
    let reasoner = Reasoner::new(&knowledge, &never_stop()).unwrap();
    let model =
        reasoner.model(&[knowledge.names.finder().find("a").unwrap()], &never_stop()).unwrap();
    format!(
        "{}; {}",
        ShortNames::new(&knowledge.names).dl(&model.graph.concept(ROOT)),
        reasoner.incomplete()
    )
}

#[test]
fn a_data_property_is_known_by_its_use() {
    let text = format!(
        "{PREFIXES} :age rdfs:subPropertyOf :number . :number rdfs:domain :A . :a :age 3 ."
    );
    assert_eq!(classes_of_a(&text), "A; ");
}

#[test]
fn manchester_syntax_is_read_as_the_owl_api_writes_it() {
    let text = "Prefix: : <http://example.org/> Ontology: DataProperty: age
        Class: A EquivalentTo: age min 1 SubClassOf: r some  Self Individuals: _:b
        Rule: A(?x) -> B(?x)
        Individual: a Facts: age 3";
    let expected = "A ⊓ ∃r.⊤; DLSafeRule (1), ObjectHasSelf (1)";
    assert_eq!(classes_of_a(text), expected);
    let deep = format!("Ontology: Class: A SubClassOf: {} B", "r some ".repeat(3000));
    assert!(
        KnowledgeBase::parse(&deep).unwrap_err().to_string().contains("nested more than 100 deep")
    );
}

#[test]
fn values_are_equal_as_owl_has_it() {
    for (wanted, given, expected) in [
        (r#""9007199254740993"^^xsd:long"#, r#""9007199254740992"^^xsd:long"#, "⊤; "),
        (r#""1"^^xsd:integer"#, r#""1.0"^^xsd:double"#, "⊤; "),
        (r#""10"^^xsd:integer"#, r#""+010.0"^^xsd:decimal"#, "A; "),
        (r#""x"@en-GB"#, r#""x"@en-gb"#, "A; "),
        (
            r#""2020-01-01Z"^^xsd:date"#,
            r#""2020-01-01+00:00"^^xsd:date"#,
            "⊤; data restriction (1)",
        ),
    ] {
        let prefixes =
            "Prefix(:=<http://example.org/>) Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)";
        let axioms = format!(
            "SubClassOf(DataHasValue(:p {wanted}) :A) DataPropertyAssertion(:p :a {given})"
        );
        assert_eq!(classes_of_a(&format!("{prefixes} Ontology({axioms})")), expected);
    }
}

#[test]
fn what_is_printed_in_manchester_syntax_is_read_back() {
    let mut names = read(pets("ofn")).unwrap().names;
    names.add::<PropertyId>("http://example.org/age");
    for text in [
        "'cat owner' and (inverse owns some (not bête)) and (chases max 2 owl:Thing)",
        "cat or (age value true) or (age some xsd:integer[>= 3, < \"7.5\"^^xsd:decimal]) or (owns only {Ann})",
    ] {
        assert_eq!(ShortNames::new(&names).manchester(&names.parse(text).unwrap()), text);
    }
    assert_eq!(
        names.parse("owns some  PET:01 AND person"),
        names.parse("person that (REL_01 some cat)")
    );
    let mistake = names.parse("cat and owns some prson").unwrap_err();
    assert_eq!(
        (mistake.offset, &*mistake.message),
        (18, "unknown class `prson`; did you mean `person`?")
    );
}

#[test]
fn a_large_file_is_read_whole_and_a_mistake_in_it_is_placed() {
    let functional = |i| {
        format!(
            "DataPropertyAssertion(:n :i{i} \"(Class: )\") SubClassOf(:C{i} DataHasValue(:n \"a\")) # )\n"
        )
    };
    let manchester = |i| {
        format!(
            "Individual: :i{i} Facts: :n \"(Class: )\" Class: :C{i} SubClassOf: :n some :type # Class:\n"
        )
    };
    for text in [
        format!("Prefix(:=<urn:x#>) Ontology(<urn:x>\n{})", (0..6000).map(functional).join("")),
        format!(
            "Prefix: : <urn:x#> Ontology: <urn:x>\n{}DataProperty: :n",
            (0..6000).map(manchester).join("")
        ),
    ] {
        let knowledge = read(&text).unwrap();
        let counts = [
            knowledge.values.len(),
            knowledge.names.count::<ClassId>(),
            knowledge.names.count::<RoleId>(),
        ];
        assert_eq!(counts, [6000, 6000, 0]);
        let error = read(text.replace(":i5000", "!")).unwrap_err().to_string();
        assert!(error.contains(":5002:"), "{error}");
    }
}
