//! The variables, the domains and a language, from past solutions.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::{BiasBuilder, Declaration, DomainSpec, Network, Vocabulary, is_name};

use super::Draft;
use crate::sheets::{self, Table, likeliest_rows, loose, mend, number};
use crate::{Error, Source};

/// Up to this many labels, each gets a relation that rules it out.
const LABELS: usize = 30;
const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

pub fn fields(draft: &Draft) -> Result<Vec<String>, Error> {
    let paths = sheets::files(&draft.files)?;
    let sources: Vec<Source> = paths.iter().map(|path| Source::read(path)).try_collect()?;
    let wrong = |cause: String| Error::BadInput(format!("{}: {cause}", paths[0].display()));
    let tables = sources.iter().flat_map(|source| Table::all(&source.text)).collect_vec();
    let declarations = match draft.is_grid.map_or_else(|| is_grid(&tables), Ok).map_err(wrong)? {
        true => Vec::from_iter(grid(&tables, draft.name.as_deref())),
        false => columns(&sources).map_err(wrong)?,
    };
    let mut vocabulary = Vocabulary::default();
    declarations.iter().try_for_each(|it| vocabulary.declare(it.clone())).map_err(wrong)?;
    let mut solutions =
        paths.iter().map(|path| sheets::solutions(path, &vocabulary, &Network::new(&vocabulary)));
    let count = solutions.fold_ok(0, |count, found| count + found.len())?;

    let has_numbers = declarations.iter().any(|it| !matches!(it.domain, DomainSpec::Labels(_)));
    let comparisons = BiasBuilder::COMPARISONS
        .into_iter()
        .filter(|it| has_numbers || it.ends_with("== b") || it.ends_with("!= b"));
    let labels = vocabulary.labels().iter().filter(|_| vocabulary.labels().len() <= LABELS);
    let bans =
        labels.map(|label| format!("a != '{}'", label.replace('\\', r"\\").replace('\'', r"\'")));
    Ok(vec![
        format!(
            "// A domain has the values that were seen. Add any others that can occur.\nvariables: [\n{}],",
            declarations.iter().map(written).join("")
        ),
        format!(
            "// The kinds of rule to look for.\nlanguage: {:?},",
            comparisons.map(String::from).chain(bans).collect_vec()
        ),
        format!(
            "// Rules on counts or sums are not learned. Give them here, such as \"count({}, v) <= 5 for v in values({0})\".\nknown: [],",
            declarations[0].name
        ),
        format!("solutions: {}, // {count} in all", draft.paths()?),
    ])
}

/// A grid has headings down the side, which are the same in every solution.
fn is_grid(tables: &[Table]) -> Result<bool, String> {
    let Some(first) = tables.first() else { return Ok(false) };
    let side =
        |table: &Table| table.rows.iter().map(|row| loose(&row.cells[0])).sorted().collect_vec();
    let body =
        first.rows.iter().flat_map(|row| &row.cells[1..]).map(|cell| loose(cell)).collect_vec();
    let has_side = side(first).iter().all(|it| number(it).is_none() && !body.contains(it))
        && side(first).iter().all_unique();
    if !has_side || first.columns.iter().any(|heading| heading.contains('[')) {
        Ok(first.corner.is_empty() && first.columns.iter().all(|heading| !heading.contains('[')))
    } else if first.corner.is_empty()
        || tables.len() > 1 && tables.iter().map(side).all_equal()
        || first.headings().iter().any(|it| are_days(it))
    {
        Ok(true)
    } else {
        Err("this could be one solution as a grid, or a solution in each row; say which with `--grid` or `--rows`".into())
    }
}

fn grid(tables: &[Table], name: Option<&str>) -> Option<Declaration> {
    let first = tables.first()?;
    let mut headings = first.headings().map(|all| all.into_iter().map(String::from).collect_vec());
    let corner = Some(first.corner.to_lowercase())
        .filter(|corner| corner.chars().all(char::is_alphabetic) && !corner.is_empty());
    let mut axes = [(0, "column".to_owned()), (1, corner.unwrap_or("row".into()))]
        .map(|(side, other)| if are_days(&first.headings()[side]) { "day".into() } else { other });
    if axes[1] == "day" {
        headings.reverse();
        axes.reverse();
    }
    Some(Declaration {
        name: name.unwrap_or("cell").to_owned(),
        shape: headings.iter().map(Vec::len).collect(),
        axes: axes.into(),
        headings: headings.into(),
        domain: domain(tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells[1..])),
    })
}

