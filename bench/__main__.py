"""Prints each row's figures beside their targets. Exit 1 if one is missed."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from bench import (
    big_method,
    html_page,
    logs,
    many_baselines,
    many_cases,
    repeatability,
    timing,
    verdicts,
)
from bench.harness import Bench, BenchError, Figure

ROWS: dict[str, Callable[[Bench], Iterable[Figure]]] = {
    "logs": logs.measure,
    "big-method": big_method.measure,
    "baselines": many_baselines.measure,
    "html": html_page.measure,
}
# These take minutes or an hour, so they run only when they are named.
LONG_ROWS: dict[str, Callable[[Bench], Iterable[Figure]]] = {
    "cache": many_cases.measure_cache,
    "two-jdks": many_cases.measure_two_jdks,
    "repeatability": repeatability.measure,
    "timing-cost": timing.measure_cost,
    "timing-equivalents": timing.measure_equivalents,
    "timing-jmh": timing.measure_jmh,
    "speed": verdicts.measure_speed,
    "upgrades": verdicts.measure_upgrades,
    "corpus-estimates": verdicts.measure_corpus,
}
ALL_ROWS = {**ROWS, **LONG_ROWS}


def print_line(work: str, measured: str, target: str, remark: str) -> None:
    print(f"{work:<58} {measured:>11} {target:>11}  {remark}".rstrip(), flush=True)


def show(figure: Figure) -> bool:
    is_met = figure.measured <= figure.target
    print_line(
        figure.work,
        f"{figure.measured:.2f} {figure.unit}",
        f"{figure.target:g} {figure.unit}",
        f"{'met' if is_met else 'MISSED':<7}{figure.detail}",
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("jitgate", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ALL_ROWS))
    parser.add_argument("--rounds", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--count", type=int, default=200, help="of timing-equivalents' comparisons")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the large logs, and reuse them"
    )
    arguments = parser.parse_intermixed_args()
    if min(arguments.rounds, arguments.count) < 1 or not set(arguments.rows) <= set(ALL_ROWS):
        parser.error(
            f"give at least one round and comparison, and rows among {', '.join(ALL_ROWS)}"
        )

    print_line("Work", "Measured", "Target", "")
    all_met = True
    for row in arguments.rows or ROWS:
        with tempfile.TemporaryDirectory(prefix="jitgate-bench-") as scratch:
            kept = (arguments.keep or Path(scratch)).resolve()
            kept.mkdir(parents=True, exist_ok=True)
            bench = Bench(
                arguments.jitgate.resolve(), Path(scratch), kept, arguments.rounds, arguments.count
            )
            try:
                for figure in ALL_ROWS[row](bench):
                    all_met &= show(figure)
            except BenchError as error:
                print(f"{row}: {error}", file=sys.stderr)
                return 2
    return 0 if all_met else 1


sys.exit(main())
