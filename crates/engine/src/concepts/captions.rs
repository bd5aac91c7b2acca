//! What a person is shown for the entities of an ontology: their labels as written, told apart.

use std::collections::HashMap;

use itertools::Itertools;
use querent_ontology::{ClassId, Entity, IndividualId, Names, PropertyId, RoleId, local_name};

/// A name for each entity, which no other of its kind has.
pub struct Captions {
    /// By [`Entity::KIND`], and then by index.
    by_kind: HashMap<&'static str, Vec<String>>,
}

impl Captions {
    /// Without the individuals, which may be many.
    pub fn of_symbols(names: &Names) -> Self {
        let by_kind = HashMap::from([
            (ClassId::KIND, distinct::<ClassId>(names, str::to_owned)),
            (RoleId::KIND, distinct::<RoleId>(names, spaced)),
            (PropertyId::KIND, distinct::<PropertyId>(names, spaced)),
        ]);
        Self { by_kind }
    }

    pub fn of_all(names: &Names) -> Self {
        let mut captions = Self::of_symbols(names);
        captions.by_kind.insert(IndividualId::KIND, distinct::<IndividualId>(names, str::to_owned));
        captions
    }

    pub fn of<E: Entity>(&self, entity: E) -> String {
        self.all::<E>().get(entity.index()).cloned().unwrap_or_default()
    }

    /// The one that is shown as `text`.
    pub fn find<E: Entity>(&self, text: &str) -> Option<E> {
        self.all::<E>().iter().position(|caption| caption == text.trim()).map(E::from)
    }

    fn all<E: Entity>(&self) -> &[String] {
        self.by_kind.get(E::KIND).map_or(&[], Vec::as_slice)
    }
}

/// The label, or else the end of the IRI `in_words`. Namesakes get that end added, or else the whole IRI.
fn distinct<E: Entity>(names: &Names, in_words: fn(&str) -> String) -> Vec<String> {
    let plain = |entity: E| {
        let iri = names.iri(entity);
        match (names.label(entity).map(str::trim), local_name(iri)) {
            (Some(label), _) if !label.is_empty() => label.to_owned(),
            (_, "") => iri.to_owned(),
            (_, local) => in_words(local),
        }
    };
    let mut captions = names.all().map(plain).collect_vec();
    for index in namesakes(&captions) {
        let local = local_name(names.iri(E::from(index)));
        if !local.is_empty() && local != captions[index] {
            captions[index] += &format!(" ({local})");
        }
    }
    for index in namesakes(&captions) {
        let entity = E::from(index);
        captions[index] = format!("{} ({})", plain(entity), names.iri(entity));
    }
    captions
}

fn namesakes(captions: &[String]) -> Vec<usize> {
    let uses = captions.iter().counts();
    captions.iter().positions(|caption| uses[caption] > 1).collect()
}

/// `livesIn` and `lives_in` give "lives in". Capitals that start no word stay, as in `has_mRNA` and `hasDNA`.
fn spaced(name: &str) -> String {
    if name.contains('_') {
        return name.replace('_', " ");
    }
    let letters = name.chars().collect_vec();
    let mut words = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let starts_word = letter.is_uppercase() && at > 0 && letters[at - 1].is_lowercase();
        if starts_word {
            words.push(' ');
        }
        if starts_word && letters.get(at + 1).is_some_and(|next| next.is_lowercase()) {
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
    }
    words
}
