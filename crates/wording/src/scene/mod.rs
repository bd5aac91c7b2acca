//! What a person is shown of a run, and what their replies mean. A front end only draws it.

mod card;
mod changes;
mod form;
mod grids;
mod importance;
mod picture;
mod portrait;
mod presenter;
mod totals;

pub use card::{Apart, Card, Ending, Past, Reply, Scene, SubsetOffer};
pub use grids::{Grid, GridRow, Square, grids, squares_of_domain, whole_grids};
pub use importance::Importance;
pub use picture::{Edge, Glossary, Node, Picture};
pub use portrait::{Fact, Portrait, Relation, Sketch, Things};
pub use presenter::Presenter;
pub use totals::{Total, Totals};
