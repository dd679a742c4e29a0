"""The edit pairs in tests/edits, whose verdicts are model-labelled.

EXPECTED.tsv has each pair on five JDKs, of which one always runs, in rotation; the others are in
the shares of slow tests. CORNERS.tsv has pairs that are easy to misjudge, with the line to blame.
A method of "-" is the default choice. A rule in brackets is found, but weighs too little to fail.
An expectation of "-" is for an edit whose estimate lies near the threshold.
"""

import csv
import functools
import itertools
import json
import subprocess

from precompiled import precompiled_jdk
from shares import takes
from support import JITGATE, ROOT, Scratch, findings, rules

SUITE = ROOT / "tests" / "edits"
DIFFERS_BY_JDK = {"new-check-has-failed", "swapped-and-one-broken"}


def rows(table):
    with open(SUITE / table, newline="") as lines:
        every = list(csv.DictReader(lines, delimiter="\t"))
    for turn, (case, group) in enumerate(itertools.groupby(every, lambda row: row["case"])):
        group = list(group)
        for index, row in enumerate(group):
            always = case in DIFFERS_BY_JDK or index == turn % len(group)
            if always or takes(f"{case} on {row['new_jdk']}"):
                yield row


ROWS = [*rows("EXPECTED.tsv"), *rows("CORNERS.tsv")]
SIDES = ("old", "new")


@functools.cache
def jdk(version):
    sources = {SUITE / row[side] for row in ROWS for side in SIDES if row[f"{side}_jdk"] == version}
    return precompiled_jdk(version, sorted(sources))


class Edits(Scratch):
    def judge(self, row):
        methods = [] if row["method"] == "-" else ["-m", row["method"]]
        for side in SIDES:
            options = ["--jdk", jdk(row[f"{side}_jdk"]), *methods, "-o", side]
            self.run_jitgate("capture", *options, SUITE / row[side])
        if row["expect"] == "-":
            done = subprocess.run(
                [JITGATE, "diff", "--format", "json", "old", "new"],
                cwd=self.dir,
                capture_output=True,
                check=False,
            )
            self.assertNotIn(row["never"], rules(json.loads(done.stdout)))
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
