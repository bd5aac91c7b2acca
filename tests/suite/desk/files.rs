//! What may come into the folder, and what is opened there.

use querent_desk::{LARGEST_UPLOAD, Sheets};

use super::{desk, refusal};
use crate::support::Sandbox;

#[test]
fn an_upload_is_a_sheet_or_an_ontology_inside_the_folder() {
    let sandbox = Sandbox::new();
    let desk = desk(&sandbox);
    for name in ["../out.csv", "a/b.csv", "a\\b.csv", ".hidden.csv", "", "a\0.csv"] {
        assert!(refusal(desk.upload(name, b"a")).contains("cannot name a file"), "{name}");
    }
    for name in ["job.ron", "job.model.ron", "libplugin.so", "teacher.py", "job.journal"] {
        assert!(refusal(desk.upload(name, b"a")).contains("neither a sheet"), "{name}");
    }
    assert!(refusal(desk.upload("big.csv", &vec![0; LARGEST_UPLOAD + 1])).contains("over 200 MiB"));
    assert_eq!(sandbox.path("work").read_dir().unwrap().count(), 0);
}

#[test]
fn an_upload_replaces_nothing() {
    let sandbox = Sandbox::new();
    let desk = desk(&sandbox);
    let paths =
        ["one", "two", "one"].map(|text| desk.upload("a.csv", text.as_bytes()).unwrap().path);
    assert_eq!(paths, ["uploads/a.csv", "uploads/2-a.csv", "uploads/a.csv"]);
    assert_eq!(std::fs::read(sandbox.path("work/uploads/a.csv")).unwrap(), b"one");
}

#[test]
fn a_file_outside_the_folder_is_not_read() {
    let sandbox = Sandbox::new();
    sandbox.write("beside.csv", "a,b\n1,2\n");
    for file in ["../beside.csv".to_owned(), sandbox.path("beside.csv").display().to_string()] {
        let sheets = Sheets { files: vec![file], are_grids: None };
        assert!(refusal(desk(&sandbox).understand_sheets(&sheets)).contains("in the folder"));
    }
}

#[test]
fn a_config_that_names_a_plugin_is_not_opened() {
    let sandbox = Sandbox::new();
    let desk = desk(&sandbox);
    let problem =
        r#"problem: Constraints(variables: [(name: "x", shape: [2], domain: Range(1, 2))])"#;
    for plugin in [
        r#"oracle: (plugin: "command", options: (run: ["true"]))"#,
        r#"generator: (plugin: "own")"#,
    ] {
        sandbox.write("work/job.ron", format!("({problem}, {plugin})"));
        assert!(refusal(desk.with_run("job", |_| ())).contains("only configs that ask a person"));
        assert!(desk.overview().unwrap().jobs.is_empty());
    }
}
