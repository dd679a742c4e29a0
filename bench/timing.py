"""How accurate paired timing is, and what it adds to a check. It takes many minutes."""

import json
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import geometric_mean, median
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
    "lookup": (
        "long h = 0; for (int x : a) h += hashed.get(keys[x & 63]); return h;",
        "long h = 0; for (int x : a) h += sorted.get(keys[x & 63]); return h;",
    ),
    "digits": (
        "text.setLength(0); for (int x : a) text.append(x); return text.length();",
        "text.setLength(0); for (int x : a) text.append(Long.toString(x)); return text.length();",
    ),
}
EQUIVALENT_BENCHMARK = (
    "long h = 0; for (int i = 0; i < a.length; i++) h = h * 31 + a[i]; return h;",
    "long h = 0; for (int x : a) h = 31 * h + x; return h;",
)
SUITE = """\
package timed;

import java.util.*;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Timed {
    int[] a = new Random(1).ints(1024).toArray(), b = new int[1024];
    int divisor = 7;
    Object kept;
    StringBuilder text = new StringBuilder();
    String[] keys = new String[64];
    Map<String, Integer> hashed = new HashMap<>(), sorted = new TreeMap<>();

    public Timed() {
        for (int i = 0; i < keys.length; i++) hashed.put(keys[i] = "key" + a[i], i);
        sorted.putAll(hashed);
    }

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


def edited_benchmarks(bench: Bench) -> Path:
    """A project whose commit has old.jar of the scratch folder, and whose work tree has new.jar."""
    maven = bench.scratch / "maven"
    source = maven / "src/main/java/timed/Timed.java"
    source.parent.mkdir(parents=True)
    shutil.copy(ROOT / "corpus/jmh/pom.xml", maven)
    project = bench.scratch / "jmh"
    project.mkdir()
    (project / "jitgate.yml").write_text("build: 'true'\ncases: [{name: t, jmh: t.jar}]\n")
    for side, jar in enumerate(("old.jar", "new.jar")):
        methods = [
            f"    @Benchmark public long {name}() {{ {bodies[side]} }}"
            for name, bodies in {**BENCHMARKS, "equivalent": EQUIVALENT_BENCHMARK}.items()
        ]
        source.write_text(SUITE.replace("METHODS", "\n".join(methods)))
        output_of(["mvn", "-B", "-q", "package"], maven)
        shutil.copy(maven / "target/benchmarks.jar", bench.scratch / jar)
        shutil.copy(bench.scratch / jar, project / "t.jar")
        if side == 0:
            commit(project)
    return project


def measure_cost(bench: Bench) -> Iterator[Figure]:
    old, equivalent = EQUIVALENTS[1]
    benchmarks = edited_benchmarks(bench)
    for work, project, case in (
        ("a Java file that is slower", edited_program(bench, "slower", old, CARRIED), "k"),
        ("a Java file that is the same", edited_program(bench, "same", old, equivalent), "k"),
        ("a benchmark that is slower", benchmarks, "t/timed.Timed.carried"),
        ("a benchmark that is the same", benchmarks, "t/timed.Timed.equivalent"),
    ):
        added = []
        for _ in range(bench.rounds):
            start = time.perf_counter()
            check(bench, project, case)
            middle = time.perf_counter()
            result = check(bench, project, case, "--measure")[0]["timing"]["result"]
            added.append(time.perf_counter() - middle - (middle - start))
        yield Figure(f"What --measure adds to {work}", median(added), 6, "s", result)


def measure_equivalents(bench: Bench) -> Iterator[Figure]:
    projects = [edited_program(bench, f"p{i}", *pair) for i, pair in enumerate(EQUIVALENTS)]
    turns = [projects[i % len(projects)] for i in range(bench.comparisons)]
    with busy_machine(), ThreadPoolExecutor(3) as pool:
        reports = pool.map(lambda project: check(bench, project, "--measure"), turns)
        timings = [runs[0]["timing"] for runs in reports]
    results = [timing["result"] for timing in timings]
    # A comparison that gave no interval counts as one that missed.
    missed = sum(not (timing["low"] or 2) <= 1 <= timing["high"] for timing in timings)
    work = f"{len(timings)} equivalent programs, under load"
    yield Figure(
        f"{work}: slower", results.count("slower"), 0, "", f"{results.count('unclear')} unclear"
    )
    yield Figure(f"{work}: intervals without 1.0", 100 * missed / len(timings), 10, "%")


def jmh_score(bench: Bench, jar: str, name: str) -> float:
    """Nanoseconds an operation, from one fork of an ordinary run of JMH."""
    results = bench.scratch / "scores.json"
    options = ["-f", "1", "-wi", "3", "-w", "1s", "-i", "5", "-r", "1s", "-bm", "avgt", "-tu", "ns"]
    # With AVX-512, JMH would time other code than the captured.
    if platform.machine() == "x86_64":
        options += ["-jvmArgsAppend", "-XX:UseAVX=2"]
    command: Command = [bench.jdk() / "bin/java", "-jar", jar, f"Timed.{name}", *options]
    output_of([*command, "-rf", "json", "-rff", results], bench.scratch)
    return float(json.loads(results.read_text())[0]["primaryMetric"]["score"])


def spread(ratios: list[float]) -> str:
    return f"{geometric_mean(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def measured_ratio(bench: Bench, project: Path, name: str) -> float:
    timing = check(bench, project, f"t/timed.Timed.{name}", "--measure")[0]["timing"]
    if not timing["ratio"]:
        raise BenchError(f"the benchmark {name} was not timed: {timing}")
    return float(timing["ratio"])


def measure_jmh(bench: Bench) -> Iterator[Figure]:
    project = edited_benchmarks(bench)
    quarters = [measured_ratio(bench, project, "quarter") for _ in range(bench.rounds)]
    worst = max(abs(ratio - 1.25) for ratio in quarters)
    yield Figure("JMH, 25% more work: furthest from 1.25", worst, 0.05, "", spread(quarters))

    # On a shared machine, code that fills the pipeline runs at half speed for spells that hardly
    # slow code that waits for its own results. So the true ratio drifts from minute to minute, and
    # the two tools take turns to see the same minutes.
    for name in list(BENCHMARKS)[1:]:
        ours, theirs = [], []
        for _ in range(bench.rounds):
            ours.append(measured_ratio(bench, project, name))
            old, new = (jmh_score(bench, jar, name) for jar in ("old.jar", "new.jar"))
            theirs.append(new / old)
        off = 100 * abs(geometric_mean(ours) / geometric_mean(theirs) - 1)
        detail = f"{spread(ours)} and JMH's {spread(theirs)}"
        yield Figure(f"JMH, {name}: off from a long run", off, 10, "%", detail)
