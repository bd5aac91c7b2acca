//! Constraints that are given, not learned: background knowledge, or a simulated teacher's target.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::{self, Binary, Expr};
use crate::limits::ARITY;
use crate::{Assignment, Bound, Mistake, Restriction, Scope, Sum, Table, VarId, Vocabulary};

/// One constraint, with no loop or slice left in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ground {
    /// Its slots are variable ids.
    Condition(Expr),
    /// Limits on a quantity.
    Bound(Bound),
}

/// A set of constraints, indexed by variable. Each is kept in the form that solvers do best with.
#[derive(Clone, Debug)]
pub struct Network {
    restrictions: Shelf<Restriction>,
    sums: Shelf<Sum>,
    /// Those that are not sums.
    bounds: Shelf<Bound>,
    tabulated: FxHashMap<Form, Restriction>,
    summed: FxHashMap<Form, Sum>,
    tuples: usize,
    weights: usize,
}

/// The constraints of one form, each with what it was made from.
#[derive(Clone, Debug)]
struct Shelf<T> {
    items: Vec<(T, Ground)>,
    by_variable: Vec<Vec<usize>>,
}

/// A condition over places in its scope, and the scope's domains.
type Form = (Expr, Vec<usize>);

impl Ground {
    /// The variables that it is about, each once.
    pub fn variables(&self) -> Vec<VarId> {
        match self {
            Self::Condition(condition) => condition.slots().into_iter().map(VarId).collect(),
            Self::Bound(bound) => bound.quantity.variables().iter().copied().unique().collect(),
        }
    }

    fn canonical(&self) -> Self {
        match self {
            Self::Condition(condition) => Self::Condition(condition.canonical()),
            Self::Bound(_) => self.clone(),
        }
    }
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
        for ground in language::statement(vocabulary, statement)? {
            self.add_ground(vocabulary, ground).map_err(|cause| Mistake::new(0, cause))?;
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
        self.add_condition(vocabulary, condition).map_err(|cause| Mistake::new(0, cause))
    }

    /// Adds one constraint, or says why it cannot be one.
    pub fn add_ground(&mut self, vocabulary: &Vocabulary, ground: Ground) -> Result<(), String> {
        match ground {
            Ground::Condition(condition) => self.add_condition(vocabulary, condition),
            Ground::Bound(bound) => {
                self.add_bound(vocabulary, bound);
                Ok(())
            }
        }
    }

    /// Adds limits on a quantity.
    pub fn add_bound(&mut self, vocabulary: &Vocabulary, bound: Bound) {
        let ground = Ground::Bound(bound.clone());
        match bound.as_sum(vocabulary) {
            Some(sum) => self.sums.push(sum, ground),
            None => self.bounds.push(bound, ground),
        }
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
        self.restrictions.items.len() + self.sums.items.len() + self.bounds.items.len()
    }

