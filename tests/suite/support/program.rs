//! Runs the built program in a folder of its own.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// A file under the build folder, once the program and all the example targets are built.
pub fn built(path: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--bins", "--examples", "--message-format=json-render-diagnostics"]);
        let output = cargo.current_dir(root()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut messages =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
        let program = messages.find(|message| message["target"]["name"] == "querent").unwrap();
        Path::new(program["executable"].as_str().unwrap()).parent().unwrap().to_owned()
    });
    FOLDER.join(path)
}

pub fn library(name: &str) -> PathBuf {
    built(&format!("examples/{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// With `config.ron`: four variables that all differ, and a simulated teacher.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write(
            "config.ron",
            r#"(
    problem: Constraints(
        variables: [(name: "x", shape: [4], domain: Range(1, 4))],
        language: ["a == b", "a != b", "a < b", "a > b", "a <= b", "a >= b"],
    ),
    oracle: (plugin: "network", options: (target: ["all_different(x)"])),
)"#,
        );
        std::fs::create_dir(sandbox.path("plugins")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// A file with a JSON value on each line, such as a journal.
    pub fn json_lines(&self, name: &str) -> Vec<Value> {
        let text = std::fs::read_to_string(self.path(name)).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Puts a built library on the plugin path.
    pub fn install(&self, name: &str) -> PathBuf {
        let installed = self.path("plugins").join(library(name).file_name().unwrap());
        std::fs::copy(library(name), &installed).unwrap();
        installed
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(built("querent"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("QUERENT_PLUGIN_PATH", self.path("plugins"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn querent(&self, arguments: &[&str]) -> Finished {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs `config.ron` with some fields set, for a JSON result.
    pub fn run(&self, fields: &[&str]) -> Finished {
        let fields = fields.iter().flat_map(|&field| ["--set", field]);
        self.querent(&["run", "config.ron", "--json"].into_iter().chain(fields).collect::<Vec<_>>())
    }
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Finished {
    /// The JSON result of a run that ended with this exit status.
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{self:#?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Checks for a short error with this exit status, which has all the `parts`.
    #[track_caller]
    pub fn fails(&self, code: i32, parts: &[&str]) {
        let is_clear =
            parts.iter().all(|part| self.err.contains(part)) && self.err.lines().count() <= 3;
        assert!(self.code == code && is_clear, "expected {code} and {parts:?}, got {self:#?}");
    }
}
