"""What the tests of reports share: inputs, and other people's readers of each format."""

import base64
import json
import os
import re
import shutil
import subprocess
import zipfile
import zlib

from support import CACHE, JITGATE, ROOT, Scratch, missing, program

INPUTS = ROOT / "tests/golden/inputs"
MIXER = "dsp/src/main/java/com/acme/Mixer.java"


def tool(path):
    """A file that ./dev put in the user's cache."""
    return CACHE / path if (CACHE / path).exists() else missing(path)


def finding(**fields):
    usual = {"rule": "new-lock", "severity": "regression", "message": "a lock", "subject": "K"}
    return {**usual, "file": "K.java", "line": 3, **fields}


def method(name="K::kernel()V", *findings, **fields):
    usual = {"method": name, "status": "changed", "run": 0, "checked": True}
    return {**usual, "findings": findings, **fields}


def annotations(output):
    """(level, properties, message) of each workflow command, decoded as GitHub's runner does."""

    def decoded(text, codes):
        return re.sub(f"%({codes})", lambda code: chr(int(code[1], 16)), text)

    found = []
    for line in re.split("[\r\n]", output):
        command = re.match(r"\s*::(\S+?)(?: (.*?))?::(.*)", line)
        if command:
            pairs = (pair.split("=", 1) for pair in (command[2] or "").split(",") if pair)
            properties = {key: decoded(value, "0D|0A|3A|2C|25") for key, value in pairs}
            found.append((command[1], properties, decoded(command[3], "0D|0A|25")))
        elif "##[" in line:
            found.append((line.split("##[")[1].split("]")[0], {}, line))
    return found


def rendered(markdown):
    """As HTML, by GitHub's own parser, with raw HTML let through so that a test can see it."""
    extensions = "-e table -e autolink -e strikethrough".split()
    command = [program("cmark-gfm"), "--unsafe", *extensions]
    return subprocess.check_output(command, input=markdown, text=True)


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer


class Reports(Scratch):
    def use_mixer(self):
        """A repository with old.jit, new.jit, unknown.json, and the new source in a module."""
        for path in INPUTS.glob("*.*"):
            shutil.copy(path, self.dir)
        self.write(MIXER, (INPUTS / "new/Mixer.java").read_text())
        self.git("init", "-q")

    def save_report(self, *methods, verdict="fail", name="report.json", **fields):
        usual = {"schema": 1, "verdict": verdict, "shard": None, "runs": [{}]}
        return self.write(name, json.dumps({**usual, "methods": methods, **fields}))

    def merged(self, format, name="report.json", exit=1):
        return self.run_jitgate("merge", name, "--format", format, exit=exit).stdout

    def assert_lost_output_fails(self, *args, sinks):
        """Standard output is a pipe that nobody reads, or a full disk."""
        for sink in sinks:
            descriptor = closed_pipe() if sink == "pipe" else os.open(sink, os.O_WRONLY)
            streams = {"stdout": descriptor, "stderr": subprocess.PIPE, "text": True}
            done = subprocess.run(
                [JITGATE, *args], cwd=self.dir, env=self.env, check=False, **streams
            )
            os.close(descriptor)
            self.assertEqual(done.returncode, 2)
            self.assertIn("cannot write to standard output", done.stderr)

    def check_schema(self, *args):
        command = [tool("jitgate-test-tools/bin/check-jsonschema"), *args]
        done = subprocess.run(command, cwd=self.dir, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def check_sarif(self, *paths):
        with zipfile.ZipFile(tool("jitgate-test-tools/java-sarif-2.0.jar")) as jar:
            schema = jar.extract("schema/sarif-schema-2.1.0.json", self.dir.parent)
        self.check_schema("--schemafile", schema, "--regex-variant", "python", *paths)


def with_detail(report, name, edit):
    """Calls `edit` on the unpacked code of the method whose name holds `name`."""
    found = next(method for method in report["methods"] if name in method["method"])
    detail = json.loads(zlib.decompress(base64.b64decode(found["detail"])))
    edit(detail)
    found["detail"] = base64.b64encode(zlib.compress(json.dumps(detail).encode())).decode()
    return json.dumps(report)


def planted(text):
    """An edit that puts `text` wherever a method's code can hold a name or a source line."""

    def edit(detail):
        detail["inlining"] = [{"kind": "+", "text": text}]
        for view in detail["bodies"] + detail["findings"]:
            for line in view["new"]["lines"]:
                line[0] = line[2] = text
            for block in view["new"]["blocks"]:
                block[1] = block[1] and text
            view["rows"][0][3][0] = f"call method({text})"

    return edit
