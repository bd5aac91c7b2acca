//! The values of data properties, and tests on them, after section 4 of OWL 2's structural
//! specification.

mod datatypes;
mod literal;
mod meaning;
mod moment;
mod test;

pub(crate) use datatypes::{Part, Shape, Space, datatype, known_datatypes};
pub use literal::Value;
pub use moment::Moment;
pub use test::{Facet, Test};
