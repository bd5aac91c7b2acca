//! The standard namespaces, and the parts and the spelling of an IRI.

pub const OWL: &str = "http://www.w3.org/2002/07/owl#";
pub const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
pub const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
/// The namespace of the datatypes of XML Schema.
pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
pub const OBO: &str = "http://purl.obolibrary.org/obo/";

/// The prefixes that OWL has without a declaration, each with its namespace.
pub const STANDARD_PREFIXES: [(&str, &str); 4] =
    [("owl", OWL), ("rdf", RDF), ("rdfs", RDFS), ("xsd", XSD)];

/// That of a name with one of those.
pub fn standard_iri(name: &str) -> Option<String> {
    let (prefix, local) = name.split_once(':')?;
    let (_, namespace) = STANDARD_PREFIXES.into_iter().find(|&(known, _)| known == prefix)?;
    Some(format!("{namespace}{local}"))
}

/// That of an OBO id whose prefix is not declared.
pub fn obo_iri(prefix: &str, local: &str) -> String {
    let separator = if local.contains('_') { "#_" } else { "_" };
    [OBO, prefix, separator, local].concat()
}

/// What follows the last `#`, `/` or `:`.
pub fn local_name(iri: &str) -> &str {
    match iri.rfind(['#', '/']).or(iri.rfind(':')) {
        Some(separator) => &iri[separator + 1..],
        None => iri,
    }
}

/// An IRI in angle brackets, with whatever could end them percent-encoded.
pub fn bracketed(iri: &str) -> String {
    let mut text = String::from('<');
    for c in iri.chars() {
        if c <= ' ' || "<>\"{}|^`\\".contains(c) {
            text += &format!("%{:02X}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text + ">"
}
