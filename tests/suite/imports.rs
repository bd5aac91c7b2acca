//! What the program says and does about the imports of an ontology.

use crate::support::Sandbox;

#[test]
fn a_missing_import_is_bad_input_unless_it_is_skipped_or_given() {
    let sandbox = Sandbox::new();
    sandbox.write("main.ofn", "Ontology(<urn:main> Import(<http://example.org/pets.owl>))");
    sandbox
        .write("copy.ofn", "Ontology(<http://example.org/pets.owl> Declaration(Class(<urn:A>)))");

    let advice = ["main.ofn", "pets.owl>", "catalog-v001.xml", "--skip-missing-imports"];
    sandbox.querent(&["ontology", "main.ofn"]).fails(2, &advice);

    let skipped = sandbox.querent(&["ontology", "main.ofn", "--skip-missing-imports", "--json"]);
    assert_eq!(skipped.json(0)["incomplete"]["Import"], 1);

    let given = sandbox.querent(&["ontology", "main.ofn", "copy.ofn", "--json"]);
    assert_eq!(given.json(0)["classes"], 1);
}
