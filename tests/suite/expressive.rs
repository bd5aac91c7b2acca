//! Fitting beyond EL, against a naive evaluator and enumeration.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use querent_fitting::*;
use querent_ontology::*;
use querent_solver::Random;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};

use crate::support::Sandbox;
use crate::support::closed::{PREFIXES, holds};

const LANGUAGES: [Language; 6] =
    [Language::ELI, Language::ELU, Language::ALC, Language::ALCI, Language::ALCQ, Language::ALCQI];
/// Two classes, one role and a number from 0 to 2, on `size` individuals.
fn random_facts(random: &mut Random, size: usize, density: f64) -> KnowledgeBase {
    let mut text = format!(
        "{PREFIXES} :A a owl:Class . :B a owl:Class . :r a owl:ObjectProperty . :n a owl:DatatypeProperty ."
    );
    for at in 0..size {
        text += &format!(":i{at} a owl:NamedIndividual .");
        let onward = [(); 3].map(|()| format!(":r :i{}", random.random_range(0..size)));
        for fact in ["a :A".into(), "a :B".into(), format!(":n {}", random.random_range(0..3))]
            .iter()
            .chain(&onward)
        {
            text += &if random.random_bool(density) {
                format!(":i{at} {fact} .")
            } else {
                String::new()
            };
        }
    }
    KnowledgeBase::parse(&text).unwrap()
}

/// By size, one concept for each set of instances.
fn enumerate(
    facts: &KnowledgeBase,
    language: Language,
    largest: usize,
) -> Vec<(usize, Concept, Vec<bool>)> {
    let leaves = [
        "owl:Thing",
        "A",
        "B",
        "n some rdfs:Literal",
        "n some integer[>= 1]",
        "n some integer[>= 2]",
        "n some integer[<= 0]",
        "n some integer[<= 1]",
    ];
    let role = Role::from(RoleId(0));
    let (mut all, mut new) = (
        Vec::<(usize, Concept, Vec<bool>)>::new(),
        leaves.map(|it| facts.names.parse(it).unwrap()).to_vec(),
    );
    new.extend(language.has_negation().then_some(Concept::Bottom));
    for size in 1..=largest {
        for concept in new.drain(..) {
            let instances = facts.names.all().map(|at| holds(facts, at, &concept)).collect_vec();
            if all.iter().all(|it| it.2 != instances) {
                all.push((size, concept, instances));
            }
        }
        for (part, along) in
            iproduct!(all.iter().filter(|it| it.0 == size).map(|it| &it.1), [role, !role])
        {
            if !along.is_inverse() || language.has_inverses() {
                new.push(Concept::some(along, part.clone()));
                new.extend(
                    [!part.clone(), Concept::only(along, part.clone())]
                        .into_iter()
                        .filter(|_| language.has_negation()),
                );
                let counts = (0..5).filter(|_| language.has_counting());
                new.extend(counts.flat_map(|n| {
                    [
                        Concept::at_least(n + 2, along, part.clone()),
                        Concept::AtMost(n, along, part.clone().into()),
                    ]
                }));
            }
        }
        for [one, other] in all.iter().array_combinations().filter(|[a, b]| a.0 + b.0 == size) {
            new.push(Concept::And(vec![one.1.clone(), other.1.clone()]));
            new.extend(
                language.has_unions().then(|| Concept::Or(vec![one.1.clone(), other.1.clone()])),
            );
        }
    }
    all
}

