//! A sweep, as it is written.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_engine::{Error, Files, Source};
use querent_settings::{Mistake, compact, parse};
use ron::value::RawValue;
use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub title: Option<String>,
    pub base: Files,
    #[serde(default)]
    pub set: Fields,
    #[serde(default)]
    pub grid: Distinct<Axis>,
    pub seeds: Option<u64>,
    #[serde(default)]
    pub limits: Limits,
    /// Strings in the configs that name files, but no inputs.
    #[serde(default)]
    pub unwatched: Vec<String>,
    /// Whether a dialogue that ended early counts towards the means.
    #[serde(default)]
    pub count_stopped: bool,
    /// The columns of the table.
    pub figures: Option<Vec<String>>,
    pub plots: Option<Vec<Plot>>,
    #[serde(default)]
    pub slurm: Slurm,
}

/// Dotted fields of a config, and RON for each.
pub type Fields = Distinct<Box<RawValue>>;

/// A map that keeps its order, and refuses a key that comes twice.
#[derive(Debug)]
pub struct Distinct<T>(pub IndexMap<String, T>);

#[derive(Debug)]
pub enum Axis {
    /// For the field that the axis is named after.
    Values(Vec<Box<RawValue>>),
    /// Each has a name, and sets any fields.
    Cases(Distinct<Fields>),
}

/// For each run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    pub seconds: f64,
    pub megabytes: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub title: Option<String>,
    /// An axis of the grid, or a figure. Without it, these are learning curves.
    pub x: Option<String>,
    pub y: Option<String>,
    /// The axis that gets colours.
    pub by: Option<String>,
    #[serde(default)]
    pub log: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Slurm {
    pub tasks: usize,
    pub options: Vec<String>,
}

impl Spec {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let spec: Self = parse(source.text()).map_err(|mistake| source.error(mistake))?;
        let empty = spec.grid.0.iter().find(|(name, axis)| axis.steps(name).is_empty());
        let (word, cause) = match &spec {
            _ if let Some((name, _)) = empty => (&**name, "an axis needs at least one value"),
            Self { base, .. } if base.0.is_empty() => ("base", "`base` needs at least one config"),
            Self { seeds: Some(0), .. } => ("seeds", "`seeds` is a count, from 1"),
            Self { seeds: Some(_), grid, .. } if grid.0.contains_key("seed") => {
                ("seeds", "give `seeds` or an axis \"seed\", not both")
            }
            Self { grid, .. } if matches!(grid.0.get("seed"), Some(Axis::Cases(_))) => {
                ("\"seed\"", "expected a list of seeds")
            }
            Self { base, grid, .. } if base.0.len() > 1 && grid.0.contains_key("config") => {
                ("\"config\"", "the bases are the axis \"config\"; give this one another name")
            }
            Self { limits, .. } if !(0.001..=1e8).contains(&limits.seconds) => {
                ("seconds", "expected 0.001 to 1e8 seconds")
            }
            Self { slurm, .. } if slurm.tasks == 0 => ("tasks", "`tasks` is a count, from 1"),
            _ => return Ok(spec),
        };
        Err(mistake_at(source, word, cause))
    }
}

/// An error where `word` first stands outside a comment.
pub fn mistake_at(source: &Source, word: &str, cause: impl Into<String>) -> Error {
    let text = source.text();
    let is_code =
        |&at: &usize| !text[..at].rsplit('\n').next().is_some_and(|line| line.contains("//"));
    source.error(Mistake::new(
        text.match_indices(word).map(|it| it.0).find(is_code).unwrap_or(0),
        cause,
    ))
}

impl Axis {
    /// Each step's label, and the fields that it sets.
    pub fn steps<'a>(&'a self, name: &'a str) -> Vec<(String, Vec<(&'a str, &'a str)>)> {
        match self {
            Self::Values(values) => {
                let values = values.iter().map(|value| value.trim().get_ron());
                values
                    .map(|ron| (parse(ron).unwrap_or_else(|_| compact(ron)), vec![(name, ron)]))
                    .collect()
            }
            Self::Cases(cases) => {
                cases.0.iter().map(|(label, fields)| (label.clone(), fields.pairs())).collect()
            }
        }
    }
}

impl Fields {
    pub fn pairs(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(field, value)| (&**field, value.trim().get_ron())).collect_vec()
    }
}

impl<'de> Deserialize<'de> for Axis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ron = <&RawValue>::deserialize(deserializer)?.trim().get_ron();
        match ron.chars().next() {
            Some('[') => parse(ron).map(Self::Values).map_err(D::Error::custom),
            Some('{') => parse(ron).map(Self::Cases).map_err(D::Error::custom),
            _ => Err(D::Error::custom("expected a list of values in [ ], or named cases in { }")),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Distinct<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Distinct<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a map in { }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.contains_key(&key) {
                return Err(A::Error::custom(format!("\"{key}\" is given twice")));
            }
            self.0.insert(key, map.next_value()?);
        }
        Ok(self)
    }
}

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { seconds: 600.0, megabytes: 4096 }
    }
}

impl Default for Slurm {
    fn default() -> Self {
        Self { tasks: 16, options: Vec::new() }
    }
}
