//! Configs. They are read, and those that name no plugin are also loaded.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Files outside the examples are no part of this.
    if !["\"/", "../", "\"..", "\\"].iter().any(|it| text.contains(it))
        && let Some(experiment) = querent_fuzz::experiment(text)
        // A plugin could run code.
        && !text.contains("plugin")
    {
        experiment.check(&querent_engine::Plugins::bundled()).ok();
    }
    querent_engine::Source::new("fuzz.ron", text).set("oracle.options.teacher", "Exact").ok();
});
