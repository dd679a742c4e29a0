"""One site is one finding in every format, and what costs most comes first."""

import json
import re
from xml.etree import ElementTree as xml

from reports import Reports, annotations, finding, method, rendered


def weighed(added, ratio=2.5, **fields):
    return finding(weight={"added": added, "ratio": ratio}, decided_by="rule", **fields)


def light(line):
    demoted = {"severity": "warning", "decided_by": "weight"}
    return {**weighed(0.001, line=line, message=f"cold {line}"), **demoted}


def locked(name, run, added):
    spills = finding(rule="more-spills", severity="warning", message="it spills", caused_by=0)
    return method(name, weighed(added, owner="K::kernel"), {**spills, "line": 2}, run=run)


RUNS = [
    {"case": "add", "jdk": "17.0.1", "estimate": {"ratio": 1.5}},
    {"case": "add", "jdk": "21.0.5", "estimate": {"ratio": 2.5}},
]
# A lock in K::kernel, which K::main inlines, on two JDKs; and thirty losses in cold code.
ONE_EDIT = [
    locked("K::main()V", 0, 0.5),
    locked("K::kernel()V", 0, 0.4),
    locked("K::main()V", 1, 1.5),
    locked("K::kernel()V", 1, 1.0),
    *(method(f"K::cold{i}()V", light(100 + i), run=1) for i in range(30)),
]


