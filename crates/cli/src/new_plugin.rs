//! `querent plugins new`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use querent_engine::{Error, SDK_SOURCE};
use serde_json::json;

use crate::{Output, Style};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("role").required(true))]
pub struct Arguments {
    /// A new folder. Its last part names the plugin
    name: PathBuf,
    /// It answers questions
    #[arg(long, group = "role")]
    oracle: bool,
    /// It chooses questions
    #[arg(long, group = "role")]
    generator: bool,
    /// The folder of the crate querent-plugin. By default, the one that this program was built from
    #[arg(long, value_name = "FOLDER")]
    sdk: Option<PathBuf>,
}

pub fn create(
    Arguments { name: folder, oracle, sdk, .. }: Arguments,
    style: Style,
) -> Result<Output, Error> {
    let is_name = |name: &&str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
    };
    let name = folder.file_name().and_then(|it| it.to_str()).filter(is_name).ok_or_else(|| {
        Error::BadInput(format!(
            "`{}` cannot name a plugin; use small letters, digits and `-`, as in `my-oracle`",
            folder.display()
        ))
    })?;
    let sdk = sdk.unwrap_or(SDK_SOURCE.into());
    let sdk = sdk.canonicalize().ok().filter(|sdk| sdk.join("src/abi").is_dir()).ok_or_else(|| {
        Error::BadInput(format!("the crate querent-plugin is not at {}; give `--sdk` the folder crates/plugin of Querent's source", sdk.display()))
    })?;
    let library = format!("target/release/{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"));
    let (code, roles) = match oracle {
        true => (include_str!("../templates/oracle.rs"), format!("oracle: (plugin: {library:?}),")),
        false => (
            include_str!("../templates/generator.rs"),
            format!(
                "generator: (plugin: {library:?}, options: (bold: true)),\n    oracle: (plugin: \"network\", options: (target: [\"all_different(x)\"])),"
            ),
        ),
    };
    // A generator proposes questions only within a language.
    let problem = r#"problem: Constraints(variables: [(name: "x", shape: [4], domain: Range(1, 4))], language: ["a == b", "a != b", "a < b", "a <= b"]),"#;
    let files = [
        ("Cargo.toml", &*manifest(name, &sdk)),
        ("src/lib.rs", code),
        ("try.ron", &format!("(\n    {problem}\n    {roles}\n)\n")),
        (".gitignore", "/target\n"),
    ];
    std::fs::create_dir(&folder)
        .and_then(|()| std::fs::create_dir(folder.join("src")))
        .and_then(|()| {
            files.iter().try_for_each(|(file, text)| std::fs::write(folder.join(file), text))
        })
        .map_err(|error| Error::BadInput(format!("cannot create {}: {error}", folder.display())))?;
    let text = format!(
        "Created {}. In it, run:\n  cargo build --release\n  querent plugins test {library}\n  querent run try.ron",
        folder.display()
    );
    Ok(style.either(json!({"folder": folder, "library": library}), text, 0))
}

fn manifest(name: &str, sdk: &Path) -> String {
    // A JSON string is also a TOML string.
    let sdk = json!(sdk.to_string_lossy());
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[lib]
crate-type = ["cdylib"]

[dependencies]
querent-plugin = {{ path = {sdk} }}
serde = {{ version = "1", features = ["derive"] }}
tracing = {{ version = "0.1", default-features = false }}

[workspace]
"#
    )
}
