//! The plugin's side of the boundary: wraps the safe traits, and keeps panics from crossing.

mod logs;
mod view;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RResult, RSlice, RStr, RString, RVec};

use crate::abi::*;
use crate::description::{Description, Role};
use crate::{Generator, Halt, Kind, Mistake, Oracle, Plugin, Question, Setup, Vocabulary};

/// The kinds of question that every version of the program knows.
const FIRST_KINDS: [Kind; 4] = [Kind::Membership, Kind::Partial, Kind::Rule, Kind::Equivalence];

pub fn oracle<P: Plugin + Oracle>() -> EntryRef {
    extern "C" fn describe<P: Plugin>() -> RString {
        description::<P>(Role::Oracle)
    }
    extern "C" fn start<P: Plugin + Oracle>(
        setup: RStr<'_>,
        stop: StopBox,
    ) -> RResult<Started, AbiRefusal> {
        started(&setup, stop, |plugin: P, skips_unknown_kinds| {
            let mut accepts = plugin.accepts();
            accepts.retain(|&kind| skips_unknown_kinds || FIRST_KINDS.contains(&kind));
            let accepts = to_json(&accepts);
            Started::Oracle(OracleBox::from_value(Guarded(Some(plugin)), TD_Opaque), accepts)
        })
    }
    Entry { describe: describe::<P>, forward_logs: logs::forward, start: start::<P> }
        .leak_into_prefix()
}

pub fn generator<P: Plugin + Generator>() -> EntryRef {
    extern "C" fn describe<P: Plugin>() -> RString {
        description::<P>(Role::Generator)
    }
    extern "C" fn start<P: Plugin + Generator>(
        setup: RStr<'_>,
        stop: StopBox,
    ) -> RResult<Started, AbiRefusal> {
        started(&setup, stop, |plugin: P, _| {
            Started::Generator(GeneratorBox::from_value(Guarded(Some(plugin)), TD_Opaque))
        })
    }
    Entry { describe: describe::<P>, forward_logs: logs::forward, start: start::<P> }
        .leak_into_prefix()
}

fn description<P: Plugin>(role: Role) -> RString {
    let options =
        P::OPTIONS.iter().map(|&(name, effect)| (name.to_owned(), effect.to_owned())).collect();
    to_json(&Description { role, about: P::ABOUT.to_owned(), options })
}

fn started<P: Plugin>(
    setup: &str,
    stop: StopBox,
    wrap: impl FnOnce(P, bool) -> Started,
) -> RResult<Started, AbiRefusal> {
    let start = || {
        let failed = |cause: String| AbiRefusal::Failed(cause.into());
        let refused = |Mistake { offset, message }| AbiRefusal::Mistake(offset, message.into());
        let WireSetup { declarations, ontology, options, folder, seed, data, skips_unknown_kinds } =
            serde_json::from_str(setup).map_err(|error| failed(error.to_string()))?;
        let mut vocabulary = Vocabulary::default();
        for declaration in declarations {
            vocabulary.declare(declaration).map_err(failed)?;
        }
        for data in data {
            vocabulary.add_data(data).map_err(failed)?;
        }
        let should_stop = Arc::new(move || stop.should_stop());
        let setup =
            Setup { vocabulary, ontology, options: options.into(), folder, seed, should_stop };
        let options = querent_settings::parse(&setup.options).map_err(refused)?;
        P::start(options, setup).map(|plugin| wrap(plugin, skips_unknown_kinds)).map_err(refused)
    };
    caught(start).unwrap_or_else(|cause| Err(AbiRefusal::Failed(cause.into()))).into()
}

fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic
            .downcast_ref::<&str>()
            .copied()
            .or(panic.downcast_ref::<String>().map(String::as_str));
        format!("it panicked: {}", message.unwrap_or("no message"))
    })
}

/// Empty only while it is dropped.
struct Guarded<P>(Option<P>);

impl<P> Guarded<P> {
    fn call<T>(&mut self, work: impl FnOnce(&mut P) -> Result<T, Halt>) -> RResult<T, AbiHalt> {
        let outcome = caught(|| work(self.0.as_mut().expect("it is not being dropped")));
        outcome.unwrap_or_else(|cause| Err(Halt::Failed(cause))).map_err(AbiHalt::from).into()
    }
}

impl<P> Drop for Guarded<P> {
    fn drop(&mut self) {
        caught(|| drop(self.0.take())).ok();
    }
}

impl<P: Plugin + Oracle> AbiOracle for Guarded<P> {
    fn ask_membership(&mut self, assignment: RSlice<'_, Pair>) -> RResult<AbiAnswer, AbiHalt> {
        self.call(|oracle| {
            oracle.ask(&Question::Membership(from_pairs(&assignment))).map(Into::into)
        })
    }

    fn ask(&mut self, question: RStr<'_>) -> RResult<AbiAnswer, AbiHalt> {
        self.call(|oracle| {
            let question: Question =
                serde_json::from_str(&question).map_err(|error| Halt::Failed(error.to_string()))?;
            oracle.ask(&question).map(Into::into)
        })
    }

    fn grounds(&mut self) -> RResult<RString, AbiHalt> {
        self.call(|oracle| Ok(to_json(&oracle.grounds())))
    }

    fn reference(&mut self) -> RResult<RString, AbiHalt> {
        self.call(|oracle| Ok(to_json(&oracle.reference())))
    }

    /// Since 1.1.
    fn figures(&mut self) -> ROption<RString> {
        self.call(|plugin| Ok(to_json(&plugin.figures()))).ok()
    }
}

impl<P: Plugin + Generator> AbiGenerator for Guarded<P> {
    fn delete(&mut self, open: RSlice<'_, AbiOpenAtom>) -> RResult<RVec<u32>, AbiHalt> {
        let open: Vec<_> = open.iter().map(|&atom| atom.into()).collect();
        self.call(|generator| generator.delete(&open).map(Into::into))
    }

    fn propose(
        &mut self,
        open: RSlice<'_, AbiOpenCell>,
        view: ViewRef<'_>,
    ) -> RResult<ROption<RVec<Pair>>, AbiHalt> {
        let mut view =
            view::Remote { open: open.iter().map(|&cell| cell.into()).collect(), host: view };
        self.call(|generator| generator.propose(&mut view).map(to_proposal))
    }

    /// Since 1.1.
    fn figures(&mut self) -> ROption<RString> {
        self.call(|plugin| Ok(to_json(&plugin.figures()))).ok()
    }
}
