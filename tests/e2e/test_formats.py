"""The formats for pull requests, as the programs that consume them read them."""

import itertools
import json
import re
import subprocess
import xml.etree.ElementTree as xml

from reports import MIXER, Reports, annotations, finding, method, rendered, tool
from shares import slow, takes
from support import ADD, ONE_CASE, ROOT, jdk

DIFF = ("diff", "old.jit", "new.jit")
FORMATS = ("text", "json", "markdown", "html", "sarif", "junit", "github", "gitlab")
EVERY_FORMAT = [word for name in FORMATS for word in ("--report", f"{name}=out.{name}")]
EVERY_SINK = takes("every-sink")
SINKS = ("pipe", "/dev/full")
COMMENT_LIMIT = 65536


def results(sarif):
    return json.loads(sarif)["runs"][0]["results"]


class Destinations(Reports):
    def setUp(self):
        super().setUp()
        self.use_mixer()

    def test_one_run_writes_every_format(self):
        shown = self.run_jitgate(*DIFF, *EVERY_FORMAT, exit=1).stdout
        self.assertEqual(shown, (self.dir / "out.text").read_text())
        for name in FORMATS:
            # Beside HTML, JSON also carries all of the code, for a later merge.
            beside = ["--report=html=/dev/null"] if name == "json" else []
            alone = self.run_jitgate(*DIFF, "--format", name, *beside, exit=1).stdout
            self.assertEqual(alone, (self.dir / f"out.{name}").read_text(), name)

    def test_a_report_to_standard_output_takes_the_place_of_the_text(self):
        shown = self.run_jitgate(*DIFF, "--report", "json=-", exit=1).stdout
        self.assertEqual(json.loads(shown)["verdict"], "fail")

    def test_only_text_is_coloured(self):
        self.run_jitgate(*DIFF, "--color", "always", *EVERY_FORMAT, exit=1)
        coloured = [name for name in FORMATS if "\033" in (self.dir / f"out.{name}").read_text()]
        self.assertEqual(coloured, ["text"])

    def test_mistakes_are_refused_before_any_work(self):
        for options, phrase in [
            ("--format sarif", "`jitgate explain` has no sarif report. Choose from: text, json"),
            ("--report junit=a.xml", "has no junit report"),
            ("--format markdwon", "Did you mean 'markdown'?"),
            ("--report json", "FORMAT=FILE"),
            ("--report json=", "FORMAT=FILE"),
            ("--report json=dsp", "dsp is a folder"),
            ("--report json=nowhere/a", "its folder does not exist"),
            ("--report json=a -o ./dsp/../a", "two reports would go to"),
            ("--report json=- --format text", "two reports would go to standard output"),
        ]:
            with self.subTest(options):
                self.refuses("explain", *options.split(), "--", "touch", "ran", saying=[phrase])
        self.assertFalse((self.dir / "ran").exists())

    def test_a_report_does_not_replace_an_input(self):
        self.refuses(*DIFF, "--report", "json=./new.jit", saying=["new.jit is an input"])
        self.run_jitgate(*DIFF, exit=1)

    def test_a_failed_write_does_not_lose_the_other_reports(self):
        same = ("diff", "old.jit", "old.jit", "--report", "sarif=/dev/full")
        self.refuses(*same, "--report", "json=kept", saying=["/dev/full: cannot write it"])
        self.assertEqual(json.loads((self.dir / "kept").read_text())["verdict"], "pass")

    def test_a_lost_report_is_never_exit_0(self):
        self.use_jdk()
        self.save_report(method(), verdict="pass")
        turns = itertools.cycle(SINKS)
        comparisons = ["merge report.json", *(["diff old.jit old.jit"] if EVERY_SINK else [])]
        for line in [
            *(f"{command} --format {name}" for command in comparisons for name in FORMATS),
            *(f"explain old.jit -m Mixer::gain --format {name}" for name in FORMATS[:4]),
            *("jdks", "jdks --format json", "normalize old.jit -m Mixer::gain"),
            *("--help", "--version", "check --help", "man", "completion zsh"),
        ]:
            with self.subTest(line):
                self.assert_lost_output_fails(
                    *line.split(), sinks=SINKS if EVERY_SINK else [next(turns)]
                )


