//! A digest of the axioms that can bear on an instance.

use itertools::Itertools;
use querent_oracle::Instance;

use crate::concept::{Concept, Role};
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::Names;
use crate::reach::Reach;
use crate::stop::{Poller, Stop, Stopped};

/// Of a hash, this many hex digits are kept. Two ontologies do not share them by accident.
const DIGITS: usize = 16;

/// Tells whether what an ontology says about an instance has changed.
#[derive(Default)]
pub struct Modules {
    reach: Reach,
    /// By axiom.
    hashes: Vec<[u8; blake3::OUT_LEN]>,
}

impl Modules {
    /// Facts about individuals are no part of a module.
    pub fn new(knowledge: &KnowledgeBase, stop: &Stop) -> Result<Self, Stopped> {
        let poller = &mut Poller::new(stop);
        let reach = Reach::new(knowledge, poller)?;
        let mut hashes = vec![[0; blake3::OUT_LEN]; knowledge.axioms.len()];
        for index in reach.all() {
            poller.tick()?;
            let text = spelled(&knowledge.axioms[index], &knowledge.names);
            hashes[index] = blake3::hash(text.as_bytes()).into();
        }
        Ok(Self { reach, hashes })
    }

    /// It is the same for the same module, whatever the order of the axioms. Journals store it.
    pub fn digest(&self, instance: &Instance) -> String {
        let classes = instance.classes.iter().map(|[class, _]| class);
        let roles = instance.roles.iter().map(|[role, ..]| role);
        let module = self.reach.module(classes.chain(roles).map(String::as_str));
        let hashes = module.into_iter().map(|axiom| self.hashes[axiom]).sorted().dedup();
        blake3::hash(hashes.collect_vec().as_flattened()).to_hex()[..DIGITS].to_owned()
    }
}

/// With IRIs, and with the members of each set sorted, so that it does not hang on the order of a file.
fn spelled(axiom: &Axiom, names: &Names) -> String {
    let role = |role: &Role| spelled_concept(&Concept::HasSelf(*role), names);
    let set = |all: &[Concept]| all.iter().map(|it| spelled_concept(it, names)).sorted().join(" ");
    match axiom {
        Axiom::SubClass(sub, sup) => {
            format!("{} < {}", spelled_concept(sub, names), spelled_concept(sup, names))
        }
        Axiom::Equivalent(all) => format!("equivalent {}", set(all)),
        Axiom::Disjoint(all) => format!("disjoint {}", set(all)),
        Axiom::SubRole(chain, sup) => {
            format!("chain {} < {}", chain.iter().map(role).join(" "), role(sup))
        }
        Axiom::DisjointRoles(all) => format!("apart {}", all.iter().map(role).sorted().join(" ")),
        Axiom::Reflexive(own) => format!("reflexive {}", role(own)),
        Axiom::Irreflexive(own) => format!("irreflexive {}", role(own)),
        _ => String::new(),
    }
}

fn spelled_concept(concept: &Concept, names: &Names) -> String {
    let mut text = match concept {
        Concept::And(_) => "and".to_owned(),
        Concept::Or(_) => "or".to_owned(),
        Concept::Not(_) => "not".to_owned(),
        Concept::Some(..) => "some".to_owned(),
        Concept::Only(..) => "only".to_owned(),
        Concept::AtLeast(count, ..) => format!("min {count}"),
        Concept::AtMost(count, ..) => format!("max {count}"),
        plain => return names.functional(plain),
    };
    if let Some(role) = concept.role() {
        text += &names.functional(&Concept::HasSelf(role));
    }
    let parts = concept.parts().iter().map(|part| spelled_concept(part, names)).sorted().join(" ");
    format!("{text}({parts})")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stop::never_stop;

    fn digest_of_a_shark(axioms: &str) -> String {
        let knowledge =
            KnowledgeBase::parse(&format!("Prefix(:=<urn:z#>) Ontology({axioms})")).unwrap();
        let classes = vec![["urn:z#Shark".into(), "x".into()]];
        let shark = Instance { root: "x".into(), classes, roles: Vec::new() };
        Modules::new(&knowledge, &never_stop()).unwrap().digest(&shark)
    }

    #[test]
    fn only_an_axiom_that_can_bear_on_an_instance_changes_its_digest() {
        let base =
            "SubClassOf(:Shark ObjectIntersectionOf(:Fish ObjectSomeValuesFrom(:eats :Seal)))";
        let before = digest_of_a_shark(base);
        for (axiom, bears) in [
            ("SubClassOf(:Seal :Mammal)", true),
            ("EquivalentClasses(:Hunter ObjectSomeValuesFrom(:eats :Seal))", true),
            ("SubObjectPropertyOf(:eats :needs)", true),
            ("SubClassOf(<http://www.w3.org/2002/07/owl#Thing> :Being)", true),
            ("SubClassOf(:Trout ObjectIntersectionOf(:Seal :Fish))", false),
            ("SubClassOf(ObjectIntersectionOf(:Fish :Pet) :Tame)", false),
            ("ClassAssertion(:Shark :bruce)", false),
        ] {
            assert_eq!(digest_of_a_shark(&format!("{axiom} {base}")) != before, bears, "{axiom}");
        }
    }
}
