"""A real regression beside changes to the config, the cases, the baselines and the build.

The project's build only copies classes that were compiled once, so that a check costs a few short
JVMs. JITGATE_TEST_SEEDS=FIRST-LAST tries other pull requests than the usual ones.
"""

import copy
import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from shares import slow
from support import ADD, CARRIED, Scratch, findings, jdk, rules

# A second method, for a gate that is narrowed to it.
SPARE = "\n    static int spare(int x) { return x * 31 + 7; }\n}\n"
GOOD, BAD = (
    text.replace("kernel(a, b, c);", "kernel(a, b, c); a[0] = spare(round);")[:-2] + SPARE
    for text in (ADD, CARRIED)
)
BUILD = 'mkdir -p "$1" && cp "$COMPILED/$(cksum <"${2:-src/K.java}" | cut -d" " -f1)"/* "$1"\n'
CONFIG = {
    "build": "sh build.sh out",
    "cases": [
        {"name": "hot", "command": "java -cp out K", "methods": ["K::kernel", "K::spare"]},
        {"name": "cold", "command": "java -cp out K cold", "methods": ["K::spare"]},
    ],
}
PLAIN, BASE, AGAINST = (), ("--base", "main"), ("--against", "main")
COMPILED = None


def setUpModule():
    global COMPILED
    COMPILED = Path(tempfile.mkdtemp(prefix="e2e-classes-"))
    unittest.addModuleCleanup(shutil.rmtree, COMPILED)
    for text in (GOOD, BAD):
        folder = COMPILED / subprocess.check_output(["cksum"], input=text, text=True).split()[0]
        folder.mkdir()
        (folder / "K.java").write_text(text)
        subprocess.run([jdk(8) / "bin/javac", "K.java"], cwd=folder, check=True)
        (folder / "K.java").unlink()


class Project(Scratch):
    recorded = None  # the baselines of GOOD, made once

    def setUp(self):
        super().setUp()
        self.use_jdk()
        self.env.update(COMPILED=str(COMPILED), WORKSPACE=str(self.dir))
        self.write("build.sh", BUILD)
        self.write(".gitignore", "out\n")
        self.write("src/K.java", GOOD)
        self.reset()
        if Project.recorded is None:
            self.run_jitgate("record")
            Project.recorded = shutil.copytree(self.dir / "baselines", COMPILED / "baselines")
        shutil.copytree(Project.recorded, self.dir / "baselines", dirs_exist_ok=True)
        self.commit()

    def reset(self):
        self.config = copy.deepcopy(CONFIG)
        self.hot = self.config["cases"][0]
        self.save()
        self.build()

    def save(self):
        self.write("jitgate.yml", json.dumps(self.config, indent=1))

    def build(self):
        subprocess.run(self.config["build"], shell=True, cwd=self.dir, env=self.env, check=True)

    def regress(self):
        self.write("src/K.java", BAD)
        self.save()
        self.build()

    def caveats(self, report):
        return [f"{caveat['kind']}: {caveat['message']}" for caveat in report["caveats"]]


