//! The primal simplex method for equations and bounded variables, with the inverse of the basis kept whole.
//!
//! Column generation adds columns thousands of times to a program of a few hundred rows, and goes on from
//! the last basis. `microlp` cannot add columns, and HiGHS needs CMake and libclang to build. No proof rests on
//! this arithmetic: any prices give a true bound.

/// A smaller entry is taken for a rounding error, and never pivoted on.
const LEAST_PIVOT: f64 = 1e-7;
/// A reduced cost counts if it is below this share of the largest dual, or of 1.
const TOLERANCE: f64 = 1e-9;
/// The inverse is worked out anew after so many pivots for each row, before rounding errors add up.
const PIVOTS_PER_INVERSION: usize = 3;

/// A variable from 0 to `upper`.
pub struct Column<T> {
    /// Each with its row.
    pub entries: Vec<(usize, f64)>,
    pub cost: f64,
    pub upper: f64,
    pub place: Place,
    /// What it stands for.
    pub meaning: T,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    AtZero,
    AtUpper,
    Basic,
}

/// Rounding has made the basis singular.
pub struct Unstable;

/// Minimises the cost of columns that add up to the targets.
pub struct Simplex<T> {
    pub columns: Vec<Column<T>>,
    /// By row.
    pub duals: Vec<f64>,
    /// The arithmetic so far, roughly in multiplications.
    pub effort: usize,
    targets: Vec<f64>,
    /// The basic columns, and their values.
    basis: Vec<usize>,
    values: Vec<f64>,
    /// Column by column.
    inverse: Vec<f64>,
    pivots: usize,
}

impl<T> Simplex<T> {
    /// The columns' places have to make a feasible basis.
    pub fn new(targets: Vec<f64>, columns: Vec<Column<T>>) -> Result<Self, Unstable> {
        let mut simplex = Self {
            columns,
            duals: Vec::new(),
            effort: 0,
            targets,
            basis: Vec::new(),
            values: Vec::new(),
            inverse: Vec::new(),
            pivots: 0,
        };
        simplex.invert()?;
        Ok(simplex)
    }

    /// The basic columns, with their values.
    pub fn basics(&self) -> impl Iterator<Item = (&Column<T>, f64)> {
        self.basis.iter().map(|&column| &self.columns[column]).zip(self.values.iter().copied())
    }

    pub fn objective(&self) -> f64 {
        let full = self.columns.iter().filter(|column| column.place == Place::AtUpper);
        let all = full.map(|column| (column, column.upper)).chain(self.basics());
        all.map(|(column, value)| column.cost * value).sum()
    }

    /// What one more unit of `column` would change the objective by.
    pub fn reduced_cost(&self, column: &Column<T>) -> f64 {
        column.cost - column.entries.iter().map(|&(row, it)| self.duals[row] * it).sum::<f64>()
    }

    /// A reduced cost has to be further from 0 than this to count.
    pub fn tolerance(&self) -> f64 {
        TOLERANCE * self.duals.iter().fold(1.0, |largest, dual| dual.abs().max(largest))
    }

