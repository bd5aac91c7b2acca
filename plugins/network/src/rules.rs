//! Judges a rule: does each of its constraints hold by the constraints among its own variables?

use itertools::Itertools;
use querent_plugin::{Answer, Halt, Rule, Vocabulary};
use querent_vocabulary::{Network, Restriction};

pub fn judge(
    vocabulary: &Vocabulary,
    sure: &Network,
    unsure: &Network,
    rule: &Rule,
) -> Result<Answer, Halt> {
    let mut stated = Network::new(vocabulary);
    for constraint in &rule.constraints {
        stated
            .add_relation(vocabulary, &constraint.relation, constraint.scope)
            .map_err(|mistake| Halt::Failed(mistake.message))?;
    }
    let holds =
        |networks: &[&Network]| stated.restrictions().all(|it| follows(vocabulary, networks, it));
    Ok(match () {
        _ if holds(&[sure]) => Answer::Yes,
        _ if holds(&[sure, unsure]) => Answer::Unknown,
        _ => Answer::No,
    })
}

fn follows(vocabulary: &Vocabulary, networks: &[&Network], conclusion: &Restriction) -> bool {
    let scope = conclusion.scope;
    let nearby = networks.iter().cartesian_product(scope.iter());
    let premises =
        nearby.clone().flat_map(|(network, &variable)| network.restrictions_of(variable));
    let premises = premises
        .filter(|premise| premise.scope.iter().all(|variable| scope.contains(variable)))
        .collect_vec();
    let sums =
        nearby.flat_map(|(network, &variable)| network.sums_of(variable)).map(|(_, sum)| sum);
    let sums = sums
        .filter(|sum| sum.terms.iter().all(|term| scope.contains(&term.variable)))
        .collect_vec();
    let mut positions = vec![None; vocabulary.len()];
    scope
        .iter()
        .map(|&variable| 0..vocabulary.domain(variable).size())
        .multi_cartesian_product()
        .all(|tuple| {
            scope
                .iter()
                .zip(tuple)
                .for_each(|(variable, at)| positions[variable.index()] = Some(at));
            !conclusion.rejects(&positions)
                || premises.iter().any(|premise| premise.rejects(&positions))
                || sums.iter().any(|sum| !sum.is_within_reach(&positions))
        })
}
