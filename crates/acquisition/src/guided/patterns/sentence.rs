//! Says a pattern in one sentence, with the config's names for arrays and axes.

use itertools::Itertools;
use querent_vocabulary::Declaration;

use super::find::Claim;
use crate::Problem;
use crate::guided::model::traits::Trait;

const LETTERS: [&str; 4] = ["a", "b", "c", "d"];

/// Such as "Two shifts on the same day always differ".
pub fn sentence(
    Problem { vocabulary, bias, .. }: &Problem,
    claim: &Claim,
    arrays: &[usize],
    traits: &[Trait],
) -> String {
    let declarations =
        arrays.iter().map(|&array| &vocabulary.arrays()[array].declaration).collect_vec();
    let (first, relation, arity) = (declarations[0], bias.relation(claim.relation), arrays.len());
    let is_one_array = arrays.iter().all_equal();
    let is_ordered = claim.slice.is_some_and(|(axis, _)| !traits.contains(&Trait::Same { axis }))
        || traits.iter().any(|it| matches!(it, Trait::Pair { .. }));

    let mut places = traits.iter().map(|&it| place(first, it, claim.slice, arity)).collect_vec();
    let unsaid = claim.slice.filter(|&(axis, _)| !traits.contains(&Trait::Same { axis }));
    places.extend(unsaid.map(|(axis, index)| format!("with a {}", at(first, axis, index))));
    let places: String = places
        .iter()
        .enumerate()
        .map(|(number, place)| format!("{}{place}", if number == 0 { " " } else { " and " }))
        .collect();

    let letters = claim.order.iter().map(|&place| LETTERS[place]).collect_vec();
    let (formula, nouns) = (relation.show(vocabulary, &letters), plural(&first.name));
    let is_plain = is_one_array && !is_ordered;
    let statement = match formula.splitn(3, ' ').collect_vec()[..] {
        ["a" | "b", "!=", "a" | "b"] if is_plain && arity == 2 => {
            format!("Two {nouns}{places} always differ")
        }
        ["a" | "b", "==", "a" | "b"] if is_plain && arity == 2 => {
            format!("Two {nouns}{places} are always equal")
        }
        ["a" | "b", sign @ ("!=" | "=="), "a" | "b"]
            if is_one_array
                && claim.slice.is_none()
                && let Some([early, late]) = across_a_step(first, traits) =>
        {
            let verb = if sign == "!=" { "always differs from" } else { "always equals" };
            format!("The {0} {early} {verb} the next {1}'s {0} {late}", first.name, first.axis(0))
        }
        ["a", "!=", value] if is_literal(value) => format!("No {}{places} is {value}", first.name),
        ["a", "==", value] if is_literal(value) => {
            format!("Every {}{places} is {value}", first.name)
        }
        _ => format!("For {}{places}, {formula}", subject(&declarations)),
    };
    let named =
        |&scope| bias.scope(scope).iter().map(|&variable| vocabulary.name(variable)).join(" with ");
    match *claim.exceptions {
        [] => statement,
        _ => format!("{statement}, leaving aside {}", list(claim.exceptions.iter().map(named))),
    }
}

/// The two places, if the traits say "here, and there one step along the first axis".
fn across_a_step(array: &Declaration, traits: &[Trait]) -> Option<[String; 2]> {
    match *traits {
        [Trait::Apart { axis: 0, by: 1 }, Trait::Pair { axis, first, second }] => {
            Some([first, second].map(|index| at(array, axis, index)))
        }
        _ => None,
    }
}

/// Whether `text` is one number or one label.
fn is_literal(text: &str) -> bool {
    text.parse::<i64>().is_ok()
        || text.starts_with('\'') && text.ends_with('\'') && text.matches('\'').count() == 2
}

/// Gives the variables their letters, in the order of the declarations and then of the indices.
fn subject(arrays: &[&Declaration]) -> String {
    let names = || arrays.iter().map(|array| &array.name);
    let order = match arrays.len() {
        _ if names().all_unique() => "",
        2 => " (a comes first)",
        _ => " (in index order)",
    };
    match arrays {
        [only] => format!("every {} a", only.name),
        [first, ..] if names().all_equal() => {
            let count = ["two", "three", "four"][arrays.len() - 2];
            format!(
                "any {count} {} {}{order}",
                plural(&first.name),
                list(LETTERS[..arrays.len()].iter())
            )
        }
        _ => format!(
            "any {}{order}",
            list(names().zip(LETTERS).map(|(name, letter)| format!("{name} {letter}")))
        ),
    }
}

fn place(array: &Declaration, it: Trait, slice: Option<(usize, usize)>, arity: usize) -> String {
    let (name, names) = (|axis| array.axis(axis), |axis| plural(&array.axis(axis)));
    match it {
        Trait::Same { axis } => match slice {
            Some((sliced, index)) if sliced == axis => at(array, axis, index),
            _ => format!("{} the same {}", preposition(&name(axis)), name(axis)),
        },
        Trait::At { axis, index } => at(array, axis, index),
        Trait::Distinct { axis } => {
            format!("{} different {}", preposition(&name(axis)), names(axis))
        }
        Trait::Apart { axis, by: 1 } if arity == 2 => {
            format!("{} adjacent {}", preposition(&name(axis)), names(axis))
        }
        Trait::Apart { axis, by } if arity == 2 => format!("exactly {by} {} apart", names(axis)),
        Trait::Apart { axis, by } => {
            format!("whose {} differ by {by} from each to the next", names(axis))
        }
        Trait::Next { axis, back } => {
            format!("with b one {} {} a", name(axis), if back { "before" } else { "after" })
        }
        Trait::Near { axis } => format!("at most 2 {} apart", names(axis)),
        Trait::Block { axis, size } => format!("in the same block of {size} {}", names(axis)),
        Trait::Pair { axis, first, second } => {
            format!("with a {} and b {}", at(array, axis, first), at(array, axis, second))
        }
        Trait::Diagonal { axes: [x, y] } => {
            format!("on one diagonal of {} and {}", names(x), names(y))
        }
    }
}

fn at(array: &Declaration, axis: usize, index: usize) -> String {
    let name = array.axis(axis);
    match array.headings.get(axis).and_then(|headings| headings.get(index)) {
        Some(heading) if preposition(&name) == "on" => format!("on {heading}"),
        Some(heading) => format!("in {name} \"{heading}\""),
        None => format!("{} {name} {index}", preposition(&name)),
    }
}

fn preposition(axis: &str) -> &'static str {
    if axis.to_lowercase().ends_with("day") { "on" } else { "in" }
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if noun.chars().count() <= 2 => format!("{noun} values"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["ss", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => {
            format!("{noun}es")
        }
        _ if noun.ends_with('s') => noun.to_owned(),
        _ => format!("{noun}s"),
    }
}

/// Such as "a, b and c".
fn list(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items = items.map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
