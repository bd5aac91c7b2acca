//! CSV files. A config that is drafted from one has to read back as it was, and the sheet is filled in.

#![no_main]

use std::path::Path;

use querent_draft::{Arrangement, Draft, Request};
use querent_engine::{Config, Source};
use querent_sheets::{Blanks, Sheet};
use querent_vocabulary::{Declaration, Vocabulary};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = querent_fuzz::file("sheet.csv", bytes);
    for arrangement in [None, Some(Arrangement::Grids), Some(Arrangement::Rows)] {
        let files = vec![path.clone()];
        if let Ok(draft) = Draft::new(&Request { files, arrangement, ..Request::default() }) {
            let source = Source::new("draft.ron", draft.text().unwrap());
            assert_eq!(Config::read(&source).unwrap(), draft.config);
            fill_in(&path, arrangement);
        }
    }
});

fn fill_in(path: &Path, arrangement: Option<Arrangement>) -> Option<()> {
    let suggestion = querent_sheets::suggest(&[path.to_owned()], arrangement, None).ok()?;
    let model = vocabulary(suggestion.declarations)?;
    for sheet in Sheet::all(path, &model).ok()? {
        let own = vocabulary(sheet.declarations(&model))?;
        sheet.filled(&own, &sheet.assignment(&own, Blanks::Open).ok()?).csv();
    }
    Some(())
}

fn vocabulary(declarations: Vec<Declaration>) -> Option<Vocabulary> {
    let mut vocabulary = Vocabulary::default();
    for declaration in declarations {
        vocabulary.declare(declaration).ok()?;
    }
    Some(vocabulary)
}
