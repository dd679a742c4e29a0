"""The reasons that `explain` gives for a scalar loop, on real JDKs. One run compiles them all."""

import re

from shares import slow
from support import Scratch, findings, jdk
from test_aarch64 import arm_jdk

EACH = "for (int i = 4; i < n; i++) "
STEPS = " ".join(f"x = x * {2 * k + 3} + (x >> {k % 7 + 1});" for k in range(24))

# A body, and a part of the reason. Every release leaves these scalar.
ALWAYS = {
    "neighbour": (EACH + "a[i] = a[i - 1] + b[i];", "uses the value that an earlier one stored)"),
    "threeBack": (EACH + "a[i] = a[i - 3] + 1;", "earlier one stored, 3 iterations before"),
    "prefixSum": (EACH + "{ s += b[i]; a[i] = s; }", "uses the value that an earlier one stored"),
    "aliased": (EACH + "a[i] = b[i - 1];", "may be the same, and it would then read what it"),
    "shifted": (EACH + "a[i] = b[i + k];", "a store may overlap another access"),
    "strided": (
        "for (int i = 0; i < n; i += 2) a[i] = b[i] + 1;",
        "it skips elements: an index moves by 2",
    ),
    "reversed": (EACH + "f[i] = g[n - i];", "one direction and writes in the other"),
    "gathers": (EACH + "f[i] = g[a[i] & 63];", "an index is read from another array"),
    "masked": (EACH + "bytes[i] ^= b[i & 3];", "an index does not move with the counter"),
    "hashes": (EACH + "s = s * 31 + a[i];", "that is no plain reduction"),
    "widens": (EACH + "a[i] = bytes[i];", "it mixes widths: it reads 8 bits for a result of 32"),
    "narrows": (EACH + "bytes[i] = (byte) a[i];", "it reads 32 bits for a result of 8"),
    "averages": (EACH + "bytes[i] = (byte) ((bytes[i] + k) >> 1);", "a right shift needs whole"),
    "shiftsByData": (EACH + "a[i] = 1 << b[i];", "cannot vectorize a shift by a count that varies"),
    "rawBits": (EACH + "a[i] = Float.floatToRawIntBits(f[i] + 1);", "floatToRawIntBits()"),
    "divides": (EACH + "a[i] = b[i] / k;", "it divides integers"),
    "searches": (EACH + "if (marks[i] == k) break;", "it can end early"),
    "objects": (EACH + "s += rows[i].length;", "an array of references"),
    "remainders": (EACH + "f[i] = g[i] % 3;", "calls a routine of the JVM's"),
    "large": (EACH + f"{{ int x = b[i]; {STEPS} a[i] = x; }}", "is too large to unroll"),
}
# The reason depends on the release or the processor. None says that the loop is vectorized.
NO_REDUCTION = "JDK 8 cannot vectorize a reduction here, which JDK 11 can"
SOMETIMES = {
    "adds": (EACH + "a[i] += b[i];", {}),
    "few": ("for (int i = 0; i < k; i++) a[i] += b[i];", {8: None, "else": "iterations: about 3"}),
    "publishes": (EACH + "flag = a[i];", {"arm": "stores to the same field", "else": "a fence"}),
    "counts": (EACH + "a[i] = b[i] * (i + 10 + k);", {"else": "the counter"}),
    "sums": (EACH + "s += a[i];", {8: NO_REDUCTION, "else": "a reduction with no other work"}),
    "sumsFloats": (EACH + "t += f[i];", {8: NO_REDUCTION, "else": "must keep its order"}),
    "ahead": (EACH + "a[i] = b[i + 1];", {25: None, "else": "at one offset"}),
    "converts": (
        EACH + "f[i] = a[i];",
        {
            21: None,
            25: None,
            "else": "conversion from int to floating point here, which JDK 21 can",
        },
    ),
    "convertsLongs": (
        EACH + "doubles[i] = longs[i];",
        {21: "only with AVX-512", 25: "only with AVX-512", "else": "from long to double here"},
    ),
    "multipliesLongs": (
        EACH + "longs[i] *= longs[i];",
        {8: "multiplication of longs", 11: "multiplication of longs", "arm": "only with SVE"},
    ),
}
KERNELS = ALWAYS | SOMETIMES

