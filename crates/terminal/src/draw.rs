//! A scene as lines of text.

use crossterm::style::Stylize;
use itertools::Itertools;
use querent_engine::Answer;
use querent_engine::scene::{Card, Fact, Importance, Past, Picture, Portrait, Scene, Square};

use crate::input::{Input, Mode};
use crate::table::{printable, table};

/// In a narrower window lines wrap, which reads better than a table of one column at a time.
const LEAST_WIDTH: usize = 40;
/// Two spaces on each side of the card.
const MARGINS: usize = 4;
/// So many rules fit on a small screen. The report has them all.
const RULES_AT_END: usize = 15;
/// So many answers are listed on each side of the chosen one, to fit a small screen.
const ANSWERS_AROUND: usize = 4;
const BAR_WIDTH: usize = 20;

/// The whole screen.
pub fn lines(input: &Input, width: usize) -> Vec<String> {
    let body = body(input, width.max(LEAST_WIDTH) - MARGINS);
    let hint = |(key, effect): (&str, &str)| format!("{} {effect}", key.bold().cyan());

    let mut lines = vec![progress(input.scene).dim().to_string()];
    lines.extend(input.scene.notice.iter().map(|notice| printable(notice).italic().to_string()));
    lines.push(String::new());
    lines.extend(body.iter().map(|line| format!("  {}", printable(line))));
    lines.push(String::new());
    lines.push(printable(prompt(input)).bold().to_string());
    if let Mode::Naming { name, .. } = &input.mode {
        lines.push(format!("> {}▏", printable(name)));
    }
    lines.push(input.hints().into_iter().map(hint).join("   "));
    lines
}

fn body(input: &Input, width: usize) -> Vec<String> {
    if let Mode::Browsing(chosen) = input.mode {
        return history(&input.scene.history, chosen);
    }
    match &input.scene.card {
        Card::Assignment { grids, .. } => {
            let tables = grids.iter().map(|grid| table(grid, width, |it| square(input, it)));
            tables.collect_vec().join(&String::new())
        }
        Card::Sentence { text, .. } => vec![format!("{text}.")],
        Card::Limits { text, remark, .. } => {
            let mut lines = vec![text.clone()];
            lines.extend(remark.clone());
            lines.push(String::new());
            if let Mode::Filling(form) = &input.mode {
                lines.extend(form.lines());
            }
            lines
        }
        Card::Instance { picture, .. } => instance(picture),
        Card::Thing { portrait, .. } => thing(portrait, input),
        Card::Waiting { .. } => Vec::new(),
        Card::End { .. } => result(input.scene),
    }
}

fn instance(Picture { sentences, changes, .. }: &Picture) -> Vec<String> {
    let mut lines = sentences.clone();
    if !changes.is_empty() {
        lines.extend([String::new(), "Since the last question:".into()]);
        lines.extend(changes.iter().map(|change| format!("  {change}")));
    }
    lines
}

fn thing(portrait: &Portrait, input: &Input) -> Vec<String> {
    let facts = if input.shows_all { &portrait.all_facts } else { &portrait.facts };
    let line =
        |Fact { depth, key, value }: &Fact| format!("{}{key}: {value}", "  ".repeat(depth + 1));
    let mut lines = vec![portrait.name.clone()];
    lines.extend(input.shows_all.then(|| portrait.iri.clone()));
    lines.extend(portrait.description.clone());
    lines.extend(facts.iter().map(line));
    if let Some((best, covers)) = input.scene.model.split_first() {
        lines.extend([String::new(), format!("Best so far: {best}")]);
        lines.extend(covers.iter().cloned());
    }
    lines
}

fn result(Scene { model, caveats, .. }: &Scene) -> Vec<String> {
    let mut lines = model.iter().take(RULES_AT_END).cloned().collect_vec();
    if model.len() > RULES_AT_END {
        lines.push("…".into());
    }
    if !caveats.is_empty() {
        lines.push(String::new());
        lines.extend(caveats.iter().cloned());
    }
    lines
}

fn history(answers: &[Past], chosen: usize) -> Vec<String> {
    let line = |(at, past): (usize, &Past)| {
        let mark = if at == chosen { '>' } else { ' ' };
        let answer = match past.answer {
            Answer::Yes => "yes",
            Answer::No if past.is_wish => "wish",
            Answer::No => "no",
            Answer::Unknown => "?",
        };
        let marked = past.marked.as_ref().map_or(String::new(), |it| format!(" (marked: {it})"));
        format!("{mark} {:>3}  {answer:4}  {}{marked}", at + 1, past.question)
    };
    let shown = answers.iter().enumerate().skip(chosen.saturating_sub(ANSWERS_AROUND));
    shown.take(2 * ANSWERS_AROUND + 1).map(line).collect()
}

fn prompt<'a>(input: &Input<'a>) -> &'a str {
    match (&input.mode, &input.scene.card) {
        _ if input.is_weighing => Importance::PROMPT,
        (Mode::Marking(_), _) => "Mark all the cells of one clash.",
        (Mode::Naming { belongs: true, .. }, _) => "Which one belongs?",
        (Mode::Naming { belongs: false, .. }, _) => "Which one does not belong?",
        (Mode::Browsing(_), _) => "Choose an answer, and give another in its place.",
        (_, Card::Limits { objection: Some(objection), .. }) => objection,
        (_, card) => card.prompt(),
    }
}

fn square(input: &Input, Square { id, text, .. }: &Square) -> String {
    match (&input.mode, input.mark_of(*id)) {
        (Mode::Marking(marked), Some(mark)) if marked.contains(id) => format!("{mark}:[{text}]"),
        (Mode::Marking(_), Some(mark)) => format!("{mark}: {text} "),
        _ => text.clone(),
    }
}

fn progress(Scene { card, history, left, is_check, .. }: &Scene) -> String {
    let answers = history.len();
    let done = BAR_WIDTH * answers / (answers + left).max(1);
    let bar = "█".repeat(done) + &"░".repeat(BAR_WIDTH - done);
    if matches!(card, Card::End { .. } | Card::Waiting { .. }) {
        format!("{bar}  {answers} answers")
    } else if *is_check {
        format!("{bar}  Question {}, once more to be sure", answers + 1)
    } else {
        format!("{bar}  Question {}, about {left} to go", answers + 1)
    }
}
