//! Rewrites the marked parts of the page of benchmarks.

use anyhow::Result;

use crate::program::root;

/// Prints the table, and puts it after `<!-- name -->`, if the page has that.
pub fn publish(name: &str, table: &[Vec<String>]) -> Result<()> {
    let line = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = vec!["---".to_owned(); table[0].len()];
    let markdown: String = [&table[0], &rule].into_iter().chain(&table[1..]).map(line).collect();
    println!("{name}\n\n{markdown}");
    let (path, mark) = (root().join("docs/benchmarks.md"), format!("<!-- {name} -->\n"));
    let page = std::fs::read_to_string(&path)?;
    if let Some((before, rest)) = page.split_once(&mark) {
        let after: String =
            rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
        std::fs::write(path, [before, &mark, &markdown, &after].concat())?;
    }
    Ok(())
}
