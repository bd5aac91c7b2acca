//! What is asked of Slurm, and what is made of its answers.

use std::os::unix::fs::symlink;
use std::process::Command;

use querent_engine::Error;
use querent_sweep::{Rerun, Slurm, Submission};

use crate::study::{Study, script};

/// A study of 2,000 runs, with stubs for Slurm's commands in `slurm/`.
struct Cluster(Study);

impl Cluster {
    fn new() -> Self {
        let study = Study::new();
        std::fs::create_dir(study.path("slurm")).unwrap();
        for name in ["sbatch", "squeue", "scontrol"] {
            symlink(script("stub-slurm"), study.path("slurm").join(name)).unwrap();
        }
        Self(study)
    }

    /// The program is `echo`, so that a job's script prints its arguments.
    fn submit(&self, fields: &str) -> Result<Submission, Error> {
        let sweep = self.0.sweep(&format!("seeds: 2000, slurm: ({fields})"));
        sweep.submit(&Slurm { folder: self.0.path("slurm") }, "/bin/echo".as_ref(), Rerun::None)
    }

    fn set(&self, name: &str, text: &str) {
        self.0.write(&format!("slurm/{name}"), text);
    }

    fn calls(&self, command: &str) -> Vec<String> {
        let calls = std::fs::read_to_string(self.0.path(&format!("slurm/{command}.calls")));
        calls.unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// The arguments from `--shard` on that a task of the first array gives the program.
    fn task(&self, environment: &[(&str, &str)]) -> String {
        let mut shell = Command::new("/bin/sh");
        shell.arg(self.0.path("slurm/sbatch.input.1"));
        shell.env_clear().envs(environment.iter().copied());
        let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        printed[printed.find("--shard").unwrap()..].trim().to_owned()
    }
}

fn submitted(id: &str) -> Submission {
    Submission::Submitted(id.to_owned())
}

#[test]
fn a_task_uses_the_cpus_that_it_was_given() {
    let cluster = Cluster::new();
    cluster.submit(r#"options: ["--exclusive"]"#).unwrap();

    let index = ("SLURM_ARRAY_TASK_ID", "3");
    let on_node = ("SLURM_CPUS_ON_NODE", "48");
    let per_task = ("SLURM_CPUS_PER_TASK", "4");
    assert_eq!(cluster.task(&[index, on_node]), "--shard 3/16 --jobs 48");
    assert_eq!(cluster.task(&[index, on_node, per_task]), "--shard 3/16 --jobs 4");
    assert_eq!(cluster.task(&[index]), "--shard 3/16 --jobs 1");
}

#[test]
fn an_array_of_the_user_is_honoured_and_the_report_is_none() {
    for (options, array, shard) in [
        (r#""--array=1-40%5""#, "--array=1-40%5", "2/40"),
        (r#""--array", "0-9""#, "--array=0-9", "3/10"),
        (r#""--arr=1-7""#, "--array=1-7", "2/7"),
        (r#""-a", "1-7""#, "--array=1-7", "2/7"),
        (r#""-a1-7""#, "--array=1-7", "2/7"),
        (r#""-Ha1-7""#, "-H --array=1-7", "2/7"),
        (r#""--account=a1-7", "-Aa1-7""#, "--account=a1-7 -Aa1-7 --array=1-16", "2/16"),
    ] {
        let cluster = Cluster::new();
        assert_eq!(cluster.submit(&format!("options: [{options}]")).unwrap(), submitted("101"));

        let calls = cluster.calls("sbatch");
        assert!(calls[0].ends_with(&format!(".log {array}")), "{calls:?}");
        let others = &array[..array.find("--array").unwrap()];
        assert!(
            calls[1].ends_with(&format!(".log {others}--dependency=afterany:101")),
            "{calls:?}"
        );
        assert!(cluster.task(&[("SLURM_ARRAY_TASK_ID", "2")]).contains(shard), "{options}");
    }
}

#[test]
fn an_option_that_cannot_be_honoured_is_refused_with_its_place_and_cause() {
    let cluster = Cluster::new();
    for (fields, cause) in [
        (r#"options: ["--array=5-8"]"#, "one range from 0 or 1"),
        (r#"options: ["--array=1-9:2"]"#, "one range from 0 or 1"),
        (r#"options: ["-a", "1,4"]"#, "one range from 0 or 1"),
        (r#"options: ["--array"]"#, "one range from 0 or 1"),
        (r#"tasks: 4, options: ["--array=1-8"]"#, "8 tasks, and `tasks` is 4"),
        (r#"options: ["--wrap=true"]"#, "replace the sweep's script"),
        (r#"options: ["--test-only"]"#, "submits nothing"),
        (r#"options: ["-vQ"]"#, "hides the job's id"),
    ] {
        let error = cluster.submit(fields).unwrap_err();
        let message = error.to_string();
        assert!(error.is_bad_input() && message.contains("s.ron:2:"), "{message}");
        assert!(message.contains(cause), "{fields}: {message}");
    }
    assert!(cluster.calls("sbatch").is_empty());
}

#[test]
fn an_array_that_is_too_large_gets_advice() {
    let cluster = Cluster::new();
    let refusal = "sbatch: error: Batch job submission failed: Invalid job array specification";
    cluster.set("sbatch.error", refusal);
    for (config, advice) in [
        ("MaxArraySize            = 1001\nMaxDBDMsgs = 20\n", "allow 1000 on this cluster"),
        ("MaxArraySize = 9001\nSchedulerParameters = defer,max_array_tasks=50,x\n", "allow 50 on"),
        ("MaxArraySize = 0\n", "no job array"),
        ("", "If that is too many for MaxArraySize"),
    ] {
        cluster.set("scontrol.output", config);
        let message = cluster.submit("tasks: 1001").unwrap_err().to_string();
        assert!(message.contains(refusal) && message.contains(advice), "{message}");
    }

    cluster.set("sbatch.error", "invalid partition");
    assert_eq!(cluster.submit("").unwrap_err().to_string(), "sbatch failed: invalid partition");
}

#[test]
fn nothing_is_submitted_until_the_last_array_has_ended() {
    let cluster = Cluster::new();
    assert_eq!(cluster.submit("").unwrap(), submitted("101"));
    for states in ["PENDING\n", "COMPLETED\nRUNNING\n", "SUSPENDED\nCANCELLED\n"] {
        cluster.set("squeue.output", states);
        assert_eq!(cluster.submit("").unwrap(), Submission::StillQueued("101".into()));
    }

    cluster.set("squeue.output", "COMPLETED\nTIMEOUT\n");
    assert_eq!(cluster.submit("").unwrap(), submitted("103"));
    cluster.set("squeue.error", "slurm_load_jobs error: Unable to contact slurm controller");
    assert!(cluster.submit("").unwrap_err().to_string().contains("whether job 103 has ended"));
    cluster.set("squeue.error", "slurm_load_jobs error: Invalid job id specified");
    assert_eq!(cluster.submit("").unwrap(), submitted("105"));
}

#[test]
fn a_job_is_followed_to_the_cluster_that_took_it() {
    let cluster = Cluster::new();
    cluster.set("sbatch.output", "77;north\n");
    cluster.set("squeue.output", "CLUSTER: north\n");
    for _ in 0..2 {
        assert_eq!(cluster.submit(r#"options: ["-Mnorth,south"]"#).unwrap(), submitted("77"));
    }
    assert!(cluster.calls("sbatch")[1].ends_with("afterany:77 --clusters=north"));
    assert!(cluster.calls("squeue")[0].ends_with("--jobs=77 --clusters=north"));
}
