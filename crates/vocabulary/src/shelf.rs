//! A network's constraints of one form, indexed by variable.

use itertools::Itertools;

use crate::{Assignment, Enforced, Ground, Test, VarId, Vocabulary};

/// A constraint's number is its place on its shelf.
#[derive(Clone, Debug)]
pub struct Shelf<T> {
    items: Vec<Shelved<T>>,
    by_variable: Vec<Vec<usize>>,
}

#[derive(Clone, Debug)]
pub struct Shelved<T> {
    pub constraint: T,
    /// What it was made from.
    pub ground: Ground,
}

impl<T> Shelf<T> {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        Self { items: Vec::new(), by_variable: vec![Vec::new(); vocabulary.len()] }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn push(&mut self, constraint: T, ground: Ground) {
        for variable in ground.variables() {
            self.by_variable[variable.index()].push(self.items.len());
        }
        self.items.push(Shelved { constraint, ground });
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.items.iter().map(|item| &item.constraint)
    }

    /// Each with the `test` that is made of it.
    pub fn enforced(&self, test: fn(T) -> Test) -> impl Iterator<Item = Enforced>
    where
        T: Clone,
    {
        self.items.iter().map(move |Shelved { constraint, ground }| Enforced {
            ground: ground.clone(),
            test: test(constraint.clone()),
        })
    }

    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.items.iter().map(|item| &item.ground)
    }

    pub fn ground(&self, number: usize) -> &Ground {
        &self.items[number].ground
    }

    /// Those that involve `variable`, with their numbers.
    pub fn of(&self, variable: VarId) -> impl Iterator<Item = (usize, &T)> {
        let numbers = self.by_variable[variable.index()].iter();
        numbers.map(|&number| (number, &self.items[number].constraint))
    }

    /// Those with a variable that `assignment` assigns.
    pub fn touched(
        &self,
        assignment: &Assignment,
    ) -> impl Iterator<Item = &Shelved<T>> + use<'_, T> {
        let numbers = assignment.variables().flat_map(|it| &self.by_variable[it.index()]);
        numbers.sorted_unstable().dedup().map(|&number| &self.items[number])
    }
}
