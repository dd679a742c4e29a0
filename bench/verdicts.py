"""How well the verdict follows cost without a clock, on changes whose effect was timed.

A row of a suite's EXPECTED.tsv is an edit, a library upgrade or a step between JDKs, with its
measured `ratio`. A `slower` row should fail the gate, with a finding that matches the regular
expression in `says`. A `harmless` row should pass.
"""

import csv
import json
import math
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Optional

from bench.harness import JDK_CACHE, ROOT, Bench, BenchError, Command, Figure
from bench.timing import commit, output_of

JAR_CACHE = JDK_CACHE.with_name("jitgate-jars")
Row = dict[str, str]


@dataclass(frozen=True)
class Outcome:
    row: Row
    failed: bool
    said: str  # the regressions' messages, causes and fixes
    estimate: Optional[float]  # new time over old


def jar_of(coordinates: str) -> Path:
    _, name, version = coordinates.split(":")
    jar = JAR_CACHE / f"{name}-{version}.jar"
    if not jar.exists():
        options = [f"-Dartifact={coordinates}", f"-DoutputDirectory={JAR_CACHE}"]
        output_of(["mvn", "-q", "-B", "dependency:copy", *options], ROOT)
    return jar


def lay_out(project: Path, suite: Path, row: Row, side: str) -> None:
    case: dict[str, object] = {"name": "k", "source": "K.java"}
    if row[f"{side}_jars"] != "-":
        case["classpath"] = ":".join(str(jar_of(jar)) for jar in row[f"{side}_jars"].split(","))
    if row["methods"] != "-":
        case["methods"] = ["K::*", *row["methods"].split(",")]
    (project / "K.java").write_text((suite / row[side]).read_text())
    (project / "jitgate.yml").write_text(json.dumps({"cases": [case]}))


def run_gate(bench: Bench, suite: Path, row: Row) -> Outcome:
    project = bench.scratch / row["case"]
    project.mkdir()
    lay_out(project, suite, row, "old")
    commit(project)
    lay_out(project, suite, row, "new")

    old, new = bench.jdk(row["old_jdk"]), bench.jdk(row["new_jdk"])
    words: Command = ["check", "--against", "HEAD"]
    if old != new:
        words = ["diff", "--case", "k", "--jdk", old]
    command: Command = [bench.jitgate, *words, "--jdk", new, "--format", "json"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise BenchError(f"{row['case']} exited with {done.returncode}:\n{done.stderr[-2000:]}")

    report = json.loads(done.stdout)
    said = [
        text
        for method in report["methods"]
        for finding in method["findings"]
        if finding["severity"] == "regression"
        for text in (finding["message"], *finding["causes"], finding["mend"] or "")
    ]
    estimate = (report["runs"][0].get("estimate") or {}).get("ratio")
    return Outcome(row, done.returncode == 1, " ".join(said), estimate)


def share(work: str, wrong: list[Outcome], among: list[Outcome], target: float) -> Figure:
    names = " ".join(outcome.row["case"] for outcome in wrong)
    detail = f"{len(wrong)} of {len(among)}  {names}"
    return Figure(work, 100 * len(wrong) / len(among), target, "%", detail)


def estimate_errors(name: str, quotients: list[float], rows: int) -> Iterator[Figure]:
    """An error is the factor between the estimated and the measured ratio, whichever is larger."""
    factors = sorted(max(quotient, 1 / quotient) for quotient in quotients)
    if not factors:
        raise BenchError(f"no row of {name} has both an estimate and a timing")
    detail = f"{len(factors)} of {rows} rows have both"
    yield Figure(f"{name}: error of the estimate, median", median(factors), 1.5, "x", detail)
    ninetieth = factors[math.ceil(0.9 * len(factors)) - 1]
    yield Figure(f"{name}: error of the estimate, 90th percentile", ninetieth, 4, "x")


def score(bench: Bench, name: str, may_miss: float, may_alarm: float) -> Iterator[Figure]:
    suite = ROOT / "tests" / name
    with open(suite / "EXPECTED.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    outcomes = [run_gate(bench, suite, row) for row in rows]

    slower = [o for o in outcomes if o.row["expect"] == "slower"]
    passed = [o for o in slower if not o.failed]
    yield share(f"{name}: slower rows that pass", passed, slower, may_miss)

    with_cause = [o for o in slower if o.row["says"] != "-"]
    unnamed = [o for o in with_cause if not re.search(o.row["says"], o.said, re.IGNORECASE)]
    if with_cause:
        yield share(f"{name}: causes that are not named", unnamed, with_cause, 20)

    harmless = [o for o in outcomes if o.row["expect"] == "harmless"]
    failed = [o for o in harmless if o.failed]
    yield share(f"{name}: harmless rows that fail", failed, harmless, may_alarm)
    quotients = [o.estimate / float(o.row["ratio"]) for o in outcomes if o.estimate]
    yield from estimate_errors(name, quotients, len(outcomes))


def measure_speed(bench: Bench) -> Iterator[Figure]:
    return score(bench, "speed", may_miss=15, may_alarm=10)


def measure_upgrades(bench: Bench) -> Iterator[Figure]:
    return score(bench, "upgrades", may_miss=20, may_alarm=100 / 6)


def measure_corpus(bench: Bench) -> Iterator[Figure]:
    """Each kernel from JDK 17 to 21, between which C2 changed most. --count takes fewer."""
    baselines = ROOT / "baselines" / "jdk17-x86_64-avx2-g1"
    cases = sorted(str(path.relative_to(baselines))[:-4] for path in baselines.rglob("*.jit"))
    cases = cases[:: math.ceil(len(cases) / bench.comparisons)]
    jdks: Command = ["--jdk", bench.jdk("17.0.18"), "--jdk", bench.jdk("21.0.10")]
    quotients = []
    for case in cases:
        command: Command = [bench.jitgate, "diff", "--measure", "--case", case, *jdks]
        [run] = json.loads(output_of([*command, "--format", "json"], ROOT, exits=(0, 1)))["runs"]
        if run["estimate"] and run["timing"] and run["timing"]["ratio"]:
            quotients.append(run["estimate"]["ratio"] / run["timing"]["ratio"])
    yield from estimate_errors("corpus", quotients, len(cases))
