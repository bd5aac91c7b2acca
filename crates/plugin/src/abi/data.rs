//! The C-layout twins of the safe types, and the conversions both ways.
//!
//! Loading a plugin compares the names of these types and of their fields, so none may be renamed.

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RString, RVec};
use querent_generator::{OpenAtom, OpenCell, Search, Target, Weight};
use querent_oracle::{Answer, Halt};
use querent_vocabulary::{Assignment, VarId};

/// Implements `From` in both directions with one expression, in which two names that the caller
/// picks stand for the type that is converted and the type that it becomes.
macro_rules! both_ways {
    ($one:ident, $other:ident, $($conversion:tt)*) => {
        one_way!($one => $other, $($conversion)*);
        one_way!($other => $one, $($conversion)*);
    };
}

macro_rules! one_way {
    ($source:ident => $target:ident, |$value:ident, $from:ident, $to:ident| $conversion:expr) => {
        impl From<$source> for $target {
            fn from($value: $source) -> Self {
                #[allow(unused_imports)]
                use {$source as $from, $target as $to};
                $conversion
            }
        }
    };
}

/// Declares the twin of a struct of plain numbers, or of an enum, with its conversions.
macro_rules! twin {
    (struct $twin:ident = $safe:ident { $($field:ident: $type:ty),* }) => {
        #[repr(C)]
        #[derive(StableAbi, Clone, Copy)]
        pub struct $twin { $($field: $type),* }

        both_ways!($twin, $safe, |value, Old, New| New { $($field: value.$field),* });
    };
    (enum $twin:ident = $safe:ident { $($variant:ident $(($inner:ident: $type:ty))?),* }) => {
        #[repr(u8)]
        #[derive(StableAbi)]
        pub enum $twin { $($variant $(($type))?),* }

        both_ways!($twin, $safe, |value, Old, New| match value {
            $(Old::$variant $(($inner))? => New::$variant $(($inner.into()))?),*
        });
    };
}

twin!(struct AbiOpenCell = OpenCell { group: u32, scopes: u32, arity: u32, candidates: u32, share: f32, probability: f32 });
twin!(struct AbiOpenAtom = OpenAtom { node: u32, symbol: u32, is_edge: bool, is_suspect: bool, probability: f32 });
twin!(struct AbiTarget = Target { open: u32, nth: u32 });
twin!(struct AbiWeight = Weight { gain: f32, cost: f32 });
twin!(enum AbiAnswer = Answer { Yes, No, Unknown });

#[repr(u8)]
#[derive(StableAbi)]
pub enum AbiHalt {
    Stopped(RString),
    Failed(RString),
}

impl From<Halt> for AbiHalt {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Failed(cause) => Self::Failed(cause.into()),
            // Only the program keeps answers, so a plugin cannot have a run start again.
            other => Self::Stopped(other.to_string().into()),
        }
    }
}

impl From<AbiHalt> for Halt {
    fn from(halt: AbiHalt) -> Self {
        match halt {
            AbiHalt::Stopped(reason) => Self::Stopped(reason.into()),
            AbiHalt::Failed(cause) => Self::Failed(cause.into()),
        }
    }
}

/// A variable's number, and its value.
#[repr(C)]
#[derive(StableAbi, Clone, Copy)]
pub struct Pair(u32, i64);

pub fn to_pairs(assignment: &Assignment) -> RVec<Pair> {
    assignment.pairs().iter().map(|&(variable, value)| Pair(variable.0, value)).collect()
}

pub fn from_pairs(pairs: &[Pair]) -> Assignment {
    pairs.iter().map(|&Pair(variable, value)| (VarId(variable), value)).collect()
}

pub fn to_proposal(proposal: Option<Assignment>) -> ROption<RVec<Pair>> {
    proposal.as_ref().map(to_pairs).into()
}

pub fn from_proposal(proposal: ROption<RVec<Pair>>) -> Option<Assignment> {
    proposal.into_option().map(|pairs| from_pairs(&pairs))
}

#[repr(C)]
#[derive(StableAbi)]
pub struct AbiSearch {
    through: AbiTarget,
    weights: RVec<AbiWeight>,
    budget: f32,
    complete: bool,
    effort: u32,
}

both_ways!(AbiSearch, Search, |search, Old, New| New {
    through: search.through.into(),
    weights: search.weights.into_iter().map(Into::into).collect(),
    budget: search.budget,
    complete: search.complete,
    effort: search.effort,
});

/// Why a plugin did not start.
#[repr(u8)]
#[derive(StableAbi)]
pub enum AbiRefusal {
    /// At this offset in its options.
    Mistake(usize, RString),
    Failed(RString),
}
