"""`diff` of one very large method against a shuffled copy."""

import multiprocessing
from collections.abc import Iterator

from bench.harness import Bench, BenchError, Command, Figure
from bench.shapes import SHAPES, Shape, write_method

GROWTH = 4  # linear work takes this many times as long, and quadratic work its square


def diff_of(bench: Bench, shape: Shape, scale: int) -> Command:
    old, new = (bench.scratch / f"{side}{scale}.jit" for side in ("old", "new"))
    for seed, path in enumerate([old, new]):
        # In a process of its own, since this one's peak memory counts towards every command's.
        writer = multiprocessing.get_context("fork").Process(
            target=write_method, args=(path, shape.build, shape.pieces * scale, seed)
        )
        writer.start()
        writer.join()
        if writer.exitcode:
            raise BenchError(f"{path} could not be written")
    return [bench.jitgate, "diff", "--format", "json", old, new]


def measure(bench: Bench) -> Iterator[Figure]:
    for shape in SHAPES:
        usual, grown = bench.side_by_side(diff_of(bench, shape, 1), diff_of(bench, shape, GROWTH))
        growth = f"{GROWTH} x the size takes {grown.cpu_seconds / usual.cpu_seconds:.1f} x"
        title = f"diff: {shape.title.format(shape.pieces)}"
        yield Figure(title, usual.cpu_seconds, 1, "s CPU", f"{usual.peak_mib:.0f} MiB; {growth}")
