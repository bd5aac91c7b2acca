//! `querent init` and `querent check`, and solutions as grids.

use serde_json::{Value, json};

use crate::support::{Sandbox, root};

const WEEK: &str = "Slot,Mon,Tue,Wed\nearly,Ann,Bo,O'Neil\nlate,Bo,Ann,Bo\n";

/// The config without its comments and spaces, and what `check` says of it.
fn drafted(files: &[(&str, &str)], flags: &[&str]) -> (String, Value) {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    let names = files.iter().map(|file| file.0);
    let finished = sandbox.querent(
        &["init", "-o", "new.ron"]
            .into_iter()
            .chain(names)
            .chain(flags.iter().copied())
            .collect::<Vec<_>>(),
    );
    assert_eq!(finished.code, 0, "{finished:?}");
    let text = std::fs::read_to_string(sandbox.path("new.ron")).unwrap();
    let code =
        text.lines().filter(|line| !line.trim().starts_with("//")).flat_map(str::split_whitespace);
    (code.collect(), sandbox.querent(&["check", "new.ron", "--json"]).json(0))
}

#[test]
fn a_grid_gives_the_same_draft_however_it_is_saved() {
    let clean = drafted(&[("w.csv", WEEK)], &[]);
    assert!(
        clean.0.contains(
            r#"shape:[3,2],axes:["day","slot"],headings:[["Mon","Tue","Wed"],["early","late"]]"#
        ),
        "{}",
        clean.0
    );
    assert_eq!([&clean.1["variables"], &clean.1["solutions"]], [6, 1]);
    for text in [
        format!("\u{feff}Ward 7, week 12\r\n\r\n{}", WEEK.replace('\n', "\r\n")),
        WEEK.replace(',', " ; ").replace("Ann ; Bo\n", "Ann ; bo\n;;;\n"),
        WEEK.replace(',', "\t").replace('\n', "\t\t\n"),
    ] {
        assert_eq!(drafted(&[("w.csv", &text)], &[]), clean, "{text}");
    }
    let turned = "Slot,early,late\nMon,Ann,Bo\nTue,Bo,Ann\nWed,O'Neil,Bo\n";
    let (_, sizes) = drafted(
        &[("a.csv", WEEK), ("b.csv", &format!("{WEEK}\nNext week\n{WEEK}")), ("c.csv", turned)],
        &[],
    );
    assert_eq!([&sizes["variables"], &sizes["solutions"]], [6, 4]);
}

#[test]
fn rows_give_arrays_and_scalars() {
    let (text, sizes) = drafted(
        &[("s.csv", "week,x[0,0],x[0,1],team lead\nw1,1,-2,Ann\nw2,3,4,Bo\nw3,3,1,Bo\n")],
        &[],
    );
    assert!(text.contains(r#"(name:"x",shape:[1,2],domain:Range(-2,4)),(name:"team_lead",domain:Labels(["Ann","Bo"]))"#), "{text}");
    assert_eq!([&sizes["variables"], &sizes["solutions"]], [3, 3]);
}

#[test]
fn what_is_unclear_or_wrong_is_named() {
    let sandbox = Sandbox::new();
    let table = "who,a,b\nAnn,1,2\nBo,2,3\n";
    sandbox.write("t.csv", table);
    sandbox.querent(&["init", "t.csv"]).fails(2, &["t.csv", "--grid", "--rows"]);
    assert_eq!(
        ["--grid", "--rows"]
            .map(|flag| drafted(&[("t.csv", table)], &[flag]).1["variables"].clone()),
        [4, 3]
    );
    sandbox
        .querent(&["init", "t.csv", "--rows", "-o", "config.ron"])
        .fails(2, &["cannot write config.ron"]);
    sandbox.write("a.csv", WEEK);
    sandbox.write("b.csv", WEEK.replace("late", "lat"));
    sandbox
        .querent(&["init", "a.csv", "b.csv"])
        .fails(2, &["b.csv:3:1", "unknown heading `lat`; did you mean `late`?"]);
}

#[test]
fn an_ontology_gives_a_config_that_a_person_can_teach() {
    let zoo = std::fs::read_to_string(root().join("configs/zoo/zoo.ttl")).unwrap();
    let (text, sizes) = drafted(&[("zoo.ttl", &zoo)], &["--example", "pip"]);
    assert!(text.contains(r#"among:Individuals,example:"pip""#), "{text}");
    assert_eq!(sizes, json!({"symbols": 22, "things to label": 16}));
}

#[test]
fn ordinary_rosters_give_the_draft_that_was_meant() {
    let cases = [
        (
            "Name,Mon,Tue,Wed\nAnn,E,L,\nDi,,,\n",
            r#"["Ann","Di"]],domain:Labels(["E","L","(blank)"])"#,
        ),
        (
            "Shift,Mon 3,Tue 4\nearly,Ann,Bo\nShift,Mon 10,Tue 11\nearly,Bo,Ann\n",
            r#"[["Mon","Tue"],["early"]]"#,
        ),
        (",Mon,Tue\n,3/3,4/3\nearly,Ann,Bo\n", r#"["early"]],domain:Labels(["Ann","Bo"])"#),
        ("Mon,Name,Tue,Wed,Hours\nE,Ann,L,L,17.5\n", r#""Wed"],["Ann"]],domain:Labels(["E","L"])"#),
        ("Slot,Mon,Tue\nearly,1041,30012\n", "Values([1041,30012])"),
        ("Name,Mon,Tue\nMonica,E,L\nSunil,L,E\n", r#"axes:["day","name"]"#),
        ("Shift,Mon,Tue\nearly,Ann,Bo\nearly,Di,Di\n,Bo,Ann\n", r#"["early","early2","early3"]"#),
    ];
    for (text, expected) in cases {
        let (draft, _) = drafted(&[("w.csv", text)], &[]);
        assert!(draft.contains(expected), "{draft}");
    }
}

#[test]
fn it_says_what_it_took_for_what_on_its_output_and_in_the_draft() {
    let sandbox = Sandbox::new();
    let header = "Name,Grade,1/3/2027,2/3/2027,3/3/2027,Hours";
    sandbox.write("a.csv", format!("{header}\nAnn,RN,E,,e,16\nBo,HCA,,E,L,16\nTotal,,1,1,2,\n"));
    sandbox.write("b.csv", "Name,Grade,Tue,Wed\nAnn,RN,L,E\nCy,RN,E,\n");

    let output = sandbox.querent(&["init", "a.csv", "b.csv", "-o", "new.ron"]).out;
    let draft = std::fs::read_to_string(sandbox.path("new.ron")).unwrap();
    for sentence in [
        "Days: 3, from 2027-03-01 to 2027-03-03, which start on a Monday.",
        "People: `Ann`, `Bo`, `Cy`.",
        "Time off: `(blank)`.",
        "Merged spellings: `e` as `E`.",
        "Passed over as totals: `Total`, `Hours`.",
        "Data from `Grade`: `grade_rn`, `grade_hca`.",
    ] {
        assert!(output.contains(sentence) && draft.contains(&format!("// {sentence}")), "{output}");
    }
    assert!(draft.contains("numbers: [1, 0, 1]") && draft.contains("2 of them partial"), "{draft}");
    assert_eq!(sandbox.querent(&["check", "new.ron", "--json"]).json(0)["solutions"], 2);
}