PARAMETERS = "int[] a, int[] b, float[] f, float[] g, byte[] bytes, int n, int k"
SOURCE = """\
public class K {
    static volatile int flag;
    static final long[] longs = new long[256];
    static final double[] doubles = new double[256];
    static final int[] marks = new int[256];
    static final int[][] rows = new int[256][1];
%s
    public static void main(String[] args) {
        int[] a = new int[256], b = new int[256];
        float[] f = new float[256], g = new float[256];
        marks[100] = 3;
        for (int round = 0; round < 400; round++) {
%s
        }
    }
}
"""


def source_of(bodies):
    methods = [
        f"    static float {name}({PARAMETERS}) {{ int s = 0; float t = 0;\n"
        f"        {body}\n        return s + t; }}"
        for name, body in bodies.items()
    ]
    calls = [f"            {name}(a, b, f, g, new byte[256], 120, 3);" for name in bodies]
    return SOURCE % ("\n".join(methods), "\n".join(calls))


class Obstacles(Scratch):
    def capture(self, name, bodies, home, *flags):
        quickly = "-XX:-TieredCompilation -XX:CompileThreshold=200 -XX:-UseOnStackReplacement"
        options = [f"--jvm-arg={flag}" for flag in (*quickly.split(), *flags)]
        options += [f"--method=K::{kernel}" for kernel in bodies]
        options.append("--timeout=300")  # an emulated JVM on a busy machine
        path = self.write(f"{name}/K.java", source_of(bodies))
        self.run_jitgate("capture", "--jdk", home, "-o", f"{name}.jit", *options, path)
        pages = self.run_jitgate("explain", "--all", f"{name}.jit").stdout
        return dict(re.findall(r"(?m)^K::(\w+).*\n.*\n  Loops\n(.*)", pages))

    def assert_reasons(self, home, platform):
        loops = self.capture("all", {name: row[0] for name, row in KERNELS.items()}, home)
        for name, (_, reason) in KERNELS.items():
            expected = reason.get(platform, reason.get("else")) if name in SOMETIMES else reason
            with self.subTest(kernel=name):
                self.assertIn(expected or "-bit vectors", loops[name])

    def test_jdk_21(self):
        self.assert_reasons(jdk(21), 21)

    @slow
    def test_jdk_8(self):
        self.assert_reasons(jdk(8), 8)

    @slow
    def test_jdk_11(self):
        self.assert_reasons(jdk(11), 11)

    @slow
    def test_jdk_17(self):
        self.assert_reasons(jdk(17), 17)

    @slow
    def test_jdk_25(self):
        self.assert_reasons(jdk(25), 25)

    @slow
    def test_aarch64(self):
        self.assert_reasons(arm_jdk(), "arm")

    @slow
    def test_a_larger_limit_vectorizes_the_body_that_was_too_large(self):
        body = {"large": ALWAYS["large"][0]}
        loops = self.capture("large", body, jdk(21), "-XX:LoopUnrollLimit=1000")
        self.assertIn("-bit vectors", loops["large"])

    def test_causes_bring_their_own_fixes(self):
        copy = EACH + "a[i] = b[i];"
        self.capture("old", {"shifted": copy, "masked": copy}, jdk(21))
        masked = EACH + "a[i] = b[i & 3];"
        self.capture("new", {"shifted": ALWAYS["shifted"][0], "masked": masked}, jdk(21))
        check, _, finding = findings(self.report("diff", "old.jit", "new.jit", exit=1))
        self.assertIn("the index is masked, but", check["causes"][0])
        self.assertNotIn("mask", check["mend"])
        self.assertIn("a store may overlap another access", finding["causes"][0])
        self.assertIn("same index", finding["mend"])
