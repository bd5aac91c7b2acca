//! Whether one set of constraints implies another.

use std::borrow::Cow;

use querent_vocabulary::{Restriction, Scope, Sum, limits};
use rustc_hash::FxHashMap;

use crate::{Literal, Outcome, Prover, Random, Task};

/// SAT runs for this many conflicts between the calls of `go_on`.
const SLICE: u32 = 1000;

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
    let mut by_scope = FxHashMap::<_, Vec<_>>::default();
    for part in Part::all(premises) {
        if let Some(scope) = part.scope() {
            by_scope.entry(scope).or_default().push(part);
        }
    }
    let mut prover = None;
    for conclusion in Part::all(conclusions) {
        if !go_on() {
            return Outcome::GaveUp;
        }
        if let Some(it) = conclusion.table()
            && it.plainly_follows(
                by_scope.get(&it.scope).into_iter().flatten().filter_map(Part::table),
            )
        {
            continue;
        }
        let negated = conclusion.negated();
        let follows_locally = negated.scope().is_some_and(|scope| {
            let mut local = Task::new(premises.vocabulary, scope.iter().copied());
            let nearby = scope.subsets().filter_map(|scope| by_scope.get(&scope)).flatten();
            nearby.chain([&negated]).for_each(|part| part.add_to(&mut local));
            local.search(u64::MAX, None, random) == Outcome::Impossible
        });
        if follows_locally || matches!(&conclusion, Part::Sum(sum) if premises.sums.contains(sum)) {
            continue;
        }
        let prover = prover.get_or_insert_with(|| Prover::new(premises));
        let broken = negated.literal(prover);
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
        match prover.solve(&[literal], SLICE) {
            Outcome::GaveUp if go_on() && !prover.is_too_large() => {}
            outcome => return outcome,
        }
    }
}

impl<'a> Part<'a> {
    fn all(task: &'a Task) -> impl Iterator<Item = Self> {
        let tables = task.restrictions.iter().map(|it| Self::Table(Cow::Borrowed(it)));
        tables.chain(task.sums.iter().map(|it| Self::Sum(Cow::Borrowed(it))))
    }

    fn table(&self) -> Option<&Restriction> {
        if let Self::Table(it) = self { Some(it) } else { None }
    }

    /// `None` for a sum of many variables.
    fn scope(&self) -> Option<Scope> {
        match self {
            Self::Table(it) => Some(it.scope),
            Self::Sum(it) => (it.terms.len() <= limits::ARITY)
                .then(|| it.terms.iter().map(|term| term.variable).collect()),
        }
    }

    fn negated(&self) -> Self {
        match self {
            Self::Table(it) => Self::Table(Cow::Owned(it.negated())),
            Self::Sum(it) => Self::Sum(Cow::Owned(it.negated())),
        }
    }

    fn add_to(&self, task: &mut Task) {
        match self {
            Self::Table(it) => task.require(it),
            Self::Sum(it) => task.require_sum(Sum::clone(it)),
        }
    }

    /// A literal under which the constraint holds.
    fn literal(&self, prover: &mut Prover) -> Literal {
        let literal = prover.literal();
        match self {
            Self::Table(it) => prover.require_if(literal, it),
            Self::Sum(it) => prover.require_sum_if(literal, it),
        }
        literal
    }
}
