//! Public ontologies, tasks and reasoner tests. They are not part of the project, so these run only
//! with `QUERENT_DATA=FOLDER cargo test -- --ignored`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_ontology::*;

use crate::support::Sandbox;

fn data(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("QUERENT_DATA").expect("QUERENT_DATA is not set")).join(path)
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => {
            entries.flat_map(|entry| files_under(&entry.unwrap().path())).sorted().collect()
        }
        Err(_) => vec![path.to_owned()],
    }
}

fn read(paths: &[&Path]) -> KnowledgeBase {
    KnowledgeBase::read(
        &paths.iter().map(PathBuf::from).map(Document::File).collect_vec(),
        MissingImports::Refuse,
        &never_stop(),
    )
    .unwrap()
}

#[test]
#[ignore = "needs QUERENT_DATA"]
fn every_ontology_loads() {
    let files = [files_under(&data("ontologies")), files_under(&data("fitting"))].concat();
    let files =
        files.iter().filter(|path| !path.extension().is_some_and(|it| it == "txt" || it == "conf"));
    for path in files {
        let knowledge = read(&[path]);
        assert!(
            Reasoner::new(&knowledge, &never_stop()).is_ok()
                && knowledge.types.len() + knowledge.axioms.len() + knowledge.links.len() > 0,
            "{path:?}"
        );
    }
}

#[test]
#[ignore = "needs QUERENT_DATA"]
fn every_trap_gives_its_expected_answer() {
    for path in files_under(&data("traps")).iter().filter(|path| path.ends_with("expected.txt")) {
        let text = std::fs::read_to_string(path).unwrap();
        let finished =
            Sandbox::new().querent(&["fit", path.parent().unwrap().to_str().unwrap(), "--json"]);
        match text.split_once("right: ").unwrap().1.trim() {
            "report the inconsistency" => finished.fails(2, &["inconsistent", "#p>"]),
            right if right.starts_with("no fitting") => {
                assert_eq!(finished.json(0)["status"], "none_fits", "{path:?}")
            }
            right => assert_eq!(finished.json(0)["concept"]["dl"], right, "{path:?}"),
        }
    }
}

#[test]
#[ignore = "needs QUERENT_DATA"]
fn nothing_fits_the_noisy_tasks_and_their_optimum_is_proved() {
    for (task, errors) in
        [("lymphography", 30), ("mammographic", 215), ("pyrimidine", 20), ("suramin", 5)]
    {
        let result = Sandbox::new()
            .querent(&["fit", data("fitting").join(task).to_str().unwrap(), "--json"])
            .json(0);
        assert!(result["status"] == "none_fits" && result["optimal"] == true, "{task}");
        assert_eq!(result["misclassified"].as_array().unwrap().len(), errors, "{task}");
    }
}

/// Whether `axiom` was found to follow, and whether that is sure. It supposes a counterexample.
fn entails(knowledge: &KnowledgeBase, axiom: &Axiom) -> (bool, bool) {
    let all = |axioms: Vec<Axiom>| {
        let results = axioms.iter().map(|axiom| entails(knowledge, axiom)).collect_vec();
        (results.iter().all(|it| it.0), results.iter().all(|it| it.1))
    };
    let mut knowledge = knowledge.clone();
    let [one, other] =
        ["test:one", "test:other"].map(|iri| knowledge.names.add::<IndividualId>(iri));
    let counterexample = match axiom.clone() {
        Axiom::SubClass(sub, sup) => vec![Axiom::Instance(one, sub), Axiom::Instance(one, !sup)],
        Axiom::Instance(individual, concept) => vec![Axiom::Instance(individual, !concept)],
        Axiom::SubRole(chain, role) => {
            let along = |end, &role| Concept::some(role, end);
            let path = chain.iter().rfold(Concept::Individual(other), along);
            let end = Concept::Individual(other);
            vec![Axiom::Instance(one, path), Axiom::Instance(one, !Concept::some(role, end))]
        }
        Axiom::Equivalent(parts) => {
            return all(parts
                .into_iter()
                .circular_tuple_windows()
                .map(|(a, b)| Axiom::SubClass(a, b))
                .collect());
        }
        Axiom::Disjoint(parts) => {
            let pairs = parts.into_iter().array_combinations::<2>();
            return all(pairs
                .map(|pair| Axiom::SubClass(Concept::and(pair), Concept::Bottom))
                .collect());
        }
        Axiom::Same(all) if all.len() == 2 => vec![Axiom::Different(all)],
        Axiom::Different(all) if all.len() == 2 => vec![Axiom::Same(all)],
        Axiom::Same(members) => {
            return all(members.windows(2).map(|it| Axiom::Same(it.to_vec())).collect());
        }
        Axiom::Different(members) => {
            return all(members.into_iter().combinations(2).map(Axiom::Different).collect());
        }
        _ => return (false, false),
    };
    for axiom in counterexample {
        knowledge.add(axiom);
    }
    Reasoner::new(&knowledge, &never_stop())
        .map_or((true, true), |reasoner| (false, reasoner.incomplete().is_empty()))
}

/// Everything in `knowledge` as axioms.
fn stated(knowledge: &KnowledgeBase) -> Vec<Axiom> {
    let types =
        knowledge.types.iter().map(|&(it, class)| Axiom::Instance(it, Concept::Class(class)));
    let links = knowledge.links.iter();
    let links = links.map(|&(from, role, to)| {
        Axiom::Instance(from, Concept::some(role, Concept::Individual(to)))
    });
    types.chain(links).chain(knowledge.axioms.iter().cloned()).collect()
}

