//! Whether one set of constraints implies another.

use std::borrow::Cow;

use querent_vocabulary::{Restriction, Scope, Sum, Vocabulary, limits};
use rustc_hash::FxHashMap;

use crate::{Literal, Outcome, Prover, Random, Task};

/// SAT runs for this many conflicts between the calls of `go_on`.
const CONFLICTS_PER_POLL: u32 = 1000;

/// A constraint that may follow from those on its own few variables.
enum Part<'a> {
    Table(Cow<'a, Restriction>),
    Sum(Cow<'a, Sum>),
}

/// A solution of `premises` that breaks one of `conclusions`, which have the same variables.
///
/// [`Outcome::Impossible`] therefore proves that the premises imply the conclusions. Most follow
/// from the premises on their own scope, and the rest go to SAT. It gives up once `go_on` says so.
pub fn escape(
    premises: &Task,
    conclusions: &Task,
    go_on: impl Fn() -> bool,
    random: &mut Random,
) -> Outcome {
    let nearby = Nearby::new(premises);
    let mut prover = None;
    for conclusion in Part::all(conclusions) {
        if !go_on() {
            return Outcome::GaveUp;
        }
        if nearby.imply(&conclusion, random) {
            continue;
        }
        if let Part::Sum(sum) = &conclusion
            && premises.sums.contains(sum)
        {
            continue;
        }
        let prover = prover.get_or_insert_with(|| Prover::new(premises));
        let broken = conclusion.negated().literal(prover);
        match settle(prover, broken, &go_on) {
            Outcome::Impossible => {}
            outcome => return outcome,
        }
    }

    for bound in conclusions.bounds.iter().filter(|bound| !premises.bounds.contains(bound)) {
        let prover = prover.get_or_insert_with(|| Prover::new(premises));
        let broken = prover.literal();
        prover.require_breach_if(broken, bound);
        match settle(prover, broken, &go_on) {
            Outcome::Impossible => {}
            outcome => return outcome,
        }
    }
    Outcome::Impossible
}

/// Looks for a solution in which `literal` is true, until `go_on` says to give up.
fn settle(prover: &mut Prover, literal: Literal, go_on: &impl Fn() -> bool) -> Outcome {
    loop {
        match prover.solve(&[literal], CONFLICTS_PER_POLL) {
            Outcome::GaveUp if go_on() && !prover.is_too_large() => {}
            outcome => return outcome,
        }
    }
}

/// The premises with few variables, by scope.
struct Nearby<'a> {
    vocabulary: &'a Vocabulary,
    by_scope: FxHashMap<Scope, Vec<Part<'a>>>,
}

impl<'a> Nearby<'a> {
    fn new(premises: &'a Task) -> Self {
        let mut by_scope = FxHashMap::<_, Vec<_>>::default();
        for part in Part::all(premises) {
            if let Some(scope) = part.scope() {
                by_scope.entry(scope).or_default().push(part);
            }
        }
        Self { vocabulary: premises.vocabulary, by_scope }
    }

    /// Whether `conclusion` follows from those among its own variables.
    fn imply(&self, conclusion: &Part, random: &mut Random) -> bool {
        let Some(scope) = conclusion.scope() else { return false };
        if let Some(table) = conclusion.table()
            && table.plainly_follows(self.on(scope).filter_map(Part::table))
        {
            return true;
        }

        let mut local = Task::new(self.vocabulary, scope.iter().copied());
        for premise in scope.subsets().flat_map(|subset| self.on(subset)) {
            premise.add_to(&mut local);
        }
        conclusion.negated().add_to(&mut local);
        local.search(u64::MAX, None, random) == Outcome::Impossible
    }

    fn on(&self, scope: Scope) -> impl Iterator<Item = &Part<'a>> {
        self.by_scope.get(&scope).into_iter().flatten()
    }
}

impl<'a> Part<'a> {
    fn all(task: &'a Task) -> impl Iterator<Item = Self> {
        let tables = task.restrictions.iter().map(|it| Self::Table(Cow::Borrowed(it)));
        tables.chain(task.sums.iter().map(|it| Self::Sum(Cow::Borrowed(it))))
    }

    fn table(&self) -> Option<&Restriction> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// `None` for a sum of many variables.
    fn scope(&self) -> Option<Scope> {
        match self {
            Self::Table(table) => Some(table.scope),
            Self::Sum(sum) if sum.terms.len() > limits::ARITY => None,
            Self::Sum(sum) => Some(sum.terms.iter().map(|term| term.variable).collect()),
        }
    }

    fn negated(&self) -> Self {
        match self {
            Self::Table(table) => Self::Table(Cow::Owned(table.negated())),
            Self::Sum(sum) => Self::Sum(Cow::Owned(sum.negated())),
        }
    }

    fn add_to(&self, task: &mut Task) {
        match self {
            Self::Table(table) => task.require(table),
            Self::Sum(sum) => task.require_sum(Sum::clone(sum)),
        }
    }

    /// A literal under which the constraint holds.
    fn literal(&self, prover: &mut Prover) -> Literal {
        let literal = prover.literal();
        match self {
            Self::Table(table) => prover.require_if(literal, table),
            Self::Sum(sum) => prover.require_sum_if(literal, sum),
        }
        literal
    }
}
