//! The page's own files, which are built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "page"]
#[include = "*.{html,css,js}"]
struct Files;

/// With the `front` one at the root.
pub fn router<S: Clone + Send + Sync + 'static>(front: &str) -> Router<S> {
    let mut router = Router::new();
    for (name, file) in Files::iter().filter_map(|name| Files::get(&name).map(|file| (name, file)))
    {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            _ => "text/javascript; charset=utf-8",
        };
        let path = if name == front { "/".to_owned() } else { format!("/{name}") };
        router = router.route(&path, get(([(CONTENT_TYPE, kind)], file.data)));
    }
    router
}
