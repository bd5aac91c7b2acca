//! `one-by-one` as a shared library.

querent_plugin::export!(generator: querent_generators::OneByOne);
