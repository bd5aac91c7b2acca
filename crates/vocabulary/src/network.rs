//! Constraints that are given, not learned: background knowledge, or a simulated teacher's target.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::{self, Binary, Expr};
use crate::limits::ARITY;
use crate::shelf::Shelf;
use crate::stop::{Poller, Stopped, Unfinished, to_the_end, unstopped};
use crate::tabulate::{self, Tabulated};
use crate::{
    Assignment, Bound, Enforced, Ground, Mistake, Restriction, Scope, Sum, Test, VarId, Vocabulary,
    linear,
};

/// A set of constraints, indexed by variable. Each is kept in the form that solvers do best with.
#[derive(Clone, Debug)]
pub struct Network {
    restrictions: Shelf<Restriction>,
    sums: Shelf<Sum>,
    /// Those that are not sums.
    bounds: Shelf<Bound>,
    /// The first restriction of each form, whose table the later ones share.
    tabulated: FxHashMap<Form, Restriction>,
    /// The same for short sums.
    summed: FxHashMap<Form, Sum>,
    /// In all tables, towards their limit.
    tuples: usize,
    /// In all sums, towards their limit.
    weights: usize,
}

/// What constraints that are alike but for their variables have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Form {
    /// Its slots are places in the scope.
    condition: Expr,
    domains: Vec<usize>,
}

impl Network {
    /// No constraints on these variables.
    pub fn new(vocabulary: &Vocabulary) -> Self {
        Self {
            restrictions: Shelf::new(vocabulary),
            sums: Shelf::new(vocabulary),
            bounds: Shelf::new(vocabulary),
            tabulated: FxHashMap::default(),
            summed: FxHashMap::default(),
            tuples: 0,
            weights: 0,
        }
    }

    /// Adds all that a statement such as `all_different(x[i, ..]) for i in 0..9` stands for.
    pub fn add(&mut self, vocabulary: &Vocabulary, statement: &str) -> Result<(), Mistake> {
        to_the_end(|stop| self.add_until(vocabulary, statement, stop))
    }

    /// The same as [`Self::add`], unless `stop` becomes true. Then the network may have a part of
    /// the statement.
    pub fn add_until(
        &mut self,
        vocabulary: &Vocabulary,
        statement: &str,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), Unfinished<Mistake>> {
        let poller = Poller::new(stop);
        for ground in language::statement(vocabulary, statement, &poller)? {
            self.insert(vocabulary, ground, &poller)
                .map_err(|error| error.map_refusal(|cause| Mistake::new(0, cause)))?;
        }
        Ok(())
    }

    /// Adds a relation such as `a < b`, on variables in the order of its letters.
    pub fn add_relation(
        &mut self,
        vocabulary: &Vocabulary,
        relation: &str,
        scope: Scope,
    ) -> Result<(), Mistake> {
        let condition = Expr::of_relation(vocabulary, relation, scope)?;
        self.add_ground(vocabulary, Ground::Condition(condition))
            .map_err(|cause| Mistake::new(0, cause))
    }

    /// Adds one constraint, or says why it cannot be one.
    pub fn add_ground(&mut self, vocabulary: &Vocabulary, ground: Ground) -> Result<(), String> {
        to_the_end(|stop| self.insert(vocabulary, ground, &Poller::new(stop)))
    }

    /// Adds limits on a quantity.
    pub fn add_bound(&mut self, vocabulary: &Vocabulary, bound: Bound) {
        unstopped(|poller| self.insert_bound(vocabulary, bound, poller));
    }

    /// The constraints that `other` does not have, apart from the order of operands.
    pub fn without(&self, vocabulary: &Vocabulary, other: &Self) -> Self {
        let theirs: FxHashSet<_> = other.grounds().map(Ground::canonical).collect();
        let mut rest = Self { tabulated: self.tabulated.clone(), ..Self::new(vocabulary) };
        for ground in self.grounds().filter(|ground| !theirs.contains(&ground.canonical())) {
            rest.add_ground(vocabulary, ground.clone()).expect("it was added before");
        }
        rest
    }

    /// The number of constraints.
    pub fn len(&self) -> usize {
        self.restrictions.len() + self.sums.len() + self.bounds.len()
    }

