//! Folders of sheets.

use querent_settings::FileError;
use querent_sheets::files;

#[test]
fn a_folder_stands_for_its_sheets_in_order_and_a_file_for_itself() {
    let folder = tempfile::tempdir().unwrap();
    let within = |name: &str| folder.path().join(name);
    for name in ["b.CSV", "notes.txt", "a.tsv", "c.xlsx", "~$c.xlsx", "._c.xlsx", "d.ods"] {
        std::fs::write(within(name), "").unwrap();
    }

    let found = files(&[within("notes.txt"), folder.path().into()]).unwrap();
    assert_eq!(found, ["notes.txt", "a.tsv", "b.CSV", "c.xlsx", "d.ods"].map(within));
}

#[test]
fn a_folder_without_sheets_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = FileError::unsuited(folder.path(), "it holds no .csv, .xlsx or .ods files");
    assert_eq!(files(&[folder.path().into()]), Err(error));
}
