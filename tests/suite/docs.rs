//! The examples in the docs, on the files that `querent examples` writes.

use std::path::PathBuf;

use itertools::Itertools;

use crate::support::{Sandbox, built, root};

/// A line with one of these needs a person, a cluster or a build, and has a test of its own.
const ELSEWHERE: [&str; 5] = ["workbench", "--web", "study.ron", "plugins test", "try.ron"];

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md", "ARCHITECTURE.md"].map(|it| root().join(it)));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.querent(&["examples"]).code, 0);
    sandbox
}

#[test]
fn every_command_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let sandbox = with_examples();
        let lines = blocks(&page, "sh")
            .flat_map(str::lines)
            .map(|line| line.replace("cargo run --release --", "querent"));
        for line in lines.filter(|line| {
            line.starts_with("querent ") && !ELSEWHERE.iter().any(|it| line.contains(it))
        }) {
            let script = format!("querent() {{ \"$0\" \"$@\"; }}; {line}");
            let output = std::process::Command::new("sh")
                .args(["-c", &script])
                .arg(built("querent"))
                .current_dir(sandbox.path(""))
                .output()
                .unwrap();
            // Nobody has taught what is exported.
            let is_untaught = line.starts_with("querent export") && !line.contains(".model.ron");
            let expected = if is_untaught { 3 } else { 0 };
            assert_eq!(output.status.code(), Some(expected), "{path:?}: {line}: {output:?}");
            count += 1;
        }
    }
    assert!(count >= 12);
}

#[test]
fn every_config_gives_a_right_result() {
    let sandbox = with_examples();
    let mut count = 0;
    for (path, page) in pages() {
        for config in blocks(&page, "ron") {
            sandbox.write("configs/page.ron", config);
            let is_sweep = config.contains("base:");
            let result = sandbox
                .querent(&[if is_sweep { "sweep" } else { "run" }, "configs/page.ron", "--json"])
                .json(0);
            assert!(
                is_sweep
                    || result["verification"]["verdict"] == "equivalent"
                    || result["status"] == "fits",
                "{path:?}"
            );
            count += 1;
        }
    }
    assert!(count >= 4);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2).join("");
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|it| !it.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(target.exists() && (section.is_empty() || has_section()), "{path:?}: {link}");
        }
    }
}

#[test]
fn the_examples_are_not_written_over_and_completions_know_the_commands() {
    let sandbox = with_examples();
    sandbox.querent(&["examples"]).fails(2, &["cannot create configs"]);
    assert!(sandbox.querent(&["completions", "bash"]).out.contains("--slurm"));
}
