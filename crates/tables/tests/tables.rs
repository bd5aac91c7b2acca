//! Tables as facts, and columns as examples.

use itertools::Itertools;
use querent_config::{Column, Document};
use querent_ontology::*;
use querent_tables::Listed;
use tempfile::TempDir;

const ZOO: &str = r#"@prefix : <urn:zoo#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    :Shark rdfs:subClassOf :Fish . :Krill a owl:Class ; rdfs:label "krill, small" .
    :livesIn a owl:ObjectProperty . :reef a :Place ; :depth 3.5e0 ;
    :surveyed "2020-01-01T12:00:00"^^<http://www.w3.org/2001/XMLSchema#dateTime> ."#;

const ANIMALS: &str = "Tag,Name,Kind,Lives in,Eats,Weight,Born,Tame\n\
    A01,Bruce,shark,reef,Fish|Nemo,\"1,100.5\",13/4/2020,no\n\
    A02,Nemo,Fish; Pet,reef,\"krill, small\",NA,1/2/2024,yes\n";

const FACTS: [&str; 12] = [
    "Bruce Born 2020-04-13 date",
    "Bruce Eats Nemo",
    "Bruce Weight 1100.5 decimal",
    "Bruce a Eats some Fish",
    "Bruce a Shark",
    "Bruce livesIn reef",
    "Nemo Born 2024-02-01 date",
    "Nemo a Eats some Krill",
    "Nemo a Fish",
    "Nemo a Pet",
    "Nemo a Tame",
    "Nemo livesIn reef",
];

/// Those that the table adds to the zoo.
fn facts_of(table: Document) -> Result<Vec<String>, String> {
    let documents = [table, Document::Text(ZOO.into())];
    let read = querent_tables::read(&documents, MissingImports::Refuse, &never_stop());
    let KnowledgeBase { names, types, links, values, axioms, unread, .. } =
        read.map_err(|error| error.to_string())?.knowledge;
    assert!(unread.is_empty(), "{unread}");
    let short = ShortNames::new(&names);

    let mut facts = Vec::new();
    for (it, class) in types {
        facts.push(format!("{} a {}", short.of(it), short.of(class)));
    }
    for (from, role, to) in links {
        facts.push(format!("{} {} {}", short.of(from), short.of(role), short.of(to)));
    }
    for (it, property, Value { text, datatype }) in values {
        let datatype = datatype.trim_start_matches(XSD);
        facts.push(format!("{} {} {text} {datatype}", short.of(it), short.of(property)));
    }
    for axiom in axioms {
        if let Axiom::Instance(it, concept) = axiom {
            facts.push(format!("{} a {}", short.of(it), short.manchester(&concept)));
        }
    }
    let of_the_zoo = ["reef a Place", "reef depth 3.5", "reef surveyed "];
    facts.retain(|fact| !of_the_zoo.iter().any(|it| fact.starts_with(it)));
    Ok(facts.into_iter().sorted().collect())
}

/// `fields` are RON.
fn facts(csv: &str, fields: &str) -> Result<Vec<String>, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("t.csv");
    std::fs::write(&path, csv).unwrap();
    facts_of(querent_settings::parse(&format!("(table: {path:?}, {fields})")).unwrap())
}

fn examples(csv: &str, fields: &str) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("t.csv");
    std::fs::write(&path, csv).unwrap();
    let column: Column = querent_settings::parse(&format!("(table: {path:?}, {fields})")).unwrap();
    let listed = Listed::read(column).map_err(|error| error.to_string())?;
    Ok(listed.names().map(|(_, name)| name).join(" "))
}

#[test]
fn the_cells_tell_what_each_column_is() {
    let titled = format!("\u{feff}Our animals,,,\n\n{ANIMALS}\nTotal,,,,,1100.5\n,,,\n")
        .replace('\n', "\r\n");
    let german = "Tag;Name;Kind;Lives in;Eats;Weight;Born;Tame\n\
        A01;Bruce;shark;reef;Fish, Nemo;1.100,50;13.04.2020;\n\n\
        A02;Nemo;Fish|Pet;reef;krill, small;;01.02.2024;x\n";
    for csv in [ANIMALS, &titled, german] {
        assert_eq!(facts(csv, "").unwrap(), FACTS, "{csv}");
    }
}

