//! The words of RDF and OWL that the mapping to axioms looks for.

use crate::names::{OWL, RDF, RDFS};

const SWRL: &str = "http://www.w3.org/2003/11/swrl#";

macro_rules! words {
    ($($namespace:ident { $($word:ident $local:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word {
            $($($word,)*)*
            /// Another word in one of these namespaces, which changes no entailment.
            Other,
            /// A word that OWL does not have.
            Unknown,
        }

        impl Word {
            /// `None` for an IRI that is the user's own.
            pub fn of(iri: &str) -> Option<Self> {
                $(if let Some(local) = iri.strip_prefix($namespace) {
                    return Some(match local {
                        $($local => Self::$word,)*
                        _ if $namespace != SWRL && is_ordinary(local) => return None,
                        _ if $namespace != SWRL && !HARMLESS.contains(&local) => Self::Unknown,
                        _ => Self::Other,
                    });
                })*
                None
            }
        }
    };
}

/// The rest of the vocabulary of RDF, RDFS and OWL: annotations, and what only datatypes use.
const HARMLESS: [&str; 25] = [
    "comment",
    "seeAlso",
    "isDefinedBy",
    "annotatedProperty",
    "annotatedSource",
    "annotatedTarget",
    "backwardCompatibleWith",
    "deprecated",
    "DeprecatedClass",
    "DeprecatedProperty",
    "incompatibleWith",
    "onProperties",
    "priorVersion",
    "rational",
    "real",
    "versionInfo",
    "topDataProperty",
    "OntologyProperty",
    "List",
    "PlainLiteral",
    "langString",
    "dirLangString",
    "XMLLiteral",
    "HTML",
    "JSON",
];

/// The words of RDF and RDFS that describe data, and mean no more to OWL than the user's own.
const ORDINARY: [&str; 10] = [
    "value",
    "subject",
    "predicate",
    "object",
    "Statement",
    "Bag",
    "Seq",
    "Alt",
    "member",
    "Container",
];

/// Also `rdf:_1` and so on, which lead to the members of a container.
fn is_ordinary(local: &str) -> bool {
    ORDINARY.contains(&local)
        || local.strip_prefix('_').is_some_and(|place| place.parse::<u64>().is_ok())
}

words! {
    RDF { Type "type" First "first" Rest "rest" Nil "nil" Property "Property" LangRange "langRange" }
    RDFS {
        SubClassOf "subClassOf" SubPropertyOf "subPropertyOf" Domain "domain" Range "range"
        Label "label" RdfsClass "Class" Datatype "Datatype" Literal "Literal" Resource "Resource"
    }
    OWL {
        Ontology "Ontology" Imports "imports" VersionIri "versionIRI" Thing "Thing" Nothing "Nothing"
        Class "Class" Restriction "Restriction" NamedIndividual "NamedIndividual"
        ObjectProperty "ObjectProperty" DatatypeProperty "DatatypeProperty" DataRange "DataRange"
        AnnotationProperty "AnnotationProperty" Reified "Axiom" Annotation "Annotation"
        TopRole "topObjectProperty" BottomRole "bottomObjectProperty"
        Functional "FunctionalProperty" InverseFunctional "InverseFunctionalProperty"
        Transitive "TransitiveProperty" Symmetric "SymmetricProperty" Asymmetric "AsymmetricProperty"
        Reflexive "ReflexiveProperty" Irreflexive "IrreflexiveProperty"
        EquivalentClass "equivalentClass" DisjointWith "disjointWith" DisjointUnionOf "disjointUnionOf"
        EquivalentProperty "equivalentProperty" InverseOf "inverseOf" HasKey "hasKey"
        PropertyChain "propertyChainAxiom" PropertyDisjointWith "propertyDisjointWith"
        SameAs "sameAs" DifferentFrom "differentFrom" AllDifferent "AllDifferent"
        AllDisjointClasses "AllDisjointClasses" AllDisjointProperties "AllDisjointProperties"
        Members "members" DistinctMembers "distinctMembers"
        NegativeAssertion "NegativePropertyAssertion" SourceIndividual "sourceIndividual"
        AssertionProperty "assertionProperty" TargetIndividual "targetIndividual" TargetValue "targetValue"
        IntersectionOf "intersectionOf" UnionOf "unionOf" ComplementOf "complementOf" OneOf "oneOf"
        OnProperty "onProperty" OnClass "onClass" OnDataRange "onDataRange" OnDatatype "onDatatype"
        DatatypeComplementOf "datatypeComplementOf"
        WithRestrictions "withRestrictions" SomeValuesFrom "someValuesFrom"
        AllValuesFrom "allValuesFrom" HasValue "hasValue" HasSelf "hasSelf"
        Min "minCardinality" Max "maxCardinality" Exactly "cardinality"
        QualifiedMin "minQualifiedCardinality" QualifiedMax "maxQualifiedCardinality"
        QualifiedExactly "qualifiedCardinality"
    }
    SWRL { Rule "Imp" }
}
