"""The benchmark workloads of ../workloads.csv, and how to time Potentia's command line on one."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Workload:
    name: str
    set: str
    model: str
    slip: float
    restless: bool
    gamma: float
    peer_method: str
    peer_type: str

    def arguments(self):
        slip = ["--slip", self.slip] if self.slip else []
        return [
            self.model,
            "--gamma",
            self.gamma,
            *slip,
            *(["--no-stay", "--wrap"] if self.restless else []),
        ]


with open(ROOT / "benchmarks" / "workloads.csv", newline="") as file:
    ALL = {
        row["name"]: Workload(
            **row
            | {
                "slip": float(row["slip"]),
                "gamma": float(row["gamma"]),
                "restless": row["restless"] == "true",
            }
        )
        for row in csv.DictReader(file)
    }


@dataclass(frozen=True)
class Timing:
    rate: float  # samples over run.json's seconds, which include the JVM's warm-up
    rows: list


def estimate(arguments, samples, threads=1, java_flags=""):
    """Runs `potentia estimate` with the whole JVM, its compiler too, pinned to as many cores as threads."""
    cores = sorted(os.sched_getaffinity(0))[-threads:]
    with tempfile.TemporaryDirectory() as folder:
        command = [
            ROOT / "scripts" / "potentia",
            "estimate",
            *arguments,
            "--samples",
            max(1, round(samples)),
            "--threads",
            threads,
            "--tolerance",
            "1e-4",
            "--out",
            folder,
            "--format",
            "csv",
        ]
        flags = f"{os.environ.get('POTENTIA_JAVA_OPTS', '')} {java_flags}"
        done = subprocess.run(
            list(map(str, command)),
            cwd=ROOT,
            capture_output=True,
            text=True,
            env=os.environ | {"POTENTIA_JAVA_OPTS": flags},
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        if done.returncode:
            raise SystemExit(done.stderr)
        run = json.loads((Path(folder) / "run.json").read_text())
    return Timing(run["samples"] / run["seconds"], list(csv.DictReader(done.stdout.splitlines())))


def measure(*words, folder=None):
    """The wall seconds, processor seconds and peak resident megabytes of one command."""
    start = time.monotonic()
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen(
            [ROOT / "scripts" / "potentia", *map(str, words)],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read().decode())
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def processor_rate(arguments, seconds, guess):
    """Samples per second of processor time on one thread, which a busy machine hardly changes.
    It is from the difference of two runs, which leaves out starting and most compiling."""
    fixed = ["--sampling", "iid", "--threads", 1, "--tolerance", "1e-4", "--format", "csv"]

    def spent(samples):
        return measure("estimate", *arguments, "--samples", samples, *fixed, folder=ROOT)[1]

    few, more = max(64, round(guess / 2)), max(64, round(1.5 * guess * seconds))
    short = spent(few)
    while (extra := spent(few + more) - short) < seconds / 2:
        more = round(more * min(8, 1.2 * seconds / max(extra, 1e-3)))
    return more / extra


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names):
    print_row(*names)
    print("|---|" + "--:|" * (len(names) - 1))


def three_digits(number):
    return f"{float(f'{number:.3g}'):,g}" if number < 1e6 else f"{float(f'{number:.3g}'):,.0f}"
