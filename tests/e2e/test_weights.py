"""The verdict by estimated work. tests/losses/K.java has a kernel for each kind of loss."""

import gzip
import re

from shares import slow
from support import ROOT, Scratch, unpacked

PROGRAM = (ROOT / "tests" / "losses" / "K.java").read_text()
HARMLESS = ("coldAllocation", "betterAlgorithm", "moreInput")

# A cheap call in a loop, which becomes a dear one.
SMALL = """\
public class K {
    static int buckets = 1000;
    static Object kept;
    static int mix(int h, int x) { return h * 31 + (x & 1023); }
    static int kernel(int[] a) {
        int h = 0;
        for (int x : a) h = mix(h, x);
        return h;
    }
    public static void main(String[] args) {
        int[] a = new int[300];
        for (int round = 0; round < 20000; round++) kernel(a);
    }
}
"""
DIVIDES = SMALL.replace("(x & 1023)", "h % buckets + x")
COLD = SMALL.replace("return h;", "kept = new int[] {h};\nreturn h;")
BOXES = SMALL.replace("{ return h * 31", "{ kept = new long[] {h}; return h * 31")
CASE = "cases:\n  - {name: k, source: K.java, methods: [K::kernel]%s}\n"


def version(side):
    return PROGRAM.replace(f"//{side} ", "")


def all_of(report):
    return [finding for method in report["methods"] for finding in method["findings"]]


def failing(findings):
    return [finding for finding in findings if finding["severity"] == "regression"]


def words_of(finding):
    return " ".join([finding["message"], *finding["causes"], finding["mend"] or ""])


class Losses(Scratch):
    def compare(self, release):
        self.use_jdk(release)
        for side in ("OLD", "NEW"):
            self.write("K.java", version(side))
            self.run_jitgate("capture", "-o", side, "K.java")
        report = self.report("diff", "OLD", "NEW", exit=1)
        return {re.split(r"::|\(", m["method"])[1]: m["findings"] for m in report["methods"]}

    def assert_harmless_pass(self, methods):
        for name in HARMLESS:
            self.assertEqual(failing(methods[name]), [], name)

    def test_each_kind_is_one_finding_on_its_line_with_its_cause(self):
        methods = self.compare(21)
        findings = failing(f for found in methods.values() for f in found)
        roots = [f for f in findings if f["caused_by"] is None]
        marks = list(enumerate(version("NEW").splitlines(), 1))
        marks = [(n, re.search(r"; }? ?// ([a-z-]*): (.*)", line)) for n, line in marks]
        marks = [(n, *mark.groups()) for n, mark in marks if mark]
        self.assertEqual(len(marks), 15)
        for line, rule, says in marks:
            with self.subTest(line=line, rule=rule, says=says):
                (found,) = [f for f in roots if f["line"] == line]
                self.assertEqual(found["rule"], rule or found["rule"])
                self.assertIn(says, words_of(found))
                self.assertGreater(found["weight"]["added"], 0.05)

        (lock,) = failing(methods["commonLock"])
        self.assertRegex(lock["message"], r"a lock is now taken 2\d0 times a call instead of \d\b")
        (trap,) = failing(methods["deoptimization"])
        self.assertEqual(trap["rule"], "repeated-deoptimization")
        self.assert_harmless_pass(methods)
        self.assertEqual(methods["moreInput"], [])
        (cold,) = [f for f in methods["coldAllocation"] if f["rule"] == "new-allocation"]
        self.assertEqual((cold["severity"], cold["decided_by"]), ("warning", "weight"))
        self.assertLess(cold["weight"]["added"], 0.05)
        for name, found in methods.items():
            if failing(found):
                self.assertNotIn("improvement", [f["severity"] for f in found], name)

    def judge_release(self, release):
        methods = self.compare(release)
        for name in ("division", "call", "chain", "conversion", "commonLock", "larger", "inValues"):
            self.assertTrue(failing(methods[name]), name)
        self.assert_harmless_pass(methods)

    @slow
    def test_on_jdk_11(self):
        self.judge_release(11)

    @slow
    def test_on_jdk_17(self):
        self.judge_release(17)

    @slow
    def test_on_jdk_25(self):
        self.judge_release(25)


LONG_LOOPS = """\
public class K {
    static Object kept;
    static long kernel(int[] a) {
        long h = 0;
        for (int x : a) h = h * 31 + x;
        for (int x : a) { h ^= h * x; /* edit */ }
        return h;
    }
    public static void main(String[] args) {
        int[] a = new int[100000];
        for (int round = 0; round < 800; round++) kernel(a);
    }
}
"""


