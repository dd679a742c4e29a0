"""What the end-to-end tests share: real JDKs, scratch git repositories, and the program."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JITGATE = Path(os.environ.get("JITGATE", ROOT / "build" / "jitgate"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
JDK_CACHE = CACHE / "jitgate-jdks"  # filled by ./dev
LTS = {8: "8.0.472", 11: "11.0.30", 17: "17.0.18", 21: "21.0.10", 25: "25.0.2"}

ADD = """\
public class K {
    static void kernel(int[] a, int[] b, int[] c) {
        for (int i = 1; i < a.length; i++) {
            c[i] = a[i] + b[i];
        }
    }

    public static void main(String[] args) {
        int[] a = new int[256], b = new int[256], c = new int[256];
        for (int round = 0; round < 20000; round++) {
            kernel(a, b, c);
        }
    }
}
"""
CARRIED = ADD.replace("a[i] + b[i]", "c[i - 1] + a[i] + b[i]")
ONE_CASE = 'cases:\n  - name: add\n    source: K.java\n    methods: ["K::kernel"]\n'


def missing(what):
    """A missing tool fails in CI, and is a visible skip elsewhere."""
    if os.environ.get("CI") == "true":
        raise AssertionError(f"{what} is missing")
    raise unittest.SkipTest(f"{what} is missing")


def jdk(version=21):
    """The folder of a JDK, given as a feature release or as a full version."""
    home = JDK_CACHE / LTS.get(version, str(version))
    if (home / "bin" / "java").exists():
        return home
    listed = subprocess.run([JITGATE, "jdks", "--format", "json"], capture_output=True, check=False)
    for found in json.loads(listed.stdout or "{}").get("jdks", []):
        if found["version"] == home.name and found["javac"]:
            return Path(found["home"])
    return missing(f"JDK {version}")


def program(name):
    return shutil.which(name) or missing(name)


def processes_naming(path):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.fsencode(path) in (process / "cmdline").read_bytes():
                found.append(process.name)
        except OSError:
            pass  # it ended meanwhile
    return found


def unpacked(baseline):
    """A baseline's text with its pieces unpacked, as docs/formats.md specifies them."""
    text, last, heading, count = b"", {}, None, 0
    for line in baseline.read_bytes().splitlines(keepends=True):
        keyword, *words = line.split() or [b""]
        if keyword == b"run":
            heading, count = keyword, 0
        elif keyword == b"method":
            heading, count = (*words[:2], *(w for w in words if w.startswith(b"osr="))), 0
        elif keyword == b"packed":
            inflater = zlib.decompressobj(zdict=last.get((heading, count), b""))
            line = last[heading, count] = inflater.decompress(base64.b64decode(words[0] + b"=="))
            count += 1
        text += line
    return text.decode()


def findings(report, severity="regression"):
    return [f for m in report["methods"] for f in m["findings"] if f["severity"] == severity]


def rules(report, severity="regression"):
    return sorted(f["rule"] for f in findings(report, severity))


class Scratch(unittest.TestCase):
    """Runs jitgate in a folder whose name has a space, with a TMPDIR that must end up empty."""

    jitgate = JITGATE

    def setUp(self):
        top = Path(tempfile.mkdtemp(prefix="e2e-"))
        self.addCleanup(shutil.rmtree, top)
        self.dir, self.tmp = top / "my project", top / "tmp dir"
        self.dir.mkdir()
        self.tmp.mkdir()
        self.env = {k: v for k, v in os.environ.items() if not k.endswith("JAVA_TOOL_OPTIONS")}
        self.env["TMPDIR"] = str(self.tmp)
        self.env["LSAN_OPTIONS"] = f"print_suppressions=0:suppressions={ROOT}/tests/e2e/leaks.supp"

    def tearDown(self):
        self.assertEqual(list(self.tmp.iterdir()), [])

    def use_jdk(self, version=21):
        self.env["JAVA_HOME"] = str(jdk(version))

    def write(self, name, text):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def run_jitgate(self, *args, exit=0, **options):
        options = {"cwd": self.dir, "env": self.env, **options}
        command = [self.jitgate, *map(str, args)]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        self.assertEqual(done.returncode, exit, f"{args}\n{done.stdout}\n{done.stderr}")
        return done

    def report(self, command, *args, exit=0, **options):
        done = self.run_jitgate(command, "--format", "json", *args, exit=exit, **options)
        return json.loads(done.stdout)

    def refuses(self, *args, saying):
        """Exit 2, with each of the phrases on standard error."""
        done = self.run_jitgate(*args, exit=2)
        for phrase in saying:
            self.assertIn(phrase, done.stderr)
        return done

    def git(self, *args, cwd=None):
        identity = ["-c", "user.name=jitgate tests", "-c", "user.email=tests@example.invalid"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *map(str, args)]
        return subprocess.check_output(command, cwd=cwd or self.dir, text=True).strip()

    def commit(self, message="A change"):
        if not (self.dir / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")
