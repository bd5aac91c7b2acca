//! The ids of classes, properties and individuals.

/// A kind of thing that has an IRI. The ids of each kind count from 0.
pub trait Entity: Copy + Ord + From<usize> {
    /// What messages call it.
    const KIND: &'static str;
    #[doc(hidden)]
    const TABLE: usize;

    /// Its number.
    fn index(self) -> usize;
}

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident = $table:literal, $kind:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl Entity for $name {
            const KIND: &'static str = $kind;
            const TABLE: usize = $table;

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

entities! {
    /// A named class other than `owl:Thing` and `owl:Nothing`.
    ClassId = 0, "class";
    /// An object property.
    RoleId = 1, "object property";
    /// A data property.
    PropertyId = 2, "data property";
    /// An individual, named or blank.
    IndividualId = 3, "individual";
}
