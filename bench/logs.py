"""Reading a whole application's log, against `md5sum` of it, and against its own size."""

import re
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Bench, BenchError, Command, Figure, Usage

SOURCES = re.compile(r"java\.base/java/util/\w+\.java")
FLAGS = """-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation -XX:+PrintAssembly
    -XX:-DisplayVMOutput""".split()
FEWEST_BYTES = 100_000_000


def unpack_sources(bench: Bench) -> Path:
    """Part of the JDK's own sources, and a file that lists them."""
    archive = next(bench.jdk().rglob("src.zip"), None)
    if not archive:
        raise BenchError(f"{bench.jdk()} has no src.zip")
    with zipfile.ZipFile(archive) as sources:
        names = [n for n in sources.namelist() if SOURCES.fullmatch(n)]
        sources.extractall(bench.scratch / "src", names)
    listing = bench.scratch / "sources"
    listing.write_text("".join(f"src/{name}\n" for name in names))
    return listing


def build_text_plugin(bench: Bench) -> Path:
    capstone = subprocess.check_output(["pkg-config", "--cflags", "--libs", "capstone"], text=True)
    source = ROOT / "tests" / "plugins" / "text_plugin.c"
    bench.run(["cc", "-O2", "-shared", "-fPIC", "-o", "hsdis-amd64.so", source, *capstone.split()])
    return bench.scratch


def make_log(bench: Bench, sources: Path, name: str, plugins: Path) -> Path:
    log = bench.scratch / name
    flags = [f"-J{flag}" for flag in (*FLAGS, f"-XX:LogFile={log}")]
    javac: Command = ["env", f"LD_LIBRARY_PATH={plugins}", bench.jdk() / "bin" / "javac", *flags]
    patch = ["--patch-module", "java.base=src/java.base", "-nowarn", "-d", "classes"]
    bench.run([*javac, *patch, f"@{sources}"])
    if log.stat().st_size < FEWEST_BYTES:
        raise BenchError(f"{name} has only {log.stat().st_size} bytes")
    return log


def against_md5(work: str, ours: Usage, md5: Usage, ratio: int, mib: int) -> Iterator[Figure]:
    times = (
        f"{ours.wall_seconds:.2f} s ({ours.cpu_seconds:.2f} s of CPU) to {md5.wall_seconds:.2f} s"
    )
    yield Figure(f"{work}, against md5sum", ours.wall_seconds / md5.wall_seconds, ratio, "x", times)
    yield Figure(f"{work}, memory", ours.peak_mib, mib, "MiB")


def measure_kind(bench: Bench, kind: str, old: Path, new: Path) -> Iterator[Figure]:
    size = f"{new.stat().st_size / 1e6:.0f} MB of {kind}"
    explain: Command = [bench.jitgate, "explain", "--format", "json", new]
    ours, md5 = bench.side_by_side(explain, ["md5sum", new])
    yield from against_md5(f"explain {size}", ours, md5, 2, 128)
    diff: Command = [bench.jitgate, "diff", old, new]
    ours, md5 = bench.side_by_side(diff, ["md5sum", old, new], exits=(0, 1))
    yield from against_md5(f"diff two logs of {kind}", ours, md5, 3, 256)


def tenfold(log: Path) -> Path:
    """Ten copies of the log, whose classes have other names and whose compilations other ids."""
    larger = log.with_name("tenfold.log")
    packages = re.compile(rb"\b(java|jdk|sun|com)(?=[./][a-z])")
    with open(larger, "wb") as copies:
        for copy in range(10):
            with open(log, "rb") as original:
                while lines := original.readlines(1 << 20):
                    copies.write(packages.sub(rb"\g<1>%d" % copy, b"".join(lines)))
    return larger


def measure_growth(bench: Bench, log: Path) -> Iterator[Figure]:
    larger = tenfold(log)
    explain = [str(bench.jitgate), "explain", "--format", "json"]
    one, ten = bench.side_by_side([*explain, log], [*explain, larger])
    detail = f"{one.peak_mib:.0f} and {ten.peak_mib:.0f} MiB"
    yield Figure("explain ten times the methods", ten.wall_seconds / one.wall_seconds, 11, "x")
    growth = ten.peak_mib / one.peak_mib
    yield Figure("explain ten times the methods, memory", growth, 11, "x", detail)


def measure(bench: Bench) -> Iterator[Figure]:
    sources = unpack_sources(bench)
    for kind, plugins in (("hex", Path("/nonexistent")), ("text", build_text_plugin(bench))):
        old, new = (make_log(bench, sources, f"{kind}-{side}.log", plugins) for side in "ab")
        yield from measure_kind(bench, kind, old, new)
    yield from measure_growth(bench, bench.scratch / "hex-b.log")
