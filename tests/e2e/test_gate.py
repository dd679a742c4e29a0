"""init, record and check, in real git repositories."""

import os
import re
import shutil

from shares import slow
from support import ADD, CARRIED, LTS, ONE_CASE, Scratch, findings, jdk, rules

BASELINE = "baselines/jdk21-x86_64-avx2-g1/add.jit"


class Gate(Scratch):
    recorded = None  # the baseline of ADD on 21, made once

    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        if Gate.recorded is None:
            self.run_jitgate("record")
            Gate.recorded = self.baseline().read_text()
        self.write(BASELINE, Gate.recorded)

    def baseline(self):
        return self.dir / BASELINE

    @slow
    def test_lost_vectorization_fails_on_every_release_with_the_java_line(self):
        jdks = [word for release in LTS for word in ("--jdk", jdk(release))]
        self.run_jitgate("record", *jdks)
        self.write("K.java", CARRIED)
        report = self.report("check", *jdks, exit=1)
        places = [(f["rule"], f["file"], f["line"]) for f in findings(report)]
        self.assertEqual(places, [("lost-vectorization", "K.java", 4)] * len(LTS))
        self.assertEqual({m["method"] for m in report["methods"]}, {"K::kernel([I[I[I)V"})

    def test_text_leads_with_the_verdict_then_source_cause_and_code(self):
        self.write("K.java", CARRIED)
        text = self.run_jitgate("check", exit=1).stdout
        order = ["FAIL", "K.java:4", "c[i] = c[i - 1] + a[i]", "Why: each iteration", "vpaddd"]
        places = [text.index(phrase) for phrase in order]
        self.assertEqual(places, sorted(places))
        self.assertNotIn("\x1b", text)
        self.assertEqual(self.baseline().read_text(), Gate.recorded)

    def test_recording_unchanged_code_changes_no_byte(self):
        self.baseline().unlink()
        self.run_jitgate("record")
        again = self.baseline().read_text()
        self.assertEqual(*(re.sub(r" seconds=\d+", "", text) for text in (again, Gate.recorded)))
        self.write("K.java", "// Moves every line.\n" + ADD)
        self.assertIn("0 baselines written, 1 unchanged", self.run_jitgate("record").stdout)
        self.assertEqual(self.baseline().read_text(), again)

    def test_the_diff_of_a_baseline_starts_with_what_changed(self):
        self.commit()
        self.write("K.java", "// Moves every line.\n" + CARRIED)
        self.run_jitgate("record")
        lost, gained = re.findall(r"^[-+]#.*", self.git("diff", BASELINE), re.MULTILINE)[:2]
        self.assertEqual(self.git("diff", "-U0", BASELINE).splitlines()[5], lost)
        loop = "#   K::kernel: the loop `for (int i = 1; i < a.length; i++)`"
        self.assertIn(f"-{loop} has 256-bit vectors", lost)
        self.assertIn(f"+{loop} is not vectorized", gained)

    @slow
    def test_one_processor_gets_the_same_code(self):
        one = {min(os.sched_getaffinity(0))}
        report = self.report("check", preexec_fn=lambda: os.sched_setaffinity(0, one))
        self.assertEqual([m["status"] for m in report["methods"]], ["identical"])

    def test_record_removes_the_baselines_of_cases_that_are_gone(self):
        gone = self.write("baselines/jdk17-x86_64-avx2-g1/old/case.jit", Gate.recorded)
        readme = self.write("baselines/README.md", "Ours.")
        self.run_jitgate("record", "add")
        self.assertTrue(gone.exists())
        self.assertIn("old/case.jit, whose case is gone", self.run_jitgate("record").stdout)
        self.assertEqual(sorted((self.dir / "baselines").rglob("*.*")), [readme, self.baseline()])

    def test_a_newer_jdk_is_judged_by_the_nearest_older_baseline(self):
        self.write("baselines/jdk17-x86_64-avx2-g1/add.jit", "not the nearest")
        text = self.run_jitgate("check", "--jdk", jdk(25)).stdout
        self.assertIn("no baseline for JDK 25, so the nearest older one was used", text)
        self.refuses("check", "--jdk", jdk(11), saying=["newer JDKs", "jitgate record"])

    def test_other_hardware_or_collector_is_refused(self):
        self.refuses("check", "--jvm-arg=-XX:UseAVX=1", saying=["instruction set", "UseAVX=2"])
        self.env["JAVA_TOOL_OPTIONS"] = "-XX:+UseSerialGC"
        self.refuses("check", saying=["jdk21-x86_64-avx2-serial", "another collector"])
        del self.env["JAVA_TOOL_OPTIONS"]
        self.baseline().parent.rename(self.dir / "baselines/jdk21-aarch64-neon-g1")
        self.refuses("check", saying=["another architecture"])

    def test_a_baseline_that_cannot_be_believed_has_its_own_message(self):
        good = Gate.recorded
        conflicted = good.replace("\nmethod", "\n<<<<<<< HEAD\nmethod")
        for text, phrase in [
            (conflicted, "unresolved merge conflict"),
            (good.replace("baseline 3", "baseline 99", 1), "from a newer jitgate"),
            (good[: len(good) // 2], "add.jit:"),
        ]:
            self.write(BASELINE, text)
            self.refuses("check", saying=[BASELINE, phrase])
        shutil.rmtree(self.dir / "baselines")
        self.refuses("check", saying=["there is no baseline", "jitgate record"])

    def test_base_reads_git_objects_and_accepts_what_was_recorded(self):
        self.commit()
        self.write("K.java", CARRIED)
        self.baseline().unlink()
        report = self.report("check", "--base", "main", exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])
        self.run_jitgate("record")
        report = self.report("check", "--base", "main")
        self.assertEqual(rules(report, "accepted"), ["lost-vectorization"])
        report = self.report("diff", f"main:{BASELINE}", BASELINE, exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])
        report = self.report("diff", BASELINE, f"main:{BASELINE}")
        self.assertEqual(rules(report, "improvement"), ["lost-vectorization"])

    def test_a_missing_revision_says_how_to_get_it(self):
        self.refuses("check", "--base", "main", saying=["not in a git repository"])
        first = self.commit()
        self.commit()
        self.refuses("check", "--base", "nowhere", saying=["no revision 'nowhere'"])
        self.git("clone", "-q", "--depth", "1", self.dir.as_uri(), "shallow")
        self.dir /= "shallow"
        self.refuses("check", "--base", first, saying=["shallow clone", "fetch-depth: 0"])

    def test_against_needs_no_baseline_and_touches_nothing(self):
        shutil.rmtree(self.dir / "baselines")
        head = self.commit()
        self.write("K.java", CARRIED)
        index = (self.dir / ".git/index").read_bytes()
        report = self.report("check", "--against", "HEAD", exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])
        self.assertEqual((self.dir / ".git/index").read_bytes(), index)
        self.assertEqual(self.git("rev-parse", "HEAD"), head)
        self.assertEqual(self.git("status", "--porcelain"), "M K.java")

    @slow
    def test_against_follows_a_renamed_case(self):
        self.commit()
        self.write("moved/K.java", CARRIED)
        renamed = ONE_CASE.replace("add", "sum").replace("K.java", "moved/K.java")
        self.write("jitgate.yml", renamed)
        report = self.report("check", "--against", "HEAD", exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])

    def test_a_method_that_does_not_reach_c2_never_passes(self):
        self.write("K.java", ADD.replace("20000", "3"))
        self.assertEqual(rules(self.report("check", exit=1)), ["not-compiled"])
        self.refuses("record", saying=["K::kernel did not reach C2"])
        self.assertEqual(self.baseline().read_text(), Gate.recorded)
        self.write("K.java", ADD.replace("kernel", "kernal"))
        self.refuses("check", saying=["matches no method", "Did you mean 'K::kernal'"])

    @slow
    def test_a_rename_does_not_carry_a_regression_past_the_gate(self):
        (self.dir / "jitgate.yml").unlink()
        self.assertIn("1 Java file", self.run_jitgate("init").stdout)
        self.run_jitgate("record")
        self.write("K.java", CARRIED.replace("kernel", "runningSum"))
        self.assertEqual(rules(self.report("check", exit=1)), ["lost-vectorization"])
        self.refuses("init", saying=["already here"])

    def test_config_errors_give_the_line(self):
        self.write("jitgate.yml", ONE_CASE.replace("methods", "method"))
        self.refuses("check", saying=["jitgate.yml:4:", "Did you mean 'methods'"])
        self.write("jitgate.yml", ONE_CASE + "    timeout: soon\n")
        self.refuses("record", saying=["jitgate.yml:5:", "whole number"])
        self.write("jitgate.yml", ONE_CASE)
        self.refuses("check", "ad", saying=["no case 'ad'", "'add'"])

    @slow
    def test_shards_cover_every_case_once_and_merge_to_one_verdict(self):
        self.write("bad/K.java", CARRIED)
        self.write(BASELINE.replace("add", "bad"), Gate.recorded)
        self.write("jitgate.yml", ONE_CASE + "  - name: bad\n    source: bad/K.java\n")
        for index, verdict in [(1, 0), (2, 1), (3, 0)]:
            options = ["--shard", f"{index}/3", "--format", "json", "-o", f"{index}.json"]
            self.run_jitgate("check", *options, exit=verdict)
        merged = self.report("merge", "3.json", "1.json", "2.json", exit=1)
        self.assertEqual([run["case"] for run in merged["runs"]], ["add", "bad"])
        self.assertEqual([f["file"] for f in findings(merged)], ["bad/K.java"])
        self.assertIn(
            "c[i - 1]", self.run_jitgate("merge", *self.dir.glob("*.json"), exit=1).stdout
        )
        self.refuses("merge", "1.json", "3.json", saying=["shard 2/3", "missing"])
        self.refuses("merge", "1.json", "2.json", "3.json", "1.json", saying=["1/3 is repeated"])
        self.refuses("merge", "K.java", saying=["K.java:1:", "not JSON"])
