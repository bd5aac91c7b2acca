//! The best few concepts of each size.

use querent_ontology::Concept;

use crate::judge::Candidate;

#[derive(Clone)]
pub struct Beam {
    /// By size, the best first.
    rows: Vec<Vec<Candidate>>,
    /// The places in a row, up to the readable size. Past it there is one.
    pub width: usize,
    /// Past this size, a concept is only of use on the way to one that fits.
    pub readable: usize,
}

impl Beam {
    /// With one place for each size up to `largest`.
    pub fn new(readable: usize, largest: usize) -> Self {
        Self { rows: vec![Vec::new(); largest + 1], width: 1, readable }
    }

    /// Makes each row half as wide again.
    pub fn widen(&mut self) {
        self.width += self.width.div_ceil(2);
    }

    /// The loss to get below, to have a place at `size`.
    pub fn bar(&self, size: usize) -> f64 {
        let Some(row) = self.rows.get(size) else { return 0.0 };
        let smaller = self.rows[..size].iter().filter_map(|row| row.first());
        let best_smaller = smaller.map(|leader| leader.loss).fold(f64::INFINITY, f64::min);
        let loss_at = |place: usize| row.get(place).map_or(f64::INFINITY, |it| it.loss);
        if best_smaller == 0.0 {
            0.0
        } else if size > self.readable {
            loss_at(0).min(best_smaller)
        } else {
            loss_at(self.width - 1)
        }
    }

    /// Takes `candidate` if it has a place. Of concepts with the same instances, the smallest stays.
    pub fn offer(&mut self, candidate: Candidate) {
        let size = candidate.concept.symbols();
        let is_alike = |other: &Candidate| other.instances == candidate.instances;
        if candidate.loss >= self.bar(size) || self.rows[..=size].iter().flatten().any(is_alike) {
            return;
        }
        for row in &mut self.rows[size..] {
            row.retain(|other| !is_alike(other));
        }

        let width = if size > self.readable { 1 } else { self.width };
        let row = &mut self.rows[size];
        row.insert(row.partition_point(|other| other.loss <= candidate.loss), candidate);
        row.truncate(width);
    }

    /// All that have a place.
    pub fn all(&self) -> impl Iterator<Item = &Candidate> {
        self.rows.iter().flatten()
    }

    /// The best of each size.
    pub fn leaders(&self) -> impl Iterator<Item = &Candidate> {
        self.rows.iter().filter_map(|row| row.first())
    }

    /// Each that is better than all smaller ones, up to the readable size.
    pub fn front(&self) -> Vec<&Candidate> {
        let mut front: Vec<&Candidate> = Vec::new();
        for leader in self.rows.iter().take(self.readable + 1).filter_map(|row| row.first()) {
            if front.last().is_none_or(|last| leader.loss < last.loss) {
                front.push(leader);
            }
        }
        front
    }

    /// Marks all as not expanded, for a turn with larger tables.
    pub fn forget_expansions(&mut self) {
        for candidate in self.rows.iter_mut().flatten() {
            candidate.is_expanded = false;
        }
    }

    /// Marks and gives the best of each size that is not expanded. What comes of those pushes many
    /// of the others out.
    pub fn next_to_expand(&mut self) -> Vec<Concept> {
        let mut next = Vec::new();
        for row in &mut self.rows {
            if let Some(candidate) = row.iter_mut().find(|candidate| !candidate.is_expanded) {
                candidate.is_expanded = true;
                next.push(candidate.concept.clone());
            }
        }
        next
    }
}
