//! OBO 1.4, and what it means in OWL.

use querent_ontology::*;

use crate::support::*;

/// `frames`, with the instance `X:i` of `X:a`.
fn with_instance(header: &str, frames: &str) -> KnowledgeBase {
    let text = format!("{header}\n{frames}\n[Instance]\nid: X:i\ninstance_of: X:a\n");
    KnowledgeBase::parse(&text).unwrap()
}

/// The axioms of a term with this one clause.
fn superclass(clause: &str) -> String {
    let frames = format!("[Term]\nid: X:a\n{clause}\n[Typedef]\nid: level\nis_class_level: true");
    let knowledge = with_instance("", &frames);
    let short = ShortNames::new(&knowledge.names);
    let [Axiom::SubClass(sub, sup)] = &knowledge.axioms[..] else { panic!("{clause}") };
    format!("{}: {}", short.manchester(sub), short.manchester(sup))
}

#[test]
fn comments_qualifiers_and_escapes_are_told_apart() {
    for (clause, meaning) in [
        ("is_a:X:b!c", "X_a: X_b"),
        ("is_a: X:b{note=\"! }\"}! c", "X_a: X_b"),
        ("is_a: X:b\\!c", "X_a: 'X_b!c'"),
        ("relationship: r X:b ! {cardinality=\"0\"}", "X_a: r some X_b"),
        ("relationship: r X:b {note=\"a, all_only=true, \\\"b\\\"\"}", "X_a: r some X_b"),
        ("relationship: r X:b {note=\"}\", all_only=\"true\"}", "X_a: r only X_b"),
    ] {
        assert_eq!(superclass(clause), meaning, "{clause}");
    }

    for (name, label) in [
        ("3\" nail! short", "3\" nail"),
        ("N-{2-ethyl}amide {source=\"a ! b\"} ! c", "N-{2-ethyl}amide"),
        ("stop\\! \\{a=\"b\"\\}", "stop! {a=\"b\"}"),
        ("\"tall", "\"tall"),
    ] {
        let names = with_instance("", &format!("[Term]\nid: X:a\nname: {name}")).names;
        assert_eq!(names.label(ClassId(0)), Some(label));
    }
}

#[test]
fn the_first_row_of_the_table_of_restrictions_counts() {
    for (value, meaning) in [
        ("r X:b {minCardinality=\"2\", all_only=\"true\"}", "X_a: r min 2 X_b"),
        ("r X:b {maxCardinality=\"3\", all_some=\"true\"}", "X_a: r max 3 X_b"),
        ("r X:b {all_some=\"true\", all_only=\"true\"}", "X_a: (r some X_b) and (r only X_b)"),
        ("level X:b {all_only=\"true\"}", "X_a: level only X_b"),
        ("level X:b", "X_a: level value X_b"),
        ("r X:b {gci_relation=\"s\", gci_filler=\"X:c\"}", "X_a and (s some X_c): r some X_b"),
    ] {
        assert_eq!(superclass(&format!("relationship: {value}")), meaning);
    }
}

#[test]
fn stanzas_with_one_id_are_one_frame() {
    let frames = "[Term]\nid: X:both\nintersection_of: X:a\n[Term]\nid: X:a\nrelationship: see X:c
        [Typedef]\nid: see\nis_metadata_tag: true\n[Typedef]\nid: see\nname: see also
        [Term]\nid: X:both\nintersection_of: X:b";
    let knowledge = with_instance("", frames);
    assert_eq!(known_of(&knowledge, "X:i"), "X_a");
    assert_eq!(incomplete(&knowledge), "");
}

#[test]
fn what_is_not_fully_used_is_counted() {
    let frames = "[Term]\nid: X:half\nintersection_of: X:a\n[Term]\nid: X:a\nis-a: X:b
        relationship: r X:b\n[Typedef]\nid: r\nintersection_of: s\nintersection_of: t";
    let knowledge = with_instance("", frames);
    assert_eq!(known_of(&knowledge, "X:i"), "X_a ⊓ ∃r.X_b ⊓ ∃s.X_b ⊓ ∃t.X_b");
    assert_eq!(
        incomplete(&knowledge),
        "OBO definition with one part (1), OBO relation expression (2), unknown OBO tag (1)"
    );
}

#[test]
fn the_header_has_any_tags_in_any_order() {
    let header = "curator: Ann
        owl-axioms: SubClassOf(<http://x.org/a>
        idspace: X http://x.org/ \"ours\"
        owl-axioms: ObjectSomeValuesFrom(:BFO_0000050 owl:Thing))";
    let knowledge = with_instance(header, "[Typedef]\nid: part_of\nxref: BFO:0000050");
    assert_eq!(
        concept_of(&knowledge, "X:i"),
        knowledge.names.parse("X:a and part_of some Thing").unwrap()
    );
}

#[test]
fn a_malformed_clause_is_an_error() {
    for clause in [
        "is_a: X:b X:c",
        "is_a:",
        "id: X:b",
        "relationship: r X:b {cardinality=\"many\"}",
        "relationship: r X:b {all_only=\"true\"",
        "is_a: X:b {gci_relation=\"r\"}",
    ] {
        let error = KnowledgeBase::parse(&format!("[Term]\nid: X:a\n{clause}\n")).unwrap_err();
        assert!(matches!(error, ReadError::Mistake { line: 3, .. }), "{error}");
    }
}
