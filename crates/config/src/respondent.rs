//! Who answers the questions.

use querent_oracle::Kind;
use querent_settings::parse;
use serde::Deserialize;

use crate::config::{Config, Problem};
use crate::error::ConfigError;
use crate::plugin::Plugin;

/// Near one half, answers tell nothing.
const MOST_ERRORS: f64 = 0.3;
/// The share of a person's answers that is taken to be wrong, by default: a slip now and then.
const SLIPS: f64 = 0.01;

/// Who answers, as a config's `oracle` has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Respondent {
    /// A person, through whoever holds the run.
    Person {
        /// The front end that is asked for.
        interface: Interface,
        /// The kinds of question that they take. By default, all that suit people.
        accepts: Option<Vec<Kind>>,
    },
    /// The program that holds the run.
    Caller,
    /// A plugin.
    Plugin(Plugin),
    /// Fitting asks no questions.
    Nobody,
}

/// Through what a person is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    /// Single keys in a terminal.
    Terminal,
    /// A page, on this port of the loopback interface. 0 is any that is free.
    Web(u16),
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct PersonOptions {
    accepts: Option<Vec<Kind>>,
    port: u16,
}

impl Respondent {
    /// Whether it is a person.
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person { .. })
    }
}

impl Config {
    /// The name of its `oracle`.
    pub fn oracle_name(&self) -> &str {
        self.oracle.as_ref().map_or("terminal", |oracle| &oracle.plugin)
    }

    /// Who answers.
    pub fn respondent(&self) -> Result<Respondent, ConfigError> {
        if let Problem::Fitting(_) = self.problem {
            return self.check_asks_nothing().map(|()| Respondent::Nobody);
        }
        let oracle = self.oracle.clone().unwrap_or_else(|| Plugin::named(self.oracle_name()));
        let person = |interface: fn(u16) -> Interface| {
            let PersonOptions { accepts, port } = parse(oracle.options())
                .map_err(|mistake| ConfigError::within("oracle.options", mistake))?;
            Ok(Respondent::Person { interface: interface(port), accepts })
        };
        match self.oracle_name() {
            "terminal" => person(|_| Interface::Terminal),
            "web" => person(Interface::Web),
            Plugin::CALLER => Ok(Respondent::Caller),
            _ => Ok(Respondent::Plugin(oracle)),
        }
    }

    /// The share of answers that may be wrong, checked, or the default for its respondent.
    pub fn error_rate(&self) -> Result<f64, ConfigError> {
        match self.error_rate {
            Some(rate) if (0.0..=MOST_ERRORS).contains(&rate) => Ok(rate),
            Some(_) => Err(ConfigError::new(
                "error_rate",
                format!("`error_rate` is a share, from 0 to {MOST_ERRORS}"),
            )),
            None if self.respondent()?.is_person() => Ok(SLIPS),
            None => Ok(0.0),
        }
    }

    fn check_asks_nothing(&self) -> Result<(), ConfigError> {
        let field = if self.oracle.is_some() {
            "oracle.plugin"
        } else if self.generator.is_some() {
            "generator.plugin"
        } else if self.learner.is_some() {
            "learner"
        } else {
            return Ok(());
        };
        let cause = "fitting asks no questions, so it takes no oracle, generator or learner";
        Err(ConfigError::new(field, cause))
    }
}
