//! What an installed program brings along: `querent examples` and `querent completions`.

use std::path::Path;

use querent_engine::Error;

use crate::output::{Output, Style};

pub fn examples(folder: &Path, style: Style) -> Result<Output, Error> {
    write_examples(folder)
        .map_err(|error| Error::BadInput(format!("cannot create {}: {error}", folder.display())))?;
    let text = format!(
        "Wrote {}. Try: querent run {}",
        folder.display(),
        folder.join("zebra.ron").display()
    );
    Ok(style.either(serde_json::json!({"folder": folder.to_string_lossy()}), text, 0))
}

fn write_examples(folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir(folder)?;
    for (name, content) in querent_examples::files() {
        let path = folder.join(&*name);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, content)?;
    }
    Ok(())
}

pub fn completions(shell: clap_complete::Shell, mut program: clap::Command) -> Output {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "querent", &mut script);
    Output { text: String::from_utf8_lossy(&script).into(), code: 0 }
}
