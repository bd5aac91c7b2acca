//! CSV files. A config that is drafted from one has to be valid RON.

#![no_main]

use querent_engine::{Draft, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for is_grid in [None, Some(true), Some(false)] {
        let files = vec![querent_fuzz::file("sheet.csv", bytes)];
        if let Ok(text) = (Draft { files, is_grid, ..Draft::default() }).text() {
            Source::new("draft.ron", text).set("seed", "1").unwrap();
        }
    }
});
