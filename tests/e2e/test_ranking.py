"""Every format opens with the verdict and the costliest findings, in words that read as Java."""

import json
import re
from xml.etree import ElementTree as xml

from reports import Reports, finding, method, rendered
from shares import slow
from test_folding import light, weighed

RISING = [
    method(f"K::m{i}()V", weighed(added, line=i + 1, message=f"loss {i}"))
    for i, added in enumerate((0.1, 3, 0.5))
]
WORST_FIRST = ["1", "2", "0"]

CALLER = """\
public class K {
    static Object kept, table = new int[8];
PADDING
    static int twice(int x) {
        return 2 * ((int[]) table)[x & 7];
    }

    static int kernel(int x) {
        int y = twice(x);
        KEEP
        return y + 1;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 30000; i++) sum += kernel(i);
        kept = sum;
    }
}
"""


class Ranking(Reports):
    def test_each_format_has_the_costliest_first(self):
        self.save_report(*RISING)
        for format in ("text", "markdown", "github", "junit", "json", "sarif", "gitlab"):
            with self.subTest(format):
                mentions = re.findall(r"loss (\d)", self.merged(format))
                self.assertEqual(list(dict.fromkeys(mentions)), WORST_FIRST)
        self.assertRegex(self.merged("text"), r"^FAIL.*\n.*\n\n.*Est. work.*\n +1\. .* \+300% ")
        ranking = json.loads(self.merged("json"))["ranking"]
        self.assertEqual([one["work"] for one in ranking], [3, 0.5, 0.1])
        ranks = [one["rank"] for one in json.loads(self.merged("sarif"))["runs"][0]["results"]]
        self.assertEqual(ranks, sorted(set(ranks), reverse=True))
        opening = xml.fromstring(self.merged("junit")).find("testsuite/system-out").text
        self.assertRegex(opening, r"^FAIL.*\n.*Worst first.*\n.*loss 1")

    def test_a_measured_time_outranks_an_estimate(self):
        timing = {"result": "slower", "pairs": 3, "low": 1.4, "ratio": 1.5, "high": 1.6}
        runs = [{"case": "guessed"}, {"case": "timed", "timing": timing}]
        self.save_report(RISING[1], {**RISING[0], "run": 1}, runs=runs)
        self.assertRegex(self.merged("text"), r"1\. +regression +1.50× +\+10% .* loss 0")

    def test_light_warnings_lead_if_nothing_is_worse_and_improvements_go_by_their_saving(self):
        aside = "only a warning, since it is cold"
        warnings = [
            {**light(i), "message": f"cold ({aside})", "proviso": aside} for i in range(1, 6)
        ]
        gains = [finding(severity="improvement", line=i, saving=i / 100) for i in (10, 30)]
        self.save_report(method("K::f()V", *warnings, *gains), verdict="pass")
        rows = re.findall(r"(?m)^ +(\d)\. +(\w+) +(\S+) .*: (.*)", self.merged("text", exit=0))
        self.assertEqual(
            rows[2:],
            [
                ("3", "warning", "<1%", "cold"),
                ("6", "improvement", "-30%", "a lock"),
                ("7", "improvement", "-10%", "a lock"),
            ],
        )

    def test_a_row_is_cut_to_the_terminals_width(self):
        self.save_report(*RISING, method("K::long()V", finding(line=9, message="é" * 200)))
        text = self.run_jitgate("merge", "report.json", "--width", 80, exit=1).stdout
        row = re.search(r"(?m)^ +4\. .*", text)[0]
        self.assertEqual((len(row), row[-2:]), (80, "é…"))

    def test_overloads_are_told_apart_with_as_little_as_it_takes(self):
        titles = {
            "alone(I)V": "alone",
            "get([[IJ)V": "get(int[][], long)",
            "get(Ljava/lang/String;)Ljava/lang/Object;": "get(String) returning Object",
            "get(Ljava/lang/String;)Ljava/util/List;": "get(String) returning List",
            "get(Ljava/sql/Date;)V": "get(java.sql.Date) returning void",
            "get(Ljava/util/Date;)V": "get(java.util.Date) returning void",
        }
        self.save_report(*(method(f"K::{name}") for name in titles), verdict="pass")
        named = re.findall(r"(?m)^K::(.*) changed, with no finding$", self.merged("text", exit=0))
        self.assertEqual(named, list(titles.values()))

    def test_a_crowd_of_methods_that_only_changed_does_not_bury_one_that_is_gone(self):
        crowd = [method(f"K::m{i}()V") for i in range(30)]
        self.save_report(*crowd, method("K::z()V", status="removed"), verdict="pass")
        self.assertIn(
            "\n\nK::z is gone\n30 methods changed, with no finding.", self.merged("text", exit=0)
        )
        page = rendered(self.merged("markdown", exit=0))
        self.assertEqual(page.count("<li>"), 1)
        self.assertRegex(page, "(?s)<summary>30 methods changed.*K::m29")

    def test_prose_has_no_descriptors_and_no_stray_backticks(self):
        note = "it is paired with K::old([BI)V; run `jitgate record` (see `a_b`'s use, `K::f`)"
        self.save_report(method("K::f()V", notes=[note]), verdict="pass")
        self.assertIn("paired with K::old(byte[], int);", self.merged("text", exit=0))
        page = rendered(self.merged("markdown", exit=0))
        self.assertIn("<code>K::old(byte[], int)</code>; run <code>jitgate record</code>", page)
        self.assertNotIn("`", page)

    def capture(self, name, *options, padding="", keep=""):
        self.write("K.java", CALLER.replace("PADDING", padding).replace("KEEP", keep))
        self.run_jitgate("capture", "-m", "K::kernel", "-o", name, *options, "K.java")

    @slow
    def test_an_improvement_points_at_the_line_as_it_is_now_and_says_what_it_saves(self):
        self.use_jdk()
        self.capture("old.jit", keep="kept = new int[] {y};")
        self.capture("new.jit", padding="\n" * 7, keep="int[] unkept = {y};")
        (kernel,) = self.report("diff", "old.jit", "new.jit")["methods"]
        gain = next(one for one in kernel["findings"] if one["rule"] == "new-allocation")
        self.assertEqual((gain["severity"], gain["line"]), ("improvement", 17))
        self.assertEqual(
            [(line["kind"], line["text"].strip()) for line in gain["source"]],
            [("-", "kept = new int[] {y};"), ("+", "int[] unkept = {y};")],
        )
        self.assertGreater(gain["saving"], 0.2)

    @slow
    def test_a_call_is_shown_beside_the_code_that_was_inlined(self):
        self.use_jdk()
        self.capture("old.jit")
        self.capture("new.jit", "--jvm-arg=-XX:CompileCommand=dontinline,K::twice")
        (kernel,) = self.report("diff", "old.jit", "new.jit", exit=1)["methods"]
        code = "\n".join(line["kind"] + line["text"] for line in kernel["findings"][0]["code"])
        self.assertRegex(code, r"(?s)^@the call, and the code.*\n- +j\w+ trap\(range_check\)")
        self.assertRegex(code, r"\n\+ +call method\(twice\)")