@slow
class Workloads(Reports):
    """The commands that have to run a JVM for a report."""

    SEARCH = ("-m", "UnsignedRemainder::kernel", ROOT / "tests/jdks/UnsignedRemainder.java")

    def assert_each_lost_report_fails(self, formats, *args):
        """The Markdown is written, and is returned; a report in each format meets a full disk."""
        for name in formats:
            (self.dir / f"full.{name}").unlink(missing_ok=True)
            (self.dir / f"full.{name}").symlink_to("/dev/full")
        full = [f"--report={name}=full.{name}" for name in formats]
        lost = [f"full.{name}: cannot write it" for name in formats]
        return rendered(self.refuses(*args, "--format=markdown", *full, saying=lost).stdout)

    def test_the_gate(self):
        self.use_jdk()
        self.write("K.java", ADD)
        self.assert_lost_output_fails("init", sinks=["pipe"])
        self.write("jitgate.yml", ONE_CASE)
        self.assert_lost_output_fails("record", sinks=["pipe"])
        self.assertIn("PASS", self.assert_each_lost_report_fails(FORMATS, "check"))
        self.refuses("capture", "-o", "/dev/full", "K.java", saying=["cannot write it"])

    def test_bisect_and_matrix(self):
        search = ("--jdk", jdk(17), "--jdk", jdk(21), *self.SEARCH)
        self.env["XDG_CACHE_HOME"] = str(self.dir.parent / "cache")
        self.assertRegex(
            self.assert_each_lost_report_fails(FORMATS[:4], "bisect", *search),
            r"(?s)Worse in JDK 21.0.10; last good: JDK 17.0.18.*<h4>❌ Regression.*"
            r"UnsignedRemainder.java:\d+.*<code>jitgate diff --jdk ",
        )
        self.assertRegex(
            self.assert_each_lost_report_fails(FORMATS[:4], "matrix", *search),
            r"(?s)<th><code>21.0.10</code></th>.*<td><code>!.*<li>❌ .*JDK 21.0.10: [a-z]+-",
        )


class CouldNotTell(Reports):
    def assert_no_report_passes(self, cause):
        out = {name: (self.dir / f"out.{name}").read_text() for name in FORMATS}
        for name in ("text", "markdown", "github"):
            self.assertIn("COULD NOT TELL", out[name].splitlines()[0], name)
        self.assertEqual(json.loads(out["json"])["verdict"], "unknown")
        self.assertIn(cause, rendered(out["markdown"]))
        self.assertIn("COULD NOT TELL", out["html"])
        ((level, _, message),) = annotations(out["github"])
        self.assertEqual((level, cause in message), ("error", True))
        run = json.loads(out["sarif"])["runs"][0]
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertEqual(
            [(r["ruleId"], r["level"]) for r in run["results"]], [("not-checked", "error")]
        )
        self.assertEqual([issue["severity"] for issue in json.loads(out["gitlab"])], ["blocker"])
        suites = xml.fromstring(out["junit"])
        self.assertEqual(suites.get("errors"), "1")
        self.assertIn(cause, suites.find("*/testcase/error").text)

    def test_a_failed_case(self):
        self.use_mixer()
        self.run_jitgate("merge", "unknown.json", *EVERY_FORMAT, exit=2)
        self.assert_no_report_passes("exited with status 1")

    def test_nothing_checked(self):
        self.save_report(method(status="added", checked=False), verdict="unknown")
        self.run_jitgate("merge", "report.json", *EVERY_FORMAT, exit=2)
        self.assert_no_report_passes("nothing was checked")

    def test_a_failure_before_any_result_replaces_an_earlier_pass(self):
        self.use_mixer()
        self.run_jitgate("diff", "old.jit", "old.jit", *EVERY_FORMAT)
        self.write("jitgate.yml", "kases: []\n")
        self.assertEqual(self.run_jitgate("check", *EVERY_FORMAT, exit=2).stdout, "")
        self.assert_no_report_passes("kases")

    def test_a_check_that_fails_leaves_no_earlier_report_to_merge(self):
        self.write("jitgate.yml", "kases: []\n")
        for mistake in ("--shrad 1/2", "--jobs none", "--color pink", "--format jsno", ""):
            for place in ("-o report.json", "--report json=report.json"):
                with self.subTest(f"{mistake} {place}"):
                    self.save_report(method(), verdict="pass")
                    self.run_jitgate("check", *mistake.split(), *place.split(), exit=2)
                    self.run_jitgate("merge", "report.json", exit=2)
        self.run_jitgate("check", "--format", "json", "-o", "failed.json", exit=2)
        self.save_report(method(), verdict="pass", shard={"index": 2, "count": 2, "plan": "p"})
        self.refuses("merge", "failed.json", "report.json", saying=["kases"])
        self.refuses("merge", "report.json", "-o", "report.json", saying=["shard 1/2"])
        self.assertIn('"pass"', (self.dir / "report.json").read_text())

    def test_a_check_that_is_killed_leaves_none_either(self):
        self.use_jdk()
        self.env["TMPDIR"] = str(self.dir)
        self.write("jitgate.yml", "cases: [{name: a, command: kill -9 $PPID}]\n")
        self.save_report(method(), verdict="pass")
        self.run_jitgate("check", "--format", "json", "-o", "report.json", exit=-9)
        self.assertFalse((self.dir / "report.json").exists())

    def test_an_error_beside_a_regression_is_shown(self):
        self.save_report(method("K::f()V", finding()), errors=["the build broke"])
        for name in FORMATS:
            self.assertIn("the build broke", self.merged(name), name)


