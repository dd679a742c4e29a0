"""Reading a whole application's log, against `md5sum` of it, and against its own size."""

import re
import subprocess
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness import ROOT, Bench, BenchError, Command, Figure, Usage

SOURCES = re.compile(r"(java\.base/)?java/util/\w+\.java")
FLAGS = """-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation -XX:+PrintAssembly
    -XX:-DisplayVMOutput""".split()
FEWEST_BYTES = 100_000_000
CHOSEN = ["--method", "HashMap::getNode"]


@dataclass(frozen=True)
class Kind:
    jdk: str
    form: str  # of the code: the JVM's own "hex", or a disassembler's "text"

    def __str__(self) -> str:
        return f"JDK {self.jdk.partition('.')[0]} {self.form}"


# JDK 8 prints no code without a disassembler.
EXPLAINED = [
    Kind("8.0.472", "text"),
    Kind("17.0.18", "hex"),
    Kind("21.0.10", "hex"),
    Kind("21.0.10", "text"),
    Kind("25.0.2", "hex"),
]
COMPARED = [Kind("21.0.10", "hex"), Kind("21.0.10", "text")]


def unpack_sources(bench: Bench, jdk: str) -> list[str]:
    """Part of the JDK's own sources, as arguments for its javac."""
    archive = next(bench.jdk(jdk).rglob("src.zip"), None)
    if not archive:
        raise BenchError(f"{bench.jdk(jdk)} has no src.zip")
    with zipfile.ZipFile(archive) as sources:
        names = [n for n in sources.namelist() if SOURCES.fullmatch(n)]
        sources.extractall(bench.scratch / jdk, names)
    has_modules = names[0].startswith("java.base/")
    patch = ["--patch-module", f"java.base={jdk}/java.base"]
    return [
        *(patch if has_modules else ["-XDignore.symbol.file"]),
        *(f"{jdk}/{name}" for name in names),
    ]


def build_text_plugin(bench: Bench) -> Path:
    capstone = subprocess.check_output(["pkg-config", "--cflags", "--libs", "capstone"], text=True)
    source = ROOT / "tests" / "plugins" / "text_plugin.c"
    bench.run(["cc", "-O2", "-shared", "-fPIC", "-o", "hsdis-amd64.so", source, *capstone.split()])
    return bench.scratch


def javac_log(bench: Bench, kind: Kind, side: str = "new") -> Path:
    log = bench.kept / f"{kind.jdk}-{kind.form}-{side}.log"
    if log.exists():
        return log
    unfinished = log.with_suffix(".part")
    plugins = build_text_plugin(bench) if kind.form == "text" else Path("/nonexistent")
    flags = [f"-J{flag}" for flag in (*FLAGS, f"-XX:LogFile={unfinished}")]
    javac: Command = ["env", f"LD_LIBRARY_PATH={plugins}", bench.jdk(kind.jdk) / "bin/javac"]
    bench.run([*javac, *flags, "-nowarn", "-d", ".", *unpack_sources(bench, kind.jdk)])
    if unfinished.stat().st_size < FEWEST_BYTES:
        raise BenchError(f"{unfinished} has only {unfinished.stat().st_size} bytes")
    return unfinished.rename(log)


def write_tenfold(log: Path, larger: Path) -> None:
    """Ten copies of the log, whose classes are each in other packages."""
    with open(larger, "wb") as copies:
        for copy in range(10):
            with open(log, "rb") as original:
                while text := original.read(1 << 20) + original.readline():
                    for package in b"java.", b"java/", b"jdk.", b"jdk/", b"sun.", b"sun/":
                        text = text.replace(package, b"%sv%d%s" % (package, copy, package[-1:]))
                    copies.write(text)


def against_md5(work: str, ours: Usage, md5: Usage, target: float) -> Figure:
    detail = (
        f"{ours.wall_seconds:.2f} s to {md5.wall_seconds:.2f} s;"
        f" CPU {ours.cpu_seconds:.2f} s to {md5.cpu_seconds:.2f} s; {ours.peak_mib:.0f} MiB"
    )
    ratio = ours.wall_seconds / md5.wall_seconds
    return Figure(f"{work}, against md5sum", ratio, target, "x", detail)


def measure_explain(bench: Bench, kind: Kind) -> Iterator[Figure]:
    log = javac_log(bench, kind)
    explain: Command = [bench.jitgate, "explain"]
    md5, summary, chosen, whole = bench.side_by_side(
        ["md5sum", log], [*explain, log], [*explain, *CHOSEN, log], [*explain, "--format=json", log]
    )
    work = f"{kind}, {log.stat().st_size / 1e6:.0f} MB"
    yield against_md5(f"{work}: summary", summary, md5, 1.5)
    yield against_md5(f"{work}: one method", chosen, md5, 1.5)
    yield against_md5(f"{work}: all as JSON", whole, md5, 2)

    # Memory is steady, so one run will do.
    larger = bench.scratch / "tenfold.log"
    write_tenfold(log, larger)
    for asked, options, usual in ("summary", [], summary), ("one method", CHOSEN, chosen):
        grown = bench.run([*explain, *options, larger])
        growth = f"takes {grown.wall_seconds / usual.wall_seconds:.1f} x as long"
        yield Figure(f"{kind}, ten times that: {asked}, memory", grown.peak_mib, 128, "MiB", growth)


def measure_diff(bench: Bench, kind: Kind) -> Iterator[Figure]:
    logs = [javac_log(bench, kind, side) for side in ("old", "new")]
    ours, md5 = bench.side_by_side([bench.jitgate, "diff", *logs], ["md5sum", *logs], exits=(0, 1))
    yield against_md5(f"{kind}: diff of two logs", ours, md5, 3)
    yield Figure(f"{kind}: diff of two logs, memory", ours.peak_mib, 256, "MiB")


def measure(bench: Bench) -> Iterator[Figure]:
    for kind in EXPLAINED:
        yield from measure_explain(bench, kind)
    for kind in COMPARED:
        yield from measure_diff(bench, kind)
