//! A generator that is for one half says so when it is used for the other.

use querent_generator::{Generator, OpenAtom};
use querent_oracle::Halt;

struct ForConstraints;

impl Generator for ForConstraints {}

#[test]
fn a_generator_for_constraints_fails_on_concepts() {
    let atom = OpenAtom { node: 0, symbol: 0, is_edge: false, is_suspect: false, probability: 0.5 };
    assert_eq!(ForConstraints.delete(&[atom]), Err(Halt::Failed("it is not for concepts".into())));
}
