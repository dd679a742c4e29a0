"""Writes snapshots of one x86-64 method that is larger than any that C2 would compile."""

import ctypes
import ctypes.util
import random
from dataclasses import dataclass, field
from pathlib import Path

_xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
_xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
_xxh3.restype = ctypes.c_uint64

JUMP = "e9"


@dataclass(frozen=True)
class Insn:
    code: str  # hex; a 32-bit distance follows it if there is a `target`
    target: str = ""
    note: str = ""  # the fields of its `;` line


@dataclass
class Method:
    """Code is added in the order in which it runs, and laid out in any order afterwards."""

    blocks: dict[str, list[Insn]] = field(default_factory=lambda: {"entry": []})
    decisions: list[str] = field(default_factory=list)
    source: list[str] = field(default_factory=list)
    current: str = "entry"
    bci: int = 0
    frames: int = 0

    def statement(self, text: str) -> None:
        self.source.append(text)

    def site(self) -> str:
        """The next bytecode, on the line of the last statement."""
        self.bci += 2
        return f"bci={self.bci} line={len(self.source)}"

    def add(self, code: str, bytecode: str = "", target: str = "") -> None:
        self.add_noted(code, f"op={bytecode} {self.site()}" if bytecode else "", target)

    def add_noted(self, code: str, note: str, target: str = "") -> None:
        self.blocks[self.current].append(Insn(code, target, note))

    def start(self, label: str) -> None:
        """Goes on in a new block. The jump lets the two be laid out apart."""
        self.add(JUMP, target=label)
        self.blocks[label] = []
        self.current = label


def _lay_out(method: Method, labels: list[str]) -> list[str]:
    starts, address = {}, 0
    for label in labels:
        starts[label] = address
        address += sum(len(insn.code) // 2 + 4 * bool(insn.target) for insn in method.blocks[label])
    lines, address = [], 0
    for insn in (insn for label in labels for insn in method.blocks[label]):
        address += len(insn.code) // 2 + 4 * bool(insn.target)
        distance = starts[insn.target] - address if insn.target else None
        suffix = "" if distance is None else distance.to_bytes(4, "little", signed=True).hex()
        lines.append(insn.code + suffix)
        if insn.note:
            lines.append(f"; {insn.note}")
    return lines


def write_snapshot(path: Path, method: Method, layout_seed: int = 0) -> None:
    """A seed other than 0 shuffles the blocks."""
    entry, *rest = method.blocks
    if layout_seed:
        random.Random(layout_seed).shuffle(rest)
    heading = "method K::big ()V compiler=c2 log=yes"
    body = [heading, *method.decisions, *_lay_out(method, [entry, *rest])]
    checksum = 0
    for line in body:
        checksum = _xxh3(line.encode(), len(line), checksum)
    lines = [
        "jitgate snapshot 1",
        "run profile=jdk21-x86_64-avx2-g1 jdk=21.0.10",
        "source K.java class=K",
        *(f'line {number} "{text}"' for number, text in enumerate(method.source, 1)),
        *body,
        f"end-method {checksum:016x}",
        "end\n",
    ]
    path.write_text("\n".join(lines))