/// The two files, with the same ids.
fn read_pair(input: &Path, expected: &Path) -> [KnowledgeBase; 2] {
    // Some have an ontology IRI with two fragments, which the syntax forbids.
    let sandbox = Sandbox::new();
    let text = std::fs::read_to_string(expected).unwrap();
    sandbox.write("expected", text.replace("#taxonomy>", "/taxonomy>"));
    let first = read(&[input]);
    let mut second = read(&[input, &sandbox.path("expected")]);
    second.axioms.drain(..first.axioms.len());
    second.types.drain(..first.types.len());
    second.links.drain(..first.links.len());
    [KnowledgeBase { names: second.names.clone(), ..first }, second]
}

#[test]
#[ignore = "needs QUERENT_DATA"]
fn the_reasoner_agrees_with_elk_or_says_that_it_is_incomplete() {
    let mut exact = 0;
    let mut excused = Vec::new();
    let mut wrong = Vec::new();
    for path in files_under(&data("reasoning/elk")) {
        let kind = path.extension().unwrap().to_str().unwrap();
        if kind == "owl" {
            continue;
        }
        let [input, expected] = read_pair(&path.with_extension("owl"), &path);
        let mut claims =
            stated(&expected).into_iter().map(|it| (it, kind != "notentailed")).collect_vec();
        // A taxonomy also says that nothing else holds.
        let classes =
            || input.names.all().map(Concept::Class).chain([Concept::Top, Concept::Bottom]);
        let roles = || {
            input
                .names
                .all::<RoleId>()
                .map(Role::from)
                .filter(|it| !input.names.iri(it.id()).contains("owl#"))
        };
        let others = match kind {
            "taxonomy" => classes()
                .cartesian_product(classes().collect_vec())
                .map(|(a, b)| Axiom::SubClass(a, b))
                .collect(),
            "instancetaxonomy" => input
                .names
                .all()
                .cartesian_product(classes().collect_vec())
                .map(|(a, b)| Axiom::Instance(a, b))
                .collect(),
            "propertytaxonomy" if !path.to_string_lossy().contains("Top") => roles()
                .cartesian_product(roles().collect_vec())
                .map(|(a, b)| Axiom::SubRole(vec![a], b))
                .collect(),
            _ => Vec::new(),
        };
        claims.extend(
            others.into_iter().filter(|it| !entails(&expected, it).0).map(|it| (it, false)),
        );
        let name = path.strip_prefix(data("reasoning/elk")).unwrap();
        let mut is_exact = true;
        for (axiom, holds) in claims {
            match entails(&input, &axiom) {
                (ours, _) if ours == holds => {}
                (false, false) => is_exact = false,
                _ => wrong.push(format!("{name:?}: {axiom:?} should be {holds}")),
            }
        }
        exact += usize::from(is_exact);
        excused.extend((!is_exact).then(|| name.to_owned()));
    }
    println!("{exact} agree; incomplete: {excused:?}");
    assert!(wrong.is_empty() && exact >= 120, "{wrong:#?}");
}

#[test]
#[ignore = "needs QUERENT_DATA"]
fn the_extract_of_the_gene_ontology_is_classified_as_published() {
    let [input, expected] = read_pair(
        &data("reasoning/go-extract/go-extract-asserted.owx"),
        &data("reasoning/go-extract/go-extract-entailed.owx"),
    );
    let [mut ours, mut theirs] =
        [&input, &expected].map(|knowledge| Reasoner::new(knowledge, &never_stop()).unwrap());
    assert!(input.names.count::<ClassId>() > 100);
    for class in input.names.all() {
        assert_eq!(
            ours.classes_above(&[class]),
            theirs.classes_above(&[class]),
            "{}",
            input.names.iri(class)
        );
    }
}

#[test]
#[ignore = "needs QUERENT_DATA"]
fn the_family_tasks_fit_in_alc_and_noisy_ones_reach_the_peers() {
    let sandbox = Sandbox::new();
    let family = data("fitting/family/owl");
    let fit = |arguments: &[&str]| {
        let finished =
            sandbox.querent(&[&["fit", "--json", "--language", "ALC"], arguments].concat());
        finished.json(finished.code)
    };
    for task in family.join("lp").read_dir().unwrap().map(|it| it.unwrap().path()) {
        let [kb, positive, negative] =
            [family.join("data/family.owl"), task.join("pos.txt"), task.join("neg.txt")]
                .map(|it| it.display().to_string());
        let result = fit(&[&kb, "--positive", &positive, "--negative", &negative]);
        assert!(result["status"] == "fits" && result["optimal"] == true, "{task:?}");
    }
    for (task, peer) in [
        ("lymphography", 0.872),
        ("mammographic", 0.819),
        ("pyrimidine", 0.975),
        ("suramin", 0.765),
        ("carcinogenesis", 0.604),
    ] {
        let result = fit(&[data("fitting").join(task).to_str().unwrap(), "--select", "accuracy"]);
        assert!(
            result["accuracy"].as_f64() >= Some(peer) && result["symbols"].as_u64() <= Some(15),
            "{task}"
        );
    }
}
