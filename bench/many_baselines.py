"""jitgate's own share of `check --base` in a repository with 2,000 baselines."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Bench, Command, Figure

BASELINES = 2000
KERNEL = ROOT / "corpus/maps/AddInts.java"


def configure(bench: Bench, names: list[str], command: Command) -> None:
    case = {"command": list(map(str, command)), "methods": ["AddInts::kernel"]}
    cases = [{"name": name, **case} for name in names]
    (bench.scratch / "jitgate.yml").write_text(json.dumps({"cases": cases}, indent=1))


def record_one(bench: Bench, log: Path) -> Path:
    """Records the kernel on a real JVM, keeps that JVM's log, and returns the baseline."""
    bench.run([bench.jdk() / "bin/javac", "-d", ".", KERNEL])
    configure(
        bench, ["first"], ["sh", "-c", f'java -cp . AddInts && cp jitgate-*/pid*.log "{log}"']
    )
    bench.run(["env", "TMPDIR=.", bench.jitgate, "record", "--jdk", bench.jdk()])
    (baseline,) = bench.scratch.glob("baselines/*/first.jit")
    return baseline


def make_repository(bench: Bench) -> None:
    """Each case has a baseline of its own, and replays the saved log in place of a JVM."""
    log = bench.scratch / "saved.log"
    first = record_one(bench, log)
    names = [f"case{number}" for number in range(BASELINES)]
    for name in names:
        first.with_stem(name).write_text(first.read_text().replace("case=first", f"case={name}"))
    first.unlink()
    configure(bench, names, [ROOT / "bench/replay.sh", log])
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    for step in ["init"], ["add", "baselines"], ["commit", "--no-gpg-sign", "-m", "."], ["gc"]:
        bench.run([*git, *step])
    shutil.rmtree(bench.scratch / "baselines")


def measure(bench: Bench) -> Iterator[Figure]:
    make_repository(bench)
    check: Command = [bench.jitgate, "check", "--quiet", "--base", "HEAD", "--jdk", bench.jdk()]
    choices = {"one shard in 20": ["--shard", "1/20"], "one": ["case7"]}
    usages = bench.side_by_side(*([*check, *words] for words in choices.values()))
    for choice, usage in zip(choices, usages):
        work = f"check --base, {BASELINES:,} baselines: {choice}"
        detail = f"{usage.peak_mib:.0f} MiB; {usage.wall_seconds:.1f} s in all, with the replays"
        yield Figure(work, usage.own_cpu_seconds, 1, "s CPU", detail)
