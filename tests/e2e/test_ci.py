"""action.yml, run as GitHub's runner would run its step, and the recipes in docs/ci.md."""

import functools
import json
import re
import shutil
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

from reports import Reports, annotations, finding, method, tool
from shares import slow
from support import ADD, CARRIED, JITGATE, ONE_CASE, ROOT, jdk, program

RECIPES = dict(
    re.findall(r"(?s)```\w+\n(?:#|//) (\S+)\n(.*?)```", (ROOT / "docs/ci.md").read_text())
)


@functools.cache
def action():
    script = "import json, sys, ruamel.yaml as y; json.dump(y.YAML().load(sys.stdin), sys.stdout)"
    command = [tool("jitgate-test-tools/bin/python"), "-c", script]
    return json.loads(subprocess.check_output(command, input=(ROOT / "action.yml").read_bytes()))


class Lint(Reports):
    def test_actionlint_accepts_the_action_and_the_workflows(self):
        self.git("init", "-q")
        shutil.copy(ROOT / "action.yml", self.dir)
        workflows = [name for name in RECIPES if name.startswith(".github")]
        self.assertEqual(len(workflows), 2)
        for name in workflows:
            self.write(name, RECIPES[name].replace("OWNER/jitgate@REF", "./"))
        # actionlint reads an action's inputs and outputs, but steps only in a workflow.
        inputs = {name: {"type": "string"} for name in action()["inputs"]}
        outputs = {name: output["value"] for name, output in action()["outputs"].items()}
        job = {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": action()["runs"]["steps"]}
        steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
        self.write(".github/workflows/steps.yml", json.dumps(steps, indent=1))
        command = [tool("jitgate-actionlint/bin/actionlint"), "-shellcheck", program("shellcheck")]
        done = subprocess.run(command, cwd=self.dir, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def test_the_schemas_accept_the_action_and_the_gitlab_recipe(self):
        self.check_schema("--builtin-schema", "vendor.github-actions", ROOT / "action.yml")
        self.check_schema(
            "--builtin-schema", "vendor.gitlab-ci", self.write("ci.yml", RECIPES[".gitlab-ci.yml"])
        )


class Action(Reports):
    def act(self, exit, home=ROOT, **given):
        """Leaves the step's annotations, summary and outputs in this test."""
        inputs = {name: spec["default"] for name, spec in action()["inputs"].items()}
        given = {"program": JITGATE, **given}
        inputs.update({name.replace("_", "-"): str(value) for name, value in given.items()})
        (step,) = (step for step in action()["runs"]["steps"] if "run" in step)
        self.assertNotIn("${{", step["run"])

        def evaluated(text):
            return re.sub(r"\$\{\{ inputs\.(\S+) }}", lambda use: inputs[use[1]], text)

        summary, outputs = self.write("../runner/summary", ""), self.write("../runner/outputs", "")
        env = {**self.env, **{name: evaluated(value) for name, value in step["env"].items()}}
        env.update(GITHUB_ACTION_PATH=str(home), RUNNER_TEMP=str(summary.parent))
        env.update(GITHUB_STEP_SUMMARY=str(summary), GITHUB_OUTPUT=str(outputs))
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        folder = self.dir / evaluated(step["working-directory"])
        done = subprocess.run(
            command, cwd=folder, env=env, capture_output=True, text=True, check=False
        )
        self.log = done.stdout + done.stderr
        self.assertEqual(done.returncode, exit, self.log)
        self.annotations, self.summary = annotations(self.log), summary.read_text()
        self.outputs = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        self.assertEqual(self.outputs["verdict"], ["pass", "fail", "unknown"][exit])

    def assert_could_not_tell(self, cause, **inputs):
        self.act(2, **inputs)
        self.assertIn("COULD NOT TELL", self.summary)
        self.assertEqual([level for level, _, _ in self.annotations], ["error"])
        self.assertIn(cause, self.log)

    def test_shards_and_their_merge(self):
        self.write("perf/K.java", ADD)
        self.write("perf/jitgate.yml", ONE_CASE)
        self.run_jitgate("record", "--jdk", jdk(), cwd=self.dir / "perf")
        base = self.commit()
        self.write("perf/K.java", CARRIED)
        common = {"working_directory": "perf", "jdk": jdk(), "base": base, "cases": "add\n"}
        for shard, code in [(1, 1), (2, 0)]:
            self.act(code, shard=f"{shard}/2", annotations="false", summary="false", **common)
            self.assertEqual((self.annotations, self.summary), ([], ""))
            shutil.copytree(self.outputs["folder"], self.dir / f"my shards/jdk21-{shard}")
        self.assertTrue(
            xml.parse(self.dir / "my shards/jdk21-2/jitgate.xml").find("*/testcase/skipped")
            is not None
        )

        restore, _, save = action()["runs"]["steps"]
        kept = restore["with"]["path"].replace("${{ runner.temp }}", str(self.dir / "../runner"))
        self.assertEqual(save["with"]["path"], restore["with"]["path"])
        self.assertTrue(list(Path(kept).glob("*/*.zip")))
        self.act(1, **common)
        self.assertIn("1 case reused", self.summary)

        self.act(1, command="merge", reports="my shards/jdk21-*/jitgate.json\n")
        ((level, place, _),) = self.annotations
        self.assertEqual((level, place["file"], place["line"]), ("error", "perf/K.java", "4"))
        self.assertRegex(self.summary, r"(?s)FAIL.*`perf/K.java:4`.*<details>")
        self.assertIn("no longer vectorized", self.log.split("::error")[0])

        self.assert_could_not_tell("shard 1/2", command="merge", reports="*/jdk21-2/jitgate.json")
        self.assert_could_not_tell(
            "jdk17-*", command="merge", reports="*/jdk21-*/jitgate.json\n*/jdk17-*/*.json"
        )

    def test_inputs_are_never_shell_code_or_options(self):
        self.use_jdk()
        self.write("jitgate.yml", ONE_CASE)
        for name in ("command", "summary", "cache", "jdk", "shard", "config", "cases", "program"):
            with self.subTest(name):
                self.assert_could_not_tell(
                    "jitgate", **{name: "\"'; touch ran; $(touch ran) `touch ran` ##[debug]"}
                )
        self.assert_could_not_tell("cannot read it", command="merge", reports="$(touch ran)*")
        self.assert_could_not_tell("no case '--help'", cases="--help")
        self.assert_could_not_tell("not both", base="a", against="b")
        self.assertFalse((self.dir / "ran").exists())

    def test_an_exit_code_without_a_report_is_no_verdict(self):
        for name in ("true", "false"):
            self.assert_could_not_tell("no report to match", program=program(name))

    def test_it_builds_jitgate_if_there_is_none(self):
        """./dev is a stand-in here; the real one builds the program that these tests run."""
        if shutil.which("jitgate"):
            self.skipTest("jitgate is on PATH")
        home = self.dir / "the action"
        shutil.copytree(ROOT / "action", home / "action")
        self.save_report(method("K::f()V", finding(severity="warning")), verdict="pass")
        inputs = {"home": home, "program": "", "command": "merge", "reports": "report.json"}
        self.write("the action/dev", "exit 1")
        self.assert_could_not_tell("could not be built", **inputs)
        self.write(
            "the action/dev", f'cd "$(dirname "$0")" && mkdir "$1" && ln -s "{JITGATE}" "$1"'
        )
        self.act(0, **inputs)
        self.assertIn("PASS", self.summary)
        self.assertEqual([level for level, _, _ in self.annotations], ["warning"])


class Recipes(Reports):
    @slow
    def test_the_commands_for_gitlab_and_jenkins(self):
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        self.run_jitgate("record", "--jdk", jdk(17))
        self.env["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = self.commit()
        self.env["PATH"] = f"{JITGATE.parent}:{self.env['PATH']}"
        for name in (".gitlab-ci.yml", "Jenkinsfile"):
            check, merge = re.findall(r"(?:- |sh ')(jitgate [^'\n]*)", RECIPES[name])
            self.git("clean", "-qf")
            # Until the second JDK has run, the merged report is an error.
            for release, code, errors in [(17, 2, "1"), (21, 0, "0")]:
                self.use_jdk(release)
                for shard in "12":
                    self.assertEqual(self.shell(check, JDK=str(release), SHARD=shard), 0, name)
                self.assertEqual(self.shell(merge), code, name)
                self.assertEqual(
                    xml.parse(self.dir / "jitgate.xml").getroot().get("errors"), errors
                )

    def shell(self, line, **variables):
        options = {"cwd": self.dir, "env": {**self.env, **variables}, "capture_output": True}
        return subprocess.run(["sh", "-c", line], check=False, **options).returncode
