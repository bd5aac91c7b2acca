//! The cost that is found, and proved, is the least that there is.

use std::sync::atomic::Ordering;

use querent_planning::{Budget, Plan, Planned};
use querent_rules::{Wish, Wishes};
use querent_solver::Random;
use querent_vocabulary::{Declaration, DomainSpec, Vocabulary};
use rand::SeedableRng;

use crate::support::{BY_LINES, BY_SAT, Rosters, ample, constraints, keeps, statements};

fn agrees_with_brute_force(forms: &[&str], has_share: bool, rounds: u64) {
    let rosters = Rosters::default();
    let vocabulary = &rosters.vocabulary;
    let mut costs = Vec::new();
    for seed in 0..rounds {
        let random = &mut Random::seed_from_u64(seed);
        let hard = statements(forms, 3, random);
        let soft = statements(forms, 10, random);
        let rules = rosters.constraints(&hard);
        let wishes = rosters.wishes(&soft, has_share, random);
        let least =
            rosters.solutions(&rules).map(|it| wishes.cost(vocabulary, |v| it.get(v))).min();

        let about = format!("seed {seed}: {hard:#?} {soft:#?}");
        let is_true = |bound| assert!(least.is_some_and(|least| bound <= least), "{about}");
        let plan = Plan { vocabulary, rules: &rules, wishes: &wishes };
        match plan.best(None, &ample(), &|progress| is_true(progress.bound)) {
            Planned::Found(best) => {
                assert!(keeps(vocabulary, &best.solution, &rules), "{about}");
                assert_eq!([Some(best.cost), Some(best.bound)], [least; 2], "{about}");
            }
            other => assert_eq!((other, least), (Planned::Impossible, None), "{about}"),
        }
        costs.push(least);
    }
    assert!(costs.contains(&None) && costs.iter().flatten().any(|&cost| cost > 0));
}

#[test]
fn rows_that_totals_join() {
    agrees_with_brute_force(&BY_LINES, false, 250);
}

#[test]
fn any_model() {
    agrees_with_brute_force(&[&BY_SAT[..], &BY_SAT, &BY_LINES].concat(), false, 100);
}

#[test]
fn even_shares() {
    agrees_with_brute_force(&BY_LINES, true, 60);
}

fn ward(people: usize, days: usize) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    let codes = DomainSpec::Labels(["E", "N", "off"].map(String::from).into());
    let axes = vec!["person".into(), "day".into()];
    vocabulary
        .declare(Declaration { axes, ..Declaration::new("x", &[people, days], codes) })
        .unwrap();
    vocabulary
}

const WARD: [&str; 6] = [
    "count(x[.., day], 'E') == 3 for day in ..",
    "count(x[.., day], 'N') == 2 for day in ..",
    "x[person, day] != 'N' || x[person, day + 1] != 'E' for person in .., day in ..-1",
    "run(x[person, ..], ['E', 'N']) >= 2 && run(x[person, ..], ['E', 'N']) <= 4 for person in ..",
    "run(x[person, ..], 'off') >= 2 for person in ..",
    "count(x[person, ..], ['E', 'N']) <= 14 for person in ..",
];

#[test]
fn a_tight_month_is_filled_in_and_the_seed_fixes_how() {
    let vocabulary = ward(10, 28);
    let rules = constraints(&vocabulary, &WARD);
    let plan = Plan { vocabulary: &vocabulary, rules: &rules, wishes: &Wishes::default() };
    let solve = |seed| match plan.best(None, &Budget { seed, ..ample() }, &|_| {}) {
        Planned::Found(best) => best.solution,
        other => panic!("{other:?}"),
    };
    assert!(keeps(&vocabulary, &solve(1), &rules));
    assert_eq!(solve(1), solve(1));
    assert_ne!(solve(1), solve(2));
}

#[test]
fn too_few_people_are_proved_too_few() {
    let vocabulary = ward(9, 28);
    let rules = constraints(&vocabulary, &WARD);
    let plan = Plan { vocabulary: &vocabulary, rules: &rules, wishes: &Wishes::default() };
    assert_eq!(plan.best(None, &ample(), &|_| {}), Planned::Impossible);
}

#[test]
fn a_search_that_is_cut_short_proves_nothing() {
    let vocabulary = ward(10, 28);
    let rules = constraints(&vocabulary, &WARD);
    let wished = constraints(&vocabulary, &["x[person, day] == 'E' for person in 0..2, day in .."]);
    let constraints = wished.into_iter().map(|constraint| Wish { constraint, weight: 1 }).collect();
    let wishes = Wishes { constraints, shares: Vec::new() };
    let plan = Plan { vocabulary: &vocabulary, rules: &rules, wishes: &wishes };

    let budget = ample();
    budget.cancelled.store(true, Ordering::Relaxed);
    assert_eq!(plan.best(None, &budget, &|_| {}), Planned::GaveUp);

    let Planned::Found(any) =
        Plan { wishes: &Wishes::default(), ..plan }.best(None, &ample(), &|_| {})
    else {
        panic!()
    };
    let Planned::Found(kept) = plan.best(Some(&any.solution), &budget, &|_| {}) else { panic!() };
    assert_eq!((kept.is_optimal(), kept.solution), (false, any.solution));
}
