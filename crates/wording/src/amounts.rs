//! Limits and `all_different` on any array, in terms of its name and its axes.

use itertools::Itertools;
use querent_rules::{Amount, Counted, Parts, Slice};
use querent_vocabulary::{Interval, Of};

use crate::axes::{Choice, Extent, Sheet, cell_name};
use crate::english::{self, framed, list, plural, words};

/// What a least for a run leaves out.
pub const AT_THE_ENDS: &str = "though it may be shorter at the very start or end";

/// A quantity in words.
pub struct Subject {
    /// Such as "in each row".
    pub context: String,
    /// Such as "the number of different values".
    pub noun: String,
}

pub fn sentence(sheet: &Sheet, amount: &Amount, limits: Interval) -> Option<String> {
    let Subject { context, noun } = subject(sheet, amount)?;
    let sentence = framed(&context, &format!("{noun} is {}", english::limits(limits)));
    let has_exemption = amount.of == Of::Run && limits.least.is_some();
    Some(if has_exemption { format!("{sentence}, {AT_THE_ENDS}") } else { sentence })
}

pub fn all_different(sheet: &Sheet, group: &[Slice]) -> Option<String> {
    let (context, cells) = cells(sheet, group)?;
    Some(framed(&context, &format!("{cells} are all different")))
}

/// `None` if the ranges are too tangled.
pub fn subject(sheet: &Sheet, amount: &Amount) -> Option<Subject> {
    let values = values(sheet, &amount.counted);
    let with = if amount.none { "without" } else { "with" };
    let (context, units) = match &amount.parts {
        Parts::Pairs(sides) => return agreement(sheet, amount, sides),
        Parts::Cells(slices) => cells(sheet, slices)?,
        Parts::Steps { first, axis, steps } => steps_along(sheet, first, *axis, steps)?,
        Parts::Units(units) if sheet.rule.ranges.iter().all(|range| range.axis.is_none()) => {
            let unit = |slices: &Vec<Slice>| format!("({})", names(sheet, slices));
            (String::new(), format!("the groups {}", list(units.iter().map(unit), "and")))
        }
        Parts::Units(_) => return None,
    };
    let weight = amount
        .weight_data(sheet.vocabulary)
        .map(|(data, axis)| (data.name.replace('_', " "), axis));
    let worth = amount.worth_data(sheet.vocabulary).map(|data| data.name.replace('_', " "));
    let noun = match (amount.of, weight, worth) {
        (Of::Distinct, ..) => format!("the number of different values among {units}"),
        (Of::Run, ..) => format!("the length of each unbroken stretch of {units} {with} {values}"),
        (Of::Count, Some((name, axis)), _)
            if !amount.none && sheet.rule.condition.slices()[0].spanned() == [axis] =>
        {
            format!("the total {name} of the {} with {values}", plural(&sheet.axis(axis)))
        }
        (Of::Count, ..) => {
            format!("the number of {units} {with} {values}{}", weights(sheet, amount))
        }
        (_, _, Some(name)) if sheet.layout.people.is_some() => {
            format!("the total of the {name}{}", weights(sheet, amount))
        }
        (_, _, Some(name)) => format!("the total {name} of {units}{}", weights(sheet, amount)),
        _ => format!("the sum of {units}{}{}", worths(sheet, amount), weights(sheet, amount)),
    };
    let is_whole_and_listed =
        sheet.layout.people.is_some() && amount.of == Of::Sum && units.contains(',');
    let noun = if is_whole_and_listed { format!("{noun}, over {units},") } else { noun };
    Some(Subject {
        context,
        noun: noun
            .replacen(" of the the ", " of the ", 1)
            .replacen("number of the ", "number of ", 1)
            .replacen("stretch of the ", "stretch of ", 1),
    })
}

/// Where some slices are, and what to call their variables.
fn cells(sheet: &Sheet, slices: &[Slice]) -> Option<(String, String)> {
    if let [slice] = slices {
        let noun = if sheet.layout.people.is_some() { "entry".into() } else { sheet.noun() };
        return Some((sheet.context(slice, &[]), format!("the {}", plural(&noun))));
    } else if slices.iter().flat_map(|slice| &slice.spans).any(|span| span.range.is_some()) {
        return None;
    }
    let diagonal = diagonal(sheet, slices)
        .map(|it| (format!("on the {it}"), format!("the {}", plural(&sheet.noun()))));
    Some(diagonal.unwrap_or_else(|| (String::new(), names(sheet, slices))))
}

/// Each variable of slices that have no ranges.
fn names(sheet: &Sheet, slices: &[Slice]) -> String {
    let variables = slices.iter().flat_map(|slice| slice.variables(sheet.vocabulary, &[]));
    list(variables.map(|variable| cell_name(sheet.vocabulary, variable)), "and")
}

fn diagonal(sheet: &Sheet, slices: &[Slice]) -> Option<&'static str> {
    let side = slices.len();
    if sheet.declaration.shape != [side, side] || slices.iter().any(|it| it.array != sheet.array) {
        return None;
    }
    let runs_to = |column: &dyn Fn(i64) -> i64| {
        let mut cells = slices.iter().zip(0..);
        cells.all(|(slice, row)| {
            slice.spans[0].offsets == [row] && slice.spans[1].offsets == [column(row)]
        })
    };
    let from_left = runs_to(&|row| row).then_some("diagonal from the top left");
    from_left.or(runs_to(&|row| side as i64 - 1 - row).then_some("diagonal from the top right"))
}

