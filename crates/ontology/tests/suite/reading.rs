//! Ontologies in each format, as people save them, and what is said about bad ones.

use itertools::Itertools;
use querent_ontology::*;

use crate::support::*;

/// What [`summary`] gives for the pets.
const PETS: &str = "'cat owner'; bête; cat; chases some bête; endangers some bête; person; None; \
                    FunctionalObjectProperty (1)";

/// What follows about Ann, in a fixed order; what is above both cats and persons; and the gaps.
fn summary(knowledge: &KnowledgeBase) -> String {
    let known = concept_of(knowledge, "ann");
    let is_simple = |part: &&Concept| !matches!(part, Concept::And(_)) && part.walk().count() <= 2;
    let short = ShortNames::new(&knowledge.names);
    let parts = known.walk().filter(is_simple).map(|part| short.manchester(part));
    let parts = parts.sorted().dedup().join("; ");

    let both = ["PET:01", "person"].map(|name| knowledge.names.finder().find(name).unwrap());
    format!("{parts}; {:?}; {}", reasoner(knowledge).classes_above(&both), incomplete(knowledge))
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let error = read_bytes(bytes).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn every_format_says_the_same_however_it_is_saved() {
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
            variants.push(latin_1(&text.replace("UTF-8", "ISO-8859-1")));
        }
        for (index, bytes) in variants.iter().enumerate() {
            let knowledge =
                read_bytes(bytes).unwrap_or_else(|error| panic!("{format} {index}: {error}"));
            assert_eq!(summary(&knowledge), PETS, "{format} {index}");
        }
    }
}

#[test]
fn every_format_says_the_same_from_memory() {
    for format in FORMATS {
        let text = pets(format);
        let as_saved = format!("\u{feff}{}", text.replace("UTF-8", "ISO-8859-1"));
        for text in [text, as_saved] {
            assert_eq!(summary(&read(&[Document::Text(text)]).unwrap()), PETS, "{format}");
        }
    }
}

#[test]
fn obo_graphs_says_the_same_as_far_as_it_can() {
    let knowledge = read_bytes(gzip(pets("json").as_bytes())).unwrap();
    assert_eq!(summary(&knowledge), PETS.replace("FunctionalObjectProperty (1)", ""));
}

#[test]
fn a_file_that_is_cut_off_is_an_error() {
    for format in ["ofn", "rdf", "owx", "jsonld", "json"] {
        let text = pets(format);
        let end = text.rfind(')').or(text.rfind("</")).or(text.rfind('}')).unwrap();
        for cut in (0..end).step_by(7).filter(|&cut| text.is_char_boundary(cut)) {
            assert!(read_bytes(&text[..cut]).is_err(), "{format} at {cut}");
        }
    }

    let turtle = pets("ttl");
    assert!(read_bytes(&turtle[..turtle.len() - 4]).is_err());

    let obo = pets("obo");
    assert_refused(&obo[..obo.find("tiger").unwrap()], "kb.owl:7:1: this quotation is not closed");
    assert_refused(&obo[..obo.find(":04").unwrap() + 2], "cut off");

    let packed = gzip(turtle.as_bytes());
    assert_refused(&packed[..packed.len() - 9], "cut off");
}

#[test]
fn bad_files_get_a_place_and_a_cause() {
    assert_refused(pets("ofn").replace("DisjointClasses", "Disjoint"), "kb.owl:18:1: expected");
    assert_refused(
        pets("ttl").replace("rdfs:domain", "rdf:domain"),
        "kb.owl:12:56: The prefix rdf: has not been declared",
    );
    assert_refused(
        "<!DOCTYPE html>\n<html></html>",
        "kb.owl:2:1: expected <rdf:RDF> or <Ontology>, found <html>",
    );
    assert_refused(pets("rdf") + "more", "only comments may follow </rdf:RDF>");
    assert_refused("name,class\n", "kb.owl:1:1: expected RDF/XML, Turtle");
    assert_refused(latin_1(&pets("ttl")), "kb.owl:7:22: this is not UTF-8");

    let deep = format!("Ontology(SubClassOf(<a:a> {}", "ObjectComplementOf(".repeat(100_000));
    assert_refused(deep, "nested more than 100 deep");

    let doubling = (1..20).map(|n| format!("<!ENTITY e{n} '&e{0};&e{0};'>", n - 1)).join("");
    let doubling = format!("<!DOCTYPE x [<!ENTITY e0 'ha'>{doubling}]><rdf:RDF/>");
    assert_refused(doubling, "stands for more than 1000 bytes");
}

