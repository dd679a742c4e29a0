"""The edit pairs in tests/edits, whose verdicts are model-labelled.

EXPECTED.tsv has each pair on five JDKs. Every third pair always runs on one of them, in rotation;
the other rows are in the shares of slow tests.
CORNERS.tsv has pairs that are easy to misjudge, with the line to blame.
A method of "-" is the default choice. A rule in brackets is found, but weighs too little to fail.
An expectation of "-" is for an edit whose estimate lies near the threshold.

No verdict may depend on Java text, so pairs are also judged with other names, another layout, and
no source.
"""

import csv
import functools
import itertools
import json
import re
import subprocess

from precompiled import precompiled_jdk
from shares import slow, takes
from support import JITGATE, ROOT, Scratch, findings, rules

SUITE = ROOT / "tests" / "edits"
DIFFERS_BY_JDK = {"new-check-has-failed", "swapped-and-one-broken"}
# Their text would tell what became of a loop or a check.
TELLING_TEXT = {
    "checked-loops-fused",
    "moved-to-nested-class",
    "new-loop-beside-lost",
    "second-check-same-line",
    "split-half-goes-scalar",
    "statement-moves-to-scalar-loop",
}


def rows(table):
    with open(SUITE / table, newline="") as lines:
        every = list(csv.DictReader(lines, delimiter="\t"))
    for turn, (case, group) in enumerate(itertools.groupby(every, lambda row: row["case"])):
        group = list(group)
        for index, row in enumerate(group):
            is_usual = (turn % 3 == 0 or case in TELLING_TEXT) and index == turn % len(group)
            always = case in DIFFERS_BY_JDK or is_usual
            if always or takes(f"{case} on {row['new_jdk']}"):
                yield row


ROWS = [*rows("EXPECTED.tsv"), *rows("CORNERS.tsv")]
SIDES = ("old", "new")


@functools.cache
def jdk(version):
    sources = {SUITE / row[side] for row in ROWS for side in SIDES if row[f"{side}_jdk"] == version}
    return precompiled_jdk(version, sorted(sources))


def renamed(java):
    """Gives every variable that is declared with a primitive type another name."""
    names = set(re.findall(r"\b(?:int|long|short|byte|double)(?:\[\])* (\w+)\b(?!\()", java))
    return re.sub(r"\b[a-z]\w*", lambda word: word[0] + "Too" * (word[0] in names), java)


def with_other_names(snapshot):
    """A local's name is not in the bytecode, so only the quoted source changes."""
    quoted = re.search(r"(?m)(^  line .*\n)+", snapshot)[0]
    return snapshot.replace(quoted, renamed(quoted))


def without_source(snapshot):
    return re.sub(r"(?m)^(source|  line) .*\n", "", snapshot)


class Edits(Scratch):
    def capture(self, row, side, source):
        methods = [] if row["method"] == "-" else ["-m", row["method"]]
        self.run_jitgate("capture", "--jdk", jdk(row[f"{side}_jdk"]), *methods, "-o", side, source)

    def verdict(self):
        """Which rules found something in the captured sides, and how severe it is."""
        command = [JITGATE, "diff", "--format", "json", "old", "new"]
        done = subprocess.run(command, cwd=self.dir, capture_output=True, check=False)
        methods = json.loads(done.stdout)["methods"]
        return {(f["rule"], f["severity"]) for method in methods for f in method["findings"]}

    def judge_with_other_text(self, case):
        expected = self.verdict()
        old, new = ((self.dir / side).read_text() for side in SIDES)
        if case in TELLING_TEXT:  # some of the others have no variable to rename
            self.assertNotEqual(with_other_names(new), new)
        self.write("new", with_other_names(new))
        self.assertEqual(self.verdict(), expected)
        self.write("old", without_source(old))
        self.write("new", without_source(new))
        self.assertEqual(self.verdict(), expected)

    def judge(self, row):
        for side in SIDES:
            self.capture(row, side, SUITE / row[side])
        if row["expect"] == "-":
            self.assertNotIn((row["never"], "regression"), self.verdict())
            return
        expected = set(row["expect"].split(",")) - {"pass"}
        light = {rule.strip("()") for rule in expected if rule.startswith("(")}
        expected = {rule for rule in expected if not rule.startswith("(")}
        report = self.report("diff", "old", "new", exit=1 if expected else 0)
        self.assertLessEqual(light, set(rules(report, "warning")))
        self.assertLessEqual(expected, set(rules(report)))
        self.assertFalse(set(rules(report)) & set(row["never"].split(",")))
        if expected and "line" in row:
            self.assertEqual({f["line"] for f in findings(report)}, {int(row["line"])})

    def test_each_edit_gets_its_verdict(self):
        for row in ROWS:
            with self.subTest(case=row["case"], jdk=row["new_jdk"]):
                self.judge(row)
                if row["case"] in TELLING_TEXT or takes(f"{row['case']} with other text"):
                    self.judge_with_other_text(row["case"])

    @slow
    def test_a_file_that_is_renamed_and_put_on_one_line_keeps_its_verdict(self):
        for row in {row["case"]: row for row in ROWS if row["case"] in TELLING_TEXT}.values():
            with self.subTest(case=row["case"]):
                self.judge(row)
                expected = self.verdict()
                java = re.sub(r"//.*", "", (SUITE / row["new"]).read_text())
                self.capture(row, "new", self.write("K.java", " ".join(renamed(java).split())))
                self.assertEqual(self.verdict(), expected)
