//! What an export says, in no language yet: rules with their sentences, and the parts of the cost.

mod claim;
mod limits;
mod penalties;
mod rows;
mod tables;

use itertools::Itertools;
use querent_rules::Wishes;
use querent_vocabulary::Vocabulary;

pub use self::claim::{Claim, Detail, Limit, comment};
pub use self::penalties::{Evenness, Objective, Penalty, Source};
pub use self::rows::{Column, Figure, Kind, Rows};
use crate::format::Format;
use crate::listing::{Listing, Section};
use crate::solvable::Restater;

pub struct Outline<'a> {
    pub vocabulary: &'a Vocabulary,
    pub restater: Restater<'a>,
    pub remark: String,
    /// None is empty.
    pub parts: Vec<Part<'a>>,
    pub wishes: &'a Wishes,
}

/// A [`Section`], restated.
pub struct Part<'a> {
    pub title: &'a str,
    pub is_active: bool,
    pub claims: Vec<Claim>,
}

impl<'a> Outline<'a> {
    /// Each claim is a plain rule.
    pub fn new(listing: &Listing<'a>, format: Format) -> Self {
        let &Listing { vocabulary, wishes, .. } = listing;
        let restater = Restater::new(vocabulary, format);
        let part = |&Section { title, is_active, rules }: &Section<'a>| {
            let mut claims = Vec::new();
            for rule in rules {
                let mut comments = vec![comment(vocabulary, rule)];
                for rule in restater.restated(rule) {
                    let comments = std::mem::take(&mut comments);
                    claims.push(Claim { comments, rule, detail: Detail::None });
                }
            }
            (!claims.is_empty()).then_some(Part { title, is_active, claims })
        };
        let parts = listing.sections.iter().filter_map(part).collect_vec();

        let rules = parts.iter().flat_map(|part| &part.claims).map(|claim| &claim.rule);
        let caveat = restater.caveat(rules, wishes);
        let remark = [listing.remark.to_owned()].into_iter().chain(caveat).join(" ");
        Self { vocabulary, restater, remark, parts, wishes }
    }

    /// Makes one claim of those that differ only in their numbers, for a language that has tables.
    pub fn merge(&mut self) {
        for part in &mut self.parts {
            let claims = tables::merged(self.vocabulary, std::mem::take(&mut part.claims));
            part.claims = limits::merged(self.vocabulary, claims);
        }
    }
}
