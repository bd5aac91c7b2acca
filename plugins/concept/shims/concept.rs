//! `concept` as a shared library.

querent_plugin::export!(oracle: querent_concept::Teacher);
