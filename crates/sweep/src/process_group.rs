//! A worker and the programs that it starts end together, where the system has process groups.

pub use system::{kill, spawn, was_told_to_end};

#[cfg(unix)]
mod system {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// As the leader of a new group.
    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// Ends what is left of the group, which is mostly nothing.
    pub fn kill(leader: &Child) {
        kill_process_group(Pid::from_child(leader), Signal::KILL).ok();
    }

    /// By a signal that a person or a scheduler sends, and so not by a crash.
    pub fn was_told_to_end(status: ExitStatus) -> bool {
        let requests = [Signal::TERM, Signal::INT, Signal::HUP];
        requests.iter().any(|request| status.signal() == Some(request.as_raw()))
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command, ExitStatus};

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.spawn()
    }

    pub fn kill(_: &Child) {}

    pub fn was_told_to_end(_: ExitStatus) -> bool {
        false
    }
}