class Caveats(Reports):
    def setUp(self):
        super().setUp()
        usual = {"kind": "weakened-gate", "message": "`new-lock` is off", "file": "jitgate.yml"}
        caveats = [{**usual, "case": case, "line": 7, "path": "perf/jitgate.yml"} for case in "aab"]
        self.save_report(method(status="identical"), verdict="pass", caveats=caveats)

    def test_no_format_shows_a_clean_pass(self):
        out = {name: self.merged(name, exit=0) for name in FORMATS}
        said = "Weakened gate (cases a, b): `new-lock` is off."
        for name in ("text", "markdown", "github"):
            self.assertIn("The gate is weakened.", out[name].splitlines()[0], name)
            self.assertNotIn("look elsewhere", out[name])
        self.assertEqual(out["text"].count(said), 1)
        self.assertRegex(rendered(out["markdown"]), r"(?s)<h3>⚠.*Weakened gate \(cases a, b\)")
        self.assertIn(f'"problems":["{said}"]', out["html"])
        self.assertEqual([c["case"] for c in json.loads(out["json"])["caveats"]], ["a", "b"])
        ((level, place, message),) = annotations(out["github"])
        self.assertEqual((level, place["file"], message), ("warning", "perf/jitgate.yml", said))
        (result,) = results(out["sarif"])
        self.assertEqual((result["ruleId"], result["message"]["text"]), ("weakened-gate", said))
        (issue,) = json.loads(out["gitlab"])
        self.assertEqual(issue["location"], {"path": "perf/jitgate.yml", "lines": {"begin": 7}})
        self.assertEqual(xml.fromstring(out["junit"]).find("*/testcase/skipped").text, said)
        self.write("caveat.sarif", out["sarif"])
        self.check_sarif("caveat.sarif")


class Markdown(Reports):
    def many(self, count, severity, **fields):
        code = [{"kind": "+", "text": f"vpaddd ymm{i}, ymm1, [r2+{i}]"} for i in range(28)]
        fields = {"severity": severity, "code": code, "causes": ["a reason ✓"], **fields}
        fields["line"] = 0  # so that none is folded with another
        return [method(f"p.K::{severity}{i}()V", finding(**fields)) for i in range(count)]

    def fitted(self):
        text = self.merged("markdown")
        self.assertLess(len(text.encode()), COMMENT_LIMIT)
        html = rendered(text)
        self.assertEqual(html.count("<details>"), html.count("</details>"))
        return text, html

    def test_a_table_comes_first_and_the_code_is_collapsed(self):
        self.use_mixer()
        html = rendered(self.run_jitgate(*DIFF, "--format", "markdown", exit=1).stdout)
        order = ["FAIL", "<table>", f"{MIXER}:8", "Why: each", "<details>", "vpaddd"]
        self.assertRegex(html, "(?s)" + ".*".join(map(re.escape, order)))
        self.assertNotIn("Left out", html)

    def test_the_least_important_goes_first(self):
        self.save_report(
            *self.many(200, "improvement"), *self.many(100, "warning"), *self.many(80, "regression")
        )
        text, html = self.fitted()
        self.assertEqual(html.count("<td>❌"), 80)
        self.assertEqual(html.count("<h4>❌"), 80)
        self.assertEqual(html.count("<td>⚠"), 100)
        self.assertNotIn("🚀", html)
        listings = 380 - html.count("<details>")
        self.assertRegex(text, f"Left out .* 200 table rows, .*{listings} listings")

    def test_thousands_of_regressions_leave_room_for_a_reason_and_an_error(self):
        self.save_report(*self.many(3000, "regression", code=[]), errors=["the build broke"])
        text, html = self.fitted()
        self.assertIn(f"{3000 - html.count('<td>❌')} table rows", text)
        for phrase in ("FAIL: 3000 regressions", "Why: a reason", "the build broke"):
            self.assertIn(phrase, text)

    def test_one_huge_finding_is_cut_and_not_dropped(self):
        huge = "é`" * 40000
        code = [{"kind": "+", "text": "nop"}] * 9000
        self.save_report(
            method(f"K::{huge}()V", finding(message=huge, causes=[huge[:3000]] * 60, code=code))
        )
        text, html = self.fitted()
        self.assertEqual((html.count("<td>❌"), html.count("<h4>❌")), (1, 1))
        self.assertIn("more lines left out", text)