class Guesses(Scratch):
    def unpack(self, *names):
        for name in names:
            packed = (ROOT / f"tests/fixtures/{name}.gz").read_bytes()
            (self.dir / name).write_bytes(gzip.decompress(packed))
        return names

    def test_a_stray_mark_of_a_return_does_not_hide_a_loops_trips(self):
        # The stream allocates for each element, and that slow path is marked as the method's end.
        report = self.report("diff", *self.unpack("stream-first.jit", "stream-leaking.jit"), exit=1)
        self.assertGreater(report["runs"][0]["estimate"]["ratio"], 10)

    def test_two_compilations_of_one_stream_are_the_same_work(self):
        # Two captures of test_jmh's Streams. In the first, the spliterator's do-while has the site
        # of the `if` before it. In the other, stray sites part its vector loop from its copies.
        names = self.unpack("stream-first.jit", "stream-again.jit")
        for pair in names, reversed(names):
            self.assertEqual(all_of(self.report("diff", *pair)), [])

    @slow
    def test_a_long_loop_that_osr_code_kept_from_being_counted_still_weighs(self):
        self.use_jdk(21)
        for side, edit in (("old", ""), ("new", "kept = new long[] {h};")):
            self.write("K.java", LONG_LOOPS.replace("/* edit */", edit))
            self.run_jitgate("capture", "-m", "K::kernel", "-o", side, "K.java")
        found = failing(all_of(self.report("diff", "old", "new", exit=1)))
        self.assertEqual([(f["rule"], f["line"]) for f in found], [("new-allocation", 6)])


# A search through an array becomes a map, and the kernel is then no longer inlined.
LOOKUPS = """\
import java.util.*;

public class K {
    record Row(long key) {}

    static long kernel(Row[] rows, Row[] asked) {
        long found = 0;
        /* prepare */
        for (Row wanted : asked) {
            Row match = null;
            /* search */
            if (match != null) found += match.key() * 3 + wanted.key();
        }
        return found;
    }

    static long once(Row[] rows, Row[] asked) { return kernel(rows, asked); }

    public static void main(String[] args) {
        Row[] rows = new Random(1).longs(200).mapToObj(Row::new).toArray(Row[]::new);
        Row[] asked = new Row[500];
        Arrays.setAll(asked, i -> i % 50 == 0 ? new Row(-1) : rows[i * 7 % rows.length]);
        for (int round = 0; round < 20000; round++) once(rows, asked);
    }
}
"""
SEARCHES = {
    "old": ("", "for (Row row : rows) if (row.key() == wanted.key()) { match = row; break; }"),
    "new": (
        "Map<Long, Row> map = new HashMap<>(400); for (Row row : rows) map.put(row.key(), row);",
        "match = map.get(wanted.key());",
    ),
}


class Callees(Scratch):
    @slow
    def test_a_finding_in_the_loop_of_a_callee_has_its_code(self):
        self.use_jdk(21)
        for side, (prepare, search) in SEARCHES.items():
            source = LOOKUPS.replace("/* prepare */", prepare).replace("/* search */", search)
            self.write("K.java", source)
            self.run_jitgate("capture", "-o", side, "K.java")
        found = all_of(self.report("diff", "old", "new"))
        allocations = [finding for finding in found if finding["rule"] == "new-allocation"]
        self.assertTrue(allocations and all(finding["code"] for finding in allocations))


class Policy(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.write("jitgate.yml", CASE % "")
        self.write("K.java", SMALL)
        self.run_jitgate("record")
        (self.baseline,) = (self.dir / "baselines").rglob("*.jit")

    def check(self, settings="", exit=0):
        self.write("jitgate.yml", CASE % settings)
        return all_of(self.report("check", exit=exit))

    def test_a_severity_that_the_user_set_holds_at_any_weight(self):
        self.write("K.java", COLD)
        (light,) = [f for f in self.check() if f["rule"] == "new-allocation"]
        self.assertEqual(light["decided_by"], "weight")
        (pinned,) = failing(self.check(", rules: {new-allocation: regression}", exit=1))
        self.assertEqual(pinned["decided_by"], "rule")

    @slow
    def test_a_loss_that_is_off_or_allowed_does_not_come_back_under_another_rule(self):
        self.write("K.java", BOXES)
        self.assertEqual([f["rule"] for f in failing(self.check(exit=1))], ["new-allocation"])
        self.check(", rules: {new-allocation: off}")
        self.check(", allow: [{rule: new-allocation, reason: kept for the log}]")
        self.write("K.java", DIVIDES)
        self.assertEqual([f["rule"] for f in failing(self.check(exit=1))], ["new-division"])
        self.check(", rules: {new-division: off}")

    @slow
    def test_other_counts_alone_rewrite_no_baseline(self):
        recorded = self.baseline.read_text()
        self.assertRegex(unpacked(self.baseline), r"branch .* not-taken=(29\d|30\d)")
        self.write("K.java", SMALL.replace("int[300]", "int[700]"))
        self.assertIn("0 baselines written", self.run_jitgate("record").stdout)
        self.assertEqual(self.baseline.read_text(), recorded)
        self.assertEqual(self.check(), [])

    @slow
    def test_a_named_method_that_its_gated_caller_now_inlines_is_checked_there(self):
        both = CASE.replace("[K::kernel]", "[K::kernel, K::mix]")
        self.write("jitgate.yml", both % "")
        self.run_jitgate("record")
        self.write(
            "jitgate.yml",
            both % ', jvm_args: ["-XX:CompileCommand=CompileThresholdScaling,K::mix,1000000.0"]',
        )
        methods = {m["method"]: m for m in self.report("check")["methods"]}
        self.assertIn("part of a caller", " ".join(methods["K::mix(II)I"]["notes"]))
