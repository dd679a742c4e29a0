"""A plain log is explained in two passes, and a gzipped one in one. Both must say the same."""

import gzip
import random
import re
import subprocess

from shares import slow
from support import Scratch, jdk
from test_dialects import fixture

LOGS = ("jdk8", "jdk11", "jdk17-hex", "jdk25", "aarch64-jdk17")
FLAGS = "-Xbatch -XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation -XX:LogFile=jvm.log".split()

# Each phase takes a branch that C2 had left out, so `kernel` is compiled three times.
PHASES = """
public class K {
    static int first(int x) { return x + 1; }
    static int kernel(int x) {
        if (x == 1) return x * 7;
        if (x == 2) return x * 9;
        return x;
    }
    public static void main(String[] args) {
        for (int phase = 0; phase < 3; phase++)
            for (int i = 0; i < 30000; i++) kernel(first(phase) - 1);
    }
}
"""


def damaged(log, chance):
    lines = log.split("\n")
    for _ in range(10):
        at = chance.randrange(len(lines) - 1)
        cut = chance.randrange(len(lines[at]) + 1)
        start, rest = lines[at][:cut], lines[at][cut:]
        lines[at : at + chance.choice((1, 1, 100))] = chance.choice(
            ([], [start], [f"{start}<writer thread='1'/>", rest], [f"{start}Hello", rest])
        )
    return "\n".join(lines)


class Outlines(Scratch):
    def explained_alike(self, log, *options):
        reports = []
        for content in log.encode("latin-1"), gzip.compress(log.encode("latin-1"), 1):
            (self.dir / "log").write_bytes(content)
            reports.append(self.report("explain", "--all", *options, "log"))
        self.assertEqual(*reports)
        return reports[0]["methods"]

    def test_as_it_was_written_saved_or_cut(self):
        log = fixture("jdk17-hex")
        self.assertEqual(len(self.explained_alike(log)), 9)
        self.explained_alike(log.replace("\n", "\r\n"))
        self.explained_alike(log.replace("\n", "\n2026-05-01T12:00:00.123Z "))
        self.explained_alike(log[: log.rindex("[MachCode]") + 900])

    def test_a_log_without_code(self):
        log = re.sub(r"(?m)^(?!<|.*built on).*\n", "", fixture("jdk21"))
        self.assertIn("inlined", str(self.explained_alike(log)))

    def test_in_each_format(self):
        log = "".join(fixture("jdk21").replace("Kernels", name) for name in "AB").encode("latin-1")
        commands = [["explain", f"--format={name}"] for name in ("text", "markdown", "html")]
        for command in *commands, ["explain", "--asm", "--method=A::add"], ["normalize"]:
            pages = []
            for content in log, gzip.compress(log, 1):
                (self.dir / "log").write_bytes(content)
                pages.append(self.run_jitgate(*command, "log").stdout)
            self.assertEqual(*pages, command)

    def test_code_whose_header_is_lost_is_still_shown(self):
        log = fixture("jdk17")
        rows = "".join(re.findall(r"(?m)^  0x\w+:.*\n", log)[:20])
        at = log.rindex("[Exception Handler]")
        methods = self.explained_alike(log[:at] + rows + log[at:], "--all-bodies")
        self.assertEqual(len(methods), len(self.explained_alike(log, "--all-bodies")) + 1)

    def test_a_body_has_the_deoptimizations_of_those_before_it(self):
        self.write("K.java", PHASES)
        home = jdk(21)
        subprocess.run([f"{home}/bin/javac", "K.java"], cwd=self.dir, check=True)
        java = [f"{home}/bin/java", *FLAGS, "-XX:CompileCommand=print,K::*", "K"]
        subprocess.run(java, cwd=self.dir, check=True, capture_output=True)
        log = (self.dir / "jvm.log").read_text("latin-1")
        (kernel,) = self.explained_alike(log, "--method", "K::kernel")
        said = [remark["line"] for remark in kernel["remarks"] if "deoptimized" in remark["text"]]
        self.assertCountEqual(said, [5, 6])

    @slow
    def test_damage_at_random(self):
        for seed in range(25):
            with self.subTest(seed=seed):
                log = damaged(fixture(LOGS[seed % len(LOGS)]), random.Random(seed))
                self.explained_alike(log, "--all-bodies")
