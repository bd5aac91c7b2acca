//! CSV files. A config that is drafted from one has to read back as it was.

#![no_main]

use querent_draft::{Arrangement, Draft, Request};
use querent_engine::{Config, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for arrangement in [None, Some(Arrangement::Grids), Some(Arrangement::Rows)] {
        let files = vec![querent_fuzz::file("sheet.csv", bytes)];
        if let Ok(draft) = Draft::new(&Request { files, arrangement, ..Request::default() }) {
            let source = Source::new("draft.ron", draft.text().unwrap());
            assert_eq!(Config::read(&source).unwrap(), draft.config);
        }
    }
});
