//! The annotations that are kept: what an entity is called, what it means, and whether it is retired.

/// What an annotation property says of its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    Label,
    /// It is shown where there is no `rdfs:label` in as good a language.
    PreferredLabel,
    /// It may be typed, and is not shown.
    Alias,
    Definition,
    /// It stands in for a definition.
    Comment,
    Deprecated,
}

impl Annotation {
    /// Each with its property.
    pub const ALL: [(&str, Self); 8] = [
        ("http://www.w3.org/2000/01/rdf-schema#label", Self::Label),
        ("http://www.w3.org/2000/01/rdf-schema#comment", Self::Comment),
        ("http://www.w3.org/2002/07/owl#deprecated", Self::Deprecated),
        ("http://www.w3.org/2004/02/skos/core#prefLabel", Self::PreferredLabel),
        ("http://www.w3.org/2004/02/skos/core#altLabel", Self::Alias),
        ("http://www.w3.org/2004/02/skos/core#hiddenLabel", Self::Alias),
        ("http://www.w3.org/2004/02/skos/core#definition", Self::Definition),
        ("http://purl.obolibrary.org/obo/IAO_0000115", Self::Definition),
    ];

    /// `None` for a property whose annotations are dropped.
    pub fn of(property: &str) -> Option<Self> {
        Self::ALL.iter().find(|(iri, _)| *iri == property).map(|&(_, annotation)| annotation)
    }
}

/// A text without a language counts as English.
pub fn is_english(language: Option<&str>) -> bool {
    let primary = language.and_then(|tag| tag.split('-').next());
    primary.is_none_or(|primary| primary.eq_ignore_ascii_case("en"))
}
