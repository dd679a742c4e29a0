"""How long Chromium takes to show a report in which each of 2,000 methods changed."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from bench.harness import ROOT, Bench, BenchError, Figure

METHODS = 2000
OLD, NEW = (ROOT / f"baselines/jdk{release}-x86_64-avx2-g1" for release in (11, 25))
# Runs after the page's own script. Asking for a size makes the browser lay the page out.
STOPWATCH = """<script>addEventListener("load", () => {
  const isShown = document.querySelector("main .finding").offsetHeight > 0;
  document.title = isShown ? `opened in ${Math.round(performance.now())} ms` : "blank";
})</script></body>"""


def changed_methods(bench: Bench) -> Iterator[dict[str, Any]]:
    for old in sorted(OLD.rglob("*.jit")):
        diff = ["diff", "--format", "json", "-o", "one.json", "--asm"]
        bench.run([bench.jitgate, *diff, old, NEW / old.relative_to(OLD)], exits=(0, 1))
        report = json.loads((bench.scratch / "one.json").read_text(encoding="utf-8"))
        yield from (method for method in report["methods"] if method["status"] == "changed")


def write_page(bench: Bench) -> Path:
    """The corpus's changes between two JDKs, repeated under new names."""
    methods = [
        {**method, "method": f"p{number}.{method['method']}", "code": []}
        for number, method in enumerate(islice(cycle(changed_methods(bench)), METHODS))
    ]
    report = {"schema": 1, "verdict": "fail", "shard": None, "runs": [{}], "methods": methods}
    (bench.scratch / "all.json").write_text(json.dumps(report))
    page = bench.scratch / "report.html"
    bench.run([bench.jitgate, "merge", "all.json", "--format", "html", "-o", page], exits=(1,))
    page.write_bytes(page.read_bytes().replace(b"</body>", STOPWATCH.encode()))
    return page


def seconds_to_open(page: Path) -> float:
    chromium = shutil.which("chromium")
    if not chromium:
        raise BenchError("there is no chromium on PATH.")
    quiet = "gpu quic background-networking component-update sync".split()
    flags = ["--headless", "--no-first-run", *(f"--disable-{what}" for what in quiet)]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # it does not start as root otherwise
    command = [chromium, *flags, f"--user-data-dir={page.parent}/profile", "--dump-dom"]
    done = subprocess.run([*command, page.as_uri()], capture_output=True, text=True, check=False)
    opened = re.search(r"<title>opened in (\d+) ms", done.stdout)
    if not opened:
        raise BenchError(f"the page did not open:\n{done.stderr[-2000:]}")
    return int(opened[1]) / 1000


def measure(bench: Bench) -> Iterator[Figure]:
    page = write_page(bench)
    seconds = median(seconds_to_open(page) for _ in range(bench.rounds))
    size = f"{page.stat().st_size / 2**20:.1f} MiB"
    yield Figure(f"open an HTML report of {METHODS:,} changed methods", seconds, 2, "s", size)
