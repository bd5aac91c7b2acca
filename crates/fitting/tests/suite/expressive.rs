//! Fitting beyond EL, against a naive evaluator and enumeration.

use itertools::Itertools;
use querent_fitting::*;
use querent_ontology::*;
use querent_test_support::Dice;
use querent_test_support::closed::{PREFIXES, holds};

const LANGUAGES: [Language; 6] =
    [Language::ELI, Language::ELU, Language::ALC, Language::ALCI, Language::ALCQ, Language::ALCQI];

const LEAVES: [&str; 8] = [
    "owl:Thing",
    "A",
    "B",
    "n some rdfs:Literal",
    "n some integer[>= 1]",
    "n some integer[>= 2]",
    "n some integer[<= 0]",
    "n some integer[<= 1]",
];

/// The smallest concept with its instances.
struct Enumerated {
    size: usize,
    concept: Concept,
    /// By individual.
    instances: Vec<bool>,
}

/// Two classes, one role and a number from 0 to 2, on `size` individuals.
fn random_facts(dice: &mut Dice, size: usize, density: f64) -> KnowledgeBase {
    let mut text = format!(
        "{PREFIXES} :A a owl:Class . :B a owl:Class .
         :r a owl:ObjectProperty . :n a owl:DatatypeProperty ."
    );
    for at in 0..size {
        text += &format!(":i{at} a owl:NamedIndividual .");
        let links = [(); 3].map(|()| format!(":r :i{}", dice.below(size)));
        let own = ["a :A".into(), "a :B".into(), format!(":n {}", dice.below(3))];
        for fact in own.iter().chain(&links) {
            if dice.chance(density) {
                text += &format!(":i{at} {fact} .");
            }
        }
    }
    KnowledgeBase::parse(&text).unwrap()
}

fn instances(facts: &KnowledgeBase, concept: &Concept) -> Vec<bool> {
    facts.names.all().map(|at| holds(facts, at, concept)).collect()
}

/// By size, one concept for each set of instances.
fn enumerate(facts: &KnowledgeBase, language: Language, largest: usize) -> Vec<Enumerated> {
    let mut candidates = LEAVES.map(|leaf| facts.names.parse(leaf).unwrap()).to_vec();
    if language.has_negation() {
        candidates.push(Concept::Bottom);
    }

    let mut all: Vec<Enumerated> = Vec::new();
    for size in 1..=largest {
        for concept in candidates.drain(..) {
            let instances = instances(facts, &concept);
            if all.iter().all(|known| known.instances != instances) {
                all.push(Enumerated { size, concept, instances });
            }
        }

        if size == 1 {
            let value = |(role, it)| Concept::some(role, Concept::Individual(it));
            let pairs =
                roles(language).into_iter().cartesian_product(facts.names.all().collect_vec());
            candidates.extend(pairs.map(value).filter(|it| instances(facts, it).contains(&true)));
        }
        for part in all.iter().filter(|part| part.size == size) {
            candidates.extend(with_one_operator(&part.concept, language));
        }
        for [one, other] in all.iter().array_combinations() {
            if one.size + other.size == size {
                let parts = vec![one.concept.clone(), other.concept.clone()];
                candidates.push(Concept::And(parts.clone()));
                if language.has_unions() {
                    candidates.push(Concept::Or(parts));
                }
            }
        }
    }
    all
}

fn roles(language: Language) -> Vec<Role> {
    let forward = Role::from(RoleId(0));
    if language.has_inverses() { vec![forward, !forward] } else { vec![forward] }
}

fn with_one_operator(part: &Concept, language: Language) -> Vec<Concept> {
    let mut concepts = Vec::new();
    for role in roles(language) {
        concepts.push(Concept::some(role, part.clone()));
        if language.has_negation() {
            concepts.extend([!part.clone(), Concept::only(role, part.clone())]);
        }
        if language.has_counting() {
            for count in 0..5 {
                concepts.push(Concept::at_least(count + 2, role, part.clone()));
                concepts.push(Concept::AtMost(count, role, part.clone().into()));
            }
        }
    }
    concepts
}

fn is_in(language: Language, concept: &Concept) -> bool {
    concept.walk().all(|part| {
        let has_operator = match part {
            Concept::Or(_) => language.has_unions(),
            Concept::Not(_) | Concept::Only(..) | Concept::Bottom => language.has_negation(),
            Concept::AtLeast(..) | Concept::AtMost(..) => language.has_counting(),
            _ => true,
        };
        has_operator && (language.has_inverses() || !part.role().is_some_and(Role::is_inverse))
    })
}

/// The first individuals are the examples, one for each of `signs`.
fn fit_first(facts: &KnowledgeBase, signs: &[bool], language: Language) -> Fitted {
    let stop = never_stop();
    let examples = facts.names.all().take(signs.len()).collect_vec();
    let reasoner = Reasoner::new(facts, &stop).unwrap();
    let world = reasoner.world(facts, &examples, language.has_inverses(), &stop).unwrap();
    let signature = Signature::of(&facts.names);
    let settings = Settings { language, select: Select::Training, ..Settings::default() };
    let individuals = &facts.names.all().collect_vec();
    let sample = Sample { individuals, ..Sample::of_world(&world, &signature, signs.to_vec()) };
    fit(&sample, &settings, &stop, &mut |_| {})
}

#[test]
fn no_enumerated_concept_beats_one_that_is_called_optimal() {
    let mut proved = 0;
    let mut unfit = 0;
    let mut large = 0;
    for (seed, language) in (0..72).zip(LANGUAGES.into_iter().cycle()) {
        let mut dice = Dice::new(seed, 0, 0);
        // Sparse facts and a wrong label make it likely that nothing fits.
        let is_hard = seed % 5 == 0;
        let facts = random_facts(&mut dice, 9, if is_hard { 0.15 } else { 0.45 });
        let all = enumerate(&facts, language, 7);
        let larger_half = &all[all.len() / 2..];
        let planted = &larger_half[dice.below(larger_half.len())];
        let mut signs = planted.instances[..9 - seed as usize % 3].to_vec();
        signs[0] = true;
        signs[1] ^= is_hard;

        let fitted = fit_first(&facts, &signs, language);

        let errors =
            |instances: &[bool]| signs.iter().zip(instances).filter(|(a, b)| a != b).count();
        let our_errors = errors(&instances(&facts, &fitted.concept));
        let ours = (our_errors, fitted.concept.symbols());
        let scores = all.iter().map(|other| (errors(&other.instances), other.size));
        let best @ (least_errors, _) = scores.min().unwrap();
        assert!(ours <= best, "seed {seed}: {ours:?} against {best:?}");
        assert_eq!(fitted.status == Status::Fits, our_errors == 0, "seed {seed}");
        assert!(least_errors > 0 || fitted.is_optimal, "seed {seed}");
        assert!(is_in(language, &fitted.concept), "seed {seed}");

        proved += usize::from(fitted.is_optimal);
        unfit += usize::from(fitted.status == Status::NoneFits);
        large += usize::from(fitted.concept.symbols() >= 6);
    }
    assert!(proved > 50 && unfit > 0 && large > 10, "{proved} {unfit} {large}");
}
