//! Where the boxes of an invented instance go. A link's name is a box too, so that none is printed over another.

use itertools::Itertools;
use querent_engine::scene::Picture;
use rust_sugiyama::configure::Config;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// With more nodes, the sentences are easier to read.
const MOST_NODES: usize = 14;
const MOST_CLASSES: usize = 5;
/// In letters.
const WIDEST_LINE: usize = 22;
/// In pixels. The page sets its text in a font of fixed width, at the size that these are for.
const LETTER: f64 = 7.9;
const LINE: f64 = 17.0;
const PADDING: f64 = 14.0;
const SPACING: f64 = 22.0;

/// All its figures are pixels.
#[derive(Debug, Serialize)]
pub struct Diagram {
    width: f64,
    height: f64,
    /// The nodes in their order, and then the names of the links.
    boxes: Vec<Label>,
    /// Each goes from a node, through a name, to a node.
    links: Vec<[usize; 3]>,
}

#[derive(Debug, Serialize)]
struct Label {
    lines: Vec<String>,
    /// Of its middle.
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Diagram {
    /// `None` if it is too large to draw.
    pub fn of(Picture { nodes, edges, .. }: &Picture) -> Option<Self> {
        if nodes.len() > MOST_NODES {
            return None;
        }
        let mut boxes = Vec::new();
        for (at, node) in nodes.iter().enumerate() {
            let mut texts = vec![node.letter.clone()];
            texts.extend(node.classes.iter().take(MOST_CLASSES).cloned());
            texts.extend(
                (node.classes.len() > MOST_CLASSES)
                    .then(|| format!("and {} more", node.classes.len() - MOST_CLASSES)),
            );
            let loops = edges.iter().filter(|edge| (edge.from, edge.to) == (at, at));
            texts.extend(loops.map(|edge| format!("{}: itself", edge.role)));
            boxes.push(Label::new(&texts));
        }
        let mut links = Vec::new();
        let between = edges.iter().filter(|edge| edge.from != edge.to);
        for ((from, to), roles) in between
            .map(|it| ((it.from, it.to), it.role.clone()))
            .into_group_map()
            .into_iter()
            .sorted()
        {
            links.push([from, boxes.len(), to]);
            boxes.push(Label::new(&roles));
        }
        let mut diagram = Self { width: 0.0, height: 0.0, boxes, links };
        diagram.lay_out();
        Some(diagram)
    }

    fn lay_out(&mut self) {
        let sizes =
            (0..).zip(&self.boxes).map(|(id, it)| (id, (it.width, it.height))).collect_vec();
        // Nodes are numbered outwards from the root. Laying each link that way leaves no cycle.
        let downwards =
            |&[from, name, to]: &[usize; 3]| [(from.min(to), name), (name, from.max(to))];
        let edges = self
            .links
            .iter()
            .flat_map(downwards)
            .map(|(from, to)| (from as u32, to as u32))
            .collect_vec();
        let config = Config { vertex_spacing: SPACING, ..Config::default() };

        for (places, ..) in rust_sugiyama::from_vertices_and_edges(&sizes, &edges, &config) {
            let edge = |&(id, (x, y)): &(usize, (f64, f64))| {
                (x - self.boxes[id].width / 2.0, y - self.boxes[id].height / 2.0)
            };
            let (left, top) = places
                .iter()
                .map(edge)
                .fold((f64::MAX, f64::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
            // Parts that no link joins stand side by side.
            let start = self.width;
            for (id, (x, y)) in places {
                let label = &mut self.boxes[id];
                label.x = start + x - left + PADDING;
                label.y = y - top + PADDING;
                self.width = self.width.max(label.x + label.width / 2.0 + PADDING);
                self.height = self.height.max(label.y + label.height / 2.0 + PADDING);
            }
        }
    }
}

impl Label {
    fn new(texts: &[String]) -> Self {
        let lines = texts
            .iter()
            .flat_map(|text| textwrap::wrap(text, WIDEST_LINE))
            .map(String::from)
            .collect_vec();
        let longest = lines.iter().map(|line| line.width()).max().unwrap_or(0);
        let (width, height) =
            (longest as f64 * LETTER + PADDING, lines.len() as f64 * LINE + PADDING);
        Self { lines, x: 0.0, y: 0.0, width, height }
    }
}

#[cfg(test)]
mod tests {
    use querent_engine::Instance;
    use querent_engine::scene::Glossary;

    use super::*;

    #[test]
    fn no_box_covers_another_or_leaves_the_frame() {
        for (size, stride) in itertools::iproduct!(1..=MOST_NODES, 1..6) {
            let role = |from: usize, to: usize| {
                [
                    format!("a long name of the property number {to}"),
                    from.to_string(),
                    to.to_string(),
                ]
            };
            let tree = (1..size).map(|node| role((node - 1) / stride, node));
            let others = (0..size).step_by(stride).map(|node| role(node, node * 5 % size));
            let instance = Instance {
                root: "0".into(),
                classes: Vec::new(),
                roles: tree.chain(others).collect(),
            };
            let Diagram { boxes, width, height, .. } =
                Diagram::of(&Picture::of(&instance, &Glossary::default())).unwrap();

            for it in &boxes {
                assert!(
                    it.x >= it.width / 2.0
                        && it.x + it.width / 2.0 <= width
                        && it.y + it.height / 2.0 <= height
                );
            }
            for [a, b] in boxes.iter().array_combinations() {
                let is_apart = 2.0 * (a.x - b.x).abs() >= a.width + b.width
                    || 2.0 * (a.y - b.y).abs() >= a.height + b.height;
                assert!(is_apart, "{size}, {stride}: {a:?} {b:?}");
            }
        }
    }
}
