//! A model's rules and wishes, one by one, for a person to go through and edit.

use itertools::Itertools;
use querent_rules::{Condition, Rule, gather};
use querent_vocabulary::{Ground, Interval, Network, Person, Roster, Vocabulary};
use querent_wording::scene::Importance;
use serde::{Deserialize, Serialize};

use crate::basis::Support;
use crate::form::parse;
use crate::model::{Model, Standing};
use crate::wishes;

/// A rejection is spelled out if it has no more cells than a question usually has.
const MOST_CELLS: usize = 12;

/// Where in a model a rule is. The first four are a [`Standing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Place {
    Known,
    Confirmed,
    Presumed,
    Uncertain,
    Wish,
    /// The wish for an even share.
    Share,
    /// A config says that it is no rule.
    Dropped,
}

/// A rule or a wish.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listed {
    /// With the `statement`, it names the rule in an [`Edit`](crate::Edit).
    pub place: Place,
    /// As in a model's file.
    pub statement: String,
    /// The same in words.
    pub sentence: String,
    /// Why the model has it, in a sentence.
    pub rests_on: String,
    /// If it limits a quantity.
    pub limits: Option<Interval>,
    /// If it is a wish.
    pub weight: Option<i64>,
    /// Those for whom it can be changed apart from the others.
    pub people: Vec<String>,
}

impl Model {
    /// The surest first, and then the wishes.
    pub fn listing(&self) -> Vec<Listed> {
        let vocabulary = &*self.vocabulary;
        let mut all = Vec::new();
        for standing in Standing::ALL {
            for rule in self.rules(standing) {
                let rests_on = self.rests_on(&rule, standing);
                let shown = if self.enforces(standing) { standing } else { Standing::Uncertain };
                all.push(Listed { rests_on, ..Listed::new(vocabulary, &rule, shown.into()) });
            }
        }
        for wish in &self.wishes {
            let rests_on = format!("A wish ({}).", Importance::describe(wish.weight));
            let network = wish.wish.as_ref().and_then(|it| parse(vocabulary, it).ok());
            let listed = match network {
                Some(network) => Listed::all(vocabulary, &network, Place::Wish),
                None => vec![Listed {
                    place: Place::Share,
                    statement: wish.even.clone().unwrap_or_default(),
                    sentence: wishes::sentence(vocabulary, wish),
                    rests_on: String::new(),
                    limits: None,
                    weight: None,
                    people: Vec::new(),
                }],
            };
            let weighed =
                |it| Listed { rests_on: rests_on.clone(), weight: Some(wish.weight), ..it };
            all.extend(listed.into_iter().map(weighed));
        }
        all
    }

    /// The answers behind one of the rule's constraints: the first that has any.
    pub(crate) fn support(&self, rule: &Rule) -> Option<Support> {
        /// The constraints of a rule that are tried.
        const MOST_TRIED: usize = 20;
        let basis = self.basis.as_ref()?;
        let grounds = rule.bindings().flat_map(|it| rule.condition.grounds(&self.vocabulary, &it));
        let mut supports = grounds.take(MOST_TRIED).map(|ground| basis.support(&ground));
        supports.find(|it| !it.given.is_empty() || !it.rejected.is_empty())
    }

    fn rests_on(&self, rule: &Rule, standing: Standing) -> String {
        match standing {
            Standing::Known => return "You stated it.".into(),
            Standing::Presumed => {
                return "It fits all that was accepted, but you have not confirmed it.".into();
            }
            Standing::Uncertain => {
                return "Your answers leave it open, so it is not enforced.".into();
            }
            Standing::Confirmed => {}
        }
        let Support { given, rejected, .. } = self.support(rule).unwrap_or_default();
        match (given.first(), rejected.first()) {
            (Some(given), _) if given.ends_with(FROM_EARLIER) => {
                "It is carried over from earlier rules.".into()
            }
            (Some(_), _) => "You said so when you were asked.".into(),
            (None, Some(small)) if small.len() <= MOST_CELLS => {
                format!(
                    "You rejected this: {}.",
                    querent_wording::assignment(&self.vocabulary, small)
                )
            }
            (None, Some(_)) => "You rejected a sheet that breaks only this.".into(),
            (None, None) => "It was taught.".into(),
        }
    }
}

/// What ends the sentence of a given rule, in a [`Support`], if that is from an earlier model.
pub const FROM_EARLIER: &str = " (in an earlier model)";

impl Listed {
    /// The rules of a config's `dropped`. A statement that is wrong is passed over.
    pub fn dropped(vocabulary: &Vocabulary, statements: &[String]) -> Vec<Self> {
        let networks = statements.iter().filter_map(|it| parse(vocabulary, it).ok());
        networks.flat_map(|it| Self::all(vocabulary, &it, Place::Dropped)).collect()
    }

    fn all(vocabulary: &Vocabulary, network: &Network, place: Place) -> Vec<Self> {
        let rules = gather(vocabulary, &crate::model::with_both_limits(network));
        rules.iter().map(|rule| Self::new(vocabulary, rule, place)).collect()
    }

    fn new(vocabulary: &Vocabulary, rule: &Rule, place: Place) -> Self {
        Self {
            place,
            statement: rule.statement_by_name(vocabulary),
            sentence: querent_wording::sentence(vocabulary, rule),
            rests_on: String::new(),
            limits: match rule.condition {
                Condition::Within { limits, .. } => Some(limits),
                _ => None,
            },
            weight: None,
            people: Roster::of(vocabulary).map_or(Vec::new(), |roster| people(&roster, rule)),
        }
    }
}

impl From<Standing> for Place {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::Known => Self::Known,
            Standing::Confirmed => Self::Confirmed,
            Standing::Presumed => Self::Presumed,
            Standing::Uncertain => Self::Uncertain,
        }
    }
}

/// The one person whom a constraint is about.
pub fn owner(roster: &Roster, ground: &Ground) -> Option<Person> {
    let Some(axis) = roster.layout.people else {
        let Ground::Bound(bound) = ground else { return None };
        return bound.quantity.values.iter().exactly_one().ok().map(|&it| Person::Name(it));
    };
    let row = |cell| roster.day_of(cell).map(|_| roster.vocabulary.indices(cell)[axis]);
    let position = ground.variables().into_iter().map(row).all_equal_value().ok()??;
    Some(Person::Row { axis, position })
}

/// Empty unless the rule says the same of several.
fn people(roster: &Roster, rule: &Rule) -> Vec<String> {
    let grounds = rule.grounds(roster.vocabulary);
    let owners = grounds.iter().filter_map(|it| owner(roster, it)).dedup().collect_vec();
    let named = roster.people().into_iter().filter(|(person, _)| owners.contains(person));
    let names = named.map(|(_, name)| name).collect_vec();
    if names.len() > 1 { names } else { Vec::new() }
}
