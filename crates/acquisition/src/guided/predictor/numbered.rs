//! Gives each distinct value the next number.

use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Numbered<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn new() -> Self {
        Self { values: Vec::new(), numbers: FxHashMap::default() }
    }

    /// By number.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn get(&self, value: &T) -> Option<u32> {
        self.numbers.get(value).copied()
    }

    /// It is added if it is new.
    pub fn number(&mut self, value: &T) -> u32 {
        if let Some(number) = self.get(value) {
            return number;
        }
        let number = self.values.len() as u32;
        self.numbers.insert(value.clone(), number);
        self.values.push(value.clone());
        number
    }
}

impl<T> Index<u32> for Numbered<T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        &self.values[number as usize]
    }
}
