//! Adds the candidates for what an earlier model has left open.

use std::sync::Arc;

use querent_oracle::Rule;
use querent_vocabulary::{Network, Quantity};

use super::growth::Growth;
use super::measure::Spelled;
use super::priors::language::{BELIEVED, STATED};

impl Growth<'_> {
    /// For quantities that had limits. Unless the teacher `is_asked` for those outright, they are likely to have some.
    pub fn add_limited(&mut self, family: &[Arc<Quantity>], is_asked: bool) {
        let mut sides = [Vec::new(), Vec::new()];
        for quantity in family {
            let [least, most] = self.catalogue.add_quantity(self.vocabulary, quantity, STATED);
            sides[0].push(least);
            sides[1].push(most);
        }
        for members in sides.into_iter().filter(|_| !is_asked) {
            for &member in &members {
                self.catalogue.candidates[member].prior = BELIEVED;
            }
            self.catalogue.add_group(members, BELIEVED, 1.0);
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
