"""What a JMH project of 200 cases costs with a cache, and what one case costs on two JDKs."""

import json
import shutil
from collections.abc import Iterator
from statistics import median

from bench.harness import ROOT, Bench, Command, Figure

CLASSES = 25  # each with four benchmarks at two sizes
KERNELS = """\
package many;

public class Kernels{n} {{
    static void add(int[] a, int[] b) {{ for (int i = 0; i < a.length; i++) b[i] = a[i] + {k}; }}
    static int sum(int[] a) {{ int s = 0; for (int x : a) s += x * {k}; return s; }}
    static int hash(int[] a) {{ int h = {k}; for (int x : a) h = h * 31 + x; return h; }}
    static int above(int[] a) {{ int c = 0; for (int x : a) if (x > {k}) c++; return c; }}
}}
"""
BENCHMARKS = """\
package many;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Bench{n} {{
    @Param({{"100", "2000"}}) int size;
    int[] a, b;
    @Setup public void fill() {{ a = new java.util.Random(1).ints(size).toArray(); b = a.clone(); }}
    @Benchmark public void add() {{ Kernels{n}.add(a, b); }}
    @Benchmark public int sum() {{ return Kernels{n}.sum(a); }}
    @Benchmark public int hash() {{ return Kernels{n}.hash(a); }}
    @Benchmark public int above() {{ return Kernels{n}.above(a); }}
}}
"""
# JDK 21.0.5 no longer vectorizes this loop, so each case fails and is confirmed.
SUM_AND_DIFF = """\
package many;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Butterfly {
    @Param({"1000", "10000000"}) int size;
    float[] a, b, sum, diff;
    @Setup public void fill() {
        a = new float[size]; b = a.clone(); sum = a.clone(); diff = a.clone();
    }
    @Benchmark public void run() { kernel(a, b, sum, diff, size); }
    static void kernel(float[] a, float[] b, float[] sum, float[] diff, int n) {
        for (int i = 0; i < n; i++) { float x = a[i], y = b[i]; sum[i] = x + y; diff[i] = x - y; }
    }
}
"""


def build(bench: Bench, sources: dict[str, str]) -> None:
    folder = bench.scratch / "src/main/java/many"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sources.items():
        (folder / f"{name}.java").write_text(text)
    shutil.copy(ROOT / "corpus/jmh/pom.xml", bench.scratch)
    bench.run(["mvn", "-B", "-q", "package"])


def measure_cache(bench: Bench) -> Iterator[Figure]:
    sources = {f"Kernels{n}": KERNELS.format(n=n, k=n + 3) for n in range(CLASSES)}
    build(bench, sources | {f"Bench{n}": BENCHMARKS.format(n=n) for n in range(CLASSES)})
    config = {"cases": [{"name": "many", "jmh": "target/benchmarks.jar"}]}
    (bench.scratch / "jitgate.yml").write_text(json.dumps(config))
    options: Command = ["--quiet", "--jdk", bench.jdk()]
    check: Command = [bench.jitgate, "check", *options, "--format", "json", "-o", "report.json"]

    def reused() -> str:
        runs = json.loads((bench.scratch / "report.json").read_text())["runs"]
        return f"{sum(run['reused'] for run in runs)} of {len(runs)} reused"

    bench.run([bench.jitgate, "record", *options, "--cache", "cache"])
    full = bench.run(check).wall_seconds
    cached: Command = [*check, "--cache", "cache"]
    unedited = median(bench.run(cached).wall_seconds for _ in range(bench.rounds))
    yield Figure("200 JMH cases, nothing edited", unedited, 2, "s", reused())

    build(bench, {"Kernels0": KERNELS.format(n=0, k=1000)})
    edited = bench.run(cached).wall_seconds
    detail = f"{edited:.1f} s of {full:.0f} s; {reused()}"
    yield Figure("200 JMH cases, one class edited", edited / full, 0.1, "x", detail)


def measure_two_jdks(bench: Bench) -> Iterator[Figure]:
    build(bench, {"Butterfly": SUM_AND_DIFF})
    jdks: Command = ["--jdk", bench.jdk("21.0.4"), "--jdk", bench.jdk("21.0.5")]
    diff: Command = [bench.jitgate, "diff", *jdks, "--jmh", "target/benchmarks.jar"]
    usual, serial = bench.side_by_side(diff, [*diff, "--jobs", "1"], exits=[1])
    work = "diff --jdk that fails: each parameter and JDK"
    detail = f"{serial.wall_seconds / 4:.1f} s with one job"
    yield Figure(work, usual.wall_seconds / 4, 3, "s", detail)
