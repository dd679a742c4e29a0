"""Severities, allowances, expectations, canaries and unsteady code."""

from shares import slow
from support import ADD, CARRIED, ONE_CASE, Scratch, findings, rules

# Vectorized or not, by the next letter of a file that it eats: code that differs from run to run.
MOODY = """\
import java.nio.file.*;

public class K {
    static final boolean CARRY = nextMood() == 's';

    static char nextMood() {
        try {
            String moods = new String(Files.readAllBytes(Paths.get("moods")));
            Files.write(Paths.get("moods"), moods.substring(1).getBytes());
            return moods.charAt(0);
        } catch (java.io.IOException e) {
            throw new IllegalStateException(e);
        }
    }
""" + ADD.split("\n", 1)[1].replace("a[i] + b[i]", "a[i] + (CARRY ? c[i - 1] : b[i])")


class Policy(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)

    def test_severities_and_allowances(self):
        self.run_jitgate("record")
        allow = (
            "    allow:\n      - {rule: lost-vectorization, match: 'c[i - 1]', reason: A scan}\n"
        )
        self.write("jitgate.yml", ONE_CASE + allow)
        self.assertIn("jitgate.yml:6: the allowance", self.report("check")["notes"][0])
        self.write("K.java", CARRIED)
        report = self.report("check")
        self.assertEqual([f["accepted"] for f in findings(report, "accepted")], ["A scan"])
        self.assertEqual(report["notes"], [])

        lenient = "rules: {lost-vectorization: warning}\n"
        self.write("jitgate.yml", lenient + ONE_CASE)
        self.assertEqual(rules(self.report("check"), "warning"), ["lost-vectorization"])
        strict = "    rules: {lost-vectorization: regression}\n"
        self.write("jitgate.yml", lenient + ONE_CASE + strict)
        self.assertEqual(rules(self.report("check", exit=1)), ["lost-vectorization"])

    @slow
    def test_thresholds_decide_a_warning(self):
        self.write("K.java", CARRIED)
        self.run_jitgate("record")
        fewer = "--jvm-arg=-XX:LoopMaxUnroll=4"
        self.assertEqual(rules(self.report("check", fewer), "warning"), ["less-unrolling"])
        self.write("jitgate.yml", "thresholds: {less-unrolling: 90}\n" + ONE_CASE)
        self.assertEqual(rules(self.report("check", fewer), "warning"), [])

    def test_expectations_need_no_baseline(self):
        expect = "    expect: {vectorized: true, bounds_checks: 0, allocations: 0}\n"
        self.write("jitgate.yml", ONE_CASE + expect)
        self.assertIn("only the expectations were checked", self.run_jitgate("check").stdout)
        worse = ADD.replace("a[i] + b[i]", "a[b[i]]; last = new int[1]")
        self.write("K.java", worse.replace("class K {", "class K { static Object last;"))
        expected = ["lost-vectorization", "new-allocation", "new-bounds-check"]
        self.assertEqual(rules(self.report("check", exit=1)), expected)
        self.write("jitgate.yml", ONE_CASE + "    expect: {method: 'K::other', locks: 0}\n")
        self.refuses("check", saying=["jitgate.yml:5:", "fits no chosen method"])

    def test_a_silent_canary_is_loud(self):
        canary = "    canary: {rule: new-lock, jvm_args: ['-XX:-UseSuperWord']}\n"
        self.write("jitgate.yml", ONE_CASE + canary)
        self.refuses("check", saying=["did not trigger new-lock"])

    def test_a_finding_that_does_not_repeat_is_unstable(self):
        self.write("K.java", MOODY)
        self.write("moods", "vv" + "svs" + "sss")
        self.assertNotIn("unsteady", self.run_jitgate("record").stdout)
        [finding] = findings(self.report("check"), "warning")
        self.assertEqual(finding["rule"], "unstable")
        self.assertIn("lost-vectorization appeared in 2 of 3 captures", finding["message"])
        self.assertEqual(rules(self.report("check", exit=1)), ["lost-vectorization"])

    @slow
    def test_record_notices_an_unsteady_method(self):
        self.write("K.java", MOODY)
        self.write("moods", "vs" + "s")
        self.assertIn("K::kernel is unsteady", self.run_jitgate("record").stdout)
        self.assertEqual(rules(self.report("check"), "warning"), ["unstable"])

    @slow
    def test_inlining_lost_to_a_callees_code_size_needs_a_change_to_fail(self):
        steps = " ".join(f"x = x * {3 + 2 * n} + (x >>> {1 + n});" for n in range(24))
        callee = f"    static int f(int x) {{ if (CARRY) {{ {steps} }} return x; }}\n}}\n"
        source = MOODY.replace("(CARRY ? c[i - 1] : b[i])", "f(b[i])")[:-2] + callee
        self.write("moods", "vss")
        options = ["-m", "K::kernel", "--jvm-arg=-XX:InlineSmallCode=200", "-o"]
        edited = source.replace("return x;", "return x + 1;")
        for name, text in (("old", source), ("same", source), ("edited", edited)):
            self.run_jitgate("capture", *options, name, self.write("K.java", text))
        self.assertIn("unstable", rules(self.report("diff", "old", "same"), "warning"))
        self.assertIn("lost-inlining", rules(self.report("diff", "old", "edited", exit=1)))
