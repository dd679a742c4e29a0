"""`explain`, and the causes that a diff gives."""

from shares import slow
from support import Scratch, findings, jdk

STEPS = "".join(f"        h = h * {31 + 2 * n} + (h >>> {1 + n % 13});\n" for n in range(40))
SOURCE = """\
public class K {
    static final int[] TABLE = new int[256];
    static final class Pair { int x, y; Pair(int x, int y) { this.x = x; this.y = y; } }
    interface Shape { int sides(); }
    static class A implements Shape { public int sides() { return 3; } }
    static class B implements Shape { public int sides() { return 4; } }
    static class C implements Shape { public int sides() { return 5; } }

    static int kernel(int[] a, int[] b, Shape shape) {
        for (int i = 0; i < a.length; i++) {
            b[i] = a[i] + 7;
        }
        int hash = 0;
        for (int i = 0; i < a.length; i++) {
            hash = mix(new Pair(hash, TABLE[a[i]]));
        }
        synchronized (new Object()) {
            return Integer.bitCount(hash) + shape.sides();
        }
    }

    public static void main(String[] args) {
        Shape[] shapes = {new A(), new B(), new C()};
        int[] a = new int[128], b = new int[128];
        for (int round = 0; round < 30000; round++) {
            kernel(a, b, shapes[round % KINDS]);
        }
    }

    static final int KINDS = 1;
    static int mix(Pair p) {
        int h = p.x * 31 + p.y;
        return h;
    }
}
"""

VECTOR_API = """\
import jdk.incubator.vector.*;

public class DotProduct {
    static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_256;

    static int kernel(int[] a, int[] b) {
        IntVector sum = IntVector.zero(SPECIES);
        for (int i = 0; i < a.length; i += 8) {
            IntVector x = IntVector.fromArray(SPECIES, a, i);
            sum = sum.add(x.mul(IntVector.fromArray(SPECIES, b, i)));
        }
        return sum.reduceLanes(VectorOperators.ADD);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 20000; round++) {
            kernel(new int[64], new int[64]);
        }
    }
}
"""


class Explain(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.write("K.java", SOURCE)

    def test_the_page_says_what_happened_on_each_line(self):
        for release in (11, 25):
            page = self.run_jitgate("explain", "--jdk", jdk(release), "-m", "K::kernel", "K.java")
            for pattern in [
                r"line 10: pre, main and post loop; the main loop does \d+ ints a pass in 256-bit",
                r"bounds checks on a\[i\] and b\[i\] hoisted",
                r"TABLE\[a\[i\]\] still checked, line 15",
                r"line 14: .*; an estimated [\d.]+ cycles an iteration, bound by a chain",
                r"line 15: mix\(\) inlined \(hot, \d+ bytes\)",
                r"line 15: allocation of Pair removed",
                r"line 17: lock removed",
                r"line 18: Integer.bitCount\(\) is an intrinsic",
                r"% of the limit of 325",
                r"10 \| +for \(int i.*<- 256-bit vector loop",
            ]:
                self.assertRegex(page.stdout, pattern)

    def test_json_and_assembly(self):
        self.run_jitgate("capture", "-m", "K::kernel", "-o", "k.jit", "K.java")
        [method] = self.report("explain", "k.jit")["methods"]
        fixed = {key: method[key] for key in ("compiler", "osr", "arch", "undecoded")}
        self.assertEqual(fixed, {"compiler": "c2", "osr": False, "arch": "x86_64", "undecoded": 0})
        loops = [(x["line"], x["vector_bits"], x["bounds_checks"]) for x in method["loops"]]
        self.assertEqual(loops, [(10, 256, 0), (14, 0, 1)])
        vectorized, hashing = method["loops"]
        self.assertAlmostEqual(hashing["trips"], 128, delta=13)
        self.assertLess(vectorized["estimate"]["cycles"], hashing["estimate"]["cycles"] / 2)
        self.assertIn(method["fingerprint"], self.run_jitgate("normalize", "k.jit").stdout)
        page = self.run_jitgate("explain", "--asm", "k.jit").stdout
        self.assertIn("vpaddd", page[page.index("b[i] = a[i] + 7") : page.index("int hash = 0")])

    def test_a_finding_is_shown_under_its_cause(self):
        self.run_jitgate("capture", "-m", "K::kernel", "-o", "old.jit", "K.java")
        grown = SOURCE.replace("        return h;", STEPS + "        return h;")
        self.write("K.java", grown.replace("KINDS = 1", "KINDS = 3"))
        self.run_jitgate("capture", "-m", "K::kernel", "-o", "new.jit", "K.java")
        text = self.run_jitgate("diff", "old.jit", "new.jit", exit=1).stdout
        too_big = r"mix\(\) is no longer inlined \(too big: \d+ bytes, limit 325\)"
        self.assertRegex(text, too_big + r".*\n  so Pair is now allocated")
        self.assertRegex(text, r"K.java:18: .*sides\(\) is no longer inlined .*megamorphic")
        found = findings(self.report("diff", "old.jit", "new.jit", exit=1))
        [allocation] = [f for f in found if f["rule"] == "new-allocation"]
        self.assertEqual(found[allocation["caused_by"]]["subject"], "K::mix")

    def test_deoptimizations_and_huge_methods_are_told(self):
        huge = "        if (p.y < 0) {\n" + STEPS * 25 + "        }\n"
        late = SOURCE.replace("round % KINDS", "round < 20000 ? 0 : 1")
        self.write("K.java", late.replace("        return h;", huge + "        return h;"))
        page = self.run_jitgate("explain", "K.java").stdout
        self.assertRegex(page, r"C2 compiled it \d times")
        self.assertIn("line 18: deoptimized (class_check)", page)
        self.assertRegex(page, r"K::mix.* bytes of bytecode, and HotSpot compiles no method over")

    @slow
    def test_vector_api_that_falls_back_to_objects_is_a_regression(self):
        source = self.write("DotProduct.java", VECTOR_API)
        capture = ["capture", "--jvm-arg=--add-modules=jdk.incubator.vector", "-m", "*::kernel"]
        self.run_jitgate(*capture, "-o", "old.jit", source)
        source.write_text(VECTOR_API.replace("static final Vector", "static Vector"))
        self.run_jitgate(*capture, "-o", "new.jit", source)
        found = findings(self.report("diff", "old.jit", "new.jit", exit=1))
        [boxing] = [f for f in found if "Vector API code now falls back" in f["message"]]
        self.assertEqual((boxing["rule"], boxing["file"]), ("new-allocation", "DotProduct.java"))

    @slow
    def test_an_application_gets_a_ranked_overview(self):
        methods = [f"static int m{n}(int[] a) {{ return a[0] * {n + 2}; }}" for n in range(14)]
        calls = " + ".join(f"m{n}(a)" for n in range(14))
        self.write("K.java", SOURCE.replace("int hash = 0;", f"int hash = {calls};")[:-2])
        self.write("K.java", (self.dir / "K.java").read_text() + "\n".join(methods) + "}")
        options = ["--jvm-arg=-XX:CompileCommand=dontinline,K::m*", "-o", "k.jit"]
        self.run_jitgate("capture", *options, "K.java")
        rows = self.run_jitgate("explain", "k.jit").stdout.splitlines()
        self.assertRegex(rows[3], r"K::(kernel|main)")
        self.assertIn("a[0] * 5", self.run_jitgate("explain", "-m", "K::m3", "k.jit").stdout)
