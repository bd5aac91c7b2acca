//! The wishes as an objective: a weighted sum of small expressions. Each count, sum or level that
//! they need is a variable of its own.

use itertools::Itertools;
use querent_rules::{Condition, Rule, Share, Wish};
use querent_vocabulary::{Binary, Bound, Expr, Of, Quantity, VarId};

use super::bounds::{bad_stretches, global, total};
use super::markup::{escaped, reference};
use super::template::prefix;
use crate::division::portable;
use crate::ends::Ends;
use crate::identifiers::Identifiers;
use crate::outline::{Outline, comment};
use crate::tuples::all;

/// What the wishes add to an instance. In its expressions, the slots after the model's variables
/// are the added ones.
pub struct Objective<'a> {
    outline: &'a Outline<'a>,
    names: &'a mut Identifiers,
    added: Vec<Added>,
    constraints: Vec<String>,
    /// Each with its weight.
    terms: Vec<(Expr, i64)>,
}

/// The lines for each part of an instance.
#[derive(Default)]
pub struct Additions {
    pub variables: Vec<String>,
    pub constraints: Vec<String>,
    pub objective: Vec<String>,
}

struct Added {
    name: String,
    ends: Ends,
    note: String,
}

impl<'a> Objective<'a> {
    pub fn write(outline: &'a Outline<'a>, names: &'a mut Identifiers) -> Additions {
        let mut this =
            Self { outline, names, added: Vec::new(), constraints: Vec::new(), terms: Vec::new() };
        for wish in &outline.wishes.constraints {
            this.add_wish(wish);
        }
        for share in &outline.wishes.shares {
            this.add_share(share);
        }

        // A sum needs two terms, and a term needs a variable.
        while this.terms.len() < 2 {
            let zero = this.define(&Expr::Number(0), "Nothing");
            this.terms.push((zero, 1));
        }
        let terms = this.terms.iter().map(|(term, _)| format!("        {}", this.text(term)));
        let weights = this.terms.iter().map(|(_, weight)| weight).join(" ");
        let mut objective =
            vec!["  <objectives>\n    <minimize type=\"sum\">\n      <list>".into()];
        objective.extend(terms);
        objective.push(format!("      </list>\n      <coeffs> {weights} </coeffs>"));
        objective.push("    </minimize>\n  </objectives>".into());

        let variable = |Added { name, ends, note }: &Added| {
            let values = [ends.least, ends.most].iter().dedup().join("..");
            format!("    <var id=\"{name}\" note=\"{}\"> {values} </var>", escaped(note))
        };
        let variables = this.added.iter().map(variable).collect();
        Additions { variables, constraints: this.constraints, objective }
    }

    fn add_wish(&mut self, wish: &Wish) {
        let Outline { vocabulary, restater, .. } = self.outline;
        let rule = Rule::of(vocabulary, &wish.constraint.ground);
        let Some(priced) = restater.priced(&rule, wish.is_graded()) else { return };
        let note = comment(vocabulary, &rule);

        let cost = match &priced.condition {
            Condition::Within { amount, limits } => {
                let quantity = amount.quantity(vocabulary, &[]).into();
                self.excess(&Bound { quantity, limits: *limits }, &note)
            }
            Condition::Holds { relation, cells } => {
                let variables =
                    cells.iter().flat_map(|it| it.variables(vocabulary, &[])).collect_vec();
                relation.rename(&|slot| variables[slot as usize].0)
            }
            Condition::AllDifferent(_) => unreachable!("a wish is a relation or a bound"),
        };
        let cost = self.with_sums_named(&cost, &note);
        let term = self.define(&cost, &note);
        self.terms.push((term, wish.weight));
    }

    fn add_share(&mut self, share: &Share) {
        let Outline { vocabulary, restater, .. } = self.outline;
        let note = querent_wording::share(vocabulary, share);
        let ends = share.quantities.iter().map(|quantity| restater.ends_of_quantity(quantity));
        let Some(ends) = ends.reduce(Ends::hull) else { return };
        let level = self.add("level", ends, &note);

        for quantity in &share.quantities {
            let amount = self.amount(quantity, &note);
            let short = minus(level.clone(), amount.clone());
            let over = minus(minus(amount, level.clone()), Expr::Number(1));
            let term = self.define(&all(Binary::Max, [Expr::Number(0), short, over]), &note);
            self.terms.push((term, share.weight));
        }
    }

