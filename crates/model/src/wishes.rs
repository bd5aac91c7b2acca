//! Wishes, from what users write: lists of statements, and sheets of requests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use querent_config::{self as config, ConfigError, Solutions, Source};
use querent_rules::{Rule, Share, Wish, Wishes, gather};
use querent_settings::parse;
use querent_sheets::Blanks;
use querent_vocabulary::{Ground, Mistake, Network, Quantity, Roster, Vocabulary, limits};

use crate::conditions::pinned;
use crate::error::Error;
use crate::model::Model;
use crate::sheets::Cells;

/// Some wishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WishList {
    /// A list in RON; or a sheet, each of whose filled cells is a request with the weight 1.
    File(PathBuf),
    /// The list itself.
    Listed(Vec<config::Wish>),
}

impl Model {
    /// Its own wishes, a sentence each.
    pub fn wish_sentences(&self) -> Vec<String> {
        self.wishes.iter().map(|wish| sentence(&self.vocabulary, wish)).collect()
    }
}

/// The model's own, and the `further` ones.
pub fn all(model: &Model, further: &[WishList]) -> Result<Wishes, Error> {
    let vocabulary = &model.vocabulary;
    let mut all = read(vocabulary, &model.wishes, "wishes")?;
    for list in further {
        let Wishes { constraints, shares } = match list {
            WishList::Listed(wishes) => read(vocabulary, wishes, "wishes")?,
            WishList::File(path) if querent_sheets::is_sheet(path) => requests(vocabulary, path)?,
            WishList::File(path) => {
                let source = Source::read(path)?;
                let wishes: Vec<_> =
                    parse(source.text()).map_err(|mistake| source.error(mistake))?;
                read(vocabulary, &wishes, "").map_err(|error| error.placed_in(&source))?
            }
        };
        all.constraints.extend(constraints);
        all.shares.extend(shares);
    }
    Ok(all)
}

/// Whether the wishes in the field `list` of a config are well formed.
pub fn check(
    vocabulary: &Vocabulary,
    written: &[config::Wish],
    list: &str,
) -> Result<(), ConfigError> {
    read(vocabulary, written, list).map(drop)
}

/// A mistake is put down to an item of the `list`.
pub fn read(
    vocabulary: &Vocabulary,
    written: &[config::Wish],
    list: &str,
) -> Result<Wishes, ConfigError> {
    let mut by_weight = BTreeMap::new();
    let mut shares = Vec::new();
    for (index, config::Wish { wish, even, weight }) in written.iter().enumerate() {
        let field = |name: &str| format!("{list}[{index}]{name}");
        if *weight < 0 || weight.unsigned_abs() > limits::DATUM {
            let cause = format!("a weight is a whole number from 0 to {}", limits::DATUM);
            return Err(ConfigError::new(field(".weight"), cause));
        }
        match (wish, even) {
            (Some(statement), None) => {
                let network = by_weight.entry(*weight).or_insert_with(|| Network::new(vocabulary));
                network
                    .add(vocabulary, statement)
                    .map_err(|it| ConfigError::within(field(".wish"), it))?;
            }
            (None, Some(what)) => {
                let quantities = shared(vocabulary, what)
                    .map_err(|it| ConfigError::within(field(".even"), it))?;
                shares.push(Share { quantities, weight: *weight });
            }
            _ => {
                return Err(ConfigError::new(
                    field(""),
                    "a wish has either `wish`, a statement, or `even`",
                ));
            }
        }
    }

    let mut constraints = Vec::new();
    for (&weight, network) in by_weight.range(1..) {
        constraints.extend(network.enforced().map(|constraint| Wish { constraint, weight }));
    }
    shares.retain(|share| {
        share.weight > 0
            && share.quantities.len() > 1
            && share.quantities.iter().all(|it| !it.variables().is_empty())
    });
    Ok(Wishes { constraints, shares })
}

/// Constraints with their weights, as few written wishes.
pub fn statements(
    vocabulary: &Vocabulary,
    wished: impl IntoIterator<Item = (Ground, i64)>,
) -> Vec<config::Wish> {
    let mut weights = BTreeMap::<Ground, i64>::new();
    for (ground, weight) in wished {
        *weights.entry(ground).or_default() += weight;
    }
    let mut written = Vec::new();
    for (weight, grounds) in weights
        .into_iter()
        .map(|(ground, weight)| (weight, ground))
        .into_group_map()
        .into_iter()
        .sorted()
        .rev()
    {
        let rules = gather(vocabulary, &grounds);
        written.extend(
            rules.iter().map(|rule| config::Wish::new(rule.statement_by_name(vocabulary), weight)),
        );
    }
    written
}

/// The wish for an even share of some totals, each of which is here bound to be at most 0.
pub fn share_of(vocabulary: &Vocabulary, totals: &[Ground], weight: i64) -> config::Wish {
    let total = |rule: &Rule| {
        let statement = rule.statement_by_name(vocabulary);
        let (total, loops) = statement.rsplit_once(" <= 0").unwrap_or((&statement, ""));
        format!("[{total}{loops}]")
    };
    let even = format!("[{}]", gather(vocabulary, totals).iter().map(total).join(", "));
    config::Wish { wish: None, even: Some(even), weight }
}

/// What one wish says. It is empty if the wish is wrong.
pub fn sentence(vocabulary: &Vocabulary, wish: &config::Wish) -> String {
    let Wishes { constraints, shares } =
        read(vocabulary, std::slice::from_ref(wish), "").unwrap_or_default();
    match shares.first() {
        Some(share) => querent_wording::share(vocabulary, share),
        None => querent_wording::sentences(
            vocabulary,
            constraints.iter().map(|it| &it.constraint.ground),
        ),
    }
}

fn shared(vocabulary: &Vocabulary, what: &str) -> Result<Vec<Quantity>, Mistake> {
    if let Some(shares) = Roster::of(vocabulary).ok().and_then(|roster| roster.shares(what)) {
        return Ok(shares);
    }
    if !what.contains('(') {
        let cause = format!(
            "`{what}` is no shift of a roster; `even` takes a shift, `work`, `weekends`, or a list such as \
             `count(x[i, ..], 1) for i in 0..4`"
        );
        return Err(Mistake::new(0, cause));
    }
    Quantity::totals(vocabulary, what)
}

fn requests(vocabulary: &Vocabulary, path: &Path) -> Result<Wishes, Error> {
    let mut wishes = Wishes::default();
    for sheet in Cells::all(&Solutions::File(path.to_owned()), vocabulary)? {
        let requested = pinned(vocabulary, &sheet.assignment(vocabulary, Blanks::Open)?)
            .map_err(Error::BadInput)?;
        wishes
            .constraints
            .extend(requested.into_iter().map(|constraint| Wish { constraint, weight: 1 }));
    }
    Ok(wishes)
}
