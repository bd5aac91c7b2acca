//! What a document says about itself.

/// The IRIs that tie documents together.
#[derive(Default)]
pub struct Header {
    /// Those by which others may import it.
    pub iris: Vec<String>,
    pub imports: Vec<String>,
}
