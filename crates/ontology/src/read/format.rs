//! Tells a document's format from its content, since a `.owl` file may hold any.

use querent_settings::Mistake;

use super::{gaf, json, xml};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    RdfXml,
    /// Also N-Triples, and their forms with named graphs: TriG and N-Quads.
    Turtle,
    OwlXml,
    Functional,
    Manchester,
    Obo,
    /// JSON-LD or OBO Graphs.
    Json,
    Gaf,
}

const OBO_STANZAS: [&str; 3] = ["[Term]", "[Typedef]", "[Instance]"];
const OBO_HEADER_TAGS: [&str; 14] = [
    "format-version",
    "data-version",
    "ontology",
    "date",
    "default-namespace",
    "saved-by",
    "auto-generated-by",
    "import",
    "subsetdef",
    "synonymtypedef",
    "idspace",
    "property_value",
    "remark",
    "owl-axioms",
];
const FUNCTIONAL_KEYWORDS: [&str; 2] = ["Prefix", "Ontology"];
const MANCHESTER_KEYWORDS: [&str; 8] = [
    "Prefix",
    "Ontology",
    "Class",
    "ObjectProperty",
    "DataProperty",
    "AnnotationProperty",
    "Datatype",
    "Individual",
];

impl Format {
    /// The first statement decides.
    pub fn of(text: &str) -> Result<Self, Mistake> {
        if json::is_json(text) {
            return Ok(Self::Json);
        }
        if gaf::is_gaf(text) {
            return Ok(Self::Gaf);
        }
        let Some((offset, line)) = first_statement(text) else {
            return Err(Mistake::new(0, "the file is empty"));
        };
        if is_xml(line) {
            return Self::of_xml(text);
        }
        let expected = "expected RDF/XML, Turtle, N-Triples, TriG, N-Quads, JSON-LD, OWL/XML, \
                        functional syntax, Manchester syntax, OBO, OBO Graphs JSON or GAF";
        // The header of OBO may have any tags, in any order.
        let has_stanzas = || trimmed_lines(text).any(|(_, line)| is_obo_heading(line));
        let format = Self::of_line(line).or_else(|| has_stanzas().then_some(Self::Obo));
        format.ok_or_else(|| Mistake::new(offset, expected))
    }

    fn of_xml(text: &str) -> Result<Self, Mistake> {
        let xml::Root { name, offset, is_resource, .. } = xml::root(text)?;
        match name.rsplit(':').next() {
            Some("RDF" | "Description") => Ok(Self::RdfXml),
            // A single resource needs no <rdf:RDF> around it.
            _ if is_resource => Ok(Self::RdfXml),
            Some("Ontology") => Ok(Self::OwlXml),
            _ => {
                let cause = format!("expected <rdf:RDF> or <Ontology>, found <{name}>");
                Err(Mistake::new(offset, cause))
            }
        }
    }

    fn of_line(line: &str) -> Option<Self> {
        let word_end =
            line.find(|c: char| !c.is_alphabetic() && c != '-' && c != '_').unwrap_or(line.len());
        let (word, rest) = line.split_at(word_end);

        if is_obo_heading(line)
            || OBO_HEADER_TAGS.contains(&word) && rest.trim_start().starts_with(':')
        {
            Some(Self::Obo)
        } else if FUNCTIONAL_KEYWORDS.contains(&word) && rest.trim_start().starts_with('(') {
            Some(Self::Functional)
        } else if MANCHESTER_KEYWORDS.contains(&word) && rest.starts_with(':') {
            Some(Self::Manchester)
        } else if line.starts_with(['@', '<', '_', '[', '{'])
            || ["prefix", "base", "graph"].contains(&&*word.to_lowercase())
        {
            Some(Self::Turtle)
        } else {
            None
        }
    }
}

fn is_obo_heading(line: &str) -> bool {
    OBO_STANZAS.iter().any(|heading| line.starts_with(heading))
}

/// The first line that is no comment, trimmed, and its offset.
fn first_statement(text: &str) -> Option<(usize, &str)> {
    trimmed_lines(text).find(|(_, line)| !line.starts_with(['#', '!']))
}

/// The lines that are not blank, trimmed, each after its offset.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next_start = 0;
    text.split(['\n', '\r']).filter_map(move |line| {
        let unindented = line.trim_start();
        let offset = next_start + line.len() - unindented.len();
        next_start += line.len() + 1;
        (!unindented.is_empty()).then(|| (offset, unindented.trim_end()))
    })
}

/// N-Triples starts with `<` too, but that opens an IRI.
fn is_xml(line: &str) -> bool {
    let tag = line.split([' ', '\t', '>']).next().unwrap_or_default();
    let is_named = ["RDF", "Ontology", "html"].iter().any(|name| tag.ends_with(name));
    let has_attributes = line[tag.len()..].trim_start().starts_with(char::is_alphabetic);
    let is_root = tag.starts_with('<') && (is_named || has_attributes);
    let is_iri = line.split(' ').next().is_some_and(|word| word.contains("//"));
    (line.starts_with("<?") || line.starts_with("<!") || is_root) && !is_iri
}
