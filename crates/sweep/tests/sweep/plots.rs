//! What the charts of a report show.

use itertools::Itertools;

use crate::study::{Study, run};

/// The SVG of each chart.
fn charts(fields: &str) -> Vec<String> {
    let study = Study::new();
    let sweep = study.sweep(fields);
    run(&sweep);
    sweep.report().unwrap();

    let names = (1..).map(|number| format!("plots/{number}.svg"));
    let written = names.take_while(|name| study.path("s.results").join(name).exists());
    let charts = written.map(|name| study.result(&name)).collect_vec();
    assert_eq!(study.result("report.html").matches(r#"role="img""#).count(), charts.len());
    charts
}

/// An axis whose cases set nothing.
fn cases(labels: impl IntoIterator<Item = impl ToString>) -> String {
    let cases = labels.into_iter().map(|label| format!("{:?}: {{}}", label.to_string()));
    format!("{{{}}}", cases.format(", "))
}

fn texts(svg: &str) -> Vec<&str> {
    let elements = svg.split("<text").skip(1);
    elements.map(|element| element.split(['>', '<']).nth(1).unwrap().trim()).collect()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split_once('"').unwrap().0
}

/// The sample of a line in a legend.
#[derive(Debug, PartialEq)]
struct Sample {
    colour: String,
    /// The corners of the marker and of the first dash, from where the line starts.
    shape: Vec<(i32, i32)>,
}

fn sample(svg: &str, name: &str) -> Sample {
    let (before, _) = svg.split_once(&format!("\n{name}\n")).unwrap();
    let (_, drawn) = before.rsplit_once("</text>").unwrap();
    let element = |tag| drawn.lines().find(|line| line.starts_with(tag)).unwrap();
    let (dash, marker) = (element("<polyline"), element("<polygon"));

    let points = [dash, marker].map(|element| attribute(element, "points")).join(" ");
    let numbers = points.split([' ', ',']).filter_map(|number| number.parse::<i32>().ok());
    let points: Vec<(i32, i32)> = numbers.tuples().collect();
    let (left, top) = points[0];
    Sample {
        colour: attribute(marker, "fill").into(),
        shape: points.iter().map(|(x, y)| (x - left, y - top)).collect(),
    }
}

#[test]
fn a_learner_keeps_its_look_where_another_has_no_result() {
    // The stub fails with `quacq`. The last case overrides the first axis, so it never does.
    let charts = charts(
        r#"grid: {
            "ward": {"easy": {}, "hard": {"learner": "quacq"}},
            "who": {"frail": {}, "sturdy": {"learner": "guided"}},
        },
        plots: [(by: "who"), (x: "ward", by: "who")]"#,
    );
    let [easy, hard, bars] = &charts[..] else { panic!("{} charts", charts.len()) };
    assert!(!hard.contains("frail"));
    assert_eq!(sample(easy, "sturdy"), sample(hard, "sturdy"));

    // Each has a swatch in the legend, and then its bars.
    let rectangles = |name| bars.matches(&sample(easy, name).colour).count();
    assert_eq!([rectangles("frail"), rectangles("sturdy")], [2, 3]);
}

#[test]
fn many_learners_differ_in_colour_and_also_without_it() {
    let names = (0..45).map(|number| format!("learner {number}")).collect_vec();
    let charts = charts(&format!(r#"grid: {{"who": {}}}, plots: [(by: "who")]"#, cases(&names)));
    let samples = names.iter().map(|name| sample(&charts[0], name)).collect_vec();
    assert!(samples.iter().map(|sample| &sample.colour).all_unique());
    assert!(samples.iter().map(|sample| &sample.shape).all_unique());
}

#[test]
fn every_combination_gets_a_chart() {
    assert_eq!(charts(&format!(r#"grid: {{"n": {}}}, plots: [()]"#, cases(0..30))).len(), 30);

    let (first, second) = (cases(["a", "a, b"]), cases(["b, c", "c"]));
    assert_eq!(charts(&format!(r#"grid: {{"1": {first}, "2": {second}}}, plots: [()]"#)).len(), 4);
}

#[test]
fn log_ticks_are_short_and_suit_the_range() {
    for (ends, ticks) in [
        (["3", "40"], "2 5 10 20 50"),
        (["720", "95840"], "500 1000 2000 5000 10000 20000 50000 100000"),
        (["0.02", "3000"], "0.01 0.1 1 10 100 1000 10000"),
        (["2e-12", "5e11"], "1e-12 1e-9 1e-6 1e-3 1e0 1e3 1e6 1e9 1e12"),
        (["1e-300", "1e300"], "1e0"),
    ] {
        let fields = format!(r#"grid: {{"n": {}}}, plots: [(x: "n", log: true)]"#, cases(ends));
        let written = texts(&charts(&fields)[0]).join(" ");
        assert!(written.contains(ticks) && written.ends_with("n (log scale)"), "{written}");
    }
}
