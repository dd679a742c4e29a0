"""A finding's path is the one that the repository knows its file by."""

import json

from reports import INPUTS, MIXER, Reports, finding, method
from shares import slow
from support import ADD, CARRIED, ONE_CASE, ROOT, findings

LAYOUTS = [
    # Class, file, its text
    ("com.acme.Codec", "core/src/main/java/com/acme/Codec.java", ""),
    ("com.acme.Codec$Table$1", "core/src/main/java/com/acme/Codec.java", ""),
    ("com.acme.Bench", "bench/src/jmh/java/com/acme/Bench.java", ""),
    ("com.acme.build.out.Plan", "core/src/main/java/com/acme/build/out/Plan.java", ""),
    (
        "com.acme.Helper",
        "core/src/main/java/com/acme/Pair.java",
        "package com.acme;\nfinal class Helper {}",
    ),
    ("com.acme.MathKt", "kt/src/main/kotlin/com/acme/Math.kt", ""),
    ("com.acme.io.Reader", "kt/src/main/kotlin/io/Reader.kt", "package com.acme.io\n"),
    (
        "com.acme.Circle",
        "kt/src/main/kotlin/Shapes.kt",
        "package com.acme\ndata class Circle(val r: Int)",
    ),
    (
        "com.acme.io.Bytes",
        "kt/src/main/kotlin/io/util.kt",
        '@file:JvmName("Bytes")\npackage com.acme.io',
    ),
    ("com.acme.Fold$", "sc/src/main/scala/com/acme/Fold.scala", ""),
    (
        "com.acme.dsp.Fir$",
        "sc/src/main/scala-2.13/dsp/filters.scala",
        "package com.acme\npackage dsp\nobject Fir {",
    ),
    ("Plain", "src/Plain.java", ""),
]
DECOYS = {
    "core/target/generated-sources/com/acme/Codec.java": "",
    "core/src/main/java11/com/acme/Codec.java": "",
    "core/src/main/java/org/other/Codec.java": "package org.other;",
    "core/src/main/java/xcom/acme/Bench.java": "package xcom.acme;",
    "core/src/main/java/com/acme/Notes.java": "package com.acme;\n// class Helper\n",
    "core/src/main/java/com/acme/Plain.java": "package com.acme;",
}


def in_class(name, **fields):
    """As a dump gives it: with no source, the file is a guess from the class."""
    guess = name.split("$")[0].replace(".", "/") + ".java"
    return method(f"{name}::f()V", finding(file=guess, **fields))


class Paths(Reports):
    def paths(self, *methods, **options):
        report = self.report("merge", self.save_report(*methods), exit=1, **options)
        return [found["path"] for found in findings(report)]

    def test_layouts(self):
        self.git("init", "-q")
        for path, text in [*DECOYS.items(), *(layout[1:] for layout in LAYOUTS)]:
            self.write(path, text)
        methods = [in_class(name) for name, _, _ in LAYOUTS]
        for folder in (self.dir, self.dir / "kt/src"):
            self.assertEqual(self.paths(*methods, cwd=folder), [path for _, path, _ in LAYOUTS])
        self.assertEqual(self.paths(in_class("java.util.HashMap")), [None])

    def test_a_class_in_two_modules_is_placed_only_on_evidence(self):
        self.git("init", "-q")
        first, second = (f"{module}/src/main/java/p/K.java" for module in "ab")
        self.write(first, "int x;")
        self.write(second, "lock(x);")
        quoted = [{"kind": " ", "text": "lock(x);", "line": 3, "marked": True}]
        self.assertEqual(
            self.paths(in_class("p.K"), in_class("p.K", source=quoted)), [None, second]
        )
        self.assertEqual(self.paths(in_class("p.K"), cwd=self.dir / "a"), [first])

    def test_a_checkout_without_git(self):
        self.write("app/src/main/java/p/K.java", "")
        self.env["GITHUB_WORKSPACE"] = str(self.dir)
        self.assertEqual(
            self.paths(in_class("p.K"), cwd=self.dir / "app"), ["app/src/main/java/p/K.java"]
        )

    def test_the_path_of_snapshots_survives_a_merge_elsewhere(self):
        self.use_mixer()
        report = self.report(
            "diff", INPUTS / "old.jit", INPUTS / "new.jit", exit=1, cwd=self.dir / "dsp"
        )
        self.write("report.json", json.dumps(report))
        merged = self.report("merge", self.dir / "report.json", exit=1, cwd=self.tmp)
        self.assertEqual(
            {(f["file"], f["path"]) for f in findings(merged)}, {("Mixer.java", MIXER)}
        )

    def test_two_dumps(self):
        self.git("init", "-q")
        path, fixtures = "core/src/main/java/Kernels.java", ROOT / "tests/fixtures"
        self.write(path, (fixtures / "Kernels.java").read_text())
        report = self.report(
            "diff", fixtures / "jdk25-hex.log.gz", fixtures / "jdk8.log.gz", exit=1
        )
        self.assertEqual({found["path"] for found in findings(report)}, {path})

    @slow
    def test_a_config_below_the_root(self):
        self.use_jdk()
        self.git("init", "-q")
        self.write("K.java", ADD)
        self.write("perf/K.java", ADD)
        config = ("--config", self.write("perf/jitgate.yml", ONE_CASE))
        self.run_jitgate("record", *config)
        self.write("perf/K.java", CARRIED)
        (found,) = findings(self.report("check", *config, exit=1))
        self.assertEqual((found["file"], found["path"]), ("K.java", "perf/K.java"))
