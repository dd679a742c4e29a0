"""What the rows share: running a command under measurement, and the figures that they yield."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Union

Command = Sequence[Union[str, Path]]

ROOT = Path(__file__).resolve().parents[1]
JDK_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "jitgate-jdks"


class BenchError(Exception):
    """A row could not be measured."""


@dataclass(frozen=True)
class Usage:
    """What a command cost, with the processes that it waited for."""

    wall_seconds: float
    cpu_seconds: float
    own_cpu_seconds: float  # without those processes
    peak_mib: float  # never below this process's own, which the kernel counts until the exec


@dataclass(frozen=True)
class Figure:
    """One line of the table. The target is met if `measured` is at most `target`."""

    work: str
    measured: float
    target: float
    unit: str
    detail: str = ""


def _own_cpu_seconds(pid: int) -> float:
    """Only until a process is reaped does the kernel tell its own time from its children's."""
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(after_name[11]) + int(after_name[12])) / os.sysconf("SC_CLK_TCK")


@dataclass(frozen=True)
class Bench:
    jitgate: Path
    scratch: Path  # the row's own, removed afterwards
    kept: Path  # for inputs that take long to make; the same, unless --keep names a folder
    rounds: int
    comparisons: int

    def jdk(self, version: str = "21.0.10") -> Path:
        home = JDK_CACHE / version
        if not (home / "bin/java").exists():
            raise BenchError(f"there is no JDK in {home}. `./dev test` installs it by micromamba.")
        return home

    def run(self, command: Command, exits: Sequence[int] = (0,)) -> Usage:
        """Runs a command once in the scratch folder, and discards its output."""
        with tempfile.TemporaryFile() as messages:
            start = time.perf_counter()
            child = subprocess.Popen(
                command, cwd=self.scratch, stdout=subprocess.DEVNULL, stderr=messages
            )
            os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
            wall = time.perf_counter() - start
            own = _own_cpu_seconds(child.pid)
            _, status, used = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode not in exits:
                messages.seek(0)
                said = messages.read()[-2000:].decode(errors="replace")
                raise BenchError(f"{command[0]} exited with {child.returncode}:\n{said}")
        return Usage(wall, used.ru_utime + used.ru_stime, own, used.ru_maxrss / 1024)

    def side_by_side(self, *commands: Command, exits: Sequence[int] = (0,)) -> list[Usage]:
        """The medians of each command, run in turns so that a busy spell slows them alike."""
        rounds = [[self.run(command, exits) for command in commands] for _ in range(self.rounds)]
        return [
            Usage(
                median(run.wall_seconds for run in runs),
                median(run.cpu_seconds for run in runs),
                median(run.own_cpu_seconds for run in runs),
                median(run.peak_mib for run in runs),
            )
            for runs in zip(*rounds)
        ]
