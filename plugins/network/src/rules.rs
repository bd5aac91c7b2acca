//! Judges a rule: does each of its constraints hold by the constraints among its own variables?

use itertools::Itertools;
use querent_plugin::{Answer, Halt, Rule, Vocabulary};
use querent_vocabulary::{Bound, Network, Restriction, Sum, VarId};

/// "I don't know", if the rule holds only with the `unsure` constraints.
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
    if implies(vocabulary, &[sure], &stated) {
        Ok(Answer::Yes)
    } else if implies(vocabulary, &[sure, unsure], &stated) {
        Ok(Answer::Unknown)
    } else {
        Ok(Answer::No)
    }
}

fn implies(vocabulary: &Vocabulary, networks: &[&Network], stated: &Network) -> bool {
    let among = |scope: &[VarId]| Local::new(vocabulary, networks, scope);
    let table_follows =
        |table: &Restriction| among(&table.scope).rejects_all(|positions| table.rejects(positions));
    let sum_follows = |sum: &Sum| {
        let scope = sum.terms.iter().map(|term| term.variable).collect_vec();
        among(&scope).rejects_all(|positions| !sum.is_within_reach(positions))
    };
    stated.restrictions().all(table_follows) && stated.sums().all(sum_follows)
}

/// The constraints among a few variables.
struct Local<'a> {
    vocabulary: &'a Vocabulary,
    scope: Vec<VarId>,
    tables: Vec<&'a Restriction>,
    sums: Vec<&'a Sum>,
    bounds: Vec<&'a Bound>,
}

impl<'a> Local<'a> {
    fn new(vocabulary: &'a Vocabulary, networks: &[&'a Network], scope: &[VarId]) -> Self {
        let is_inside = |variables: &[VarId]| variables.iter().all(|it| scope.contains(it));
        let mut tables = Vec::new();
        let mut sums = Vec::new();
        let mut bounds = Vec::new();
        for (network, &variable) in networks.iter().cartesian_product(scope) {
            tables.extend(network.restrictions_of(variable).filter(|it| is_inside(&it.scope)));
            for (_, sum) in network.sums_of(variable) {
                if sum.terms.iter().all(|term| scope.contains(&term.variable)) {
                    sums.push(sum);
                }
            }
            for (_, bound) in network.bounds_of(variable) {
                if is_inside(bound.quantity.variables()) {
                    bounds.push(bound);
                }
            }
        }
        Self { vocabulary, scope: scope.to_vec(), tables, sums, bounds }
    }

    /// Whether they reject each tuple that `is_broken`.
    fn rejects_all(&self, is_broken: impl Fn(&[Option<usize>]) -> bool) -> bool {
        let mut positions = vec![None; self.vocabulary.len()];
        let domains = self.scope.iter().map(|&variable| 0..self.vocabulary.domain(variable).size());
        for tuple in domains.multi_cartesian_product() {
            for (variable, position) in self.scope.iter().zip(tuple) {
                positions[variable.index()] = Some(position);
            }
            if is_broken(&positions) && !self.rejects(&positions) {
                return false;
            }
        }
        true
    }

    fn rejects(&self, positions: &[Option<usize>]) -> bool {
        let value_of = self.vocabulary.values_at(positions);
        self.tables.iter().any(|table| table.rejects(positions))
            || self.sums.iter().any(|sum| !sum.is_within_reach(positions))
            || self.bounds.iter().any(|bound| bound.is_broken(self.vocabulary, value_of))
    }
}
