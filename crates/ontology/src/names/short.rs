//! From entities to names that people read.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{ClassId, Entity, IndividualId, Names, PropertyId, RoleId, Term, local_name};

const KEYWORDS: [&str; 13] = [
    "and", "or", "not", "some", "only", "value", "min", "max", "exactly", "that", "inverse",
    "self", "o",
];

/// Gives each entity the shortest name that no other has, quoted as Protégé expects.
#[derive(Debug)]
pub struct ShortNames<'a> {
    pub(crate) names: &'a Names,
    /// How many IRIs each local name and label could mean. Individuals are many and rarely
    /// printed, so they are counted apart.
    uses: [OnceCell<FxHashMap<&'a str, u32>>; 2],
}

impl<'a> ShortNames<'a> {
    /// For the entities in `names`.
    pub fn new(names: &'a Names) -> Self {
        Self { names, uses: Default::default() }
    }

    /// What they are the names of.
    pub fn names(&self) -> &'a Names {
        self.names
    }

    /// The label if the IRI is a code such as `GO_0005634`; else the local name, a prefixed name
    /// or the IRI.
    pub fn of<E: Entity>(&self, entity: E) -> String {
        let (iri, uses) = (self.names.iri(entity), self.uses::<E>());
        let local = local_name(iri);
        let is_code = local.is_empty() || local.bytes().filter(u8::is_ascii_digit).count() >= 2;
        let label = self.names.label(entity).filter(|_| is_code);
        let mut choices = label.into_iter().chain([local]);
        match choices.find(|name| !name.is_empty() && uses.get(name) == Some(&1)) {
            _ if iri.starts_with("_:") => format!("_:b{}", entity.index()),
            Some(name) if is_plain(name) => name.to_owned(),
            Some(name) => {
                let name = name.replace('\\', "\\\\").replace('\'', "\\'");
                format!("'{}'", name.replace(char::is_control, " "))
            }
            None => self.prefixed(iri).unwrap_or_else(|| bracketed(iri)),
        }
    }

    fn prefixed(&self, iri: &str) -> Option<String> {
        self.names.prefixes.iter().find_map(|(prefix, namespace)| {
            let local = iri.strip_prefix(namespace)?;
            (!prefix.is_empty() && is_plain(local)).then(|| format!("{prefix}:{local}"))
        })
    }

    fn uses<E: Entity>(&self) -> &FxHashMap<&'a str, u32> {
        let (names, is_individual) = (self.names, E::TABLE == IndividualId::TABLE);
        self.uses[usize::from(is_individual)].get_or_init(|| {
            let tables: &[usize] = match is_individual {
                true => &[IndividualId::TABLE],
                false => &[ClassId::TABLE, RoleId::TABLE, PropertyId::TABLE],
            };
            let mut terms: Vec<Term> =
                tables.iter().flat_map(|&table| &names.tables[table].terms).copied().collect();
            terms.sort_unstable();
            terms.dedup();
            let mut uses = FxHashMap::default();
            for term in terms {
                let local = local_name(names.text(term));
                let label = names.labels.get(&term).map(|(label, _)| &**label);
                for name in label.filter(|&label| label != local).into_iter().chain([local]) {
                    *uses.entry(name).or_default() += 1;
                }
            }
            uses
        })
    }
}

/// An IRI in angle brackets, with whatever could end them percent-encoded.
pub(crate) fn bracketed(iri: &str) -> String {
    let escaped = |c: char| match c <= ' ' || "<>\"{}|^`\\".contains(c) {
        true => format!("%{:02X}", u32::from(c)),
        false => c.to_string(),
    };
    format!("<{}>", iri.chars().map(escaped).collect::<String>())
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name))
}
