"""How accurate paired timing is, and what it adds to a check. It takes many minutes."""

import json
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from bench.harness import ROOT, Bench, BenchError, Command, Figure

# Each body of the kernel in two spellings that do the same work.
EQUIVALENTS = [
    (
        "for (int i = 0; i < a.length; i++) h = h * 31 + a[i];",
        "for (int x : a) h = 31 * h + x;",
    ),
    (
        "for (int i = 0; i < a.length; i++) b[i] = a[i] + b[i];",
        "int i = 0; while (i < a.length) { b[i] = b[i] + a[i]; i++; }",
    ),
    (
        "List<Integer> l = new ArrayList<>(); for (int x : a) l.add(x); h = l.hashCode();",
        "ArrayList<Integer> l = new ArrayList<>(); for (int x : a) l.add(x); h = l.hashCode();",
    ),
    (
        "for (int x : a) if (x % 3 == 0) h += x; else h ^= b[x & 255];",
        "for (int x : a) { int rest = x % 3; if (rest == 0) h += x; else h ^= b[x & 255]; }",
    ),
]
CARRIED = "for (int i = 1; i < a.length; i++) b[i] = a[i] + b[i - 1] * 3;"
PROGRAM = """\
import java.util.*;

public class K {
    static int kernel(int[] a, int[] b) {
        int h = 0;
        BODY
        return h;
    }

    public static void main(String[] args) {
        int[] a = new Random(1).ints(512).toArray(), b = new int[512];
        int total = 0;
        for (int round = 0; round < 20000; round++) total += kernel(a, b);
        System.out.println(total);
    }
}
"""

# The old and new bodies of benchmarks. The first does exactly a quarter more work.
BENCHMARKS = {
    "quarter": (
        "long h = 1; for (int i = 0; i < 800; i++) h = h * 31 + (h >>> 7) + a[i]; return h;",
        "long h = 1; for (int i = 0; i < 1000; i++) h = h * 31 + (h >>> 7) + a[i]; return h;",
    ),
    "carried": (
        "for (int i = 1; i < a.length; i++) b[i] = a[i] + 3; return b[9];",
        "for (int i = 1; i < a.length; i++) b[i] = a[i] + b[i - 1] * 3; return b[9];",
    ),
    "growing": (
        "List<Integer> l = new ArrayList<>(1024); for (int x : a) l.add(x); kept = l; return 0;",
        "List<Integer> l = new ArrayList<>(); for (int x : a) l.add(x); kept = l; return 0;",
    ),
    "division": (
        "long h = 0; for (int x : a) h += x / 7; return h;",
        "long h = 0; for (int x : a) h += x / divisor; return h;",
    ),
}
SUITE = """\
package timed;

import java.util.*;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Timed {
    int[] a = new Random(1).ints(1024).toArray(), b = new int[1024];
    int divisor = 7;
    Object kept;
METHODS
}
"""


def output_of(command: Command, folder: Path, exits: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in exits:
        raise BenchError(f"{command[0]} exited with {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def commit(project: Path) -> None:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "The old side"]):
        output_of(["git", *identity, "-c", "commit.gpgsign=false", *step], project)


def check(bench: Bench, project: Path, *options: str) -> list[dict[str, Any]]:
    words = ["check", "--against", "HEAD", "--format", "json", *options]
    report = output_of([bench.jitgate, *words, "--jdk", bench.jdk()], project, exits=(0, 1))
    runs: list[dict[str, Any]] = json.loads(report)["runs"]
    return runs


def edited_program(bench: Bench, name: str, old: str, new: str) -> Path:
    project = bench.scratch / name
    project.mkdir()
    (project / "jitgate.yml").write_text("cases: [{name: k, source: K.java}]\n")
    (project / "K.java").write_text(PROGRAM.replace("BODY", old))
    commit(project)
    (project / "K.java").write_text(PROGRAM.replace("BODY", new))
    return project


@contextmanager
def busy_machine() -> Iterator[None]:
    """Twice as many busy processes as cores. Each ends by itself if this one is killed."""
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100000))"
    count = 2 * len(os.sched_getaffinity(0))
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def measure_cost(bench: Bench) -> Iterator[Figure]:
    for name, new in (("slower", CARRIED), ("same", EQUIVALENTS[1][1])):
        project = edited_program(bench, name, EQUIVALENTS[1][0], new)
        added = []
        for _ in range(bench.rounds):
            start = time.perf_counter()
            check(bench, project)
            middle = time.perf_counter()
            result = check(bench, project, "--measure")[0]["timing"]["result"]
            added.append(time.perf_counter() - middle - (middle - start))
        yield Figure(f"What --measure adds to a case that is {name}", median(added), 6, "s", result)


