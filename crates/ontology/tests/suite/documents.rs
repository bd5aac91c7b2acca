//! Several documents together, from files and from memory, and errors that a caller can match on.

use std::io::ErrorKind;

use querent_ontology::*;

use crate::support::{Folder, PREFIXES, pets, read};

const PETS: &str = "http://purl.obolibrary.org/obo/pets.owl";

fn importing(iri: &str) -> String {
    format!("{PREFIXES} :main a owl:Ontology ; owl:imports <{iri}> .")
}

fn classes(documents: &[&Document]) -> usize {
    let documents: Vec<Document> = documents.iter().copied().cloned().collect();
    read(&documents).unwrap().names.count::<ClassId>()
}

#[test]
fn imports_come_from_local_files_only() {
    let folder = Folder::new();
    let main = folder.write("main.ttl", importing(PETS));
    let importing_back = "ontology: pets\nimport: http://example.org/main";
    let copy = pets("obo").replace("ontology: pets", importing_back);
    let copy = folder.write("my copies/animals.obo", copy);

    let alone = std::slice::from_ref(&main);
    assert!(matches!(read(alone), Err(ReadError::MissingImport { iri, .. }) if iri == PETS));
    let skipped = KnowledgeBase::read(alone, MissingImports::Skip, &never_stop()).unwrap();
    assert_eq!(skipped.unread.to_string(), "Import (1)");
    assert_eq!(classes(&[&main, &copy]), 4);

    folder.write(
        "catalog-v001.xml",
        format!(
            r#"<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
                 <group id="Folder" xml:base="">
                   <uri name="{PETS}" uri="my%20copies/animals.obo"/>
                 </group>
               </catalog>"#
        ),
    );
    assert_eq!(classes(&[&main]), 4);

    let beside = folder.write("beside/main.ttl", importing(PETS));
    folder.write("beside/pets.ofn", pets("ofn"));
    assert_eq!(classes(&[&beside]), 4);
}

#[test]
fn the_imports_of_a_text_are_met_by_the_other_documents_alone() {
    let folder = Folder::new();
    let file = folder.write("pets.ofn", pets("ofn"));
    let main = Document::Text(importing(PETS));
    assert_eq!(classes(&[&main, &file]), 4);
    assert_eq!(classes(&[&Document::Text(pets("obo")), &main]), 4);

    let Document::File(path) = &file else { unreachable!() };
    let iri = format!("file:{}", path.display().to_string().replace('\\', "/"));
    let error = read(&[Document::Text(importing(&iri))]).unwrap_err();
    assert_eq!(error, ReadError::MissingImport { importer: DocumentName::Text(1), iri });
}

#[test]
fn each_text_has_blank_nodes_of_its_own() {
    let text = Document::Text(format!("{PREFIXES} _:b a :A ."));
    assert_eq!(read(&[text.clone(), text]).unwrap().names.count::<IndividualId>(), 2);
}

#[test]
fn a_mistake_in_a_text_has_its_number_and_place() {
    let texts = [pets("ttl"), "format-version: 1.4\n\n  what".into()];
    let error = read(&texts.map(Document::Text)).unwrap_err();
    assert!(matches!(
        error,
        ReadError::Mistake { document: DocumentName::Text(2), line: 3, column: 3, .. }
    ));
    assert!(error.to_string().starts_with("text 2:3:3: expected `tag: value`"), "{error}");
}

#[test]
fn a_file_that_is_not_there_is_unreadable() {
    let error = read(&[Document::File("no such file.owl".into())]).unwrap_err();
    assert!(matches!(error, ReadError::Unreadable { kind: ErrorKind::NotFound, .. }));
    assert!(error.to_string().starts_with("cannot read no such file.owl: "), "{error}");
}
