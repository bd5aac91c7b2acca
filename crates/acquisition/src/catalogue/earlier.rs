//! Adds the candidates for what an earlier model has left open.

use std::sync::Arc;

use querent_oracle::Rule;
use querent_vocabulary::{Network, Quantity};

use super::growth::Growth;
use super::measure::Spelled;
use super::priors::language::{BELIEVED, ONCE_LIMITED};

impl Growth<'_> {
    /// For quantities that had limits, and that the catalogue may lack.
    pub fn add_limited(&mut self, family: &[Arc<Quantity>]) {
        for quantity in family {
            self.catalogue.add_quantity(self.vocabulary, quantity, ONCE_LIMITED);
        }
    }

    /// For a rule that probably holds, and that the teacher cannot be asked outright.
    pub fn add_believed(&mut self, rule: &Rule) {
        let mut relations = Vec::new();
        for stated in &rule.constraints {
            let mut network = Network::new(self.vocabulary);
            if network.add_relation(self.vocabulary, &stated.relation, stated.scope).is_ok() {
                let spelled = |restriction| Spelled { stated: stated.clone(), restriction };
                relations.extend(network.restrictions().cloned().map(|it| (spelled(it), BELIEVED)));
            }
        }
        self.add_spelled(relations);
    }
}
