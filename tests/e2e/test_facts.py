"""Facts that are easy to misread, in code from real JDKs. Each run compiles many kernels."""

import re

from shares import slow
from support import Scratch, findings, jdk
from test_aarch64 import arm_jdk

SOURCE = """\
public class K {
    static int unrolledInner(int[] table, int[] starts) {
        int sum = 0;
        for (int i = 0; i < starts.length; i++) {
            int at = starts[i];
            for (int j = 0; j < WIDTH; j++) {
                sum += table[at + j];
            }
        }
        return sum;
    }
    static void histogram(int[] values, int[] counts) {
        for (int i = 0; i < values.length; i++) {
            counts[values[i]]++;
        }
    }
    static void converts(char[] text, float[] levels) {
        for (int i = 0; i < text.length; i++) {
            levels[i] = text[i];
        }
    }
    static int rawBits(float[] levels) {
        int hash = 0;
        for (int i = 0; i < levels.length; i++) {
            hash = hash * 31 + Float.floatToRawIntBits(levels[i] + 1);
        }
        return hash;
    }
    static int[] zeroes() {
        int[] totals = new int[600];
        for (int i = 1; i < 600; i++) {
            for (int row = 0; row < 1; row++) {
                for (int column = 0; column < 1; column++) { }
            }
            totals[i] = totals[i - 1] + i;
        }
        return totals;
    }
    static int below(long[] words, int end) {
        int n = 0;
        for (int w = 0; w < end >>> 6; w++) {
            n += Long.bitCount(words[w]);
        }
        return n;
    }
    static int longStep(long[] words) {
        int n = 0;
        for (int i = 0; i < 7000; i += 1700) {
            n += Thread.holdsLock(words) ? 0 : below(words, i + 1024);
        }
        return n;
    }
    static int guarded(byte[] text) {
        int score = 0;
        for (int i = 0; i < text.length; i++) {
            int c = text[i];
            if (c >= 0 && c < CLASSES.length) {
                score = score * 31 + CLASSES[c];
            }
        }
        return score;
    }
    static void keyed(byte[] text) {
        for (int i = 0; i < text.length; i++) {
            text[i] ^= KEY[i & 3];
        }
    }
    static long[] total(int[] a) {
        long total = 0;
        for (int i = 0; i < a.length; i++) {
            total += a[i];
        }
        return new long[] {total};
    }

    static byte[] CLASSES = new byte[123], KEY = new byte[4];
    static final int WIDTH = 8;

    public static void main(String[] args) {
        for (int round = 0; round < 6000; round++) {
            unrolledInner(new int[64], new int[32]);
            histogram(new int[64], new int[64]);
            converts(new char[64], new float[64]);
            rawBits(new float[64]);
            zeroes();
            longStep(new long[128]);
            guarded(new byte[64]);
            keyed(new byte[64]);
            total(new int[64]);
        }
    }
}
"""
# The tables are constants, the inner loop stays a loop, and total() is called only once.
EARLIER = (
    SOURCE.replace("static byte[] CLASSES", "static final byte[] CLASSES")
    .replace("static final int WIDTH", "static int WIDTH")
    .replace("total(new int[64]);", "if (round == 0) total(new int[1000000]);")
)
KERNELS = re.findall(r"(?m)^    static [\w\[\]]+ (\w+)\(", SOURCE)

ON_25 = """\
import jdk.incubator.vector.*;

public class K {
    static float twoFloats(float[] points) {
        float total = 0;
        for (int i = 0; i < points.length - 1; i += 2) {
            total += FloatVector.fromArray(FloatVector.SPECIES_64, points, i)
                .reduceLanes(VectorOperators.ADD);
        }
        return total;
    }
    static void echo(float[] a) {
        for (int i = 2; i < a.length; i++) {
            a[i] = a[i - 2] * 0.5f;
        }
    }
    static int step(int h, int k) { return (h * 1000003 + k) ^ 0x5bd1e995; }
    static int four(int h, int k) { return step(step(step(step(h, k), k), k), k); }
    static int sixteen(int h, int k) { return four(four(four(four(h, k), k), k), k); }
    static int tooDeep(int[] a, int k) {
        int total = sixteen(sixteen(sixteen(sixteen(k, k), k), k), k);
        for (int i = 0; i < a.length; i++) {
            total += a[i];
        }
        return total;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 12000; round++) {
            twoFloats(new float[64]);
            echo(new float[64]);
            tooDeep(new int[round < 5 ? 100000 : 100], round);
        }
    }
}
"""


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


class Facts(Scratch):
    def capture(self, name, source, home, kernels, *flags):
        methods = [f"--method=K::{kernel}" for kernel in kernels if kernel != "below"]
        flags = [f"--jvm-arg={flag}" for flag in ("-XX:CompileCommand=exclude,K.main", *flags)]
        flags.append("--timeout=300")  # an emulated JVM on a busy machine
        path = self.write(f"{name}/K.java", source)
        self.run_jitgate("capture", "--jdk", home, "-o", f"{name}.jit", *methods, *flags, path)

    def loops(self, snapshot, kernel):
        page = self.run_jitgate("explain", snapshot, "--method", f"K::{kernel}").stdout
        return re.search(r"  Loops\n((?:    .*\n)+)", page)[1]

    def assert_loops_are_read_rightly(self, home):
        self.capture("new", SOURCE, home, KERNELS)
        self.assertIn("table[at + j] still checked, line 7", self.loops("new.jit", "unrolledInner"))
        self.assertEqual(self.loops("new.jit", "histogram").count("counts[values[i]] "), 1)
        self.assertNotIn("spill", self.loops("new.jit", "converts"))
        self.assertNotIn("spill", self.loops("new.jit", "rawBits"))
        self.assertNotIn("-bit vectors", self.loops("new.jit", "zeroes"))
        self.assertNotIn("still checked", self.loops("new.jit", "guarded"))
        outer = self.loops("new.jit", "longStep")
        self.assertTrue(outer.startswith(f"    line {line_of('i += 1700')}:"), outer)

    def test_loops_and_what_changed_in_them(self):
        self.assert_loops_are_read_rightly(jdk(21))
        self.capture("old", EARLIER, jdk(21), KERNELS)
        found = findings(self.report("diff", "old.jit", "new.jit", exit=1))
        self.assertEqual(
            [(f["rule"], f["line"]) for f in found], [("new-bounds-check", line_of("KEY[i & 3]"))]
        )
        self.assertIn("is no longer a constant", found[0]["causes"][0])
        self.assertIn("`static final`", found[0]["mend"])

    @slow
    def test_loops_on_aarch64(self):
        self.assert_loops_are_read_rightly(arm_jdk())

    def test_two_floats_and_a_method_that_c2_gave_up_on(self):
        flags = "--add-modules=jdk.incubator.vector", "-XX:MaxLabelRootDepth=100"
        self.capture("new", ON_25, jdk(25), ["twoFloats", "echo", "tooDeep"], *flags)
        self.assertIn("in 64-bit vectors", self.loops("new.jit", "twoFloats"))
        self.assertIn("in 64-bit vectors", self.loops("new.jit", "echo"))
        page = self.run_jitgate("explain", "new.jit", "--method", "K::tooDeep").stdout
        self.assertRegex(page, r"C2 gave up on a standard body \(.*[Ll]abel.*\)")
        self.assertNotIn("often enough", page)