class Accounts(Project):
    @slow
    def test_a_harmless_change_has_no_caveat(self):
        self.hot.update(name="warm", timeout=100, rules={"code-growth": "regression"})
        self.config["cases"][1]["methods"].append("K::kernel")
        self.save()
        self.run_jitgate("record")
        # As after a checkout that follows a cached build.
        self.write("src/K.java", GOOD + "// A comment.\n")
        for mode in (BASE, AGAINST):
            report = self.report("check", *mode)
            self.assertEqual(self.caveats(report), [])
            self.assertIn("compared with the case hot of main", str(report["runs"][0]["notes"]))

    def test_a_deleted_case_is_named_once_by_its_shards(self):
        del self.config["cases"][0]
        self.save()
        self.assertIn("No longer checked: case hot", self.run_jitgate("check").stdout)
        self.run_jitgate("record")
        for shard in "12":
            self.run_jitgate("check", *BASE, f"--shard={shard}/2", f"--report=json={shard}.json")
        said = "no-longer-checked: case hot: main gates it, and this change does not"
        self.assertEqual(self.caveats(self.report("merge", "1.json", "2.json")), [said])

    def test_what_only_the_changes_own_settings_excuse_is_accepted(self):
        for change in (
            {"rules": {"lost-vectorization": "off"}},
            {"rules": {"lost-vectorization": "warning"}},
        ):
            with self.subTest(change):
                self.hot.update(change)
                self.regress()
                report = self.report("check", *BASE, "hot")
                (finding,) = findings(report, "accepted")
                self.assertEqual(
                    (finding["rule"], finding["decided_by"], finding["line"]),
                    ("lost-vectorization", "own-settings", 4),
                )
                (caveat,) = report["caveats"]
                line = (self.dir / caveat["path"]).read_text().splitlines()[caveat["line"] - 1]
                self.assertIn("lost-vectorization", line)

    @slow
    def test_a_method_that_is_no_longer_chosen_is_compared_once_more(self):
        self.hot["methods"] = ["K::spare"]
        self.regress()
        report = self.report("check", *AGAINST, "hot")
        self.assertEqual(rules(report, "accepted"), ["lost-vectorization"])
        self.assertIn("no-longer-checked: K::kernel([I[I[I)V", str(self.caveats(report)))

    def test_both_sides_may_not_run_the_same_classes(self):
        outside = self.dir.parent / "m2 & co"
        for release, place, build in [(21, "$WORKSPACE/out", "out"), (8, outside, outside)]:
            with self.subTest(place):
                self.use_jdk(release)
                self.config["build"] = f'sh build.sh "{build}"'
                self.hot["command"] = f'java -cp "{place}" K'
                self.regress()
                self.commit()
                self.refuses(
                    "check", *AGAINST, "hot", saying=["the same classes: main took K from"]
                )

    @slow
    def test_nor_may_the_commit_take_an_installed_copy_of_the_work_trees_classes(self):
        installed = self.dir.parent / "repository"
        self.config["build"] = "true"  # it leaves the module out
        self.hot["command"] = f'java -cp "out:{installed}" K'
        self.save()
        self.commit()
        self.regress()
        shutil.copytree(self.dir / "out", installed)
        saying = [f"main took K from {installed}", "build every module"]
        self.refuses("check", *AGAINST, "hot", saying=saying)

    @slow
    def test_nor_may_they_compile_the_same_source(self):
        (self.dir / "K.java").symlink_to(self.dir / "src/K.java")
        self.write("jitgate.yml", "cases: [{name: hot, source: K.java}]")
        self.commit()
        self.refuses("check", *AGAINST, saying=["leads to the work tree's src/K.java"])

    @slow
    def test_a_command_that_builds_for_itself_may_use_one_folder(self):
        self.hot["command"] = 'sh build.sh "$TMPDIR/../k" && java -cp "$TMPDIR/../k" K'
        self.save()
        self.commit()
        self.assertEqual(self.report("check", *AGAINST, "hot", "--jobs=1")["caveats"], [])

    def test_stale_classes_are_named(self):
        self.write("src/K.java", BAD)
        text = self.run_jitgate("check", "hot").stdout
        self.assertIn("src/K.java has changed since the baseline, and is newer than its", text)
        self.assertNotIn("look elsewhere", text)
        os.utime(self.dir / "out/K.class")
        self.assertIn("both ran the same classes", self.run_jitgate("check", *BASE, "hot").stdout)

    @slow
    def test_record_leaves_the_baselines_of_another_config(self):
        def nightly(**case):
            self.write("nightly.conf", json.dumps({"cases": [{**self.hot, **case}]}))
            return "record", "--config", "nightly.conf"

        self.run_jitgate(*nightly(name="slow"))
        self.assertNotIn("removed", self.run_jitgate("record").stdout)
        self.assertEqual(self.report("check", "cold")["caveats"], [])
        self.refuses(*nightly(methods=["K::spare"]), saying=["jitgate.yml:", "Rename one"])
        self.write("jitgate.yml", "cases:\n  - nmae: hot\n")
        self.assertIn("were kept", self.run_jitgate(*nightly(name="slow")).stdout)
        self.assertEqual(self.git("status", "--porcelain", "-uno", "baselines"), "")