    /// Whether there are no constraints.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every constraint. A count or a sum is a bound, however it was written.
    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.restrictions.grounds().chain(self.sums.grounds()).chain(self.bounds.grounds())
    }

    /// Every constraint, with its test.
    pub fn enforced(&self) -> impl Iterator<Item = Enforced> {
        let tables = self.restrictions.enforced(Test::Table);
        tables.chain(self.sums.enforced(Test::Sum)).chain(self.bounds.enforced(Test::Bound))
    }

    /// The constraints that are tabulated.
    pub fn restrictions(&self) -> impl Iterator<Item = &Restriction> {
        self.restrictions.all()
    }

    /// The counts and sums with a term for each variable.
    pub fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.sums.all()
    }

    /// The other bounds.
    pub fn bounds(&self) -> impl Iterator<Item = &Bound> {
        self.bounds.all()
    }

    /// The tabulated constraints that involve `variable`.
    pub fn restrictions_of(&self, variable: VarId) -> impl Iterator<Item = &Restriction> {
        self.restrictions.of(variable).map(|(_, restriction)| restriction)
    }

    /// The counts and sums that involve `variable`, with their numbers in [`Self::sums`].
    pub fn sums_of(&self, variable: VarId) -> impl Iterator<Item = (usize, &Sum)> {
        self.sums.of(variable)
    }

    /// The other bounds that involve `variable`, with their numbers in [`Self::bounds`].
    pub fn bounds_of(&self, variable: VarId) -> impl Iterator<Item = (usize, &Bound)> {
        self.bounds.of(variable)
    }

    /// Whether any constraint involves `variable`.
    pub fn involves(&self, variable: VarId) -> bool {
        self.restrictions_of(variable).next().is_some()
            || self.sums_of(variable).next().is_some()
            || self.bounds_of(variable).next().is_some()
    }

    /// Whether `assignment` breaks a constraint whose variables it all assigns.
    pub fn rejects(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> bool {
        let is_assigned = |variable: &VarId| assignment.get(*variable).is_some();
        self.breaches(vocabulary, assignment).any(|it| it.variables().iter().all(is_assigned))
    }

    /// Whether `assignment` breaks nothing, and leaves every bound within reach.
    pub fn admits(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> bool {
        self.is_empty() || self.breaches(vocabulary, assignment).next().is_none()
    }

    /// The constraints that `assignment` breaks, whatever goes in its blanks.
    pub fn breaches<'n>(
        &'n self,
        vocabulary: &Vocabulary,
        assignment: &Assignment,
    ) -> impl Iterator<Item = &'n Ground> + use<'n> {
        let positions = assignment.positions(vocabulary);
        let mut broken = Vec::new();
        for variable in assignment.variables() {
            for (number, restriction) in self.restrictions.of(variable) {
                if restriction.scope[0] == variable && restriction.rejects(&positions) {
                    broken.push(self.restrictions.ground(number));
                }
            }
        }
        for sum in self.sums.touched(assignment) {
            if !sum.constraint.is_within_reach(&positions) {
                broken.push(&sum.ground);
            }
        }
        for bound in self.bounds.touched(assignment) {
            if bound.constraint.is_broken(vocabulary, |variable| assignment.get(variable)) {
                broken.push(&bound.ground);
            }
        }
        broken.into_iter()
    }

    pub(crate) fn add_restriction(&mut self, restriction: Restriction, condition: Expr) {
        self.restrictions.push(restriction, Ground::Condition(condition));
    }

    fn insert(
        &mut self,
        vocabulary: &Vocabulary,
        ground: Ground,
        poller: &Poller,
    ) -> Result<(), Unfinished<String>> {
        match ground {
            Ground::Condition(condition) => self.add_condition(vocabulary, condition, poller),
            Ground::Bound(bound) => Ok(self.insert_bound(vocabulary, bound, poller)?),
        }
    }

    fn insert_bound(
        &mut self,
        vocabulary: &Vocabulary,
        bound: Bound,
        poller: &Poller,
    ) -> Result<(), Stopped> {
        poller.poll(bound.quantity.variables().len())?;
        let ground = Ground::Bound(bound.clone());
        match bound.as_sum_until(vocabulary, poller)? {
            Some(sum) => self.sums.push(sum, ground),
            None => self.bounds.push(bound, ground),
        }
        Ok(())
    }

    /// Adds it as a table if that is cheap and it does not count. Otherwise a sum is tried first.
    fn add_condition(
        &mut self,
        vocabulary: &Vocabulary,
        condition: Expr,
        poller: &Poller,
    ) -> Result<(), Unfinished<String>> {
        let variables = condition.slots().into_iter().sorted().map(VarId).collect_vec();
        poller.poll(1 + variables.len())?;
        if variables.is_empty() {
            return match condition.constant() {
                Some(1) => Ok(()),
                _ => Err(Unfinished::Refused("this is never true".into())),
            };
        }

        let is_wide = variables.len() > ARITY;
        let reads_as_a_bound = is_wide || has_sum(&condition);
        if reads_as_a_bound || !tabulate::is_cheap(vocabulary, &variables, &condition) {
            if let Expr::Binary(Binary::And, left, right) = &condition
                && (is_wide || limits_a_sum(left) && limits_a_sum(right))
            {
                self.add_condition(vocabulary, Expr::clone(left), poller)?;
                return self.add_condition(vocabulary, Expr::clone(right), poller);
            }
            if let Some(sum) = self.sum(vocabulary, &condition, &variables, poller)? {
                let ground = if reads_as_a_bound
                    && let Some(bound) = Bound::of_sum(vocabulary, &sum, poller)?
                {
                    Ground::Bound(bound)
                } else {
                    Ground::Condition(condition)
                };
                self.sums.push(sum, ground);
                return Ok(());
            }
        }

        if is_wide {
            return Err(Unfinished::Refused(format!(
                "a constraint on more than {ARITY} variables has to compare sums or counts whose \
                 terms have one variable each, or compare a `run`, `distinct`, `agree` or a count \
                 of `any` with a number"
            )));
        }
        let restriction =
            self.restriction(vocabulary, &condition, variables.into_iter().collect(), poller)?;
        self.add_restriction(restriction, condition);
        Ok(())
    }

    fn sum(
        &mut self,
        vocabulary: &Vocabulary,
        condition: &Expr,
        variables: &[VarId],
        poller: &Poller,
    ) -> Result<Option<Sum>, Unfinished<String>> {
        if variables.len() > ARITY {
            return linear::sum_of(vocabulary, condition, &mut self.weights, poller);
        }
        let form = Form::new(vocabulary, condition, variables);
        if let Some(alike) = self.summed.get(&form) {
            return Ok(Some(alike.on(variables)));
        }
        let sum = linear::sum_of(vocabulary, condition, &mut self.weights, poller)?;
        if let Some(sum) = &sum {
            self.summed.insert(form, sum.clone());
        }
        Ok(sum)
    }

    fn restriction(
        &mut self,
        vocabulary: &Vocabulary,
        condition: &Expr,
        scope: Scope,
        poller: &Poller,
    ) -> Result<Restriction, Unfinished<String>> {
        let form = Form::new(vocabulary, condition, &scope);
        if let Some(alike) = self.tabulated.get(&form) {
            return Ok(Restriction { scope, ..alike.clone() });
        }
        let conditions = std::slice::from_ref(&form.condition);
        let Tabulated { table, mut forbidden } =
            tabulate::tabulate(vocabulary, scope, conditions, &mut self.tuples, poller)
                .map_err(|error| error.map_refusal(|refusal| refusal.message))?;
        let restriction =
            Restriction { scope, table: table.into(), forbidden: forbidden.remove(0).into() };
        self.tabulated.insert(form, restriction.clone());
        Ok(restriction)
    }
}

impl Form {
    fn new(vocabulary: &Vocabulary, condition: &Expr, scope: &[VarId]) -> Self {
        let slots = scope.iter().map(|variable| variable.0).collect_vec();
        let domains = scope.iter().map(|&variable| vocabulary.domain_id(variable)).collect();
        Self { condition: condition.over(&slots), domains }
    }
}

fn has_sum(condition: &Expr) -> bool {
    let mut found = false;
    condition.walk(&mut |part| found |= matches!(part, Expr::Sum(_)));
    found
}

fn limits_a_sum(condition: &Expr) -> bool {
    let Expr::Binary(_, left, right) = condition else { return false };
    matches!((&**left, &**right), (Expr::Sum(_), Expr::Number(_)))
}
