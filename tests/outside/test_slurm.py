"""Runs a sweep on a real Slurm, which lives in namespaces of its own with only the loopback interface."""

import json
import os
import subprocess
import time

import pytest

QUERENT = os.environ["QUERENT"]

CONFIG = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
StateSaveLocation={0}/state
SlurmdSpoolDir={0}/spool
SlurmctldPidFile={0}/slurmctld.pid
SlurmdPidFile={0}/slurmd.pid
SlurmctldLogFile={0}/slurmctld.log
SlurmdLogFile={0}/slurmd.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
"""
START = """
ip link set lo up && ip address add 127.0.0.2/8 dev lo && hostname localhost || exit
trap 'kill $(jobs -p)' EXIT
slurmctld -D 2>/dev/null & slurmd -D 2>/dev/null &
echo started; read -r
"""
BASE = """(
    problem: Constraints(variables: [(name: "x", shape: [6], domain: Range(1, 6))]),
    oracle: (plugin: "network", options: (target: ["all_different(x)"])),
)"""
SWEEP = (
    '(base: "base.ron", grid: {"learner": ["guided", "quacq"]}, seeds: 600, slurm: (tasks: 3, options: ["--time=5"]))'
)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def cluster(tmp_path):
    """Gives a function that runs a command on the cluster."""
    (tmp_path / "slurm.conf").write_text(CONFIG.format(tmp_path))
    environment = {**os.environ, "SLURM_CONF": str(tmp_path / "slurm.conf")}
    command = ["unshare", "--net", "--uts", "bash", "-c", START]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout.readline() == b"started\n"

        def run(*arguments):
            command = ["nsenter", f"--target={host.pid}", "--net", "--uts", *map(str, arguments)]
            return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False).stdout

        wait_for(lambda: "idle" in run("sinfo"))
        yield run


def rows(folder, pattern):
    return [json.loads(line) for file in folder.glob(pattern) for line in file.read_text().splitlines()]


def test_a_cancelled_task_is_made_up_for_and_the_rows_are_those_of_a_local_run(cluster, tmp_path):
    folder = tmp_path / "it's 100% $shared"
    folder.mkdir()
    (folder / "base.ron").write_text(BASE)
    (folder / "s.ron").write_text(SWEEP)
    results, sweep = folder / "s.results", [QUERENT, "sweep", folder / "s.ron", "--json"]

    job = json.loads(cluster(*sweep, "--slurm"))["job"]
    wait_for(lambda: len([file for file in results.glob("rows/*") if file.stat().st_size]) == 2)
    cluster("scancel", f"{job}_1")
    wait_for(lambda: not cluster("squeue", "--noheader"))
    assert 800 < len(rows(results, "results.jsonl")) < 1200

    assert "job" in json.loads(cluster(*sweep, "--slurm"))
    wait_for(lambda: not cluster("squeue", "--noheader"))
    assert len(rows(results, "rows/*")) == 1200
    assert json.loads(cluster(*sweep, "--slurm"))["missing"] == 0

    subprocess.run([*sweep, "--results", tmp_path / "local"], check=True, stdout=subprocess.DEVNULL)
    there, here = (
        [{**row, "timings": None} for row in rows(it, "results.jsonl")] for it in (results, tmp_path / "local")
    )
    assert there == here


def submit(cluster, folder, slurm):
    (folder / "base.ron").write_text(BASE)
    (folder / "s.ron").write_text(f'(base: "base.ron", seeds: 6, slurm: ({slurm}))')
    return json.loads(cluster(QUERENT, "sweep", folder / "s.ron", "--json", "--slurm"))


def test_an_array_of_the_user_on_whole_nodes_is_submitted_once(cluster, tmp_path):
    slurm = 'options: ["--array=0-2%1", "--exclusive", "--hold"]'
    job = submit(cluster, tmp_path, slurm)["job"]
    assert submit(cluster, tmp_path, slurm) == {"job": job, "submitted": False}
    assert "ArrayTaskId=0-2%1" in cluster("scontrol", "show", "job", job)

    cluster("scontrol", "release", "jobname=querent")
    wait_for(lambda: not cluster("squeue", "--noheader"))
    assert len(rows(tmp_path / "s.results", "rows/*")) == len(rows(tmp_path / "s.results", "results.jsonl")) == 6


def test_an_array_that_is_too_large_gets_advice(cluster, tmp_path):
    (tmp_path / "base.ron").write_text(BASE)
    (tmp_path / "s.ron").write_text('(base: "base.ron", seeds: 2000, slurm: (tasks: 1001))')
    assert "allow 1000 on" in cluster("sh", "-c", '"$0" sweep "$1" --slurm 2>&1', QUERENT, tmp_path / "s.ron")
