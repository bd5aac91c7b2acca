//! Runs the built program in a pseudo-terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::{Sandbox, built};

/// Runs `config.ron`, with `keys` for each screen. Gives the exit status, and all after the last screen.
pub fn converse(sandbox: &Sandbox, mut keys: impl FnMut(&str) -> String) -> (u32, String) {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(built("querent"));
    command.args(["run", "config.ron", "--time-limit", "60"]);
    command.cwd(sandbox.path(""));
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut reader = pty.master.try_clone_reader().unwrap();
    let mut writer = pty.master.take_writer().unwrap();
    let mut screen = Vec::new();
    let mut byte = [0];
    while reader.read(&mut byte).is_ok_and(|count| count == 1) {
        screen.extend(byte);
        let last_hints = [" quit\r\n", " history\r\n", " back\r\n"];
        if last_hints.iter().any(|end| screen.ends_with(end.as_bytes())) {
            let text = String::from_utf8(std::mem::take(&mut screen)).unwrap();
            // On a busy machine the learner may take long enough to say so.
            if !text.contains("Working out") {
                writer.write_all(keys(&text).as_bytes()).unwrap();
            }
        }
    }
    (child.wait().unwrap().exit_code(), String::from_utf8(screen).unwrap())
}
