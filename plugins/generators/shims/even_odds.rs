//! `even-odds` as a shared library.

querent_plugin::export!(generator: querent_generators::EvenOdds);
