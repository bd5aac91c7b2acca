//! A map in a sweep's file.

use std::fmt;
use std::ops::Deref;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

/// A map that keeps its order, and refuses a key that comes twice.
#[derive(Debug)]
pub struct Distinct<T>(IndexMap<String, T>);

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> Deref for Distinct<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Distinct<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// An empty map is its own visitor, and fills itself.
impl<'de, T: Deserialize<'de>> Visitor<'de> for Distinct<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map in { }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.contains_key(&key) {
                return Err(A::Error::custom(format!("\"{key}\" is given twice")));
            }
            self.0.insert(key, map.next_value()?);
        }
        Ok(self)
    }
}
