//! An archive that unpacks into a prefix such as `~/.local`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use flate2::write::GzEncoder;

use crate::program::{output, root};

/// Each shell, and where it looks for completions.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/querent"),
    ("zsh", "share/zsh/site-functions/_querent"),
    ("fish", "share/fish/vendor_completions.d/querent.fish"),
];

/// Writes the archive, and prints its path.
pub fn build(program: &Path) -> Result<()> {
    let folder = root().join("target/package/archive");
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder)?;

    let version = env!("CARGO_PKG_VERSION");
    let path = folder.with_file_name(format!("querent-{version}-{ARCH}-{OS}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Default::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_path_with_name(program, format!("bin/querent{EXE_SUFFIX}"))?;
    for (shell, name) in COMPLETIONS {
        let script = output(Command::new(program).args(["completions", shell]))?;
        std::fs::write(folder.join(shell), script)?;
        archive.append_path_with_name(folder.join(shell), name)?;
    }

    for name in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        archive.append_path_with_name(root().join(name), format!("share/doc/querent/{name}"))?;
    }
    output(Command::new(program).arg("examples").arg(folder.join("configs")))?;
    archive.append_dir_all("share/doc/querent/configs", folder.join("configs"))?;
    archive.append_dir_all("share/doc/querent/docs", root().join("docs"))?;

    archive.into_inner()?.finish()?;
    println!("{}", path.canonicalize()?.display());
    Ok(())
}
