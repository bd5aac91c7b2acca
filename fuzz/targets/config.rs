//! Configs. They are read and built, and no plugin is started.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Files outside the examples are no part of this.
    if !["\"/", "../", "\"..", "\\"].iter().any(|it| text.contains(it)) {
        querent_fuzz::experiment(text);
    }
    querent_engine::Source::new("fuzz.ron", text).set("oracle.options.teacher", "Exact").ok();
});
