//! Annotations of gene products, in the Gene Ontology's "GO Annotation File" format 2.
//!
//! A product is an individual, and an annotation says `relation some Term` of it.

mod rows;

use querent_settings::Mistake;
use rustc_hash::FxHashSet;

use super::error::ParseError;
use super::header::Header;
use super::source::Source;
use crate::concept::Concept;
use crate::knowledge::{Axiom, KnowledgeBase};
use crate::names::{Annotation, ClassId, IndividualId, Names, OBO, RoleId, obo_iri};
use crate::stop::Poller;
pub use rows::is_gaf;
use rows::{DATABASE, EXTENSION, ID, IN_TAXON, NAME, Relation, Row, SYMBOL, SYNONYMS, rows};

/// What all the annotation files of a knowledge base have said. They repeat it for each piece of
/// evidence.
#[derive(Default)]
pub struct Annotations {
    products: FxHashSet<IndividualId>,
    relations: FxHashSet<RoleId>,
    stated: FxHashSet<(IndividualId, RoleId, ClassId)>,
    terms: FxHashSet<ClassId>,
}

impl Annotations {
    pub fn read(
        &mut self,
        source: Source,
        knowledge: &mut KnowledgeBase,
    ) -> Result<Header, ParseError> {
        let mut poller = Poller::new(source.stop);
        for row in rows(source.text) {
            poller.tick()?;
            self.add(&row?, knowledge)?;
        }
        Ok(Header::default())
    }

    /// Once all documents are read. Nothing follows from such a term, which is easily overlooked.
    pub fn warn_of_stray_terms(&self, names: &Names) {
        let is_stray = |&&term: &&ClassId| names.label(term).is_none() || names.is_deprecated(term);
        let stray = self.terms.iter().filter(is_stray);
        if let Some(&first) = stray.clone().min() {
            tracing::warn!(
                "{} of the {} terms in the annotations are obsolete or not in the ontology, such \
                 as <{}>; give the release of the ontology that they were made with",
                stray.count(),
                self.terms.len(),
                names.iri(first)
            );
        }
    }

    fn add(&mut self, row: &Row, knowledge: &mut KnowledgeBase) -> Result<(), Mistake> {
        let term = row.term()?;
        let (relation, is_negated) = row.relation()?;
        let product = self.product(row, knowledge)?;
        if is_negated {
            // As an axiom it would clash with real data, where other evidence says the opposite.
            knowledge.unread.note("NOT annotation");
            return Ok(());
        }
        if !row.get(EXTENSION).is_empty() {
            knowledge.unread.note("annotation extension");
        }
        let term = knowledge.names.add(&term);
        self.terms.insert(term);
        self.state(product, relation, term, knowledge);
        Ok(())
    }

    /// Its first row gives its names and its taxon.
    fn product(
        &mut self,
        row: &Row,
        knowledge: &mut KnowledgeBase,
    ) -> Result<IndividualId, Mistake> {
        let database = row.required(DATABASE, "database")?;
        let id = row.required(ID, "id")?;
        // MGI has its prefix in the id too.
        let local = id.strip_prefix(database).and_then(|it| it.strip_prefix(':')).unwrap_or(id);

        let names = &mut knowledge.names;
        let term = names.term(&obo_iri(database, local));
        let product = names.entity(term);
        if !self.products.insert(product) {
            return Ok(product);
        }
        if !row.get(SYMBOL).is_empty() {
            names.annotate(term, Annotation::Label, row.get(SYMBOL), None);
        }
        names.annotate(term, Annotation::Definition, row.get(NAME), None);
        for alias in row.list(SYNONYMS).chain([id]) {
            names.add_alias(term, alias);
        }
        if let Some(taxon) = row.taxon()? {
            let taxon = names.add(&obo_iri("NCBITaxon", taxon));
            self.state(product, IN_TAXON, taxon, knowledge);
        }
        Ok(product)
    }

    fn state(
        &mut self,
        product: IndividualId,
        (name, local): Relation,
        class: ClassId,
        knowledge: &mut KnowledgeBase,
    ) {
        let names = &mut knowledge.names;
        let term = names.term(&[OBO, local].concat());
        let role: RoleId = names.entity(term);
        if self.relations.insert(role) {
            // The ontology's own label comes before this one.
            names.annotate(term, Annotation::PreferredLabel, name, None);
            names.add_alias(term, &name.replace('_', " "));
        }
        if self.stated.insert((product, role, class)) {
            let restriction = Concept::some(role, Concept::Class(class));
            knowledge.add(Axiom::Instance(product, restriction));
        }
    }
}