#[test]
fn a_mapping_takes_only_its_columns_under_its_names() {
    let fields = r#"id: "name", relations: {"Kind": "resembles"}, classes: {"Tame": "Fish"}"#;
    let expected = [
        "Bruce a resembles some Shark",
        "Nemo a Fish",
        "Nemo a resembles some Fish",
        "Nemo a resembles some Pet",
    ];
    assert_eq!(facts(ANIMALS, fields).unwrap(), expected);
    let whole = facts("id,Home\nann,\"Paris, Texas\"\n", r#"separator: """#).unwrap();
    assert_eq!(whole, ["ann a Home some 'Paris, Texas'"]);
}

#[test]
fn rows_and_values_join_those_of_the_ontology() {
    assert_eq!(facts("id,Depth\nReef,7\nReef,7\n", "").unwrap(), ["reef depth 7 double"]);
}

#[test]
fn yes_and_no_are_not_whom_a_row_is_about() {
    assert_eq!(facts("Tame,Pet\nyes,Bruce\nno,Nemo\n", "").unwrap(), ["Bruce a Tame"]);
}

#[test]
fn a_workbook_has_dates_numbers_and_tabs() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("t.xlsx");
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_column(0, 0, ["Read me", "Nothing here"]).unwrap();
    let tab = workbook.add_worksheet();
    tab.write_row(2, 1, ["Animal", "Weight", "Born"]).unwrap();
    tab.write(3, 1, "Bruce").unwrap().write(3, 2, 0.25).unwrap();
    let format = rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy");
    tab.write_with_format(3, 3, 43_832, &format).unwrap();
    workbook.save(&path).unwrap();

    let error = facts_of(Document::File(path.clone())).unwrap_err();
    assert!(error.contains("choose one of its tabs with `sheet`"), "{error}");
    let table = querent_settings::parse(&format!("(table: {path:?}, id: \"Animal\")")).unwrap();
    let expected = ["Bruce Born 2020-01-02 date", "Bruce Weight 0.25 decimal"];
    assert_eq!(facts_of(table).unwrap(), expected);
}

#[test]
fn what_cannot_be_read_gets_a_place_and_a_cause() {
    for (csv, fields, message) in [
        (ANIMALS, r#"classes: ["Knd"]"#, "t.csv:1:1: unknown column `Knd`; did you mean `Kind`?"),
        (ANIMALS, r#"values: {"Eats": "livesIn"}"#, "belongs under `relations`"),
        ("id,On\na,1/2/2024\n", "", "t.csv:2:1: under `On`: it is not clear whether the day"),
        ("id;Size\na;1,234\n", "", "whether `1,234` has decimals or thousands"),
        (
            "id,Size\na,1\nb,2\nc,big\n",
            r#"values: ["Size"]"#,
            "t.csv:4:1: under `Size`: `big` is not",
        ),
        ("id,Tame\na,yes\nb,no\nc,yse\n", r#"classes: ["Tame"]"#, "`yse` is neither yes nor no"),
        ("id,Kind\na,Fish\n,Fish\n", "", "t.csv:3:1: under `id`: this row has no name"),
        ("id,Kind\na,Fish\nb,Fish,Pet\n", "", "t.csv:3:1: this row has more cells"),
        ("id,Kind,Kind\na,Fish,Pet\n", "", "two columns are called `Kind`"),
        ("id,Name,Eats\na,Bo,\nb,Bo,Bo\n", "", "`Bo` could be"),
        ("", "", "it is empty"),
    ] {
        let error = facts(csv, fields).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_column_lists_examples_or_marks_them() {
    let csv = "Who,Good,Ticked,Kind,Friends\na,Yes,x,cat,d\nb,no,,dog|cat,e\nc,,?,dog,\n";
    for (fields, names) in [
        (r#"column: "Friends""#, "d e"),
        (r#"column: "Friends", others: true"#, ""),
        (r#"column: "Good""#, "a"),
        (r#"column: "Good", others: true"#, "b"),
        (r#"column: "Ticked", others: true, id: "Friends""#, "e"),
        (r#"column: "Kind", is: "Cat""#, "a b"),
        (r#"column: "Kind", is: "cat", others: true"#, "c"),
    ] {
        assert_eq!(examples(csv, fields).unwrap(), names, "{fields}");
    }
    assert!(examples(csv, r#"column: "Kind", is: "dgo""#).unwrap_err().contains("unknown word"));
}

#[test]
fn the_id_is_found_beside_a_first_column_of_classes() {
    let found = facts("Species,Animal\nShark,Bruce\nShark,Anchor\n", "").unwrap();
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].starts_with("Anchor a ") && found[0].ends_with("Shark"), "{found:?}");
}

#[test]
fn a_name_with_the_surname_first_stays_whole() {
    let found = facts("Id,Keeper\nA,\"Smith, John\"\nB,\"Roy, Ann\"\n", "").unwrap();
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].contains("Smith") && found[0].contains("John"), "{found:?}");
}

#[test]
fn a_date_is_a_time_if_the_ontology_has_times() {
    let found = facts("Id,surveyed\nA,2027-03-04\nB,2027-03-05T08:30:00\n", "").unwrap();
    let times =
        ["A surveyed 2027-03-04T00:00:00 dateTime", "B surveyed 2027-03-05T08:30:00 dateTime"];
    assert_eq!(found, times);
}
