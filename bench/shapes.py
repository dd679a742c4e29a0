"""Large methods, each made of one kind of piece. A piece's number is in its code and its text."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.synthetic import JUMP, Insn, Method, write_snapshot

CALL, JUMP_IF_LESS, JUMP_IF_ABOVE = "e800000040", "0f8c", "0f83"
COMPARE, STEP = "3bca", "ffc1"  # cmp ecx, edx; inc ecx
LOAD, STORE = "8b448e10", "89448f10"  # eax from [rsi+rcx*4+16]; to [rdi+rcx*4+16]
VECTOR_LOAD, VECTOR_STORE = "c5fe6f448e10", "c5fe7f448f10"


def word(number: int) -> str:
    return number.to_bytes(4, "little").hex()


def work(method: Method, number: int, instructions: int) -> None:
    method.statement(f"v{number} = a[i] + {number};")
    method.add(LOAD, "iaload")
    for _ in range(instructions - 2):
        method.add("05" + word(number), "iadd")
    method.add(STORE, "iastore")


def open_loop(method: Method, label: str) -> str:
    """Returns the site of the loop's test."""
    method.statement("for (int i = 0; i < n; i++) {")
    method.add("33c9")
    method.start(label)
    return method.site()


def close_loop(method: Method, label: str, test: str) -> None:
    method.add_noted(STEP, f"op=iinc {method.site().split()[0]} {test.split()[1]}")
    method.add(COMPARE)
    method.add_noted(JUMP_IF_LESS, f"op=if_icmpge {test}", target=label)
    method.statement("}")


def spill(method: Method, number: int) -> None:
    work(method, number, 4)
    method.add("898424" + word(8 * number))


def branch(method: Method, number: int) -> None:
    method.add(COMPARE)
    method.add(JUMP_IF_LESS, "if_icmpge", target=f"join{number}")
    work(method, number, 17)
    method.start(f"join{number}")


def early_exit(method: Method, number: int) -> None:
    work(method, number, 17)
    method.add(COMPARE)
    method.add(JUMP_IF_LESS, "if_icmpge", target="exit")
    method.start(f"next{number}")


def loop(method: Method, number: int, is_vector: bool = True, like: int = -1) -> None:
    test = open_loop(method, f"loop{number}")
    work(method, number if like < 0 else like, 13)
    method.add(VECTOR_LOAD if is_vector else LOAD, "iaload")
    method.add(VECTOR_STORE if is_vector else STORE, "iastore")
    close_loop(method, f"loop{number}", test)


def twin_loop(method: Method, number: int) -> None:
    loop(method, number, like=7)


def loop_with_two_entries(method: Method, number: int) -> None:
    method.add(JUMP_IF_LESS, target=f"middle{number}")
    test = open_loop(method, f"loop{number}")
    work(method, number, 16)
    method.start(f"middle{number}")
    work(method, number, 16)
    close_loop(method, f"loop{number}", test)


def call(method: Method, number: int) -> None:
    """Calls one method, and inlines another that has an intrinsic and a call of its own."""
    work(method, number, 7)
    method.frames += 1
    site, inlined = method.site(), method.site()
    within = f"line=1 in=K::inlined{number} from={method.frames}"
    method.decisions += [
        f"called what=K::far{number} signature=()V {site}",
        f"inlined what=K::inlined{number} signature=()V {inlined}",
        f"frame {method.frames} {inlined}",
        f"intrinsic what=java.lang.Math::abs signature=(I)I bci=1 {within}",
        f"called what=K::shared signature=()V bci=5 {within}",
    ]
    for name, place in [(f"far{number}", site), ("shared", f"bci=5 {within}")]:
        method.add_noted(CALL, f'op="invokestatic {name}" {place} safepoint=yes reloc=static_call')
    method.start(f"next{number}")


def allocation(method: Method, number: int) -> None:
    work(method, number, 15)
    method.add(COMPARE)
    method.add(JUMP_IF_ABOVE, target=f"slow{number}")
    note = f'op=new {method.site()} safepoint=yes reloc="runtime_call _new_instance_Java"'
    method.blocks[f"slow{number}"] = [Insn(CALL, note=note), Insn(JUMP, f"next{number}")]
    method.start(f"next{number}")


def bounds_check(method: Method, number: int) -> None:
    work(method, number, 15)
    method.add(COMPARE)
    method.add(JUMP_IF_ABOVE, target=f"trap{number}")
    note = f'op=iaload {method.site()} safepoint=yes reloc="runtime_call UncommonTrapBlob"'
    method.blocks[f"trap{number}"] = [Insn("bee4ffffff"), Insn(CALL, note=note)]


Piece = Callable[[Method, int], None]
Builder = Callable[[Method, list[int]], None]


def in_a_row(piece: Piece) -> Builder:
    def build(method: Method, numbers: list[int]) -> None:
        for number in numbers:
            piece(method, number)

    return build


def in_one_loop(piece: Piece) -> Builder:
    def build(method: Method, numbers: list[int]) -> None:
        test = open_loop(method, "around")
        in_a_row(piece)(method, numbers)
        close_loop(method, "around", test)

    return build


def nest(method: Method, numbers: list[int]) -> None:
    tests = {}
    for number in numbers:
        tests[number] = open_loop(method, f"loop{number}")
        work(method, number, 15)
    for number in reversed(numbers):
        close_loop(method, f"loop{number}", tests[number])


@dataclass(frozen=True)
class Shape:
    title: str  # has a place for the number of pieces
    build: Builder
    pieces: int  # that make 50,000 instructions and, where a piece has blocks, 5,000 blocks


SHAPES = [
    Shape("one block with {:,} stack slots", in_one_loop(spill), 10_000),
    Shape("{:,} branches in a loop", in_one_loop(branch), 2_500),
    Shape("{:,} exits from a loop", in_one_loop(early_exit), 2_500),
    Shape("{:,} bounds checks in a loop", in_one_loop(bounds_check), 2_700),
    Shape("{:,} loops", in_a_row(loop), 2_500),
    Shape("{:,} loops that are all alike", in_a_row(twin_loop), 2_500),
    Shape("{:,} loops with two entries", in_a_row(loop_with_two_entries), 1_300),
    Shape("a nest of {:,} loops", nest, 2_500),
    Shape("{:,} inlined methods, twice as many calls", in_one_loop(call), 5_000),
    Shape("{:,} allocations", in_one_loop(allocation), 2_500),
]


def write_method(path: Path, build: Builder, pieces: int, seed: int = 0) -> None:
    """A seed other than 0 shuffles both the pieces in the source and the blocks in the code."""
    numbers = list(range(pieces))
    if seed:
        random.Random(seed).shuffle(numbers)
    method = Method()
    method.statement("static void big() {")
    build(method, numbers)
    method.start("exit")
    method.add("c3")
    write_snapshot(path, method, seed)
