//! How common each kind of rule is taken to be: every prior of the catalogue, in one table.
//!
//! They are judgements about rosters, timetables and puzzles, and not measured frequencies. They order
//! the questions and decide what a large problem leaves out, and no conclusion rests on one alone.
//!
//! A *chance* stands alone. A *plausibility* is a factor on one, and 1 is the usual case.

/// Limits on counts, sums and runs. The plausibilities of a quantity's cut, values and kind multiply.
pub mod quantity {
    /// The chance that a kind of plausibility 1 has an upper limit; and likewise a lower one.
    pub const CHANCE: f32 = 0.15;
    /// That a limit holds for just one row, or for just one of several like values.
    pub const ONE_SLICE: f32 = 0.03;
    /// That the members of a family have limits of their own.
    pub const OWN_LIMITS: f32 = 0.15;

    pub const SUM: f32 = 0.7;
    pub const DISTINCT: f32 = 0.07;
    /// Nobody gives data that no rule needs.
    pub const SUM_OF_DATA: f32 = 1.5;
    pub const WEIGHTED_BY_DATA: f32 = 1.2;
    pub const ACROSS_ARRAYS: f32 = 0.4;
    pub const DIAGONALS: f32 = 0.3;

    /// The days on which a value occurs in some slot, and the same along another axis.
    pub const COUNT_OF_DAYS: f32 = 0.5;
    pub const COUNT_OF_POSITIONS: f32 = 0.03;
    pub const COUNT_OF_WEEKENDS: f32 = 0.6;
    pub const COUNT_OF_WEEKS: f32 = 0.03;
    /// Those last two are so many times rarer for one duty than for all work.
    pub const RARITY_OF_PERIODS_OF_ONE_DUTY: f32 = 5.0;

    pub const RUN_OF_DAYS: f32 = 1.0;
    pub const RUN_OF_VARIABLES: f32 = 0.3;
    pub const RUN_OF_WIDE_UNITS: f32 = 0.02;
    /// Further factors on those three.
    pub const RUN_OF_ONE_DUTY: f32 = 0.6;
    pub const RUN_WITHOUT: f32 = 0.2;

    /// Where two rows agree, and two days.
    pub const AGREEMENT: f32 = 0.4;
    pub const AGREEMENT_OF_DAYS: f32 = 0.01;
    /// A further factor, for agreement on any value.
    pub const AGREEMENT_ON_ANYTHING: f32 = 0.9;
}

/// The plausibility of counting some values.
pub mod values {
    pub const EACH_LABEL: f32 = 1.0;
    pub const EACH_NUMBER: f32 = 0.7;
    /// All but time off.
    pub const ALL_WORK: f32 = 1.2;
    pub const TWO_TOGETHER: f32 = 0.02;
}

/// The plausibility of a way to cut one axis.
pub mod cut {
    /// Single positions, and the whole axis.
    pub const PLAIN: f32 = 1.0;
    pub const WEEKS: f32 = 0.7;
    pub const WEEKS_FROM_MONDAY: f32 = 0.2;
    pub const ALL_WEEKENDS: f32 = 0.2;
    pub const EACH_WEEKEND: f32 = 0.08;
    pub const ALL_WEEKDAYS: f32 = 0.03;
    /// As many blocks as each has positions, as in a Sudoku.
    pub const SQUARE_BLOCKS: f32 = 0.3;
    pub const OTHER_BLOCKS: f32 = 0.02;
    /// Those of a week; and any in a sequence, which has little other structure.
    pub const NATURAL_WINDOWS: f32 = 0.15;
    pub const OTHER_WINDOWS: f32 = 0.04;
}

/// The plausibility of a region, by the axes that it spans.
pub mod extent {
    pub const LINE: f32 = 1.0;
    /// Where the values are people: a person's load over all slots and days.
    pub const WHOLE_LOAD: f32 = 1.0;
    /// A day's load is mostly said as "not twice".
    pub const PART_OF_A_LOAD: f32 = 0.4;
    /// A total over people and days mostly follows from the rules for each.
    pub const ACROSS_PEOPLE: f32 = 0.05;
    /// It makes up for counting the rarity of blocks once for each axis.
    pub const BLOCKS_ON_ALL_AXES: f32 = 3.0;
    pub const OTHER: f32 = 0.5;
}

/// The plausibility that a rule picks its scopes by their positions on one axis.
pub mod stance {
    /// For one variable.
    pub const EVERYWHERE: f32 = 1.0;
    pub const AT_ONE_POSITION: f32 = 0.4;