#[test]
fn what_is_malformed_is_counted_and_the_rest_loads() {
    let knowledge = KnowledgeBase::parse(&format!(
        "{PREFIXES} :r a owl:ObjectProperty , owl:DatatypeProperty .
         :A rdfs:subClassOf [ a owl:Restriction ; owl:someValuesFrom :B ] , :C , _:loop .
         _:loop owl:complementOf _:loop .
         [ owl:onProperty :r ; owl:someValuesFrom :A ]
             rdfs:subClassOf [ owl:onProperty :s ; owl:someValuesFrom :B ] .
         :a :r :b , 3 . :b a :A ."
    ))
    .unwrap();
    let expected = "malformed or too deeply nested axiom (2), property declared as two kinds (1)";
    assert_eq!(knowledge.unread.to_string(), expected);
    assert_eq!(known_of(&knowledge, ":a"), "∃r.(A ⊓ C) ⊓ ∃s.B");
}

#[test]
fn a_data_property_is_known_by_its_use() {
    let text = format!(
        "{PREFIXES} :age rdfs:subPropertyOf :number . :number rdfs:domain :A . :a :age 3 ."
    );
    let knowledge = KnowledgeBase::parse(&text).unwrap();
    assert_eq!(known_of(&knowledge, "a"), "A");
    assert_eq!(incomplete(&knowledge), "");
}

#[test]
fn manchester_syntax_is_read_as_the_owl_api_writes_it() {
    let text = "Prefix: : <http://example.org/> Ontology: DataProperty: age
        Class: A EquivalentTo: age min 1 SubClassOf: r some  Self Individuals: _:b
        Rule: A(?x) -> B(?x)
        Individual: a Facts: age 3";
    let knowledge = KnowledgeBase::parse(text).unwrap();
    assert_eq!(known_of(&knowledge, "a"), "A ⊓ ∃r.⊤");
    assert_eq!(incomplete(&knowledge), "DLSafeRule (1), ObjectHasSelf (1)");

    let deep = format!("Ontology: Class: A SubClassOf: {} B", "r some ".repeat(3000));
    assert_refused(deep, "nested more than 100 deep");
}

