//! The tests of `querent-export`.

mod formats;
mod ward;
