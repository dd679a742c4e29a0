"""The shares of the slow tests leave nothing out."""

import os
import subprocess
import sys
import unittest

from shares import COUNT
from support import ROOT

LIST_THE_WORK = """
import unittest, test_corpus, test_edits, test_formats

def show(test):
    if isinstance(test, unittest.TestSuite):
        for each in test:
            show(each)
    else:
        parts = test, getattr(test, test.id().split(".")[-1])
        reasons = [getattr(part, "__unittest_skip_why__", "") for part in parts]
        skipped = any("share" in reason.lower() for reason in reasons)
        print("skipped" if skipped else "test", test.id())

show(unittest.defaultTestLoader.discover("."))
for row in test_edits.ROWS:
    print("edit", *row.values())
for collector in test_corpus.WHOLE_CORPUS_UNDER:
    print("corpus", collector)
for release in test_corpus.WHOLE_CORPUS_ON:
    print("corpus", release)
for release in test_corpus.CANARIES_ON:
    print("canaries", release)
print("sinks" * test_formats.EVERY_SINK)
"""


def work(**variables):
    usual = {k: v for k, v in os.environ.items() if not k.startswith("JITGATE_TEST_")}
    command = [sys.executable, "-B", "-c", LIST_THE_WORK]
    output = subprocess.check_output(command, cwd=ROOT / "tests/e2e", env=usual | variables)
    return set(output.decode().splitlines()) - {""}


def done(listed):
    return {line for line in listed if not line.startswith("skipped ")}


class Shares(unittest.TestCase):
    def test_each_slow_test_is_in_exactly_one_share(self):
        everything, always = work(JITGATE_TEST_ALL="1"), done(work())
        self.assertEqual(everything, done(everything))
        shares = [done(work(JITGATE_TEST_SHARE=str(n))) - always for n in range(COUNT)]
        self.assertTrue(all(shares))
        self.assertCountEqual([line for share in shares for line in share], everything - always)
