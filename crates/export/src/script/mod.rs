//! Models in the two languages that have parameters, loops and infix operators. What is said is
//! decided once, and a [`Dialect`] spells it.

mod amounts;
mod axes;
mod constraints;
mod cpmpy;
mod dialect;
mod minizinc;
mod objective;
mod positions;
mod preamble;
mod scope;

use itertools::Itertools;

pub use self::cpmpy::CpmPy;
use self::dialect::{Dialect, File, Variables};
pub use self::minizinc::MiniZinc;
use self::preamble::Preamble;
use self::scope::Scope;
use crate::listing::domain_of;
use crate::outline::{Objective, Outline, Part};
use crate::spelling::{one_line, quoted};

pub fn write<D: Dialect>(mut outline: Outline) -> Vec<String> {
    outline.merge();
    let Outline { vocabulary, restater, remark, parts, wishes } = &outline;
    let objective = Objective::new(vocabulary, restater, wishes);

    let rules = parts.iter().flat_map(|part| &part.claims).map(|claim| &claim.rule);
    let rules = rules.chain(objective.penalties.iter().map(|penalty| &penalty.rule));
    let rules = rules.chain(objective.shares.iter().flat_map(|share| &share.rules));
    let mut preamble = Preamble::<D>::new(vocabulary, rules);

    let mut body = parts.iter().flat_map(|part| constraints(part, &mut preamble)).collect_vec();
    let cost = (!wishes.is_empty()).then(|| {
        body.push(heading::<D>("Wishes"));
        objective::write(&objective, &mut preamble, &mut body)
    });

    let texts = declare_texts(&mut preamble);
    let cell = preamble.names.local("cell");
    let value = preamble.names.local("value");
    D::file(File {
        remark: &one_line(remark),
        head: head(&preamble),
        variables: (0..vocabulary.arrays().len()).map(|it| variables(&preamble, it)).collect(),
        body,
        cost,
        texts,
        cell,
        value,
    })
}

fn head<D: Dialect>(preamble: &Preamble<D>) -> Vec<String> {
    let needs = preamble.functions.iter().map(|&function| D::function(function).needs);
    let mut lines = needs.filter(|needs| !needs.is_empty()).map(String::from).collect_vec();
    if !preamble.parameters.is_empty() {
        lines.push(heading::<D>("Parameters") + "\n");
    }
    lines.extend(preamble.parameters.iter().cloned());
    lines.push(heading::<D>("Variables") + "\n");
    lines
}

fn constraints<D: Dialect>(part: &Part, preamble: &mut Preamble<D>) -> Vec<String> {
    let mark = if part.is_active { "" } else { D::COMMENT };
    let mut lines = vec![heading::<D>(part.title)];
    for claim in &part.claims {
        if !claim.comments.is_empty() {
            lines.push(String::new());
        }
        lines.extend(claim.comments.iter().map(|comment| format!("{}{comment}", D::COMMENT)));
        let constraint = Scope::new(preamble).constraint(claim);
        lines.extend(constraint.lines().map(|line| format!("{mark}{line}")));
    }
    lines
}

fn heading<D: Dialect>(title: &str) -> String {
    format!("\n{}--- {} ---", D::COMMENT, one_line(title))
}

/// The name of a parameter with the text of each label, if showing a solution takes one.
fn declare_texts<D: Dialect>(preamble: &mut Preamble<D>) -> Option<String> {
    let texts = Some(preamble.vocabulary.labels()).filter(|texts| !texts.is_empty())?;
    let name = preamble.names.claim("labels");
    let literals = texts.iter().map(|text| quoted(text)).collect_vec();
    let are_names = preamble.names.labels == texts;
    preamble.parameters.push(D::texts(&name, &preamble.labels.set, &literals, are_names)?);
    Some(name)
}

fn variables<'p, D: Dialect>(preamble: &'p Preamble<D>, array: usize) -> Variables<'p> {
    let declaration = &preamble.vocabulary.arrays()[array].declaration;
    let domain = domain_of(preamble.vocabulary, array);
    let axes = (0..declaration.shape.len()).map(|axis| preamble.axes.of(array, axis));
    Variables {
        name: &preamble.names.arrays[array],
        title: &declaration.name,
        axes: axes.map(|axis| [axis.sort.set.as_str(), &axis.size]).collect(),
        domain: preamble.values(array, domain.values()),
        values: domain.values(),
        is_labelled: domain.is_labelled(),
        is_domain_named: preamble.named_values(array, domain.values()).is_some(),
    }
}
