"""The frozen files of each released format still give their verdicts."""

import json
import shutil

from support import ROOT, Scratch, findings, rules


class EveryFormat:
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/compat" / self.folder, self.dir, dirs_exist_ok=True)

    def assert_holds(self, now, then, place):
        """`now` has all that `then` has; an object may have gained fields."""
        if isinstance(then, dict):
            for key, value in then.items():
                self.assertIn(key, now, place)
                self.assert_holds(now[key], value, f"{place}.{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), place)
            for index, value in enumerate(then):
                self.assert_holds(now[index], value, f"{place}[{index}]")
        else:
            self.assertEqual(now, then, place)

    def test_a_baseline_against_a_snapshot(self):
        report = self.report("diff", self.baseline, "edited.snapshot", exit=1)
        self.assertEqual(
            sorted((f["line"], f["rule"], f["file"]) for f in findings(report)),
            [
                (9, "lost-vectorization", "Sample.java"),
                (14, "new-allocation", "Sample.java"),
                (15, "new-lock", "Sample.java"),
                *self.further_findings,
            ],
        )

    def test_the_code_is_understood_as_it_was(self):
        add, mixed = self.report("explain", self.baseline)["methods"]
        loop = {"line": 8, "vector_bits": 128, "bounds_checks": 0, "unrolling": 4}
        self.assert_holds(add, {"method": "Sample::add([I[I)V", "loops": [loop]}, "add")
        call = {"what": "Sample$Shape::sides", "line": 16}
        self.assert_holds(mixed, {"calls": [call], "allocations": [], "locks": []}, "mixed")

    def test_the_project_passes_its_check_and_needs_no_new_baseline(self):
        self.use_jdk(21)
        self.assertEqual([m["status"] for m in self.report("check")["methods"]], ["identical"] * 2)
        self.assertIn("0 baselines written, 1 unchanged", self.run_jitgate("record").stdout)


class Format3(EveryFormat, Scratch):
    folder = "format3"
    baseline = "baselines/jdk21-x86_64-avx2-g1/sample.jit"
    further_findings = ()


class Format2(EveryFormat, Scratch):
    folder = "format2"
    baseline = "baselines/jdk21-x86_64-avx2-g1/sample.jit"
    further_findings = ()


class Format1(EveryFormat, Scratch):
    folder = "format1"
    baseline = "baselines/jdk21-x86_64-avx2-g1/group/sample%20one.jit"
    further_findings = ((20, "not-compiled", "Sample.java"),)

    def test_reports_merge_with_nothing_lost(self):
        merged = self.report("merge", "shard1.json", "shard2.json", exit=1)
        self.assertEqual(rules(merged), ["lost-vectorization", "lost-vectorization", "new-lock"])
        self.assertEqual(rules(merged, "accepted"), ["new-allocation"])
        first, second = (json.loads((self.dir / f"shard{i}.json").read_text()) for i in (1, 2))
        runs = sorted(first["runs"] + second["runs"], key=lambda run: run["case"])
        methods = [{**method, "run": len(runs) - 1} for method in second["methods"]]
        whole = {**second, "runs": runs, "methods": methods, "shard": None}
        self.assert_holds(merged, whole, "the report")
