"""Each report against its file in tests/golden/expected. `./dev golden` writes them anew.

The snapshots in tests/golden/inputs are of the two Mixer.java beside them, on JDK 21.
"""

import os
import shutil

from support import ROOT, Scratch

INPUTS, EXPECTED = ROOT / "tests/golden/inputs", ROOT / "tests/golden/expected"
UPDATE = os.environ.get("JITGATE_UPDATE_GOLDEN") == "1"

# Each comparison is rendered in each of these formats.
FORMATS = {
    "text": "txt",
    "json": "json",
}
COMPARISONS = {
    "fail": (1, "diff old.jit new.jit"),
    "pass": (0, "diff old.jit old.jit"),
    "unknown": (2, "merge unknown.json"),
}
# File: exit code, command line.
GOLDEN = {
    **{
        f"{name}.{extension}": (code, f"{command} --format {format}")
        for name, (code, command) in COMPARISONS.items()
        for format, extension in FORMATS.items()
    },
    "explain.txt": (0, "explain new.jit --method Mixer::mix"),
    "explain.json": (0, "explain new.jit --method Mixer::mix --format json"),
}


class Golden(Scratch):
    maxDiff = None

    def setUp(self):
        super().setUp()
        for path in INPUTS.glob("*.*"):
            shutil.copy(path, self.dir)
        self.write("dsp/src/main/java/com/acme/Mixer.java", (INPUTS / "new/Mixer.java").read_text())
        self.git("init", "-q")
        self.env.pop("COLUMNS", None)

    def test_each_report_matches_its_file(self):
        for name, (code, command) in GOLDEN.items():
            with self.subTest(name):
                report = self.run_jitgate(*command.split(), exit=code).stdout
                if UPDATE:
                    (EXPECTED / name).write_text(report, encoding="utf-8")
                expected = (EXPECTED / name).read_text(encoding="utf-8")
                self.assertEqual(expected, report, "If this is intended, run ./dev golden")

    def test_no_file_is_left_over(self):
        self.assertEqual({path.name for path in EXPECTED.iterdir()} - set(GOLDEN), set())
