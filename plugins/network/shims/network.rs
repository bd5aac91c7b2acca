//! `network` as a shared library.

querent_plugin::export!(oracle: querent_network::Teacher);