def measure_equivalents(bench: Bench) -> Iterator[Figure]:
    projects = [edited_program(bench, f"p{i}", *pair) for i, pair in enumerate(EQUIVALENTS)]
    with busy_machine():
        timings = [
            check(bench, projects[i % len(projects)], "--measure")[0]["timing"]
            for i in range(bench.comparisons)
        ]
    results = [timing["result"] for timing in timings]
    # A comparison that gave no interval counts as one that missed.
    missed = sum(not (timing["low"] or 2) <= 1 <= timing["high"] for timing in timings)
    work = f"{len(timings)} equivalent programs, under load"
    yield Figure(
        f"{work}: slower", results.count("slower"), 0, "", f"{results.count('unclear')} unclear"
    )
    yield Figure(f"{work}: intervals without 1.0", 100 * missed / len(timings), 10, "%")


def jmh_scores(bench: Bench, jar: Path) -> dict[str, float]:
    """Nanoseconds an operation, from one fork of an ordinary run of JMH."""
    results = jar.with_suffix(".json")
    options = ["-f", "1", "-wi", "3", "-w", "1s", "-i", "5", "-r", "1s", "-bm", "avgt", "-tu", "ns"]
    # With AVX-512, JMH would time other code than the captured.
    if platform.machine() == "x86_64":
        options += ["-jvmArgsAppend", "-XX:UseAVX=2"]
    command: Command = [bench.jdk() / "bin/java", "-jar", jar, "timed", "-e", "quarter", *options]
    output_of([*command, "-rf", "json", "-rff", results], bench.scratch)
    return {r["benchmark"]: r["primaryMetric"]["score"] for r in json.loads(results.read_text())}


def measure_jmh(bench: Bench) -> Iterator[Figure]:
    project = bench.scratch / "jmh"
    source = project / "src/main/java/timed/Timed.java"
    source.parent.mkdir(parents=True)
    shutil.copy(ROOT / "corpus/jmh/pom.xml", project)
    (project / ".gitignore").write_text("target\n")
    build = ["mvn", "-B", "-q", "package"]
    config = {"build": build, "cases": [{"name": "t", "jmh": "target/benchmarks.jar"}]}
    (project / "jitgate.yml").write_text(json.dumps(config))
    jars = [bench.scratch / "old.jar", bench.scratch / "new.jar"]
    for side, jar in enumerate(jars):
        methods = [
            f"    @Benchmark public long {n}() {{ {b[side]} }}" for n, b in BENCHMARKS.items()
        ]
        source.write_text(SUITE.replace("METHODS", "\n".join(methods)))
        output_of(build, project)
        shutil.copy(project / "target/benchmarks.jar", jar)
        if side == 0:
            commit(project)

    runs = check(bench, project, "--measure")
    ratios = {run["case"].rpartition(".")[2]: run["timing"]["ratio"] or 0 for run in runs}
    quarter = ratios.pop("quarter")
    yield Figure(
        "JMH, 25% more work: off from 1.25", abs(quarter - 1.25), 0.05, "", f"{quarter:.3f}"
    )
    # The sides take turns, since a shared machine's speed drifts from minute to minute.
    turns = [[jmh_scores(bench, jar) for jar in jars] for _ in range(5)]
    for name, ratio in ratios.items():
        forks = [new[f"timed.Timed.{name}"] / old[f"timed.Timed.{name}"] for old, new in turns]
        theirs = median(forks)
        off = 100 * abs(ratio / theirs - 1)
        yield Figure(
            f"JMH, {name}: off from a long run",
            off,
            10,
            "%",
            f"{ratio:.2f} and {theirs:.2f} (its forks: {min(forks):.2f} to {max(forks):.2f})",
        )
