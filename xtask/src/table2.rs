//! Table 2 of "Omissions in Constraint Acquisition" (Tsouros, Stergiou and Bessiere, CP 2020).

use querent_sweep::Summary;

const HEADER: [&str; 7] =
    ["Benchmark", "Learner", "Constraints", "Uncertain", "Questions", "Omissions", "Seconds"];

/// In the order of the sweep's cells and figures.
#[rustfmt::skip]
const PAPER: [(&str, [[f64; 5]; 4]); 4] = [
    ("zebra", [
        [61., 0., 494., 0., 9.28], [60., 0., 624., 115., 48.09],
        [49., 0., 534., 135., 33.07], [48., 12., 480., 73., 8.37],
    ]),
    ("murder", [
        [52., 0., 384., 0., 12.70], [52., 0., 484., 101., 51.18],
        [40., 0., 411., 124., 48.87], [39., 17., 397., 78., 11.81],
    ]),
    ("random122", [
        [122., 0., 1031., 0., 37.48], [122., 0., 1464., 294., 139.22],
        [121., 0., 1583., 475., 404.01], [121., 15., 1095., 68., 37.99],
    ]),
    ("rlfap", [
        [125., 0., 1157., 0., 241.10], [125., 0., 1391., 309., 459.71],
        [28., 0., 401., 121., 28.13], [119., 15., 1273., 115., 602.40],
    ]),
];

/// Each cell is our mean, then the paper's.
pub fn beside_the_paper(summary: &Summary) -> Vec<Vec<String>> {
    let published = PAPER.iter().flat_map(|(name, rows)| rows.map(|row| (name, row)));
    let mut table = vec![HEADER.map(String::from).to_vec()];
    for (group, (benchmark, published)) in summary.groups.iter().zip(published) {
        assert_eq!(group.cell[0], *benchmark);
        let mut row: Vec<String> = group.cell.values().cloned().collect();
        for ((figure, ours), theirs) in group.figures.iter().zip(published) {
            let decimals = if figure == "seconds" { 3 } else { 0 };
            row.push(format!("{:.decimals$} / {theirs}", ours.mean));
        }
        table.push(row);
    }
    table
}
