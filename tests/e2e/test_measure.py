"""What the verdict, the searches and the reports do with a timing.

The changes here are of several times, so no result depends on how busy the machine is.
"""

import json

from shares import slow
from support import ADD, CARRIED, ONE_CASE, ROOT, Scratch, findings, jdk, rules

FIGURE = r"[\d.]+ times slower \([\d.]+ to [\d.]+\)"
MEASURED = "measure: true\n" + ONE_CASE


def with_work(factor):
    """The kernel keeps its code and its vectors, and has `factor` times as much to do."""
    return ADD.replace("[256]", f"[{512 * factor}]")


# It has lost its vectors, and is far quicker than with_work(16).
SCALAR_AND_SHORT = CARRIED.replace("[256]", "[64]")


class Measuring(Scratch):
    def change(self, old, new, config=MEASURED):
        self.use_jdk()
        self.write("jitgate.yml", config)
        self.write("K.java", old)
        self.commit()
        self.write("K.java", new)


class Verdict(Measuring):
    @slow
    def test_a_method_that_is_too_large_to_compile_has_gained_the_time(self):
        filler = "".join(f"if (a.length == {-n}) c[{n}] += b[{n}] * {n};" for n in range(1, 500))
        self.change(ADD, ADD.replace("for (int i", f"{filler} for (int i"))
        report = self.report("check", "--against", "HEAD", exit=1)
        self.assertEqual(rules(report), ["not-compiled", "slower"])

    def test_more_time_fails_though_no_other_rule_fires_and_every_format_says_how_much(self):
        self.change(with_work(1), with_work(16), ONE_CASE)
        formats = ["text", "markdown", "html", "github", "sarif", "junit"]
        reports = [f"--report={name}={name}.out" for name in formats]
        report = self.report("check", "--against", "HEAD", "--measure", *reports, exit=1)

        timing = report["runs"][0]["timing"]
        self.assertEqual(timing["result"], "slower")
        self.assertTrue(1 < timing["low"] <= timing["ratio"] <= timing["high"])
        [method], [finding] = report["methods"], findings(report)
        self.assertEqual((method["method"], finding["rule"]), ("K::kernel([I[I[I)V", "slower"))
        self.assertRegex(finding["message"], f"^{FIGURE}: the loop at line 3 gained the most time")
        self.assertTrue(finding["code"])
        self.assertTrue(any(line.get("heat") for line in finding["source"]))
        for name in formats:
            self.assertRegex((self.dir / f"{name}.out").read_text(), FIGURE, name)
        text = (self.dir / "text.out").read_text()
        self.assertRegex(text, f"^FAIL: {FIGURE}; 1 regression")

        self.write("report.json", json.dumps(report))
        merged = self.run_jitgate("merge", "report.json", exit=1).stdout
        self.assertEqual(merged.splitlines()[0], text.splitlines()[0])

    def test_less_time_makes_a_regression_a_warning_but_not_an_expectation(self):
        expecting = MEASURED + "    expect: {vectorized: true}\n"
        self.change(with_work(16), SCALAR_AND_SHORT, expecting)
        report = self.report("check", "--against", "HEAD", exit=1)
        self.assertEqual(report["runs"][0]["timing"]["result"], "faster")
        [unmet] = findings(report)
        self.assertIn("expected 1 vectorized loop", unmet["message"])
        [lost] = [f for f in findings(report, "warning") if f["rule"] == "lost-vectorization"]
        self.assertEqual((unmet["decided_by"], lost["decided_by"]), ("expectation", "timing"))
        self.assertRegex(lost["message"], "no longer vectorized.*was timed: .* times faster")

    @slow
    def test_the_base_is_timed_if_it_can_be_built_and_only_an_allowance_accepts_that(self):
        self.change(with_work(1), with_work(1), "build: 'true'\n" + MEASURED)
        self.run_jitgate("record")
        self.commit()
        self.write("K.java", with_work(16))
        self.run_jitgate("record")
        done = self.run_jitgate("check", "--base", "HEAD", exit=1)
        self.assertIn("[slower]", done.stdout)
        self.assertNotIn("jitgate record", done.stdout)

        allowance = "    allow: {rule: slower, reason: The arrays are longer.}\n"
        self.write("jitgate.yml", "build: 'true'\n" + MEASURED + allowance)
        self.assertEqual(rules(self.report("check", "--base", "HEAD"), "accepted"), ["slower"])

    @slow
    def test_timing_the_base_does_not_excuse_what_a_newer_jdk_lost(self):
        kernel = (ROOT / "tests/jdks/SumAndDiff.java").read_text().replace("SumAndDiff", "K")
        self.change(kernel, kernel, "build: 'true'\n" + MEASURED)
        self.run_jitgate("record", "--jdk", jdk("21.0.4"))
        self.commit()
        self.write("K.java", "\n" + kernel)  # other line numbers, so other classes
        report = self.report("check", "--base", "HEAD", "--jdk", jdk("21.0.5"), exit=1)
        self.assertIsNotNone(report["runs"][0]["timing"])
        self.assertIn("lost-vectorization", rules(report))

    @slow
    def test_a_base_that_does_not_build_leaves_the_verdict_to_the_code(self):
        self.change(ADD, ADD, "build: 'false'\n" + MEASURED)
        self.run_jitgate("record")
        self.commit()
        self.write("K.java", CARRIED)
        report = self.report("check", "--base", "HEAD", exit=1)
        [run] = report["runs"]
        self.assertEqual((run["timing"]["result"], run["timing"]["ratio"]), ("unclear", None))
        self.assertIn("timing was unclear", run["notes"][-1])
        self.assertEqual(rules(report), ["lost-vectorization"])

    def test_what_is_not_timed(self):
        self.change(ADD, ADD + "// only a comment\n")
        [unchanged] = self.report("check", "--against", "HEAD")["runs"]
        self.assertEqual((unchanged["timing"], unchanged["notes"]), (None, []))
        self.write("K.java", with_work(4))
        [declined] = self.report("check", "--against", "HEAD", "--no-measure")["runs"]
        self.assertIsNone(declined["timing"])

        self.run_jitgate("record")
        [baseline] = self.report("check")["runs"]
        self.assertIsNone(baseline["timing"])
        self.assertIn("--against", baseline["notes"][0])

    def test_refusals(self):
        self.change(ADD, ADD, ONE_CASE)
        self.refuses("check", "--measure", saying=["--against"])
        self.refuses("check", "--measure", "--base", "HEAD", saying=["--against", "`build`"])
        self.refuses("diff", "--measure", "a.jit", "b.jit", saying=["--against"])
        self.refuses("check", "--measure", "--no-measure", saying=["not both"])
        jdks = ["--jdk", jdk(17), "--jdk", jdk(21)]
        self.refuses("bisect", "--rule", "slower", *jdks, saying=["--measure"])
        self.write("jitgate.yml", "measure: sometimes\n" + ONE_CASE)
        self.refuses("check", saying=["jitgate.yml:1", "true or false"])


