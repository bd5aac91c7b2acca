//! From entities to names that people read.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::entity::{ClassId, Entity, IndividualId, PropertyId, RoleId};
use super::iri::{bracketed, local_name};
use super::table::{Names, Term};

/// Those of Manchester syntax. A name that is one needs quotes.
const KEYWORDS: [&str; 13] = [
    "and", "or", "not", "some", "only", "value", "min", "max", "exactly", "that", "inverse",
    "self", "o",
];

/// A local name with this many digits is taken for a code, which says less than a label.
const DIGITS_OF_A_CODE: usize = 2;

/// How many IRIs each local name and label could mean.
type Uses<'a> = FxHashMap<&'a str, u32>;

/// Gives each entity the shortest name that no other has, quoted as Protégé expects.
#[derive(Debug)]
pub struct ShortNames<'a> {
    names: &'a Names,
    among_symbols: OnceCell<Uses<'a>>,
    /// Individuals are many and rarely printed, so they are counted apart.
    among_individuals: OnceCell<Uses<'a>>,
}

impl<'a> ShortNames<'a> {
    /// For the entities in `names`.
    pub fn new(names: &'a Names) -> Self {
        Self { names, among_symbols: OnceCell::new(), among_individuals: OnceCell::new() }
    }

    /// What they are the names of.
    pub fn names(&self) -> &'a Names {
        self.names
    }

    /// The label if the IRI is a code such as `GO_0005634` or `Q5`; else the local name, a prefixed name
    /// or the IRI.
    pub fn of<E: Entity>(&self, entity: E) -> String {
        let iri = self.names.iri(entity);
        if iri.starts_with("_:") {
            return format!("_:b{}", entity.index());
        }

        let local = local_name(iri);
        let digits = local.bytes().filter(u8::is_ascii_digit).count();
        let is_numbered_letter = digits > 0 && local.len() - digits <= 1;
        let is_code = local.is_empty() || digits >= DIGITS_OF_A_CODE || is_numbered_letter;
        let label = if is_code { self.names.label(entity) } else { None };

        let is_unique = |name: &&str| !name.is_empty() && self.uses::<E>().get(name) == Some(&1);
        match label.into_iter().chain([local]).find(is_unique) {
            Some(name) if is_plain(name) => name.to_owned(),
            Some(name) => quoted(name),
            None => self.prefixed(iri).unwrap_or_else(|| bracketed(iri)),
        }
    }

    fn prefixed(&self, iri: &str) -> Option<String> {
        self.names.prefixes.iter().find_map(|(prefix, namespace)| {
            let local = iri.strip_prefix(namespace)?;
            (!prefix.is_empty() && is_plain(local)).then(|| format!("{prefix}:{local}"))
        })
    }

    fn uses<E: Entity>(&self) -> &Uses<'a> {
        let names = self.names;
        if E::TABLE == IndividualId::TABLE {
            return self.among_individuals.get_or_init(|| count_uses(names, names.terms_of::<E>()));
        }
        self.among_symbols.get_or_init(|| {
            let mut terms = names.terms_of::<ClassId>().to_vec();
            terms.extend(names.terms_of::<RoleId>());
            terms.extend(names.terms_of::<PropertyId>());
            terms.sort_unstable();
            terms.dedup();
            count_uses(names, &terms)
        })
    }
}

fn count_uses<'a>(names: &'a Names, terms: &[Term]) -> Uses<'a> {
    let mut uses = Uses::default();
    for &term in terms {
        let local = local_name(names.text(term));
        *uses.entry(local).or_default() += 1;
        if let Some(label) = names.label_of_term(term)
            && label != local
        {
            *uses.entry(label).or_default() += 1;
        }
    }
    uses
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name))
}

fn quoted(name: &str) -> String {
    let escaped = name.replace('\\', "\\\\").replace('\'', "\\'");
    format!("'{}'", escaped.replace(char::is_control, " "))
}