class Folding(Reports):
    def heads(self, *methods, exit=1, **fields):
        """The text's first line of each finding, without its rule."""
        self.save_report(*methods, verdict="fail" if exit else "pass", **fields)
        return re.findall(r"(?m)^K\.java\S* (.*) \[", self.merged("text", exit=exit))

    def test_text_lists_callers_and_jdks_under_the_method_whose_source_it_is(self):
        self.save_report(*ONE_EDIT, runs=RUNS)
        text = self.merged("text")
        self.assertRegex(text, "^FAIL: an estimated 2.5 times the work at worst; 1 regression in")
        self.assertIn("Estimated work (case add, JDK 17.0.1): 1.5 times what it was.", text)
        self.assertIn(
            "K.java:3: regression: a lock [new-lock]\n"
            "  so it spills (line 2, warning) [more-spills]\n"
            "  in K::kernel, case add, JDK 21.0.5\n"
            "  also in K::main; JDK 17.0.1\n"
            "  Cost: by itself, an estimated 2.5 times the work.\n\n"
            "30 warnings of little estimated weight:\n"
            "  K.java:100: cold 100 [new-lock] in K::cold0\n",
            text,
        )
        self.assertEqual((text.count("a lock"), text.count(": cold")), (1, 20))
        self.assertIn("and 10 more", text)

    def test_the_formats_for_pull_requests_have_it_once(self):
        self.save_report(*ONE_EDIT, runs=RUNS)
        page = rendered(self.merged("markdown"))
        self.assertEqual((page.count("<tr>"), page.count("<h4>")), (2, 1))
        self.assertRegex(page, "(?s)also in.*K::main.*so it spills.*<summary>30 warnings")

        error, warning = annotations(self.merged("github"))
        self.assertRegex(error[2], "(?s)^In K::kernel.*Also in K::main; JDK 17.*So it spills")
        self.assertEqual(warning[1], {"title": "jitgate: 30 warnings of little estimated weight"})

        levels = [one["level"] for one in json.loads(self.merged("sarif"))["runs"][0]["results"]]
        self.assertEqual(levels, ["error"] + 30 * ["warning"])
        self.assertEqual(len(json.loads(self.merged("gitlab"))), 31)

    def test_junit_fails_each_method_and_skips_once_for_a_warning(self):
        warned = [method(f"K::warned{i}()V", light(9)) for i in range(3)]
        self.save_report(method("K::f()V", finding()), method("K::g()V", finding()), *warned)
        suites = xml.fromstring(self.merged("junit"))
        (skipped,) = suites.iter("skipped")
        self.assertIn("Also in K::warned1, K::warned2.", skipped.text)
        self.assertEqual(suites.get("failures"), "2")

    def test_json_keeps_every_finding_and_says_which_are_one(self):
        self.save_report(*ONE_EDIT[:4], runs=RUNS)
        methods = json.loads(self.merged("json"))["methods"]
        sites = [[(one["site"], one["under"]) for one in m["findings"]] for m in methods]
        self.assertEqual(sites, 4 * [[(1, None), (2, 1)]])

    def test_shards_fold_as_a_whole_run_does(self):
        self.save_report(*ONE_EDIT, runs=RUNS)
        for run in (0, 1):
            methods = [{**one, "run": 0} for one in ONE_EDIT if one["run"] == run]
            shard = {"index": run + 1, "count": 2, "plan": "p"}
            self.save_report(*methods, runs=[RUNS[run]], shard=shard, name=f"{run}.json")
        shards = self.run_jitgate("merge", "0.json", "1.json", exit=1).stdout
        self.assertEqual(shards, self.merged("text"))

    def test_a_real_report_reads_the_same_after_json(self):
        self.use_mixer()
        diff = ("diff", "old.jit", "new.jit", "--report", "json=report.json")
        direct = self.run_jitgate(*diff, exit=1).stdout
        self.assertIn("  and the code that runs grew", direct)
        self.assertEqual(re.sub("If this is intended.*\n", "", self.merged("text")), direct)

    def test_other_losses_stay_apart(self):
        others = [
            finding(message="another line", line=4),
            finding(message="another subject", subject="L"),
            finding(message="another rule", rule="new-allocation"),
            finding(message="accepted", severity="accepted", accepted="why"),
            finding(message="better", severity="improvement"),
            finding(message="no line", line=0),
            finding(message="no line", line=0),
        ]
        methods = [method(f"K::m{i}()V", one) for i, one in enumerate([finding(), *others])]
        self.assertEqual(len(self.heads(*methods)), 8)

    def test_the_gravest_is_shown_with_the_reasons_that_a_caller_has(self):
        reasons = {"causes": ["the work grew"], "mend": "Lock once."}
        stated = {**finding(**reasons), "weight": {"added": 1, "ratio": 2, "stated": True}}
        self.save_report(
            method("K::own()V", finding(severity="warning", owner="K::own")),
            method("K::inner()V", weighed(3, owner="K::own")),
            method("K::outer()V", stated),
            runs=RUNS[1:],
        )
        self.assertRegex(
            self.merged("text"),
            r"in K::inner.*\n  also in K::outer, K::own \(warning\)\n"
            r"  Why: the work grew.\n  Fix: Lock once.\n",
        )

    def test_what_shares_a_line_or_a_loop_goes_under_the_gravest(self):
        findings = [
            finding(message="mild", severity="warning", subject="A", loop=1),
            finding(message="first", subject="B", loop=1),
            finding(message="second", subject="C", loop=1),
            finding(message="same loop", line=4, loop=1),
            finding(message="mild in loop", severity="warning", line=5, loop=1),
            finding(message="other loop", severity="warning", line=6, loop=2),
            finding(message="timed", rule="slower"),
        ]
        expected = ["timed", "first", "same loop"]
        self.assertEqual(
            self.heads(method("K::f()V", *findings)),
            [f"regression: {one}" for one in expected] + ["warning: other loop"],
        )

    def test_a_regression_never_goes_under_what_passes(self):
        for severity in ("warning", "accepted"):
            cause = finding(message="a call", severity=severity, mend="Inline it.")
            effect = finding(message="scalar", rule="lost-vectorization", caused_by=0)
            self.assertEqual(self.heads(method("K::f()V", cause, effect))[0], "regression: scalar")
            self.assertIn("  Why: a call.\n  Fix: Inline it.\n", self.merged("text"))

    def test_findings_that_lead_each_other_in_two_methods_are_one(self):
        a, b = finding(subject="A"), finding(subject="B")
        self.assertEqual(len(self.heads(method("K::f()V", a, b), method("K::g()V", b, a))), 1)

    def test_a_follower_names_the_methods_that_lack_its_head(self):
        a, b = finding(subject="A"), finding(subject="B", message="b")
        self.save_report(method("K::f()V", a, b), method("K::g()V", b))
        self.assertIn("  and b (in K::g) [new-lock]\n", self.merged("text"))

    def test_the_clock_ranks_before_the_estimates(self):
        timing = {"result": "slower", "ratio": 1.3, "low": 1.2, "high": 1.4}
        runs = [*RUNS, {"case": "timed", "timing": timing, "estimate": {"ratio": 9}}]
        rows = [(0, 0.2), (1, 0.2), (0, 0.4), (2, 0.1)]
        methods = [
            method(f"K::m{i}()V", weighed(added, line=i + 1, message=f"m{i}"), run=run)
            for i, (run, added) in enumerate(rows)
        ]
        ranked = [head[-2:] for head in self.heads(*methods, runs=runs)]
        self.assertEqual(ranked, ["m3", "m2", "m1", "m0"])
        text = self.merged("text")
        self.assertRegex(text, r"^FAIL: 1.30 times slower \(1.20 to 1.40\); 4 regressions")
        self.assertEqual(re.findall(r"Cost: an estimated (\d+)% more", text), ["40", "20", "20"])

    def test_a_few_light_warnings_are_told_in_full_in_a_pass(self):
        methods = [method(f"K::m{i}()V", light(i + 1)) for i in range(4)]
        self.assertEqual(len(self.heads(*methods[:3], exit=0)), 3)
        self.assertEqual(self.heads(*methods, exit=0), [])

    def test_no_estimate_is_given_for_code_that_did_not_change(self):
        self.save_report(method(status="identical"), verdict="pass", runs=RUNS[1:])
        self.assertNotIn("stimate", self.merged("text", exit=0))