    /// Whether there are no constraints.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every constraint. A count or a sum is a bound, however it was written.
    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.restrictions.grounds().chain(self.sums.grounds()).chain(self.bounds.grounds())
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
                    broken.push(&self.restrictions.items[number].1);
                }
            }
        }
        let sums = self.sums.touched(assignment).filter(|it| !it.0.is_within_reach(&positions));
        broken.extend(sums.map(|(_, ground)| ground));
        let value_of = |variable| assignment.get(variable);
        let bounds =
            self.bounds.touched(assignment).filter(|it| it.0.is_broken(vocabulary, value_of));
        broken.extend(bounds.map(|(_, ground)| ground));
        broken.into_iter()
    }

    pub(crate) fn add_restriction(&mut self, restriction: Restriction, condition: Expr) {
        self.restrictions.push(restriction, Ground::Condition(condition));
    }

    fn add_condition(&mut self, vocabulary: &Vocabulary, condition: Expr) -> Result<(), String> {
        let variables = condition.slots().into_iter().sorted().map(VarId).collect_vec();
        if variables.is_empty() {
            return (condition.evaluate(&[])[0] == 1)
                .then_some(())
                .ok_or("this is never true".into());
        }
        let mut aggregates = false;
        condition.walk(&mut |part| aggregates |= matches!(part, Expr::Sum(_)));
        let is_wide = variables.len() > ARITY;
        if aggregates || is_wide || !Table::is_cheap(vocabulary, &variables, &condition) {
            if let Expr::Binary(Binary::And, left, right) = &condition
                && (is_wide || limits_a_sum(left) && limits_a_sum(right))
            {
                self.add_condition(vocabulary, Expr::clone(left))?;
                return self.add_condition(vocabulary, Expr::clone(right));
            }
            if let Some(sum) = self.sum(vocabulary, &condition, &variables)? {
                let bound = (aggregates || is_wide).then(|| Bound::of_sum(vocabulary, &sum));
                self.sums
                    .push(sum, bound.flatten().map_or(Ground::Condition(condition), Ground::Bound));
                return Ok(());
            }
        }
        if is_wide {
            return Err(format!(
                "a constraint on more than {ARITY} variables has to compare sums or counts whose \
                 terms have one variable each, or compare a `run`, `distinct`, `agree` or a count \
                 of `any` with a number"
            ));
        }
        self.tabulate(vocabulary, condition)
    }

    fn sum(
        &mut self,
        vocabulary: &Vocabulary,
        condition: &Expr,
        variables: &[VarId],
    ) -> Result<Option<Sum>, String> {
        let form = (variables.len() <= ARITY).then(|| form(vocabulary, condition, variables));
        if let Some(alike) = form.as_ref().and_then(|form| self.summed.get(form)) {
            return Ok(Some(alike.on(variables)));
        }
        let sum = Sum::of(vocabulary, condition, &mut self.weights)?;
        self.summed.extend(form.and_then(|form| Some((form, sum.clone()?))));
        Ok(sum)
    }

    fn tabulate(&mut self, vocabulary: &Vocabulary, condition: Expr) -> Result<(), String> {
        let scope: Scope = condition.slots().into_iter().sorted().map(VarId).collect();
        let key = form(vocabulary, &condition, &scope);
        if !self.tabulated.contains_key(&key) {
            let (table, mut forbidden) =
                Table::build(vocabulary, scope, std::slice::from_ref(&key.0), &mut self.tuples)
                    .map_err(|refusal| refusal.message)?;
            let restriction =
                Restriction { scope, table: table.into(), forbidden: forbidden.remove(0).into() };
            self.tabulated.insert(key.clone(), restriction);
        }
        self.add_restriction(Restriction { scope, ..self.tabulated[&key].clone() }, condition);
        Ok(())
    }
}

impl<T> Shelf<T> {
    fn new(vocabulary: &Vocabulary) -> Self {
        Self { items: Vec::new(), by_variable: vec![Vec::new(); vocabulary.len()] }
    }

    fn push(&mut self, item: T, ground: Ground) {
        for variable in ground.variables() {
            self.by_variable[variable.index()].push(self.items.len());
        }
        self.items.push((item, ground));
    }

    fn all(&self) -> impl Iterator<Item = &T> {
        self.items.iter().map(|(item, _)| item)
    }

    fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.items.iter().map(|(_, ground)| ground)
    }

    fn of(&self, variable: VarId) -> impl Iterator<Item = (usize, &T)> {
        self.by_variable[variable.index()].iter().map(|&number| (number, &self.items[number].0))
    }

    /// Those with a variable that `assignment` assigns.
    fn touched(&self, assignment: &Assignment) -> impl Iterator<Item = &(T, Ground)> + use<'_, T> {
        let numbers = assignment.variables().flat_map(|it| &self.by_variable[it.index()]);
        numbers.sorted_unstable().dedup().map(|&number| &self.items[number])
    }
}

fn form(vocabulary: &Vocabulary, condition: &Expr, scope: &[VarId]) -> Form {
    let slots = scope.iter().map(|variable| variable.0).collect_vec();
    (condition.over(&slots), scope.iter().map(|&it| vocabulary.domain_id(it)).collect())
}

fn limits_a_sum(condition: &Expr) -> bool {
    let Expr::Binary(_, left, right) = condition else { return false };
    matches!((&**left, &**right), (Expr::Sum(_), Expr::Number(_)))
}
