//! Annotations of gene products, in GAF.

use querent_ontology::*;

use crate::support::*;

const TERMS: &str = "[Term]\nid: GO:01\nname: kinase\n[Term]\nid: GO:02\nname: ribosome\n\
    [Typedef]\nid: part_of\nname: part of\nxref: BFO:0000050\n";

fn row(id: &str, qualifier: &str, term: &str, aspect: &str) -> String {
    format!(
        "MGI\tMGI:{id}\tAbc{id}\t{qualifier}\t{term}\tPMID:1\tIDA\t\t{aspect}\tA long name\t\
         old{id}|older{id}\tprotein\ttaxon:10090|taxon:562\t20260101\tMGI\t\t\n"
    )
}

fn sample() -> String {
    let rows = [
        row("11", "", "GO:01", "F"),
        row("11", "enables", "GO:01", "F"),
        row("11", "part_of", "GO:02", "C"),
        row("22", "NOT|enables", "GO:01", "F"),
        row("22", "NOT", "GO:02", "C"),
    ];
    rows.concat()
}

#[test]
fn annotations_meet_the_ontology_however_they_are_saved() {
    let headed = format!("!gaf-version: 2.2\n!generated-by: MGI\n{}", sample());
    let windows = format!("\u{feff}{}\r\n", headed.replace('\n', "\r\n"));
    for bytes in [sample().into_bytes(), windows.into_bytes(), gzip(headed.as_bytes())] {
        let folder = Folder::new();
        let knowledge = read(&[folder.write("a", bytes), folder.write("b", TERMS)]).unwrap();
        let names = &knowledge.names;
        let expected =
            "enables some kinase and 'part of' some ribosome and in_taxon some NCBITaxon:10090";
        let short = ShortNames::new(names);
        assert_eq!(known_of(&knowledge, "Abc11"), short.dl(&names.parse(expected).unwrap()));
        assert_eq!(known_of(&knowledge, "MGI:22"), "∃in_taxon.NCBITaxon_10090");
        assert_eq!(knowledge.axioms.len(), 4);
        assert_eq!(incomplete(&knowledge), "NOT annotation (2)");

        let product: IndividualId = names.finder().find("older11").unwrap();
        assert_eq!(short.of(product), "Abc11");
        assert_eq!(names.description(product), Some("A long name"));
    }
}

#[test]
fn a_bad_row_gets_a_place_and_a_cause() {
    for (row, message) in [
        (row("1", "enable", "GO:01", "F"), ":2:16: unknown qualifier `enable`; did you mean"),
        (row("1", "NOT enables", "GO:01", "F"), ":2:16: unknown qualifier"),
        (row("1", "", "kinase", "F"), ":2:17: expected an id like GO:0005634"),
        (row("1", "", "GO:01", "X"), "the aspect is F, P or C"),
        (row("1", "", "GO:01", "F")[..20].to_owned(), "this row has 5"),
    ] {
        let error = read_bytes(format!("!gaf-version: 2.1\n{row}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
