//! The axes of a grid: the two ways to write one, and the steps that both come to.

use querent_settings::{compact, parse};
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, Error};

use super::distinct::Distinct;

/// One way in which the runs of a sweep differ.
pub struct Axis<'a> {
    pub name: &'a str,
    pub steps: Vec<Step<'a>>,
}

/// A place on an axis.
pub struct Step<'a> {
    /// What tables and plots call it.
    pub label: String,
    pub settings: Vec<Setting<'a>>,
}

/// A dotted field of a config, and the RON that it is set to.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub field: &'a str,
    pub value: &'a str,
}

/// An axis in a sweep's file.
#[derive(Debug)]
pub enum WrittenAxis {
    /// For the field that the axis is named after.
    Values(Vec<Box<RawValue>>),
    /// Each has a name, and sets any fields.
    Cases(Distinct<Fields>),
}

/// Settings in a sweep's file.
pub type Fields = Distinct<Box<RawValue>>;

pub fn settings(fields: &Fields) -> Vec<Setting<'_>> {
    fields.iter().map(|(field, value)| Setting::new(field, value)).collect()
}

impl<'a> Axis<'a> {
    pub fn new(name: &'a str, written: &'a WrittenAxis) -> Self {
        let steps = match written {
            WrittenAxis::Values(values) => {
                values.iter().map(|value| Step::of_value(Setting::new(name, value))).collect()
            }
            WrittenAxis::Cases(cases) => cases
                .iter()
                .map(|(label, fields)| Step { label: label.clone(), settings: settings(fields) })
                .collect(),
        };
        Self { name, steps }
    }
}

impl<'a> Step<'a> {
    /// Labelled with the value itself, which has no quotes if it is a string.
    fn of_value(setting: Setting<'a>) -> Self {
        let label = parse::<String>(setting.value).unwrap_or_else(|_| compact(setting.value));
        Self { label, settings: vec![setting] }
    }
}

impl<'a> Setting<'a> {
    fn new(field: &'a str, value: &'a RawValue) -> Self {
        Self { field, value: value.trim().get_ron() }
    }
}

impl<'de> Deserialize<'de> for WrittenAxis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ron = <&RawValue>::deserialize(deserializer)?.trim().get_ron();
        match ron.chars().next() {
            Some('[') => parse(ron).map(Self::Values).map_err(D::Error::custom),
            Some('{') => parse(ron).map(Self::Cases).map_err(D::Error::custom),
            _ => Err(D::Error::custom("expected a list of values in [ ], or named cases in { }")),
        }
    }
}