#[test]
fn no_enumerated_concept_beats_one_that_is_called_optimal() {
    let (mut proved, mut unfit, mut large) = (0, 0, 0);
    for (seed, language) in (0..72).zip(LANGUAGES.into_iter().cycle()) {
        let mut random = Random::seed_from_u64(seed);
        let facts = random_facts(&mut random, 9, if seed % 5 == 0 { 0.15 } else { 0.45 });
        let (everyone, all) = (facts.names.all().collect_vec(), enumerate(&facts, language, 7));
        let examples = &everyone[..9 - seed as usize % 3];
        let mut signs =
            all[random.random_range(all.len() / 2..all.len())].2[..examples.len()].to_vec();
        signs[0] = true;
        signs[1] ^= seed % 5 == 0;
        let (world, signature) = (
            Reasoner::new(&facts, &never_stop())
                .unwrap()
                .world(&facts, examples, language.has_inverses(), &never_stop())
                .unwrap(),
            Signature::of(&facts.names),
        );
        let settings = Settings { language, select: Select::Training, ..Settings::default() };
        let fitted = fit(
            &Sample::of_world(&world, &signature, signs.clone()),
            &settings,
            &(Arc::new(|| false) as Stop),
            &mut |_| {},
        );

        let errors =
            |instances: &[bool]| signs.iter().zip(instances).filter(|(a, b)| a != b).count();
        let ours = (
            errors(&everyone.iter().map(|&at| holds(&facts, at, &fitted.concept)).collect_vec()),
            fitted.concept.symbols(),
        );
        let theirs = all.iter().map(|it| (errors(&it.2), it.0)).min().unwrap();
        assert!(ours <= theirs, "seed {seed}: {ours:?} against {theirs:?}");
        assert_eq!(fitted.status == Status::Fits, ours.0 == 0, "seed {seed}");
        assert!(theirs.0 > 0 || fitted.is_optimal, "seed {seed}");
        let is_allowed = |part: &Concept| match part {
            Concept::Or(_) => language.has_unions(),
            Concept::Not(_) | Concept::Only(..) | Concept::Bottom => language.has_negation(),
            Concept::AtLeast(..) | Concept::AtMost(..) => language.has_counting(),
            _ => true,
        } && part.role().is_none_or(|role| !role.is_inverse() || language.has_inverses());
        assert!(fitted.concept.walk().all(is_allowed), "seed {seed}");
        proved += usize::from(fitted.is_optimal);
        unfit += usize::from(fitted.status == Status::NoneFits);
        large += usize::from(ours.1 >= 6);
    }
    assert!(proved > 50 && unfit > 0 && large > 10, "{proved} {unfit} {large}");
}

