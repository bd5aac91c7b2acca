//! OWL 2's datatypes, and data ranges in each syntax.

use querent_ontology::*;

use crate::support::*;

fn names() -> Names {
    let mut names = Names::default();
    names.add::<PropertyId>("http://example.org/p");
    names
}

fn test(restriction: &str) -> Test {
    let parsed = names().parse(&format!("p {restriction}"));
    let Ok(Concept::Data(_, test)) = parsed else { panic!("{restriction}: {parsed:?}") };
    test
}

fn passes(literal: &str, range: &str) -> bool {
    let Test::Is(value) = test(&format!("value {literal}")) else { panic!("{literal}") };
    test(&format!("some {range}")).holds(&value)
}

#[test]
fn a_value_is_in_the_ranges_that_owl_has_it_in() {
    let noon = r#""2024-05-01T12:00:00Z"^^dateTime"#;
    for (literal, inside, outside) in [
        ("7.0", "byte", "double"),
        ("7", "owl:real", "float"),
        ("1.5F", "float[> 1]", "(decimal or double)"),
        ("0.1f", "float[<= 0.1]", "float[< 0.1f]"),
        ("-0.0f", "float[>= 0f]", "{0f}"),
        ("1e2", "double", "integer"),
        ("9223372036854775808", "unsignedLong", "long"),
        ("9007199254740993", "integer[> 9007199254740992]", "integer[> 9007199254740993]"),
        ("-0.25", "decimal[< -0.2, > -1]", "decimal[>= 0]"),
        (r#""2/8"^^owl:rational"#, "{0.25}", "integer"),
        (r#""1"^^boolean"#, "{true}", "{1}"),
        (r#""maybe"^^boolean"#, "rdfs:Literal", "{false, true}"),
        (r#""oak"^^NCName"#, r#"{"oak"}"#, "anyURI"),
        (r#""red oak""#, "token", "NMTOKEN"),
        (r#""red  oak""#, "normalizedString", "token"),
        (r#""a:b""#, "Name", "NCName"),
        (r#""chêne""#, "string[length 5]", "string[minLength 6]"),
        (r#""oak"@en-GB"#, r#"rdf:PlainLiteral[langRange "EN"]"#, "string"),
        (r#""oak@en"^^rdf:PlainLiteral"#, r#"{"oak"@en}"#, r#"{"oak"}"#),
        (r#""0aff"^^hexBinary"#, r#"{"0AFF"^^hexBinary}"#, "hexBinary[maxLength 1]"),
        (noon, r#"{"2024-05-01T12:00:00.0+00:00"^^dateTimeStamp}"#, "date"),
        (
            noon,
            r#"dateTimeStamp[>= "2024-05-01T14:00:00+02:00"^^dateTime]"#,
            r#"{"2024-05-01T14:00:00+02:00"^^dateTime}"#,
        ),
        (r#""2024-05-01T12:00:00"^^dateTime"#, "dateTime", "dateTimeStamp"),
        ("3", "(integer and not {1, 2})", "not integer"),
        (r#""3"^^<urn:own>"#, "<urn:own>", "not integer"),
    ] {
        assert!(passes(literal, inside), "{literal} in {inside}");
        assert!(!passes(literal, outside), "{literal} in {outside}");
    }
}

#[test]
fn a_data_range_is_written_as_it_is_read() {
    let names = names();
    for range in
        ["{1, 2.5f}", "(string[maxLength 3] and not {\"a\"@en})", "PlainLiteral[langRange \"*\"]"]
    {
        let concept = names.parse(&format!("p some {range}")).unwrap();
        assert_eq!(names.parse(&ShortNames::new(&names).manchester(&concept)).unwrap(), concept);

        let knowledge = parse_axioms(&format!("SubClassOf({} :A)", names.functional(&concept)));
        assert_eq!(knowledge.axioms[0].concepts()[0], &concept);
    }
}

#[test]
fn other_restrictions_on_data_are_put_in_terms_of_some() {
    let names = names();
    assert_eq!(names.parse("p only integer"), names.parse("not p some not integer"));
    assert_eq!(
        names.parse("p min 1 and p max 0 int"),
        names.parse("p some Literal and not p some int")
    );
    for (text, cause) in [("p min 2", "cannot be counted"), ("p some string[> 3]", "no bound")] {
        assert!(names.parse(text).unwrap_err().message.contains(cause));
    }
}

#[test]
fn data_ranges_are_read_from_triples() {
    let knowledge = KnowledgeBase::parse(&format!(
        "{PREFIXES} @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
         [ owl:onProperty :p ; owl:someValuesFrom [ owl:unionOf (
             [ owl:oneOf (1 2) ]
             [ owl:onDatatype xsd:string ; owl:withRestrictions ([ xsd:minLength 2 ; xsd:maxLength 3 ]) ]
         ) ] ] rdfs:subClassOf :A .
         :a :p 2 . :b :p 'abc' . :c :p 3 , 'abcd' , 'many'^^xsd:integer ."
    ))
    .unwrap();
    assert_eq!(
        ["a", "b", "c"].map(|name| known_of(&knowledge, &format!(":{name}"))),
        ["A", "A", "⊤"]
    );
    assert_eq!(incomplete(&knowledge), "data restriction (1), unknown or ill-typed literal (1)");
}
