//! A shared library that exports nothing.
