"""The corpus against its committed baselines, and under other collectors and flags."""

import functools
import shutil

from precompiled import precompiled_jdk
from shares import takes
from support import LTS, ROOT, Scratch, findings, rules

CONFIG = ROOT / "jitgate.yml"
COLLECTORS = {
    "parallel": ["-XX:+UseParallelGC"],
    "serial": ["-XX:+UseSerialGC"],
    "z": ["-XX:+UseZGC"],
    "g1": ["-XX:+UnlockExperimentalVMOptions", "-XX:+UseCompactObjectHeaders"],
}
WHOLE_CORPUS_UNDER = [collector for collector in COLLECTORS if takes(f"corpus-{collector}")]
WHOLE_CORPUS_ON = [release for release in LTS if takes(f"corpus-jdk{release}")]
CANARIES_ON = [release for release in LTS if release == 21 or takes(f"canaries-jdk{release}")]
# Between them these load, store and copy references, and lock.
WITH_BARRIERS = ["escape/list-iteration", "locks/reentrant-update", "collections/insert-at"]


@functools.cache
def jdk(release):
    return precompiled_jdk(LTS[release], sorted(ROOT.glob("corpus/*/*.java")))


class Corpus(Scratch):
    def test_it_is_clean(self):
        jdks = [word for release in WHOLE_CORPUS_ON or [21] for word in ("--jdk", jdk(release))]
        part, fewest = ([], 52) if WHOLE_CORPUS_ON else (["--shard", "1/4"], 10)
        report = self.report("check", "--config", CONFIG, *jdks, *part)
        compared = [run for run in report["runs"] if run["old"]]
        self.assertGreaterEqual(len({run["case"] for run in compared}), fewest)
        for run in compared:
            self.assertIn(run["profile"], run["old"])

    def test_every_canary_triggers_on_every_jdk(self):
        jdks = [word for release in CANARIES_ON for word in ("--jdk", jdk(release))]
        runs = self.report("check", "--config", CONFIG, *jdks, "canaries")["runs"]
        self.assertEqual([run["canary_triggered"] for run in runs], [True] * 11 * len(CANARIES_ON))

    def test_flags_trigger_their_rules_and_are_named_as_the_cause(self):
        for flag, case, rule in [
            ("-XX:-UseSuperWord", "maps/add-ints", "lost-vectorization"),
            ("-XX:MaxVectorSize=16", "maps/add-ints", "narrower-vectors"),
            ("-XX:-DoEscapeAnalysis", "escape/temporary-points", "new-allocation"),
        ]:
            options = ["--config", CONFIG, "--jdk", jdk(25), "--jvm-arg", flag, case]
            report = self.report("check", *options, exit=1)
            self.assertEqual(set(rules(report)), {rule})
            self.assertIn(flag.strip("-X:").split("=")[0], " ".join(findings(report)[0]["causes"]))

    def costs(self, baseline):
        [method] = self.report("explain", baseline)["methods"]
        costs = {kind: len(method[kind]) for kind in ("calls", "allocations", "locks")}
        return costs | {"checks": sum(loop["bounds_checks"] for loop in method["loops"])}

    def test_barriers_are_not_taken_for_locks_calls_or_checks(self):
        shutil.copy(CONFIG, self.dir)
        (self.dir / "corpus").symlink_to(ROOT / "corpus")
        for collector in WHOLE_CORPUS_UNDER or ["z"]:
            flags = COLLECTORS[collector]
            cases = [] if collector in WHOLE_CORPUS_UNDER else WITH_BARRIERS
            options = ["--jdk", jdk(25), *(f"--jvm-arg={flag}" for flag in flags), *cases]
            # C2 does not always repeat itself: under ZGC, collections/map-lookup has two forms.
            # That may change the code of a kernel or two in the corpus, and never give a finding.
            may_vary = 0 if cases else 2
            recorded = self.run_jitgate("record", *options).stdout
            self.assertLessEqual(recorded.count("unsteady"), may_vary, recorded)
            methods = self.report("check", *options)["methods"]
            varied = [m for m in methods if m["status"] != "identical"]
            self.assertGreaterEqual(len(methods), len(WITH_BARRIERS))
            self.assertLessEqual(len(varied), may_vary, varied)
            for method in varied:
                self.assertEqual((method["status"], method["findings"]), ("changed", []))
            for case in WITH_BARRIERS:
                usual = self.costs(ROOT / f"baselines/jdk25-x86_64-avx2-g1/{case}.jit")
                other = self.costs(f"baselines/jdk25-x86_64-avx2-{collector}/{case}.jit")
                self.assertEqual(other, usual, f"{case} under {collector}")
