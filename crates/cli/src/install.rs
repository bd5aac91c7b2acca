//! What an installed program brings along: `querent examples` and `querent completions`.

use std::path::Path;

use clap::CommandFactory;
use querent_engine::Error;

use crate::{Arguments, Output, Style};

pub fn examples(folder: &Path, style: Style) -> Result<Output, Error> {
    let write = |(name, content): (std::borrow::Cow<str>, _)| {
        let path = folder.join(&*name);
        std::fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| std::fs::write(path, content))
    };
    std::fs::create_dir(folder)
        .and_then(|()| querent_examples::files().try_for_each(write))
        .map_err(|error| Error::BadInput(format!("cannot create {}: {error}", folder.display())))?;
    let text = format!(
        "Wrote {}. Try: querent run {}",
        folder.display(),
        folder.join("zebra.ron").display()
    );
    Ok(style.either(serde_json::json!({"folder": folder.to_string_lossy()}), text, 0))
}

pub fn completions(shell: clap_complete::Shell) -> Output {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "querent", &mut script);
    Output { text: String::from_utf8_lossy(&script).into(), code: 0 }
}