    /// Drops the columns at zero that are not `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(&Self, &Column<T>) -> bool) {
        let stays: Vec<bool> =
            self.columns.iter().map(|it| it.place != Place::AtZero || wanted(self, it)).collect();
        for column in &mut self.basis {
            *column = stays[..*column].iter().filter(|&&stays| stays).count();
        }
        let mut stays = stays.into_iter();
        self.columns.retain(|_| stays.next() == Some(true));
    }

    /// Pivots until no column improves the objective, or `stop` is true. Costs may have changed since the last time.
    pub fn optimise(&mut self, stop: impl Fn() -> bool) -> Result<(), Unstable> {
        self.work_out_duals();
        while let Some((column, reduced_cost)) = self.entering() {
            if stop() {
                break;
            }
            self.bring_in(column, reduced_cost)?;
            if self.pivots > PIVOTS_PER_INVERSION * self.size() {
                self.invert()?;
            }
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.targets.len()
    }

    fn entering(&mut self) -> Option<(usize, f64)> {
        let mut best = None;
        let mut most_gain = self.tolerance();
        for (number, column) in self.columns.iter().enumerate() {
            if column.place != Place::Basic {
                self.effort += column.entries.len();
                let reduced_cost = self.reduced_cost(column);
                let gain = if column.place == Place::AtZero { -reduced_cost } else { reduced_cost };
                if gain > most_gain {
                    most_gain = gain;
                    best = Some((number, reduced_cost));
                }
            }
        }
        best
    }

    /// Moves a column away from its bound, until it or a basic one meets a bound.
    fn bring_in(&mut self, entering: usize, reduced_cost: f64) -> Result<(), Unstable> {
        let direction = self.in_basis(&self.columns[entering].entries);
        let Column { upper, place, .. } = self.columns[entering];
        let sign = if place == Place::AtZero { 1.0 } else { -1.0 };

        let mut step = upper;
        let mut leaving = None;
        for (position, &entry) in direction.iter().enumerate() {
            let fall = sign * entry;
            let value = self.values[position];
            let room =
                if fall > 0.0 { value } else { self.columns[self.basis[position]].upper - value };
            if fall.abs() > LEAST_PIVOT && room.max(0.0) / fall.abs() < step {
                step = room.max(0.0) / fall.abs();
                leaving = Some(position);
            }
        }
        if step.is_infinite() {
            return Err(Unstable);
        }
        for (value, entry) in self.values.iter_mut().zip(&direction) {
            *value -= sign * step * entry;
        }

        let Some(position) = leaving else {
            self.columns[entering].place = if sign > 0.0 { Place::AtUpper } else { Place::AtZero };
            return Ok(());
        };
        let has_fallen = sign * direction[position] > 0.0;
        self.columns[self.basis[position]].place =
            if has_fallen { Place::AtZero } else { Place::AtUpper };
        self.columns[entering].place = Place::Basic;
        self.basis[position] = entering;
        self.values[position] = if sign > 0.0 { step } else { upper - step };
        self.eliminate(&direction, position);
        for (dual, column) in self.duals.iter_mut().zip(self.inverse.chunks_exact(direction.len()))
        {
            *dual += reduced_cost * column[position];
        }
        self.pivots += 1;
        Ok(())
    }

    /// The inverse times a column.
    fn in_basis(&self, entries: &[(usize, f64)]) -> Vec<f64> {
        let size = self.size();
        let mut product = vec![0.0; size];
        for &(row, entry) in entries {
            for (sum, factor) in product.iter_mut().zip(&self.inverse[row * size..][..size]) {
                *sum += entry * factor;
            }
        }
        product
    }

    /// Updates the inverse, for a column with this `direction` to take this `position`.
    fn eliminate(&mut self, direction: &[f64], position: usize) {
        for column in self.inverse.chunks_exact_mut(direction.len()) {
            if column[position] != 0.0 {
                let factor = column[position] / direction[position];
                for (entry, step) in column.iter_mut().zip(direction) {
                    *entry -= factor * step;
                }
                column[position] = factor;
                // These are done several at a time.
                self.effort += direction.len() / 4;
            }
        }
    }

    /// Works out the inverse, the values and the duals from the columns' places alone.
    fn invert(&mut self) -> Result<(), Unstable> {
        let size = self.size();
        self.inverse = vec![0.0; size * size];
        for row in 0..size {
            self.inverse[row * size + row] = 1.0;
        }
        let mut basics: Vec<_> =
            (0..self.columns.len()).filter(|&it| self.columns[it].place == Place::Basic).collect();
        basics.sort_by_key(|&column| self.columns[column].entries.len());
        let mut basis = vec![None; size];
        for column in basics {
            let direction = self.in_basis(&self.columns[column].entries);
            let vacant = (0..size).filter(|&position| basis[position].is_none());
            let largest = vacant.max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs()));
            let position =
                largest.filter(|&it| direction[it].abs() > LEAST_PIVOT).ok_or(Unstable)?;
            self.eliminate(&direction, position);
            basis[position] = Some(column);
        }
        self.basis = basis.into_iter().collect::<Option<_>>().ok_or(Unstable)?;

        let mut rest: Vec<_> = self.targets.iter().copied().enumerate().collect();
        for column in self.columns.iter().filter(|column| column.place == Place::AtUpper) {
            for &(row, entry) in &column.entries {
                rest[row].1 -= entry * column.upper;
            }
        }
        self.values = self.in_basis(&rest);
        self.work_out_duals();
        self.pivots = 0;
        Ok(())
    }

    fn work_out_duals(&mut self) {
        let costs: Vec<f64> = self.basics().map(|(column, _)| column.cost).collect();
        let dual =
            |column: &[f64]| column.iter().zip(&costs).map(|(entry, cost)| entry * cost).sum();
        self.duals = self.inverse.chunks_exact(self.size()).map(dual).collect();
        self.effort += self.inverse.len();
    }
}
