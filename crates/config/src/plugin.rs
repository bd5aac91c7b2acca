//! The choice of an oracle or a generator.

use querent_oracle::Kind;
use querent_settings::{Mistake, parse, write};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

/// A plugin, and how it is set up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {
    /// A bundled name, the name of a library on the plugin path, or a path to one.
    pub plugin: String,
    /// Only the plugin knows their type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<PluginOptions>,
}

/// A plugin's options. They are kept as RON, which is how every plugin is given them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Box<RawValue>", into = "Box<RawValue>")]
pub struct PluginOptions(Box<RawValue>);

impl Plugin {
    /// The name of the oracle that is whoever holds the run.
    pub const CALLER: &str = "caller";

    /// Without options.
    pub fn named(name: impl Into<String>) -> Self {
        Self { plugin: name.into(), options: None }
    }

    /// The program that holds the run answers.
    pub fn caller() -> Self {
        Self::named(Self::CALLER)
    }

    /// A person who takes only these kinds of question, through any front end.
    pub fn person(accepts: &[Kind]) -> Self {
        #[derive(Serialize)]
        struct Options<'a> {
            accepts: &'a [Kind],
        }
        Self::named("terminal")
            .with_options(&Options { accepts })
            .expect("RON can spell a list of names")
    }

    /// With the fields of any struct as its options. A list in it is a `Vec`: serde writes an array as a tuple.
    pub fn with_options(self, options: &impl Serialize) -> Result<Self, ron::Error> {
        let raw = RawValue::from_boxed_ron(write(options, 0)?.into())?;
        Ok(Self { options: Some(raw.into()), ..self })
    }

    /// Its options as RON.
    pub fn options(&self) -> &str {
        self.options.as_ref().map_or("()", |PluginOptions(raw)| raw.get_ron())
    }
}

impl PluginOptions {
    /// From a text such as `(effort: 3)`.
    pub fn from_ron(text: &str) -> Result<Self, Mistake> {
        parse(text)
    }
}

impl From<Box<RawValue>> for PluginOptions {
    fn from(raw: Box<RawValue>) -> Self {
        Self(raw.trim_boxed())
    }
}

impl From<PluginOptions> for Box<RawValue> {
    fn from(PluginOptions(raw): PluginOptions) -> Self {
        raw
    }
}
