"""Each report against its file in tests/golden/expected. `./dev golden` writes them anew.

The snapshots in tests/golden/inputs are of the two Mixer.java beside them, on JDK 21.
"""

import os
import re

from reports import Reports
from support import ROOT

EXPECTED = ROOT / "tests/golden/expected"
UPDATE = os.environ.get("JITGATE_UPDATE_GOLDEN") == "1"

# Each comparison is rendered in each of these formats.
FORMATS = {
    "text": "txt",
    "json": "json",
    "html": "html",
    "markdown": "md",
    "sarif": "sarif",
    "junit": "xml",
    "github": "github",
    "gitlab": "gitlab",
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
    "side.txt": (1, "diff old.jit new.jit --method Mixer::mix --width 130 --syntax att --asm"),
    "colour.txt": (0, "diff old.jit new.jit --method Mixer::gain --asm --color always"),
    "explain.txt": (0, "explain new.jit --method Mixer::mix"),
    "explain.md": (0, "explain new.jit --method Mixer::mix --format markdown"),
    "explain.json": (0, "explain new.jit --method Mixer::mix --format json"),
}


def steady(report):
    """Without compressed code, whose bytes depend on the build of zlib, or embedded files."""
    report = re.sub(r"(?s)<(style|script)>.*?</\1>", r"<\1>...</\1>", report)
    return re.sub(r'("detail": "|id="code\d+">)[\w+/=]+', r"\1...", report)


class Golden(Reports):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.use_mixer()
        self.env.pop("COLUMNS", None)

    def test_each_report_matches_its_file(self):
        for name, (code, command) in GOLDEN.items():
            with self.subTest(name):
                report = steady(self.run_jitgate(*command.split(), exit=code).stdout)
                if UPDATE:
                    (EXPECTED / name).write_text(report, encoding="utf-8")
                expected = (EXPECTED / name).read_text(encoding="utf-8")
                self.assertEqual(expected, report, "If this is intended, run ./dev golden")

    def test_no_file_is_left_over(self):
        self.assertEqual({path.name for path in EXPECTED.iterdir()} - set(GOLDEN), set())
