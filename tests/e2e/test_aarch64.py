"""A real arm64 JDK, under qemu-user."""

from shares import slow
from support import ADD, CACHE, JITGATE, ONE_CASE, Scratch, findings, missing, rules

NEON, SVE = "neoverse-n1", "max,sve256=on"

# Each kernel regresses by the rule that it is named after.
BEFORE = """\
public class K {
    static Object kept;
    static int count;

    static void vectorization(int[] a, int[] b) {
        for (int i = 1; i < a.length; i++) a[i] = a[i] + b[i];
    }
    static int check(int[] a, int[] b) {
        int sum = 0;
        for (int i = 0; i < a.length; i++) sum = sum * 31 + b[i];
        return sum;
    }
    static int mix(int x) { return x * 31; }
    static int inlining(int x) { return mix(x) + 1; }
    static int intrinsic(int x) { return Integer.numberOfLeadingZeros(x); }
    static int allocation(int x) { int[] box = {x}; return box[0]; }
    static void lock(int x) { { count += x; } }

    public static void main(String[] args) {
        int[] a = new int[128], b = new int[128];
        for (int i = 0; i < 7000; i++) {
            vectorization(a, b);
            count += check(a, b) + inlining(i) + intrinsic(i) + allocation(i);
            lock(i);
        }
    }
}
"""
AFTER = (
    BEFORE.replace("a[i] + b[i]", "a[i - 1] + b[i]")
    .replace("31 + b[i]", "31 + b[a[i]]")
    .replace("{ return x * 31; }", "{" + " x = x * 31 + (x >>> 3);" * 40 + " return x; }")
    .replace("{x};", "{x}; kept = box;")
    .replace("{ { count", "{ synchronized (K.class) { count")
)
NO_INTRINSIC = ["--jvm-arg", "-XX:DisableIntrinsic=_numberOfLeadingZeros_i"]


def arm_jdk():
    home = CACHE / "jitgate-arm64" / "jdk"  # made by tests/arm_jdk.sh
    if not (JITGATE.parent / "plugin" / "hsdis-aarch64.so").exists():
        missing("the AArch64 plugin, which aarch64-linux-gnu-gcc builds,")
    return home if (home / "bin" / "java").exists() else missing("the arm64 JDK")


class Arm(Scratch):
    def setUp(self):
        super().setUp()
        self.env.update(JAVA_HOME=str(arm_jdk()), QEMU_CPU=NEON)

    def capture(self, name, source, *options):
        self.write("K.java", source)
        self.run_jitgate("capture", *options, "-o", name, "K.java")

    def test_each_rule_is_reported_on_its_line(self):
        names = "vectorization check inlining intrinsic allocation lock".split()
        methods = [word for name in names for word in ("-m", f"K::{name}")]
        self.capture("old", BEFORE, *methods)
        self.capture("new", AFTER, *methods, *NO_INTRINSIC)
        report = self.report("diff", "old", "new", exit=1)
        self.assertEqual(
            {(finding["rule"], finding["line"]) for finding in findings(report)},
            {
                ("lost-vectorization", 6),
                ("new-bounds-check", 10),
                ("lost-inlining", 14),
                ("lost-intrinsic", 15),
                ("new-allocation", 16),
                ("new-lock", 17),
            },
        )

    @slow
    def test_a_baseline_is_repeatable_and_gates(self):
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        self.run_jitgate("record")
        (baseline,) = self.dir.glob("baselines/*/add.jit")
        self.assertRegex(baseline.parent.name, r"^jdk\d+-aarch64-neon-g1$")
        # The pin gives a processor that has SVE the same code.
        self.env["QEMU_CPU"] = SVE
        self.assertEqual([m["status"] for m in self.report("check")["methods"]], ["identical"])
        self.capture("narrow", ADD, "-m", "K::kernel", "--jvm-arg", "-XX:MaxVectorSize=8")
        self.assertEqual(
            rules(self.report("diff", baseline, "narrow", exit=1)), ["narrower-vectors"]
        )
        self.capture("sve", ADD, "-m", "K::kernel", "--jvm-arg", "-XX:UseSVE=1")
        (method,) = self.report("explain", "sve")["methods"]
        self.assertEqual((method["arch"], method["undecoded"]), ("aarch64", 0))
        self.assertEqual([loop["vector_bits"] for loop in method["loops"]], [256])
        self.refuses("diff", baseline, "sve", saying=["aarch64-neon", "aarch64-sve256"])
