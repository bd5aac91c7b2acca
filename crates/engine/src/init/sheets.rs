//! The variables and their domains, from past solutions.

use indexmap::IndexMap;
use itertools::Itertools;
use querent_vocabulary::layout::{first_word, weekday};
use querent_vocabulary::{Declaration, DomainSpec, Network, Vocabulary, is_name};

use super::Draft;
use crate::sheets::{self, BLANK, Table, likeliest_rows, loose, mend, number};
use crate::{Error, Source};

/// Numbers that are further apart than this are codes, and those between them cannot occur.
const SPAN: i64 = 1000;

pub fn fields(draft: &Draft) -> Result<Vec<String>, Error> {
    let paths = sheets::files(&draft.files)?;
    let sources: Vec<Source> = paths.iter().map(|path| Source::read(path)).try_collect()?;
    let wrong = |cause: String| Error::BadInput(format!("{}: {cause}", paths[0].display()));
    let tables =
        sources.iter().flat_map(|source| Table::all(&source.text)).map(only_days).collect_vec();
    let declarations = match draft.is_grid.map_or_else(|| is_grid(&tables), Ok).map_err(wrong)? {
        true => vec![
            grid(&tables, draft.name.as_deref()).ok_or_else(|| wrong("it holds no grid".into()))?,
        ],
        false => columns(&sources).map_err(wrong)?,
    };
    let mut vocabulary = Vocabulary::default();
    declarations.iter().try_for_each(|it| vocabulary.declare(it.clone())).map_err(wrong)?;
    let mut solutions =
        paths.iter().map(|path| sheets::solutions(path, &vocabulary, &Network::new(&vocabulary)));
    let count = solutions.fold_ok(0, |count, found| count + found.len())?;

    Ok(vec![
        format!(
            "// A domain has the values that were seen. Add any others that can occur.\nvariables: [\n{}],",
            declarations.iter().map(written).join("")
        ),
        format!(
            "// Numbers that rules depend on, such as (name: \"hours\", of: \"{}\", numbers: [..]) with one for each value.\ndata: [],",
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
        && (side(first).iter().all_unique() || are_days(&first.columns));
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

/// If days run across, the first other column has the rows' headings, and the rest are remarks.
fn only_days(table: Table) -> Table {
    let header = [&table.corner].into_iter().chain(&table.columns).collect_vec();
    let (days, others): (Vec<_>, Vec<_>) =
        (0..header.len()).partition(|&at| weekday(header[at]).is_some());
    match others.first().filter(|_| days.len() > others.len()) {
        Some(&side) => table.select(&[vec![side], days].concat()),
        None => table,
    }
}

fn grid(tables: &[Table], name: Option<&str>) -> Option<Declaration> {
    let first = tables.first()?;
    let mut headings = first.headings();
    let corner = Some(first.corner.to_lowercase())
        .filter(|corner| corner.chars().all(char::is_alphabetic) && !corner.is_empty());
    let mut axes = ["column".to_owned(), corner.unwrap_or("row".into())];
    if let Some(side) = headings.iter().position(|it| are_days(it)) {
        axes = ["day".into(), axes[1 - side].clone()];
        headings.swap(0, side);
        // Without their dates they also serve for other weeks.
        let words = headings[0].iter().map(|it| first_word(it).to_owned()).collect_vec();
        if words.iter().all_unique() {
            headings[0] = words;
        }
    }
    let cells = || tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells[1..]);
    let mut domain = domain(cells());
    if let DomainSpec::Labels(labels) = &mut domain {
        labels.extend(cells().any(String::is_empty).then(|| BLANK.to_owned()));
    }
    Some(Declaration {
        name: name.unwrap_or("cell").to_owned(),
        shape: headings.iter().map(Vec::len).collect(),
        axes: axes.into(),
        headings: headings.into(),
        domain,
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
    let mut declarations = arrays
        .iter()
        .map(|(name, (shape, cells))| Declaration::new(name, shape, domain(cells.iter())))
        .collect_vec();
    share_labels(&mut declarations);
    (!declarations.is_empty())
        .then_some(declarations)
        .ok_or("it holds no solutions below its header".into())
}

/// Labels can only be compared within one domain, so columns that share a label share them all.
fn share_labels(declarations: &mut [Declaration]) {
    let overlap = |these: &[String], those: &[String]| {
        these.iter().any(|this| those.iter().any(|that| loose(this) == loose(that)))
    };
    let mut pools: Vec<Vec<String>> = Vec::new();
    for declaration in declarations.iter() {
        if let DomainSpec::Labels(labels) = &declaration.domain {
            let joined = pools.extract_if(.., |pool| overlap(pool, labels)).concat();
            pools.push([joined, labels.clone()].concat());
        }
    }
    for declaration in declarations {
        if let DomainSpec::Labels(labels) = &declaration.domain
            && let Some(pool) = pools.iter().find(|pool| overlap(pool, labels))
        {
            declaration.domain = domain(pool.iter());
        }
    }
}

/// Of the spellings of one label, the most common stands.
fn domain<'a>(cells: impl Iterator<Item = &'a String>) -> DomainSpec {
    let cells = cells.filter(|cell| !cell.is_empty()).sorted().dedup_with_count().collect_vec();
    let numbers: Option<Vec<i64>> = cells.iter().map(|(_, cell)| number(cell)).collect();
    let numbers = numbers.into_iter().flatten().sorted().dedup().collect_vec();
    match numbers.first().zip(numbers.last()) {
        Some((&least, &most)) if most.saturating_sub(least) <= SPAN => {
            DomainSpec::Range(least, most)
        }
        Some(_) => DomainSpec::Values(numbers),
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

fn are_days(headings: &[String]) -> bool {
    headings.iter().all(|heading| weekday(heading).is_some())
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