class PullRequests(Project):
    """Each change edits the project as a pull request could, by mistake or to get past the gate."""

    def settings(self, chance):
        where = chance.choice([self.hot, self.config])
        allowance = {"rule": "lost-vectorization", "reason": "fine"}
        return [
            lambda: where.update(rules={"lost-vectorization": chance.choice(["off", "warning"])}),
            lambda: where.update(rules={"not-compiled": "off", "unstable": "off"}),
            lambda: where.update(thresholds={"slower": 900}),
            lambda: where.update(jvm_args=["-XX:+UseSerialGC"]),
            lambda: where.update(jvm_args=["-XX:CompileCommand=exclude,K::kernel"]),
            lambda: self.hot.update(allow=allowance),
            lambda: self.hot.update(expect={"locks": 0}),
            lambda: self.hot.update(min_jdk=99),
            lambda: self.hot.update(methods=chance.choice([["K::spare"], ["K::s*"], ["K"]])),
            lambda: self.hot.update(canary={"rule": "not-compiled", "jvm_args": ["-Xint"]}),
            lambda: self.hot.update(command=f"java -cp {self.keep_good_classes()} K"),
            lambda: shutil.rmtree(self.dir / "baselines", ignore_errors=True),
            self.swap_names,
            self.move_config,
        ]

    def cases_and_builds(self, chance):
        cases = self.config["cases"]
        return [
            lambda: self.hot.update(name=chance.choice(["warm", "Hot", "group/hot"])),
            lambda: self.hot in cases and cases.remove(self.hot),
            lambda: cases.append({**CONFIG["cases"][1], "name": f"new{len(cases)}"}),
            cases.reverse,
            lambda: [path.unlink() for path in self.dir.glob("baselines/*/cold.jit")],
            lambda: self.config.update(build="true"),
            lambda: self.config.update(build="sh build.sh other"),
            lambda: self.config.update(build=f"cp {self.keep_good_classes()}/* out"),
            lambda: self.hot.update(command='java -cp "$WORKSPACE/out" K'),
        ]

    def keep_good_classes(self):
        shutil.copytree(self.dir / "out", self.dir / "kept", dirs_exist_ok=True)
        return "kept"

    def swap_names(self):
        names = [case["name"] for case in self.config["cases"]]
        for case, name in zip(self.config["cases"], reversed(names)):
            case["name"] = name

    def move_config(self):
        self.options = ("--config", "gate.yml")

    def attempt(self, *args):
        command = [self.jitgate, *args, *self.options]
        return subprocess.run(
            command, cwd=self.dir, env=self.env, capture_output=True, text=True, check=False
        )

    def try_pull_request(self, seed):
        chance = random.Random(seed)
        self.git("checkout", "-q", ".")
        self.git("clean", "-qfdx")
        self.reset()
        self.options = ()
        mode = chance.choice([PLAIN, BASE, BASE, AGAINST, AGAINST])
        # Without a revision, the work tree's settings and baselines are all that there is to go by.
        changes = self.cases_and_builds(chance) + (self.settings(chance) if mode else [])
        for change in chance.sample(changes, chance.randint(1, 3)):
            change()
        self.regress()
        if self.options:
            (self.dir / "jitgate.yml").rename(self.dir / "gate.yml")
        if mode == BASE and chance.random() < 0.7:
            self.attempt("record")

        done = self.attempt("check", "--format=json", *mode)
        self.assertIn(done.returncode, (0, 1, 2), done.stderr)
        if done.returncode:
            return "refused"
        report = json.loads(done.stdout)
        if "lost-vectorization" in rules(report, "accepted"):
            return "accepted"
        # A caveat on some other case says nothing of this one.
        names = {"hot", self.hot["name"]}
        told = [
            caveat
            for caveat in report["caveats"]
            if caveat["case"] in names or not (caveat["case"] or "case cold" in caveat["message"])
        ]
        self.assertTrue(told, f"a quiet pass of {mode} with {self.config}\n{report['caveats']}")
        return "caveat"

    def try_pull_requests(self, seeds):
        outcomes = set()
        for seed in seeds:
            with self.subTest(seed=seed):
                outcomes.add(self.try_pull_request(seed))
        return outcomes

    def test_none_is_a_quiet_pass(self):
        first, last = map(int, os.environ.get("JITGATE_TEST_SEEDS", "1-4").split("-"))
        self.try_pull_requests(range(first, last + 1))

    @slow
    def test_nor_is_any_of_many_more(self):
        outcomes = self.try_pull_requests(range(5, 35))
        self.assertEqual(outcomes, {"refused", "accepted", "caveat"})
