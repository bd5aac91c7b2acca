//! A model as a file for another solver.

use querent_export::{Format, Listing, Section};

use crate::error::Error;
use crate::model::{Model, Standing};
use crate::wishes::{self, WishList};

impl Model {
    /// Its constraints, with its own wishes and the `further` ones as the objective.
    pub fn export(&self, format: Format, further: &[WishList]) -> Result<String, Error> {
        let wishes = wishes::all(self, further)?;
        let rules = Standing::ALL.map(|standing| self.rules(standing));
        let mut sections = Vec::new();
        for (standing, rules) in Standing::ALL.into_iter().zip(&rules) {
            sections.push(Section {
                title: title(standing),
                is_active: self.enforces(standing),
                rules,
            });
        }
        let remark = [vec!["A model that was learned by asking.".into()], self.all_caveats()]
            .concat()
            .join(" ");
        let vocabulary = &self.vocabulary;
        Ok(Listing { vocabulary, remark: &remark, sections, wishes: &wishes }.write(format))
    }
}

fn title(standing: Standing) -> &'static str {
    match standing {
        Standing::Known => "Known beforehand",
        Standing::Confirmed => "Learned",
        Standing::Presumed => "Presumed: predicted, and not confirmed",
        Standing::Uncertain => {
            "Uncertain: the teacher is unsure of these, so they are not enforced"
        }
    }
}
