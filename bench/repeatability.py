"""Whether each kernel of the corpus has one fingerprint, however often it is captured.

Every kernel is captured `--rounds` times. One whose bytes differ among those is captured 20 times
in all, and then recorded twice. With `--rounds 20`, every kernel gets its 20 captures.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness import ROOT, Bench, Figure

JDKS = ["8.0.472", "11.0.30", "17.0.18", "21.0.10", "25.0.2"]
CAPTURES = 20
KERNEL = re.compile(
    r"name: (\S+)\n +source: (\S+)\n +methods: (.*)\n +min_jdk: (\d+)(?:\n +jvm_args: \[(.*)\])?"
)


@dataclass(frozen=True)
class Kernel:
    name: str
    source: Path
    methods: list[str]
    jvm_args: list[str]


def kernels_for(version: str) -> list[Kernel]:
    corpus = KERNEL.findall((ROOT / "jitgate.yml").read_text())
    return [
        Kernel(name, ROOT / source, json.loads(methods), jvm_args.split())
        for name, source, methods, least, jvm_args in corpus
        if int(least) <= int(version.partition(".")[0])
    ]


def configure(bench: Bench, version: str, kernels: list[Kernel]) -> Path:
    """Compiles the kernels once, since javac costs more than a capture."""
    folder = bench.scratch / version
    folder.mkdir()
    modules = {argument for kernel in kernels for argument in kernel.jvm_args}
    sources = [kernel.source for kernel in kernels]
    bench.run([bench.jdk(version) / "bin/javac", *modules, "-d", folder, *sources])
    cases = [
        {
            "name": kernel.name,
            "command": ["java", *kernel.jvm_args, "-cp", str(folder), kernel.source.stem],
            "methods": kernel.methods,
        }
        for kernel in kernels
    ]
    config = folder / "jitgate.yml"
    config.write_text(json.dumps({"cases": cases}, indent=1))
    return config


@dataclass(frozen=True)
class Corpus:
    bench: Bench
    version: str
    config: Path

    def jitgate(self, *words: str) -> None:
        jdk = self.bench.jdk(self.version)
        self.bench.run([self.bench.jitgate, *words, "--config", self.config, "--jdk", jdk, "-j1"])

    def captures(self, kernel: Kernel, count: int) -> list[Path]:
        paths = [self.config.parent / f"{kernel.source.stem}-{n}.jit" for n in range(count)]
        for path in paths:
            if not path.exists():
                self.jitgate("capture", "--case", kernel.name, "-o", str(path))
        return paths

    def fingerprints(self, snapshot: Path) -> str:
        listing = snapshot.with_suffix(".txt")
        self.bench.run([self.bench.jitgate, "normalize", snapshot, "-o", listing])
        return " ".join(re.findall(r"fingerprint (\w+)", listing.read_text()))

    def is_rewritten(self, kernel: Kernel) -> bool:
        self.jitgate("record", kernel.name)
        (baseline,) = self.config.parent.glob(f"baselines/*/{kernel.name}.jit")
        first = baseline.read_text()
        self.jitgate("record", kernel.name)
        return baseline.read_text() != first


def code_in(snapshot: Path) -> str:
    return " ".join(re.findall(r"^    ([0-9a-f]+)\b", snapshot.read_text(), re.MULTILINE))


def measure(bench: Bench) -> Iterator[Figure]:
    for version in JDKS:
        kernels = kernels_for(version)
        corpus = Corpus(bench, version, configure(bench, version, kernels))
        varying = [
            kernel
            for kernel in kernels
            if len(set(map(code_in, corpus.captures(kernel, bench.rounds)))) > 1
        ]
        unsteady = [
            kernel.name
            for kernel in varying
            if len(set(map(corpus.fingerprints, corpus.captures(kernel, CAPTURES)))) > 1
        ]
        work = f"JDK {version}: with several fingerprints, of {len(kernels)}"
        detail = f"the bytes of {len(varying)} vary. {' '.join(unsteady)}"
        yield Figure(work, len(unsteady), 0, "kernels", detail)
        rewritten = [kernel.name for kernel in varying if corpus.is_rewritten(kernel)]
        work = f"JDK {version}: rewritten by a second `record`"
        yield Figure(work, len(rewritten), 0, "files", " ".join(rewritten))