/// A header such as `x[0,1]` makes an array. If there are arrays, a column of unique texts is a note.
fn columns(sources: &[Source]) -> Result<Vec<Declaration>, String> {
    let mut arrays = IndexMap::<String, (Vec<usize>, Vec<String>)>::new();
    for rows in sources.iter().map(|source| likeliest_rows(&source.text)) {
        let filled = |cells: &[String]| mend(cells).iter().filter(|cell| !cell.is_empty()).count();
        let widest = rows.iter().map(|row| filled(&row.cells)).max();
        let mut rows = rows.iter().skip_while(|row| Some(filled(&row.cells)) != widest);
        let header = rows.next().ok_or("it holds no rows")?;
        let rows = rows.filter(|row| row.cells != header.cells).collect_vec();
        for (column, heading) in
            mend(&header.cells).iter().enumerate().filter(|(_, heading)| !heading.is_empty())
        {
            let (name, indices) =
                heading.trim_end_matches(']').split_once('[').unwrap_or((heading, ""));
            let name = name.split_whitespace().join("_");
            let indices = indices
                .split(',')
                .filter(|it| !it.is_empty())
                .map(|index| index.trim().parse::<usize>());
            let indices: Vec<usize> = indices.try_collect().ok().filter(|_| is_name(&name)).ok_or(format!(
                "`{heading}` cannot name a variable; the header needs names such as `crew` or `shift[0,2]`"
            ))?;
            let known = arrays.keys().find(|known| loose(known) == loose(&name)).cloned();
            let (shape, cells) = arrays
                .entry(known.unwrap_or(name))
                .or_insert_with(|| (vec![0; indices.len()], Vec::new()));
            shape
                .iter_mut()
                .zip(indices)
                .for_each(|(length, index)| *length = index.saturating_add(1).max(*length));
            cells.extend(rows.iter().filter_map(|row| row.cells.get(column)).cloned());
        }
    }
    let is_note = |cells: &[String]| {
        cells.len() > 2 && cells.iter().all_unique() && cells.iter().all(|it| number(it).is_none())
    };
    let has_arrays = arrays.values().any(|(shape, _)| !shape.is_empty());
    arrays.retain(|_, (shape, cells)| {
        cells.iter().any(|it| !it.is_empty()) && !(has_arrays && shape.is_empty() && is_note(cells))
    });
    // Labels can only be compared within one domain, so columns that share a label share them all.
    let mut declarations = arrays
        .iter()
        .map(|(name, (shape, cells))| Declaration::new(name, shape, domain(cells.iter())))
        .collect_vec();
    for [one, other] in
        (0..declarations.len()).cycle().take(2 * declarations.len()).array_combinations()
    {
        if let (DomainSpec::Labels(these), DomainSpec::Labels(those)) =
            (&declarations[one].domain, &declarations[other].domain)
            && these.iter().any(|this| those.iter().any(|that| loose(this) == loose(that)))
        {
            let both = domain(these.iter().chain(those));
            (declarations[one].domain, declarations[other].domain) = (both.clone(), both);
        }
    }
    (!declarations.is_empty())
        .then_some(declarations)
        .ok_or("it holds no solutions below its header".into())
}

/// Of the spellings of one label, the most common stands.
fn domain<'a>(cells: impl Iterator<Item = &'a String>) -> DomainSpec {
    let cells = cells.filter(|cell| !cell.is_empty()).sorted().dedup_with_count().collect_vec();
    let numbers: Option<Vec<i64>> = cells.iter().map(|(_, cell)| number(cell)).collect();
    match numbers.and_then(|numbers| numbers.into_iter().minmax().into_option()) {
        Some((least, most)) => DomainSpec::Range(least, most),
        None => {
            let common = cells
                .into_iter()
                .sorted_by_key(|&(count, _)| std::cmp::Reverse(count))
                .map(|(_, cell)| cell);
            DomainSpec::Labels(
                common
                    .unique_by(|cell| loose(cell))
                    .sorted_by_key(|cell| loose(cell))
                    .cloned()
                    .collect(),
            )
        }
    }
}

fn are_days(headings: &[&str]) -> bool {
    headings.iter().all(|heading| DAYS.iter().any(|day| loose(heading).starts_with(day)))
}

fn written(Declaration { name, shape, axes, headings, domain }: &Declaration) -> String {
    let shape = if shape.is_empty() { String::new() } else { format!(" shape: {shape:?},") };
    match headings.is_empty() {
        true => format!("    (name: {name:?},{shape} domain: {domain:?}),\n"),
        false => format!(
            "    (\n        name: {name:?},{shape} axes: {axes:?},\n        headings: {headings:?},\n        domain: {domain:?},\n    ),\n"
        ),
    }
}
