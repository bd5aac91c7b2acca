//! Rewrites the marked parts of the page of benchmarks.

use anyhow::Result;

use crate::program::root;

/// Prints the table, and puts it after `<!-- name -->`, if the page has that.
pub fn publish(name: &str, table: &[Vec<String>]) -> Result<()> {
    let markdown = markdown(table);
    println!("{name}\n\n{markdown}");
    let path = root().join("docs/benchmarks.md");
    if let Some(page) = with_table(&std::fs::read_to_string(&path)?, name, &markdown) {
        std::fs::write(path, page)?;
    }
    Ok(())
}

/// The first row is the header.
fn markdown(table: &[Vec<String>]) -> String {
    let line = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = vec!["---".to_owned(); table[0].len()];
    [&table[0], &rule].into_iter().chain(&table[1..]).map(line).collect()
}

/// With `table` in place of the one after the mark. `None` if there is no such mark.
fn with_table(page: &str, name: &str, table: &str) -> Option<String> {
    let mark = format!("<!-- {name} -->\n");
    let (before, rest) = page.split_once(&mark)?;
    let after: String =
        rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
    Some([before, &mark, table, &after].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "Text\n<!-- one -->\n| old |\n| --- |\n\n<!-- two -->\n| kept |\n";

    #[test]
    fn only_the_table_after_the_mark_is_replaced() {
        let table = markdown(&[vec!["a".into(), "b".into()], vec!["1".into(), "2".into()]]);
        let expected =
            "Text\n<!-- one -->\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\n<!-- two -->\n| kept |\n";
        assert_eq!(with_table(PAGE, "one", &table).unwrap(), expected);
    }

    #[test]
    fn a_table_with_no_mark_is_left_out() {
        assert_eq!(with_table(PAGE, "three", "| new |\n"), None);
    }
}
