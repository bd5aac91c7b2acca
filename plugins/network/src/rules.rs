//! Judges a rule: does each of its constraints hold by the constraints among its own variables?

use itertools::Itertools;
use querent_plugin::{Answer, Halt, Rule, Vocabulary};
use querent_vocabulary::{Network, VarId};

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
    let holds = |networks: &[&Network]| {
        let tables = stated
            .restrictions()
            .all(|it| follows(vocabulary, networks, &it.scope, |at| it.rejects(at)));
        tables
            && stated.sums().all(|sum| {
                let scope = sum.terms.iter().map(|term| term.variable).collect_vec();
                follows(vocabulary, networks, &scope, |at| !sum.is_within_reach(at))
            })
    };
    Ok(match () {
        _ if holds(&[sure]) => Answer::Yes,
        _ if holds(&[sure, unsure]) => Answer::Unknown,
        _ => Answer::No,
    })
}

/// Whether the constraints among `scope` reject all that `is_broken`.
fn follows(
    vocabulary: &Vocabulary,
    networks: &[&Network],
    scope: &[VarId],
    is_broken: impl Fn(&[Option<usize>]) -> bool,
) -> bool {
    let nearby = || networks.iter().cartesian_product(scope.iter().copied());
    let is_inside = |variables: &[VarId]| variables.iter().all(|variable| scope.contains(variable));
    let tables = nearby()
        .flat_map(|(network, it)| network.restrictions_of(it))
        .filter(|it| is_inside(&it.scope))
        .collect_vec();
    let sums = nearby().flat_map(|(network, it)| network.sums_of(it)).map(|(_, sum)| sum);
    let sums = sums
        .filter(|sum| sum.terms.iter().all(|term| scope.contains(&term.variable)))
        .collect_vec();
    let bounds = nearby().flat_map(|(network, it)| network.bounds_of(it)).map(|(_, bound)| bound);
    let bounds = bounds.filter(|bound| is_inside(bound.quantity.variables())).collect_vec();
    let mut positions = vec![None; vocabulary.len()];
    let mut tuples =
        scope.iter().map(|&it| 0..vocabulary.domain(it).size()).multi_cartesian_product();
    tuples.all(|tuple| {
        scope.iter().zip(tuple).for_each(|(variable, at)| positions[variable.index()] = Some(at));
        !is_broken(&positions)
            || tables.iter().any(|table| table.rejects(&positions))
            || sums.iter().any(|sum| !sum.is_within_reach(&positions))
            || bounds
                .iter()
                .any(|bound| bound.is_broken(vocabulary, vocabulary.values_at(&positions)))
    })
}