    /// How far a count or a sum is past its limits; or whether any other quantity is.
    fn excess(&mut self, bound: &Bound, note: &str) -> Expr {
        let Bound { quantity, limits } = bound;
        if quantity.of == Of::Run {
            let broken = Expr::Sum(bad_stretches(bound));
            return Expr::binary(Binary::Greater, broken, Expr::Number(0));
        }
        let amount = self.amount(quantity, note);
        let short = limits.least.map(|least| minus(Expr::Number(least), amount.clone()));
        let over = limits.most.map(|most| minus(amount, Expr::Number(most)));
        let excess = all(Binary::Max, [Expr::Number(0)].into_iter().chain(short).chain(over));
        if matches!(quantity.of, Of::Count | Of::Sum) {
            excess
        } else {
            Expr::binary(Binary::Min, excess, Expr::Number(1))
        }
    }

    /// A variable that is `quantity`, which is no run.
    fn amount(&mut self, quantity: &Quantity, note: &str) -> Expr {
        let vocabulary = self.outline.vocabulary;
        let ends = self.outline.restater.ends_of_quantity(quantity);
        let amount = self.add("amount", ends, note);
        let list = quantity.variables().iter().map(|it| self.text(&Expr::Slot(it.0))).join(" ");
        match global(quantity, &list, &format!("(eq,{})", self.text(&amount))) {
            Some(constraint) => self.constraints.push(format!("      {constraint}")),
            None => self.equate(&total(vocabulary, quantity), &amount),
        }
        amount
    }

    /// With a variable in the place of each sum, so that no constraint but a sum is wide.
    fn with_sums_named(&mut self, cost: &Expr, note: &str) -> Expr {
        let this = std::cell::RefCell::new(self);
        cost.rebuild(&|part| match part {
            Expr::Sum(_) => this.borrow_mut().named("amount", &part, note),
            other => other,
        })
    }

    fn define(&mut self, cost: &Expr, note: &str) -> Expr {
        self.named("penalty", cost, note)
    }

    /// A variable that is `expr`.
    fn named(&mut self, wanted: &str, expr: &Expr, note: &str) -> Expr {
        let ends_of_slot = |slot| self.ends(slot);
        let ends = Ends::of_expr(&portable(expr, &ends_of_slot), &ends_of_slot);
        let variable = self.add(wanted, ends, note);
        if ends.least < ends.most {
            self.equate(expr, &variable);
        }
        variable
    }

    fn equate(&mut self, expr: &Expr, variable: &Expr) {
        let expr = self.text(&portable(expr, &|slot| self.ends(slot)));
        let variable = self.text(variable);
        self.constraints.push(format!("      <intension> eq({expr},{variable}) </intension>"));
    }

    fn add(&mut self, wanted: &str, ends: Ends, note: &str) -> Expr {
        let slot = self.outline.vocabulary.len() + self.added.len();
        self.added.push(Added { name: self.names.claim(wanted), ends, note: note.to_owned() });
        Expr::Slot(slot as u32)
    }

    fn added(&self, slot: u32) -> Option<&Added> {
        self.added.get((slot as usize).checked_sub(self.outline.vocabulary.len())?)
    }

    fn ends(&self, slot: u32) -> Ends {
        match self.added(slot) {
            Some(added) => added.ends,
            None => Ends::of(self.outline.vocabulary.domain(VarId(slot)).values()),
        }
    }

    fn text(&self, expr: &Expr) -> String {
        prefix(expr, &|slot| match self.added(slot) {
            Some(added) => added.name.clone(),
            None => reference(self.outline.vocabulary, self.names, VarId(slot)),
        })
    }
}

fn minus(left: Expr, right: Expr) -> Expr {
    Expr::binary(Binary::Subtract, left, right)
}
