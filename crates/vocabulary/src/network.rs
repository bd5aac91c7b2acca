//! Constraints that are given, not learned: background knowledge, or a simulated teacher's target.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::{self, Binary, Expr};
use crate::limits::ARITY;
use crate::{Assignment, Mistake, Restriction, Scope, Sum, Table, VarId, Vocabulary};

/// A set of constraints, indexed by variable.
#[derive(Clone, Debug)]
pub struct Network {
    restrictions: Vec<(Restriction, Expr)>,
    sums: Vec<(Sum, Expr)>,
    restrictions_of: Vec<Vec<usize>>,
    sums_of: Vec<Vec<usize>>,
    tabulated: FxHashMap<Form, Restriction>,
    summed: FxHashMap<Form, Sum>,
    tuples: usize,
    weights: usize,
}

/// A condition over places in its scope, and the scope's domains.
type Form = (Expr, Vec<usize>);

impl Network {
    /// No constraints on these variables.
    pub fn new(vocabulary: &Vocabulary) -> Self {
        Self {
            restrictions: Vec::new(),
            sums: Vec::new(),
            restrictions_of: vec![Vec::new(); vocabulary.len()],
            sums_of: vec![Vec::new(); vocabulary.len()],
            tabulated: FxHashMap::default(),
            summed: FxHashMap::default(),
            tuples: 0,
            weights: 0,
        }
    }

    /// Adds all that a statement such as `all_different(x[i, ..]) for i in 0..9` stands for.
    pub fn add(&mut self, vocabulary: &Vocabulary, statement: &str) -> Result<(), Mistake> {
        for condition in language::statement(vocabulary, statement)? {
            self.add_condition(vocabulary, condition).map_err(|cause| Mistake::new(0, cause))?;
        }
        Ok(())
    }

    /// Adds a relation such as `a < b`, on variables in the order of its letters. It is tabulated.
    pub fn add_relation(
        &mut self,
        vocabulary: &Vocabulary,
        relation: &str,
        scope: Scope,
    ) -> Result<(), Mistake> {
        let expr = language::relation(vocabulary, relation)?.expr;
        if expr.slots().len() != scope.len() {
            return Err(Mistake::new(
                0,
                format!("`{relation}` is not on {} variables", scope.len()),
            ));
        }
        self.tabulate(vocabulary, expr.rename(&|slot| scope[slot as usize].0))
            .map_err(|cause| Mistake::new(0, cause))
    }

    /// The constraints that `other` does not have, apart from the order of operands.
    pub fn without(&self, vocabulary: &Vocabulary, other: &Self) -> Self {
        let theirs: FxHashSet<_> = other.conditions().map(Expr::canonical).collect();
        let mut rest = Self { tabulated: self.tabulated.clone(), ..Self::new(vocabulary) };
        for condition in
            self.conditions().filter(|condition| !theirs.contains(&condition.canonical()))
        {
            rest.add_condition(vocabulary, condition.clone()).expect("it was added before");
        }
        rest
    }

    /// Each constraint as a statement.
    pub fn statements(&self, vocabulary: &Vocabulary) -> Vec<String> {
        self.conditions().map(|condition| show(vocabulary, condition)).collect()
    }

    /// The number of constraints.
    pub fn len(&self) -> usize {
        self.restrictions.len() + self.sums.len()
    }

    /// Whether there are no constraints.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The constraints that are tabulated.
    pub fn restrictions(&self) -> impl Iterator<Item = &Restriction> {
        self.restrictions.iter().map(|(restriction, _)| restriction)
    }

