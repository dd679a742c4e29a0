"""The edit pairs in tests/edits, whose verdicts are model-labelled from the disassembly.

Each pair runs on one JDK, in rotation. With JITGATE_TEST_ALL=1 every row of the table runs.
"""

import csv
import itertools
import os

from support import ROOT, Scratch, jdk, rules

SUITE = ROOT / "tests" / "edits"
MENDED = {"new-check-has-failed", "swapped-and-one-broken"}  # these once went wrong on some JDKs


def rows():
    with open(SUITE / "EXPECTED.tsv", newline="") as table:
        every = list(csv.DictReader(table, delimiter="\t"))
    for turn, (case, group) in enumerate(itertools.groupby(every, lambda row: row["case"])):
        group = list(group)
        run_all = os.environ.get("JITGATE_TEST_ALL") or case in MENDED
        yield from group if run_all else [group[turn % len(group)]]


class Edits(Scratch):
    def judge(self, row):
        for side in ("old", "new"):
            options = ["--jdk", jdk(row[f"{side}_jdk"]), "-m", row["method"], "-o", side]
            self.run_jitgate("capture", *options, SUITE / row[side])
        expected = set(row["expect"].split(",")) - {"pass"}
        found = set(rules(self.report("diff", "old", "new", exit=1 if expected else 0)))
        self.assertLessEqual(expected, found)
        self.assertFalse(found & set(row["never"].split(",")))

    def test_each_edit_gets_its_verdict(self):
        for row in rows():
            with self.subTest(case=row["case"], jdk=row["new_jdk"]):
                self.judge(row)