class Annotations(Reports):
    def test_findings_are_on_their_java_lines(self):
        self.use_mixer()
        found = annotations(self.run_jitgate(*DIFF, "--format", "github", exit=1).stdout)
        errors = {
            (p["file"], p["line"]): message for level, p, message in found if level == "error"
        }
        self.assertEqual(set(errors), {(MIXER, "8"), (MIXER, "13")})
        self.assertIn("\nWhy: each iteration", errors[MIXER, "8"])
        # The allocation is inside Arrays.asList(), which line 13 calls.
        self.assertTrue(any(p["line"] == "13" and "ArrayList" in text for _, p, text in found))

    def test_a_finding_on_several_jdks_is_one_annotation(self):
        runs = [{"case": "add", "jdk": version} for version in ("17.0.1", "21.0.5")]
        self.save_report(
            *(method("K::f()V", finding(line=0), run=run) for run in (0, 1)), runs=runs
        )
        ((_, properties, message),) = annotations(self.merged("github"))
        self.assertNotIn("line", properties)
        self.assertRegex(message, "(?s)JDK 17.0.1.*JDK 21.0.5.*If this is intended")


class Sarif(Reports):
    def test_the_schema_accepts_each_kind_of_result(self):
        warning = finding(severity="warning", line=0, file="a b/Ü#.java")
        accepted = finding(severity="accepted", accepted="measured")
        self.save_report(method("K::f()V", warning, accepted), verdict="pass")
        sarif = self.write("accepted.sarif", self.merged("sarif", exit=0)).read_text()
        # GitHub would show a suppressed result as an open alert, and demands a line.
        (result,) = results(sarif)
        (note,) = json.loads(sarif)["runs"][0]["invocations"][0]["toolExecutionNotifications"]
        self.assertIn("Accepted: measured", note["message"]["text"])
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(place["region"], {"startLine": 1})
        self.assertEqual(place["artifactLocation"]["uri"], "a%20b/%C3%9C%23.java")
        self.check_sarif("accepted.sarif", *(ROOT / "tests/golden/expected").glob("*.sarif"))

    def fingerprints(self, *methods):
        self.save_report(*methods)
        found = [result["partialFingerprints"] for result in results(self.merged("sarif"))]
        ours = [keys["jitgate/v1"] for keys in found]
        self.assertEqual([keys["primaryLocationLineHash"] for keys in found], ours)
        self.assertEqual(
            [issue["fingerprint"] for issue in json.loads(self.merged("gitlab"))], ours
        )
        return ours

    def test_fingerprints_survive_harmless_edits(self):
        before = method(
            "K::lambda$f$0()V", finding(subject="K::lambda$f$0@12", message="at line 3")
        )
        moved = finding(subject="K::lambda$f$1@7", message="at line 9", line=9, file="m/K.java")
        other = method("A::g()V", finding())
        self.assertEqual(
            self.fingerprints(before),
            self.fingerprints(other, method("K::lambda$f$1()V", moved))[1:],
        )

    def test_fingerprints_tell_findings_apart(self):
        findings = [
            finding(),
            finding(line=4),
            finding(rule="new-allocation", line=6),
            finding(subject="L", line=5),
        ]
        found = self.fingerprints(method("K::f()V", *findings), method("K::f(I)V", finding(line=7)))
        self.assertEqual(len(set(found)), 5)


class Junit(Reports):
    def test_a_junit_reader_reaches_the_same_verdict(self):
        for name, code in [("pass", 0), ("fail", 1), ("unknown", 1)]:
            path = ROOT / f"tests/golden/expected/{name}.xml"
            command = [tool("jitgate-test-tools/bin/junitparser"), "verify", path]
            done = subprocess.run(command, capture_output=True, check=False)
            self.assertEqual((done.returncode, done.stderr), (code, b""), name)

    def test_each_outcome_is_counted_and_each_name_is_unique(self):
        self.save_report(
            method("K::f()V", finding(), finding(line=4)),
            method("K::f()V", run=1),
            method("K::warned()V", finding(severity="warning", line=9)),
            method("K::fresh()V", status="added", checked=False),
            runs=[
                {"case": "a", "jdk": "21.0.4"},
                {"case": "a", "jdk": "21.0.5"},
                {"case": "c", "canary_triggered": True},
            ],
        )
        suites = xml.fromstring(self.merged("junit"))
        outcomes = {
            test.get("name"): [part.tag for part in test] for test in suites.iter("testcase")
        }
        expected = {
            "f()V [a, JDK 21]": ["failure"],
            "f()V [a, JDK 21] #2": [],
            "warned()V [a, JDK 21]": ["system-out"],
            "warned()V [a, JDK 21]: new-lock (warning)": ["skipped"],
            "fresh()V [a, JDK 21]": ["skipped"],
            "canary [c]": [],
        }
        self.assertEqual(outcomes, expected)
        self.assertEqual(
            [suites.get(key) for key in ("tests", "failures", "errors")], ["6", "1", "0"]
        )
        # GitLab shows the text of these elements, and none of a test that passed.
        self.assertIn("warning: a lock", "".join(test.text for test in suites.iter("skipped")))
