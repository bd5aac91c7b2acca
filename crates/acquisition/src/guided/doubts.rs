//! At the end of a run: makes sure that each doubt is a gap in the teacher's knowledge, and not chance.

use itertools::Itertools;
use querent_oracle::Answer;
use querent_vocabulary::Assignment;
use rustc_hash::FxHashMap;

use super::consultation::Consultation;
use crate::inquiry::Inquiry;
use crate::knowledge::{CellId, Knowledge, Layer, Status};
use crate::stop::Stop;

/// Asks about each doubted cell that a gap was blamed on, until chance cannot explain it. It ends at
/// the first "yes" or "no".
pub fn verify(consultation: &mut Consultation) -> Result<(), Stop> {
    if consultation.omissions.gaps().is_empty() || !consultation.inquiry.accepts.partial {
        return Ok(());
    }
    let hindsight = Hindsight::of(consultation.inquiry);
    consultation.omissions.begin_check(hindsight.random);

    for cell in blamed_cells(&consultation.inquiry.knowledge, consultation.omissions.gaps()) {
        let Some(question) = consultation.question_about(cell) else { continue };
        let mut omissions = hindsight.about_one_cell.get(&cell).copied().unwrap_or(0);
        while !consultation.omissions.prove_gap(omissions)
            && let Some(asked) = new_phrasing(consultation.inquiry, &question)
        {
            match consultation.ask_firmly(&asked)? {
                Answer::Unknown => omissions += 1,
                answer => return consultation.take(&asked, answer),
            }
        }
        consultation.omissions.end_check_of_doubt(omissions);
    }
    Ok(())
}

/// The omissions so far, in the light of what is known now.
#[derive(Default)]
struct Hindsight {
    /// Those that no gap explains.
    random: usize,
    /// By cell: those that touch nothing else.
    about_one_cell: FxHashMap<CellId, usize>,
}

impl Hindsight {
    fn of(Inquiry { knowledge, answers, .. }: &Inquiry) -> Self {
        let mut hindsight = Self::default();
        for omitted in answers.that_got(Answer::Unknown) {
            let touched = knowledge.touched(omitted);
            if touched.is_empty() || knowledge.rejection(Layer::Sure, omitted).is_some() {
                hindsight.random += 1;
            }
            if let [cell] = *touched {
                *hindsight.about_one_cell.entry(cell).or_default() += 1;
            }
        }
        hindsight
    }
}

fn blamed_cells(knowledge: &Knowledge, gaps: &[Assignment]) -> Vec<CellId> {
    let touched = gaps.iter().flat_map(|gap| knowledge.touched(gap));
    let doubted = touched.filter(|&cell| knowledge.status(cell) == Status::Doubted);
    doubted.sorted_unstable().dedup().collect()
}

fn new_phrasing(inquiry: &mut Inquiry, question: &Assignment) -> Option<Assignment> {
    if inquiry.answers.is_new(question) {
        Some(question.clone())
    } else {
        inquiry.rephrase(question)
    }
}