/// 300 rows. The positive ones are old smokers, and every twelfth label is wrong.
fn patients() -> Sandbox {
    let (sandbox, mut random) = (Sandbox::new(), Random::seed_from_u64(1));
    let (mut text, mut lists) = (PREFIXES.to_owned(), [String::new(), String::new()]);
    for at in 0..300 {
        let (age, smokes, ward) =
            (random.random_range(20..80), random.random_bool(0.6), random.random_range(0..4));
        text += &format!(
            ":p{at} :age {age} ; :smokes {smokes} ; :ward \"w{ward}\" ; :weight {}.5 ; :name \"n{at}\" .\n",
            random.random_range(50..99)
        );
        lists[usize::from((age >= 50 && smokes) != (at % 12 == 0))] += &format!("p{at}\n");
    }
    [("kb.ttl", &text), ("neg.txt", &lists[0]), ("pos.txt", &lists[1])]
        .iter()
        .for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

fn fitted(sandbox: &Sandbox, flags: &[&str]) -> Json {
    let finished = sandbox.querent(&[&["fit", ".", "--json", "--language"], flags].concat());
    serde_json::from_str(&finished.out).unwrap_or_else(|_| panic!("{finished:?}"))
}

#[test]
fn on_noisy_examples_the_default_finds_the_rule_and_each_reported_score_is_right() {
    let sandbox = patients();
    let (by_default, greedy) = (
        fitted(&sandbox, &["ELU"]),
        fitted(&sandbox, &["ALC", "--select", "accuracy", "--goal", "f1", "--max-size", "9"]),
    );
    assert_eq!(by_default["concept"]["dl"], "∃age.[>= 50] ⊓ ∃smokes.{true}");
    assert!(
        greedy["f1"].as_f64() > by_default["f1"].as_f64() && greedy["symbols"].as_u64() <= Some(9)
    );
    assert_eq!([&by_default["closed_world"], &greedy["closed_world"]], [false, true]);

    let facts = KnowledgeBase::read(
        &[Document::File(sandbox.path("kb.ttl"))],
        MissingImports::Refuse,
        &never_stop(),
    )
    .unwrap();
    let (positives, short) =
        (std::fs::read_to_string(sandbox.path("pos.txt")).unwrap(), ShortNames::new(&facts.names));
    for contender in greedy["by_size"].as_array().unwrap() {
        let text = contender["manchester"].as_str().unwrap();
        let concept = facts.names.parse(text).unwrap();
        let is_right = |&at: &IndividualId| {
            holds(&facts, at, &concept) == positives.lines().contains(&&*short.of(at))
        };
        assert_eq!(
            contender["accuracy"],
            facts.names.all().filter(is_right).count() as f64 / 300.0
        );
        let inside = facts
            .names
            .all()
            .filter(|&at| holds(&facts, at, &concept))
            .map(|at| short.of(at) + "\n")
            .sorted()
            .join("");
        assert_eq!(sandbox.querent(&["instances", "kb.ttl", "--concept", text]).out, inside);
    }
    assert!(
        !fitted(&sandbox, &["ELU", "--exclude", "age"])["concept"]["dl"]
            .as_str()
            .unwrap()
            .contains("age")
    );
    assert!(sandbox.querent(&["fit", "."]).out.contains("--language ALCQI"));
}

#[test]
fn anonymous_individuals_are_neither_shared_nor_doubled() {
    let sandbox = Sandbox::new();
    let some =
        |class| format!("[ a owl:Restriction ; owl:onProperty :r ; owl:someValuesFrom :{class} ]");
    let legs = "[ a owl:Restriction ; owl:onProperty :legs ; owl:hasValue 4 ]";
    sandbox.write("kb.ttl", format!(
        "{PREFIXES} :r a owl:ObjectProperty . :legs a owl:DatatypeProperty . :A rdfs:subClassOf {} . :C rdfs:subClassOf {legs} .
        :Loop rdfs:subClassOf {} . :p a :A . :q a :A , :C . :m a :A ; :r :b . :b a :B , :D . :l a :Loop . :Loop rdfs:subClassOf :C .", some("B"), some("Loop")
    ));
    for (concept, expected) in [
        ("r some (inverse r some C)", json!(["l", "q"])),
        ("r exactly 1 B", json!(["m", "p", "q"])),
        ("A and r only D", json!(["m"])),
        ("r some (r some (r some (inverse r max 1)))", json!(["l"])),
        ("legs some positiveInteger[> 3] or {b}", json!(["b", "l", "q"])),
        ("r some (r Self)", json!([])),
    ] {
        let found =
            sandbox.querent(&["instances", "kb.ttl", "--concept", concept, "--json"]).json(0);
        assert_eq!(
            json!(
                found["instances"].as_array().unwrap().iter().map(|it| &it["name"]).collect_vec()
            ),
            expected,
            "{concept}"
        );
    }
    sandbox
        .querent(&["instances", "kb.ttl", "--concept", "A and Lop"])
        .fails(2, &["--concept:1:7", "Loop"]);
}

#[test]
fn odd_values_get_no_false_claim() {
    let double = |text: &str| format!("\"{text}\"^^<http://www.w3.org/2001/XMLSchema#double>");
    let cases = [
        (["5e0", "6e0", "1e0", &double("INF")], "fits", 3),
        (["1", "2", "\"n/a\"", "\"unknown\""], "fits", 1),
        (["1, 5, 9", "0, 5, 10", "1, 9", "0, 10"], "fits", 1),
        (
            ["9007199254740993", "9007199254740993", "9007199254740992", "9007199254740992"],
            "stopped",
            1,
        ),
    ];
    for (values, status, symbols) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(
            "kb.ttl",
            PREFIXES.to_owned()
                + &values.iter().enumerate().map(|(at, it)| format!(":i{at} :v {it} .")).join(""),
        );
        sandbox.write("pos.txt", "i0\ni1");
        sandbox.write("neg.txt", "i2\ni3");
        let result = fitted(&sandbox, &["ALC"]);
        assert_eq!(
            [&result["status"], &result["symbols"], &json!(result["accuracy"] == 1.0)],
            [&json!(status), &json!(symbols), &json!(status == "fits")],
            "{values:?}"
        );
        for (concept, cause) in [
            ("v some decimel", "`decimal`"),
            ("v some date[> 3]", "only numbers"),
            ("v min 2", "data property"),
        ] {
            sandbox.querent(&["instances", "kb.ttl", "--concept", concept]).fails(2, &[cause]);
        }
    }
}
