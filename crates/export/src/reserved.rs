//! The names that a variable or a label cannot have in each language.
//!
//! `tests/outside/test_export_names.py` tries every word of the targets' own libraries against these.

use crate::format::Format;

/// MiniZinc's keywords and FlatZinc's, and the one constant that is built in.
const MINIZINC_KEYWORDS: &str = "ann annotation any array bool case constraint default diff div \
    else elseif endif enum false float function if in include infinity int intersect let list \
    maximize minimize mod not of op opt output par predicate record satisfy set show \
    show_cond solve string subset superset symdiff test then true tuple type union var \
    variant_record where xor";

/// What its libraries declare without arguments, as functions have names apart from variables:
/// the standard library with `globals.mzn`, Gecode's, and the one for linear solvers.
const MINIZINC_LIBRARIES: &str = "add_to_output annotated_expression anti_first_fail \
    array_check_form bounds bounds_propagation cache_result complete computed_domain debug_mode \
    dom_w_deg domain domain_change_constraint domain_propagation empty_annotation first_fail \
    impact indomain input_order is_defined_var is_reverse_map largest max_regret maybe_partial \
    most_constrained no_cse no_output occurrence output_only output_var restart_none smallest \
    value_propagation var_is_introduced NEURON_TYPE NT_LINEAR NT_RELU NT_SOFTPLUS NT_STEP \
    \
    activity_max activity_min activity_size_max activity_size_min afc_max afc_min afc_size_max \
    afc_size_min random \
    \
    CumulativeSolverConfig MIP_cut MIP_lazy MinMaxGeneral OrbisackAlwaysModelConstraint \
    OrbisackSolverConfig OrbitopeSolverConfig QuadrFloat QuadrFloatSolverConfig QuadrInt \
    QuadrIntCard QuadrIntFinal QuadrIntSolverConfig UseCPLexLesseq UseCumulative UseOrbisack \
    UseOrbitope fAuxFloatEqOLD00 fAuxIntEqOLD00 fAvoidNI fAvoidNewInts fElementCutsXZ \
    fElementCutsXZB fIndConstr fIntTimesBool fMinimumCutsXZ fMinimumCutsXZB fNewVarsInAuxEq \
    fPostproDom_AUX fPostproDom_DIFF fPostprocessDomains fUseXBZCutGen fXBZCutGen fXBZCuts01 \
    float_EPS float_lt_EPS lazy_constraint nSECcuts user_cut";

/// How the families of names start that those libraries add to from one version to the next,
/// and the names that the compiler makes up.
const MINIZINC_FAMILIES: &str =
    "mzn_ MZN_ fMZN_ nMZN_ fMIP ctx_ promise_ indomain_ outdomain_ X_INTRODUCED_";

const PYTHON_KEYWORDS: &str = "False None True and as assert async await break class continue \
    def del elif else except finally for from global if import in is lambda nonlocal not or pass \
    raise return try while with yield";

/// What our module defines or calls. Python has one set of names for functions and variables.
const PYTHON_IN_USE: &str = "cp np model variables abs int len max min print range zip \
    different_values has_long_run has_short_run level_among runs_at_least runs_at_most \
    sliding_sum weighted worth_of";

/// Those of the specification, which its parser refuses as ids.
const XCSP3_KEYWORDS: &str = "E PI abs acos add and asin atan card convex cos cosh diff dist div \
    djoint eq exp fdiv fmod ge gt hull if iff imp in inter le ln log lt max min mod mul ne neg \
    not notin nroot or others pow sdiff set sin sinh sqr sqrt sub subseq subset supseq supset tan \
    tanh union xor";

/// Whether `name` means something already.
pub fn is_word(format: Format, name: &str) -> bool {
    let lists: &[&str] = match format {
        Format::MiniZinc => &[MINIZINC_KEYWORDS, MINIZINC_LIBRARIES],
        Format::CpmPy => &[PYTHON_KEYWORDS, PYTHON_IN_USE],
        Format::Xcsp3 => &[XCSP3_KEYWORDS],
    };
    lists.iter().flat_map(|list| list.split_whitespace()).any(|word| word == name)
}

/// Whether `name` may mean something in a later version. With a number at its end it does not.
pub fn is_in_family(format: Format, name: &str) -> bool {
    let mut starts = MINIZINC_FAMILIES.split_whitespace();
    format == Format::MiniZinc && starts.any(|start| name.starts_with(start))
}