#[test]
fn manchester_syntax_has_what_the_standard_gives_it() {
    let text = r#"Prefix: : <http://example.org/> Ontology: DataProperty: age
        Class:A Individuals: Annotations: rdfs:comment "x"@en, rdfs:label "y"^^string c,d SubClassOf: B
        # General axioms
        Class: Adult EquivalentTo: B that age some integer[>= 18]
        Individual: d Facts: age 20
# General axioms
        ClassAssertion(<http://example.org/E> <http://example.org/c>)"#;
    let knowledge = KnowledgeBase::parse(text).unwrap();
    assert_eq!(known_of(&knowledge, "c"), "A ⊓ B ⊓ E");
    assert_eq!(known_of(&knowledge, "d"), "A ⊓ Adult ⊓ B");
    assert_refused(text.replace("age 20", "age !"), "kb.owl:5:34:");
    assert_refused(text.replace("ClassAssertion", "Assertion"), "kb.owl:7:");
}

#[test]
fn a_float_in_manchester_syntax_ends_in_a_letter() {
    let text = r#"Ontology: Individual: <urn:a> Facts: <urn:p> -1.5e1F, <urn:p> "INF"^^float"#;
    let values = KnowledgeBase::parse(text).unwrap().values;
    let numbers = values.iter().map(|(_, _, value)| value.number()).collect_vec();
    assert_eq!(numbers, [Some(-15.0), Some(f64::INFINITY)]);
}

#[test]
fn manchester_syntax_tells_data_properties_from_others_in_every_frame() {
    let text = "Prefix: : <http://example.org/> Ontology:
        DataProperty: age DataProperty: years Domain: A DataProperty: size Datatype: small
        EquivalentProperties: age, years  DisjointProperties: age, size
        Class: B EquivalentTo: age some (small or {3})
        Individual: c Facts: age 3, not size 4";
    let knowledge = KnowledgeBase::parse(text).unwrap();
    assert_eq!(knowledge.names.count::<RoleId>(), 0);
    assert_eq!(known_of(&knowledge, "c"), "A");
    assert!(incomplete(&knowledge).contains("data restriction"));
}

#[test]
fn the_words_of_rdf_that_describe_data_are_kept() {
    let knowledge = KnowledgeBase::parse(&format!(
        "{PREFIXES} @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
         :a a rdf:Bag ; rdf:_1 :b ; rdf:value 3 . :c rdf:tpye :A ; :has (:a :b) ."
    ))
    .unwrap();
    assert_eq!(known_of(&knowledge, ":a"), "Bag ⊓ ∃_1.⊤");
    assert_eq!(knowledge.values.len(), 1);
    assert_eq!(incomplete(&knowledge), "RDF list as a value (1), unknown OWL vocabulary (1)");
}

#[test]
fn values_are_equal_as_owl_has_it() {
    for (wanted, given, known, gaps) in [
        (r#""9007199254740993"^^xsd:long"#, r#""9007199254740992"^^xsd:long"#, "⊤", ""),
        (r#""1"^^xsd:integer"#, r#""1.0"^^xsd:double"#, "⊤", ""),
        (r#""10"^^xsd:integer"#, r#""+010.0"^^xsd:decimal"#, "A", ""),
        (r#""x"@en-GB"#, r#""x"@en-gb"#, "A", ""),
        (r#""2020-01-01Z"^^xsd:date"#, r#""2020-01-01+00:00"^^xsd:date"#, "A", ""),
        (
            r#""PT1M"^^xsd:duration"#,
            r#""PT60S"^^xsd:duration"#,
            "⊤",
            "data restriction (1), unknown or ill-typed literal (1)",
        ),
    ] {
        let knowledge = parse_axioms(&format!(
            "SubClassOf(DataHasValue(:p {wanted}) :A) DataPropertyAssertion(:p :a {given})"
        ));
        assert_eq!(known_of(&knowledge, "a"), known, "{given}");
        assert_eq!(incomplete(&knowledge), gaps, "{given}");
    }
}

/// Its literals and comments look like the places at which a file is cut into pieces.
#[test]
fn a_large_file_is_read_whole_and_a_mistake_in_it_is_placed() {
    const LINES: usize = 6000;
    let lines = |line: &str| (0..LINES).map(|n| line.replace('N', &n.to_string())).join("\n");
    let functional = lines(
        r#"DataPropertyAssertion(:n :iN "(Class: )") SubClassOf(:CN DataHasValue(:n "a")) # )"#,
    );
    let manchester = lines(
        r#"Individual: :iN Facts: :n "(Class: )" Class: :CN SubClassOf: :n some :type # Class:"#,
    );
    for text in [
        format!("Prefix(:=<urn:x#>) Ontology(<urn:x>\n{functional}\n)"),
        format!("Prefix: : <urn:x#> Ontology: <urn:x>\n{manchester}\nDataProperty: :n"),
    ] {
        let knowledge = read_bytes(&text).unwrap();
        assert_eq!(knowledge.values.len(), LINES);
        assert_eq!(knowledge.names.count::<ClassId>(), LINES);
        assert_eq!(knowledge.names.count::<RoleId>(), 0);
        assert_refused(text.replace(":i5000", "!"), ":5002:");
    }
}