    /// The counts and sums.
    pub fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.sums.iter().map(|(sum, _)| sum)
    }

    /// The tabulated constraints that involve `variable`.
    pub fn restrictions_of(&self, variable: VarId) -> impl Iterator<Item = &Restriction> {
        self.restrictions_of[variable.index()].iter().map(|&at| &self.restrictions[at].0)
    }

    /// The counts and sums that involve `variable`, with their numbers in [`Self::sums`].
    pub fn sums_of(&self, variable: VarId) -> impl Iterator<Item = (usize, &Sum)> {
        self.sums_of[variable.index()].iter().map(|&at| (at, &self.sums[at].0))
    }

    /// Whether `assignment` breaks a constraint whose variables it all assigns.
    pub fn rejects(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> bool {
        self.broken(vocabulary, assignment, false).is_some()
    }

    /// Whether `assignment` breaks nothing, and leaves every count and sum within reach.
    pub fn admits(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> bool {
        self.broken(vocabulary, assignment, true).is_none()
    }

    /// The constraints that `assignment` breaks, or puts out of reach.
    pub fn breaches(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> Vec<&Expr> {
        let positions = assignment.positions(vocabulary);
        let restrictions =
            self.restrictions.iter().filter(|it| it.0.rejects(&positions)).map(|it| &it.1);
        restrictions
            .chain(self.sums.iter().filter(|it| !it.0.is_within_reach(&positions)).map(|it| &it.1))
            .collect()
    }

    /// The constraint that keeps the network from admitting `assignment`, as text.
    pub fn objection(&self, vocabulary: &Vocabulary, assignment: &Assignment) -> Option<String> {
        self.broken(vocabulary, assignment, true).map(|condition| show(vocabulary, condition))
    }

    /// The constraints, with variables for slots.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.restrictions.iter().map(|it| &it.1).chain(self.sums.iter().map(|it| &it.1))
    }

    fn broken(
        &self,
        vocabulary: &Vocabulary,
        assignment: &Assignment,
        ahead: bool,
    ) -> Option<&Expr> {
        if self.is_empty() {
            return None;
        }
        let positions = assignment.positions(vocabulary);
        let restrictions = assignment.variables().flat_map(|variable| {
            let all =
                self.restrictions_of[variable.index()].iter().map(|&at| &self.restrictions[at]);
            all.filter(move |(restriction, _)| restriction.scope[0] == variable)
        });
        let mut restrictions =
            restrictions.filter(|(restriction, _)| restriction.rejects(&positions));
        let sums =
            assignment.variables().flat_map(|variable| &self.sums_of[variable.index()]).unique();
        let mut sums = sums.map(|&at| &self.sums[at]).filter(|(sum, _)| {
            !sum.is_within_reach(&positions)
                && (ahead
                    || sum.terms.iter().all(|term| positions[term.variable.index()].is_some()))
        });
        restrictions.next().map(|found| &found.1).or_else(|| sums.next().map(|found| &found.1))
    }

    fn add_condition(&mut self, vocabulary: &Vocabulary, condition: Expr) -> Result<(), String> {
        let slots = condition.slots().into_iter().sorted().collect_vec();
        let variables = slots.iter().copied().map(VarId).collect_vec();
        if slots.is_empty() {
            return (condition.evaluate(&[])[0] == 1)
                .then_some(())
                .ok_or("this is never true".into());
        }
        let mut aggregates = false;
        condition.walk(&mut |part| aggregates |= matches!(part, Expr::Sum(_)));
        if (aggregates
            || slots.len() > ARITY
            || !Table::is_cheap(vocabulary, &variables, &condition))
            && let Some(sum) = self.sum(vocabulary, &condition, &variables)?
        {
            variables
                .iter()
                .for_each(|variable| self.sums_of[variable.index()].push(self.sums.len()));
            self.sums.push((sum, condition));
            return Ok(());
        }
        if slots.len() > ARITY {
            let Expr::Binary(Binary::And, left, right) = condition else {
                return Err(format!(
                    "a constraint on more than {ARITY} variables has to compare sums or counts \
                     whose terms have one variable each"
                ));
            };
            return [*left, *right]
                .into_iter()
                .try_for_each(|part| self.add_condition(vocabulary, part));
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

    pub(crate) fn add_restriction(&mut self, restriction: Restriction, condition: Expr) {
        restriction.scope.iter().for_each(|variable| {
            self.restrictions_of[variable.index()].push(self.restrictions.len())
        });
        self.restrictions.push((restriction, condition));
    }
}

fn form(vocabulary: &Vocabulary, condition: &Expr, scope: &[VarId]) -> Form {
    let slots = scope.iter().map(|variable| variable.0).collect_vec();
    (condition.over(&slots), scope.iter().map(|&it| vocabulary.domain_id(it)).collect())
}

fn show(vocabulary: &Vocabulary, condition: &Expr) -> String {
    condition.show(vocabulary, &|slot| vocabulary.name(VarId(slot)).to_owned())
}