class Searches(Measuring):
    def setUp(self):
        super().setUp()
        self.env["XDG_CACHE_HOME"] = str(self.dir.parent / "cache")
        kernel = ROOT / "tests/jdks/UnsignedRemainder.java"
        self.remainder = ["--measure", "-m", "UnsignedRemainder::kernel", kernel]

    @slow
    def test_the_commit_at_which_the_time_changed_in_a_config_with_one_case(self):
        self.change(with_work(1), with_work(1))
        good = self.commit()
        self.write("K.java", with_work(16))
        culprit = self.commit()
        self.commit()
        [step] = self.report("bisect", "--commits", f"{good}..HEAD")["transitions"]
        self.assertEqual((step["last_good"], step["first_bad"]), (good, culprit))
        self.assertEqual(step["timing"]["result"], "slower")

    @slow
    def test_the_jdk_at_which_the_time_changed_and_where_it_came_back(self):
        jdks = ["--jdk", jdk(17), "--jdk", jdk(21), "--jdk", jdk(25)]
        report = self.report("bisect", *jdks, *self.remainder)
        [loss], [fix] = report["transitions"], report["fixes"]
        self.assertEqual((loss["first_bad"], loss["timing"]["result"]), ("21.0.10", "slower"))
        self.assertEqual((fix["first_good"], fix["timing"]["result"]), ("25.0.2", "faster"))

    @slow
    def test_a_workaround_has_its_share_of_the_loss(self):
        jdks = ["--jdk", jdk(17), "--jdk", jdk(21)]
        best = self.report("bisect", "--flags", *jdks, *self.remainder)["flags"]["recoveries"][0]
        self.assertEqual(best["flags"], ["-XX:DisableIntrinsic=_remainderUnsigned_i"])
        self.assertGreater(best["share"], 50)

    @slow
    def test_the_matrix_has_each_step_s_ratio(self):
        jdks = ["--jdk", jdk(17), "--jdk", jdk(21)]
        [row] = self.report("matrix", "--report=text=matrix", *jdks, *self.remainder)["methods"]
        first, second = row["cells"]
        self.assertEqual((first["timing"], second["timing"]["result"]), (None, "slower"))
        self.assertIn("slower", second["worse"])
        self.assertRegex((self.dir / "matrix").read_text(), r"scalar \d+\.\d\dx")
