//! What an assignment has to meet, for a local search.

use querent_vocabulary::{Bound, Restriction, Sum, Value, VarId, Vocabulary};

/// By variable: its value, or `None` for a blank. Blanks stay blank.
pub type Values = [Option<Value>];

/// Something that an assignment has to meet.
pub trait Requirement {
    /// The variables that it depends on.
    fn variables(&self) -> impl Iterator<Item = VarId>;

    /// How far `values` are from meeting it; 0 if they do.
    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64;

    /// False if it is sure to make no difference whether a variable has the one value or the other.
    fn tells_apart(&self, _one: Value, _other: Value) -> bool {
        true
    }
}

impl Requirement for &Restriction {
    fn variables(&self) -> impl Iterator<Item = VarId> {
        self.scope.iter().copied()
    }

    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64 {
        self.is_broken(vocabulary, |variable| values[variable.index()]).into()
    }
}

impl Requirement for &Sum {
    fn variables(&self) -> impl Iterator<Item = VarId> {
        self.terms.iter().map(|term| term.variable)
    }

    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64 {
        Sum::excess(self, vocabulary, |variable| values[variable.index()])
    }
}

impl Requirement for &Bound {
    fn variables(&self) -> impl Iterator<Item = VarId> {
        self.quantity.variables().iter().copied()
    }

    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64 {
        self.quantity.excess(self.limits, vocabulary, |variable| values[variable.index()])
    }

    fn tells_apart(&self, one: Value, other: Value) -> bool {
        self.quantity.tells_apart(one, other)
    }
}

/// The part of [`Requirement`] that can be boxed.
pub trait Checked {
    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64;

    fn tells_apart(&self, one: Value, other: Value) -> bool;
}

impl<R: Requirement> Checked for R {
    fn excess(&self, vocabulary: &Vocabulary, values: &Values) -> i64 {
        Requirement::excess(self, vocabulary, values)
    }

    fn tells_apart(&self, one: Value, other: Value) -> bool {
        Requirement::tells_apart(self, one, other)
    }
}
