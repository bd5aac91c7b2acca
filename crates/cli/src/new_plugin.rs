//! `querent plugins new`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use querent_engine::config::Plugin;
use querent_engine::{Config, Error, SDK_SOURCE, small_problem};
use serde::Serialize;
use serde_json::json;

use crate::output::{Output, Style};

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
    let name = crate_name(&folder)?;
    let sdk = find_sdk(sdk.unwrap_or(SDK_SOURCE.into()))?;
    let library = format!("target/release/{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"));
    let code = if oracle {
        include_str!("../templates/oracle.rs")
    } else {
        include_str!("../templates/generator.rs")
    };
    let files = [
        ("Cargo.toml", &*manifest(name, &sdk)),
        ("src/lib.rs", code),
        ("try.ron", &trial(&library, oracle).map_err(|error| Error::Failed(error.to_string()))?),
        (".gitignore", "/target\n"),
    ];
    write_crate(&folder, &files)
        .map_err(|error| Error::BadInput(format!("cannot create {}: {error}", folder.display())))?;

    let text = format!(
        "Created {}. In it, run:\n  cargo build --release\n  querent plugins test {library}\n  querent run try.ron",
        folder.display()
    );
    Ok(style.either(json!({"folder": folder, "library": library}), text, 0))
}

fn crate_name(folder: &Path) -> Result<&str, Error> {
    let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    if name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_allowed) {
        return Ok(name);
    }
    Err(Error::BadInput(format!(
        "`{}` cannot name a plugin; use small letters, digits and `-`, as in `my-oracle`",
        folder.display()
    )))
}

fn find_sdk(folder: PathBuf) -> Result<PathBuf, Error> {
    match folder.canonicalize() {
        Ok(sdk) if sdk.join("src/abi").is_dir() => Ok(sdk),
        _ => Err(Error::BadInput(format!(
            "the crate querent-plugin is not at {}; give `--sdk` the folder crates/plugin of \
             Querent's source",
            folder.display()
        ))),
    }
}

/// A config that runs the new plugin.
fn trial(library: &str, is_oracle: bool) -> Result<String, Box<dyn std::error::Error>> {
    /// The options of the generator's template.
    #[derive(Serialize)]
    struct Options {
        bold: bool,
    }
    let plugin = Plugin::named(library);
    let config = if is_oracle {
        Config { oracle: Some(plugin), ..small_problem() }
    } else {
        Config { generator: Some(plugin.with_options(&Options { bold: true })?), ..small_problem() }
    };
    Ok(config.to_ron()?)
}

fn write_crate(folder: &Path, files: &[(&str, &str)]) -> std::io::Result<()> {
    std::fs::create_dir(folder)?;
    std::fs::create_dir(folder.join("src"))?;
    for (file, text) in files {
        std::fs::write(folder.join(file), text)?;
    }
    Ok(())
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
