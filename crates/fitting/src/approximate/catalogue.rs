//! The concepts that can stand under an existential restriction, from the smallest up.
//!
//! Of the concepts with the same instances only the smallest is kept. So the catalogue of a finite
//! model has an end, and on data of few kinds that comes soon.

use std::collections::BTreeMap;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use querent_ontology::{ClassId, Concept, Effort, GaveUp, Graph, Node, Role, Signature};
use rustc_hash::FxHashMap;

use crate::{Measure, Size};

/// The most memory that the entries take.
const BYTES: usize = 128 << 20;

/// A concept, in terms of earlier entries.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Top,
    Class(ClassId),
    Some(Role, usize),
    And(usize, usize),
}

pub struct Entry {
    form: Form,
    pub size: Size,
    /// Over the inner nodes, which are those that an edge leads to.
    instances: Rc<FixedBitSet>,
}

/// Some nodes of the model, with their classes and their edges into the inner nodes.
pub struct Layer {
    len: usize,
    pub classes: BTreeMap<ClassId, FixedBitSet>,
    pub edges: BTreeMap<Role, Vec<(u32, u32)>>,
}

pub struct Catalogue {
    pub entries: Vec<Entry>,
    inner: Layer,
    measure: Measure,
    smallest: FxHashMap<Rc<FixedBitSet>, Size>,
    /// Where the entries of each total size start. The last size is not finished.
    levels: Vec<usize>,
    /// The entries that are no conjunctions, by total size.
    simple: Vec<Vec<usize>>,
    /// The entry from which the last size goes on.
    cursor: usize,
}

impl Layer {
    fn new(model: &Graph, signature: &Signature, nodes: &[Node], inner: &[Node]) -> Self {
        let (mut classes, mut edges) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let empty = || FixedBitSet::with_capacity(nodes.len());
        for (index, &node) in nodes.iter().enumerate() {
            for &class in model.classes(node) {
                classes.entry(class).or_insert_with(empty).insert(index);
            }
            for &(role, to) in model.edges(node) {
                let to = inner.partition_point(|&it| it < to);
                edges.entry(role).or_default().push((index as u32, to as u32));
            }
        }
        // All the symbols that do not occur here come to the same, so one of each kind is enough.
        let class = signature.classes.iter().find(|class| !classes.contains_key(class));
        classes.extend(class.map(|&class| (class, empty())));
        let role = signature.roles.iter().find(|&&role| !edges.contains_key(&role.into()));
        edges.extend(role.map(|&role| (role.into(), Vec::new())));
        Self { len: nodes.len(), classes, edges }
    }

    /// The instances of `∃role.filler`.
    pub fn some(
        &self,
        role: Role,
        filler: &Entry,
        effort: &mut Effort,
    ) -> Result<FixedBitSet, GaveUp> {
        let (edges, mut instances) = (&self.edges[&role], FixedBitSet::with_capacity(self.len));
        effort.spend(4 + edges.len() / 8)?;
        let matches = edges.iter().filter(|&&(_, to)| filler.instances.contains(to as usize));
        instances.extend(matches.map(|&(from, _)| from as usize));
        Ok(instances)
    }
}

impl Catalogue {
    /// With the layer of `examples`.
    pub fn new(
        model: &Graph,
        signature: &Signature,
        examples: &[Node],
        measure: Measure,
    ) -> (Self, Layer) {
        let mut inner: Vec<Node> = model.all_edges().map(|(_, _, to)| to).collect();
        inner.sort_unstable();
        inner.dedup();
        let (entries, smallest, levels, simple) =
            (Vec::new(), FxHashMap::default(), vec![0], vec![Vec::new()]);
        let layer = Layer::new(model, signature, &inner, &inner);
        let mut catalogue =
            Self { entries, inner: layer, measure, smallest, levels, simple, cursor: 0 };
        let mut everything = FixedBitSet::with_capacity(inner.len());
        everything.insert_range(..);
        catalogue.add(Form::Top, Size::default(), everything);
        catalogue.next_level();
        for (class, instances) in catalogue.inner.classes.clone() {
            catalogue.add(Form::Class(class), Size::NAME, instances);
        }
        (catalogue, Layer::new(model, signature, examples, &inner))
    }

    /// Adds the concepts of the next size, and says whether there may be more.
    pub fn grow(&mut self, effort: &mut Effort) -> Result<bool, GaveUp> {
        let level = self.levels.len() - 1;
        while self.cursor < self.levels[level] {
            if self.is_full() {
                return Err(GaveUp);
            }
            self.extend(self.cursor, level, effort)?;
            self.cursor += 1;
        }
        self.next_level();
        let largest = self.entries.last().map_or(0, |entry| entry.size.total());
        Ok(level < (2 * largest).max(largest + 1))
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() * (160 + self.inner.len / 8) > BYTES
    }

    pub fn concept(&self, form: Form) -> Concept {
        let entry = |index: usize| self.concept(self.entries[index].form);
        match form {
            Form::Top => Concept::Top,
            Form::Class(class) => Concept::Class(class),
            Form::Some(role, filler) => Concept::some(role, entry(filler)),
            Form::And(one, other) => Concept::and([entry(one), entry(other)]),
        }
    }

    /// Adds what can be made of one entry at a total size.
    fn extend(&mut self, index: usize, level: usize, effort: &mut Effort) -> Result<(), GaveUp> {
        let (size, instances) = (self.entries[index].size, self.entries[index].instances.clone());
        effort.spend(1)?;
        if size.total() + 1 == level {
            for role in self.inner.edges.keys().copied().collect::<Vec<_>>() {
                let instances = self.inner.some(role, &self.entries[index], effort)?;
                self.add(Form::Some(role, index), size + Size::EXISTENTIAL, instances);
            }
        }
        for position in (0..self.simple[level - size.total()].len()).filter(|_| size.total() > 0) {
            effort.spend(3 + self.inner.len / 512)?;
            let other = self.simple[level - size.total()][position];
            let mut both = FixedBitSet::clone(&instances);
            both.intersect_with(&self.entries[other].instances);
            self.add(Form::And(index, other), size + self.entries[other].size, both);
        }
        Ok(())
    }

    fn add(&mut self, form: Form, size: Size, instances: FixedBitSet) {
        let known = self.smallest.get(&instances);
        if known.is_none_or(|&known| self.measure.rank(size) < self.measure.rank(known)) {
            let instances = Rc::new(instances);
            self.smallest.insert(instances.clone(), size);
            if matches!(form, Form::Class(_) | Form::Some(..)) {
                self.simple[size.total()].push(self.entries.len());
            }
            self.entries.push(Entry { form, size, instances });
        }
    }

    fn next_level(&mut self) {
        self.levels.push(self.entries.len());
        self.simple.push(Vec::new());
        self.cursor = 0;
    }
}
