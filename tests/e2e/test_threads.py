"""Each use of threads, on the build with ThreadSanitizer. A race changes the exit code."""

import gzip
import json

from precompiled import precompiled_jdk
from replay import Replay
from shares import with_build
from support import ADD, ROOT, jdk, missing

JOBS = ("--jobs", 4)
COPIES = 5  # of nine methods: more than may wait to be finished in order


@with_build("build-threads")
class Threads(Replay):
    jitgate = ROOT / "build-threads" / "jitgate"

    def setUp(self):
        if not self.jitgate.exists():
            missing("the build with ThreadSanitizer")
        super().setUp()
        suppressions = ROOT / "tests/e2e/races.supp"
        self.env["TSAN_OPTIONS"] = f"halt_on_error=1 exitcode=66 suppressions={suppressions}"

    def many_methods(self, fixture):
        log = gzip.decompress((ROOT / f"tests/fixtures/{fixture}.log.gz").read_bytes())
        copies = (log.replace(b"Kernels", b"Kernel%d" % number) for number in range(COPIES))
        (self.dir / fixture).write_bytes(b"".join(copies))
        return fixture

    def test_the_build_has_the_sanitizer(self):
        done = self.run_jitgate("--version", env={"TSAN_OPTIONS": "help=1"})
        self.assertIn("ThreadSanitizer", done.stderr)

    def test_explaining_many_methods(self):
        for fixture in ("jdk21", "aarch64-jdk17"):
            report = self.report("explain", *JOBS, self.many_methods(fixture))
            self.assertEqual(len(report["methods"]), 9 * COPIES)

    def test_reading_two_inputs_from_git_and_comparing_many_methods(self):
        for pair in ("jdk17", "jdk17-hex"), ("aarch64-jdk17", "aarch64-jdk17-hex"):
            inputs = [f"HEAD:{self.many_methods(fixture)}" for fixture in pair]
            self.commit()
            self.assertEqual(len(self.report("diff", *JOBS, *inputs)["methods"]), 9 * COPIES)

    def test_rules_and_views_of_many_changed_methods(self):
        inputs = map(self.many_methods, ("jdk25", "jdk8"))
        self.run_jitgate("diff", *JOBS, "--report=html=r.html", "--report=json=r", *inputs, exit=1)
        methods = json.loads((self.dir / "r").read_text())["methods"]
        self.assertGreater(sum(method["status"] == "changed" for method in methods), 32)

    def test_cases_side_by_side_share_baselines_and_revisions(self):
        self.configure([f"group/case{number}" for number in range(6)])
        self.run_jitgate("record", *JOBS)
        self.commit()
        for baselines in (), ("--base", "main"), ("--against", "main"):
            methods = self.report("check", *JOBS, *baselines)["methods"]
            self.assertEqual([method["status"] for method in methods], ["identical"] * 6)

    def test_flags_are_tried_side_by_side(self):
        self.env["XDG_CACHE_HOME"] = str(self.dir / "cache")
        source = ROOT / "tests/jdks/UnsignedRemainder.java"
        jdks = [f"--jdk={precompiled_jdk(version, [source])}" for version in ("17.0.18", "21.0.10")]
        report = self.report("bisect", "--flags", *JOBS, *jdks, "-m", "*::kernel", source)
        self.assertTrue(report["flags"]["workaround"])

    def test_cases_that_fill_and_read_one_cache(self):
        self.write("K.java", ADD)
        cases = [{"name": f"c{n}", "source": "K.java", "args": [str(n % 2)]} for n in range(3)]
        self.write("jitgate.yml", json.dumps({"cases": cases}))
        options = [*JOBS, "--jdk", jdk(), "--cache", "cache"]
        self.run_jitgate("record", *options)
        runs = self.report("check", *options)["runs"]
        self.assertEqual([run["reused"] for run in runs], [True] * 3)