    /// For several.
    pub const ANY: f32 = 0.8;
    /// A rule about any two days, or any two people, is mostly better said as a count.
    pub const ANY_DAYS_OR_PEOPLE: f32 = 0.1;
    pub const ANY_IF_UNEVEN: f32 = 0.1;
    pub const SAME: f32 = 1.0;
    pub const SAME_AT_ONE_POSITION: f32 = 0.05;
    pub const NAMED_ON_A_SHORT_AXIS: f32 = 0.4;
    pub const NAMED_ON_A_LONG_AXIS: f32 = 0.01;
    pub const NEXT_DAY: f32 = 1.0;
    pub const NEXT: f32 = 0.5;
    pub const NEXT_BUT_ONE: f32 = 0.1;
    pub const A_WEEK_APART: f32 = 0.05;
    pub const FURTHER_APART: f32 = 0.005;
    /// A week, or the block of a Sudoku.
    pub const NATURAL_BLOCK: f32 = 0.5;
    pub const OTHER_BLOCK: f32 = 0.03;

    /// For either.
    pub const WEEKDAY: f32 = 0.1;
    pub const WEEKEND: f32 = 0.3;

    /// Sets of scopes that are less plausible than this are not worth keeping.
    pub const LEAST: f32 = 0.002;
}

/// The chance that a relation holds on its most plausible set of scopes. That of a kind of tuple is
/// shared among the tuples with the same first value.
pub mod relation {
    pub const BARRED_LABEL: f32 = 0.03;
    pub const BARRED_NUMBER: f32 = 0.005;
    /// A factor on those two, for a value that is required.
    pub const REQUIRED: f32 = 0.5;
    pub const LEAST_OR_MOST: f32 = 0.03;

    pub const DIFFERENT: f32 = 0.4;
    /// With two values, or with codes for duties, many variables have the same.
    pub const DIFFERENT_IF_SHARED: f32 = 0.02;
    pub const EQUAL: f32 = 0.02;
    pub const ASCENDING: f32 = 0.1;
    pub const DESCENDING: f32 = 0.05;
    pub const LEAST_GAP: f32 = 0.03;
    pub const OFF_THE_DIAGONAL: f32 = 0.1;
    pub const BARRED_PAIR_OF_DUTIES: f32 = 0.5;
    pub const BARRED_PAIR: f32 = 0.03;
    pub const ACROSS_DOMAINS: f32 = 0.05;

    pub const BARRED_TRIPLE: f32 = 0.01;
}

/// How many relations of a kind are expected to hold at just one place.
pub mod one_offs {
    /// So many times the chance of a barred value: wishes and absences are common.
    pub const PER_BARRED_VALUE: f32 = 30.0;
    pub const LEAST_OR_MOST: f32 = 0.3;
    pub const COMPARISONS: f32 = 0.5;
    pub const PAIRS: f32 = 0.3;
    /// In a plain list of options, most rules are that one needs or excludes another.
    pub const PAIRS_OF_OPTIONS: f32 = 3.0;
    pub const TRIPLES: f32 = 0.1;

    /// No relation is expected on one particular scope with more than this chance.
    pub const MOST_ON_ONE_SCOPE: f32 = 0.02;
    /// The chance of a rule on one particular scope that nothing points to.
    pub const UNSUSPECTED: f32 = 1e-4;
}

/// The chance that a rule is the reason for a rejection that the catalogue did not explain. The more a
/// form forbids, the simpler it is.
pub mod growth {
    pub const EQUALITY: f32 = 0.1;
    pub const QUANTITY: f32 = 0.05;
    pub const LINEAR: f32 = 0.05;
    pub const LEAST_GAP: f32 = 0.05;
    pub const TOTAL_OF_ZERO: f32 = 0.05;
    pub const DISTANCE: f32 = 0.03;
    pub const OTHER_TOTAL: f32 = 0.02;
    pub const SAME_BLOCK: f32 = 0.02;
    pub const TUPLE: f32 = 0.01;
    /// That a rule which holds at one place holds at all like places.
    pub const LIKE_PLACES: f32 = 0.3;
}

/// The chance of a candidate of a language that has not been enough.
pub mod language {
    /// One that was learned in it.
    pub const BELIEVED: f32 = 0.6;
    pub const OTHER: f32 = 0.02;
    /// A side of a quantity that an earlier model limited. It is enough to be tested, and too little to be blamed unseen.
    pub const ONCE_LIMITED: f32 = 0.1;
    /// What the teacher has stated needs no prior, but its logarithm has to be finite.
    pub const STATED: f32 = f32::MIN_POSITIVE;
}