/// The stretches of `axis` that units along it take together, and their extent.
pub fn steps_extent(
    sheet: &Sheet,
    first: &Slice,
    axis: usize,
    steps: &[i64],
) -> Option<(String, Extent)> {
    let span = &first.spans[axis];
    let moved = |step: &i64| span.offsets.iter().map(|offset| offset + step).collect_vec();
    if span.offsets.len() == 1 {
        let mut all = first.clone();
        all.spans[axis].offsets = steps.iter().flat_map(moved).collect();
        return Some((sheet.axis(axis), sheet.extent(&all, axis)));
    }
    let stretches = steps.iter().map(moved).collect_vec();
    let period = sheet.period(axis, &stretches).filter(|_| span.range.is_none())?;
    Some((period, Extent::Whole))
}

fn steps_along(
    sheet: &Sheet,
    first: &Slice,
    axis: usize,
    steps: &[i64],
) -> Option<(String, String)> {
    let others = sheet.context(first, &[axis]);
    if let Some((unit, extent)) = steps_extent(sheet, first, axis, steps) {
        let context =
            [others, sheet.place(axis, &extent)].into_iter().filter(|it| !it.is_empty()).join(", ");
        return Some((context, format!("the {}", units(&unit))));
    }
    first.spans[axis].range.is_none().then_some(())?;
    let stretch =
        |&step: &i64| sheet.positions(axis, &first.moved(axis, step).spans[axis].offsets, "with");
    Some((others, format!("the stretches {}", list(steps.iter().map(stretch), "and"))))
}

/// The plural of a unit such as "day", or "week from Monday to Sunday".
pub fn units(unit: &str) -> String {
    let (noun, rest) =
        unit.split_once(" from ").map_or((unit, None), |(noun, rest)| (noun, Some(rest)));
    rest.map_or(plural(noun), |rest| format!("{} from {rest}", plural(noun)))
}

/// Two slices that differ on one axis: that axis, and such as "any two rows".
pub fn two_lines(sheet: &Sheet, [firsts, seconds]: &[Vec<Slice>; 2]) -> Option<(usize, String)> {
    let ([one], [other]) = (firsts.as_slice(), seconds.as_slice()) else { return None };
    let differing = one.spans.iter().zip(&other.spans).positions(|(a, b)| a != b);
    let axis = differing.exactly_one().ok().filter(|_| one.array == other.array)?;
    let nouns =
        if sheet.layout.people == Some(axis) { "people".into() } else { plural(&sheet.axis(axis)) };
    let lines = match (one.spans[axis].range, other.spans[axis].range) {
        _ if one.spanned().contains(&axis) || other.spanned().contains(&axis) => return None,
        (None, None) => {
            list([one, other].map(|it| sheet.positions(axis, &it.spans[axis].offsets, "")), "and")
        }
        (Some(first), Some(second)) if sheet.rule.ranges[second].after == Some(first) => {
            match sheet.extent(one, axis) {
                Extent::Each(choice) if choice.is_all() => format!("any two {nouns}"),
                _ => format!(
                    "any two of {}",
                    sheet.positions(axis, &sheet.rule.ranges[first].numbers, "and")
                ),
            }
        }
        _ => return None,
    };
    Some((axis, lines))
}

fn agreement(sheet: &Sheet, amount: &Amount, sides: &[Vec<Slice>; 2]) -> Option<Subject> {
    let same = match &amount.counted {
        Counted::Listed(values) if values.is_empty() => format!("the same {}", sheet.noun()),
        Counted::Listed(values) if values.len() > 1 => {
            format!("the same one of {}", list(values.iter().map(|&it| sheet.value(it)), "and"))
        }
        counted => values(sheet, counted),
    };
    let Some((axis, lines)) = two_lines(sheet, sides) else {
        sheet.rule.ranges.iter().all(|range| range.axis.is_none()).then_some(())?;
        let pairs = amount
            .parts
            .units()
            .iter()
            .map(|pair| format!("({})", names(sheet, pair)))
            .collect_vec();
        let noun =
            format!("the number of pairs among {} in which both have {same}", list(pairs, "and"));
        return Some(Subject { context: String::new(), noun });
    };
    let places = match *sides[0][0].spanned() {
        [spanned] => plural(&sheet.axis(spanned)),
        _ => "places".into(),
    };
    let noun = format!("the number of {places} where {lines} both have {same}");
    Some(Subject { context: sheet.context(&sides[0][0], &[axis]), noun })
}

/// Such as "the value 1", "E or L", or "any one value".
fn values(sheet: &Sheet, counted: &Counted) -> String {
    let named =
        |values: &[i64], conjunction| list(values.iter().map(|&it| sheet.value(it)), conjunction);
    match counted {
        Counted::Listed(values) => words([
            if values.len() == 1 { "the value" } else { "a value of" },
            &named(values, "or"),
        ]),
        Counted::Each(range) => {
            match Choice::among(sheet.values().iter().copied(), &sheet.rule.ranges[*range].numbers)
            {
                Choice::AllBut(none) if none.is_empty() => "any one value".into(),
                Choice::AllBut(some) => format!("any one value but {}", named(&some, "and")),
                Choice::Only(some) => format!("any one of the values {}", named(&some, "and")),
            }
        }
    }
}

fn weights(sheet: &Sheet, amount: &Amount) -> String {
    match amount.weight_data(sheet.vocabulary) {
        _ if amount.weights.is_empty() => String::new(),
        Some((data, _)) => format!(", each times its {},", data.name.replace('_', " ")),
        None => format!(", weighted {} in turn,", list(&amount.weights, "and")),
    }
}

fn worths(sheet: &Sheet, amount: &Amount) -> String {
    let worths =
        amount.worth.iter().map(|&(value, worth)| format!("{} as {worth}", sheet.value(value)));
    if amount.worth.is_empty() {
        String::new()
    } else {
        format!(", counting {},", list(worths, "and"))
    }
}
