"""Finding JDKs, running workloads, and cleaning up after them."""

import json
import os
import pty
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path

from shares import slow
from support import ADD, CARRIED, JITGATE, LTS, Scratch, jdk, rules

# Warms up, starts a process in a session of its own, writes both ids, and will not be stopped.
STUBBORN = ADD.replace("main(String[] args)", "main(String[] args) throws Exception").replace(
    "kernel(a, b, c);\n        }",
    """kernel(a, b, c);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> { for (;;) Thread.yield(); }));
        System.out.println("still going");
        new ProcessBuilder("setsid", "sh", "-c", "echo $$ " + ProcessHandle.current().pid()
            + " > pids.tmp; mv pids.tmp pids; exec sleep 600").start();
        Thread.sleep(600_000);""",
)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except OSError:
        return False


class Capture(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.write("K.java", ADD)

    def assert_nothing_is_left(self):
        for pid in (self.dir / "pids").read_text().split():
            self.assertFalse(is_running(pid))
            self.assertEqual(list(Path("/tmp").glob(f"hs_c*_pid{pid}.log")), [])
            self.assertEqual(list(Path("/tmp").glob(f"hsperfdata_*/{pid}")), [])
        self.assertEqual(sorted(p.name for p in self.dir.iterdir()), ["K.java", "pids"])

    @slow
    def test_a_workload_that_hangs_is_stopped_and_its_output_shown(self):
        self.write("K.java", STUBBORN)
        saying = ["K.java", "time limit of 5 s", "still going"]
        self.refuses("capture", "--timeout", 5, "-o", "k.jit", "K.java", saying=saying)
        self.assert_nothing_is_left()

    def test_a_lambda_in_a_loop_of_the_jdk_is_named_as_not_checked(self):
        stream = "java.util.Arrays.stream(a).map(x -> x * 3).sum();"
        self.write("K.java", ADD.replace("kernel(a, b, c);", f"kernel(a, b, c); {stream}"))
        notes = self.run_jitgate("capture", "-o", "k.jit", "K.java").stderr
        self.assertIn("is not checked: K::lambda$main$0, in java.util.", notes)

    def test_an_interrupt_cleans_up_and_then_takes_effect(self):
        self.write("K.java", STUBBORN)
        command = [JITGATE, "capture", "-o", "k.jit", "K.java"]
        with subprocess.Popen(command, cwd=self.dir, env=self.env, stderr=subprocess.PIPE) as run:
            while not (self.dir / "pids").exists() and run.poll() is None:
                time.sleep(0.05)
            run.send_signal(signal.SIGINT)
            self.assertIn(b"still going", run.communicate()[1])
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assert_nothing_is_left()

    @slow
    def test_a_crash_leaves_its_report_and_nothing_else(self):
        abort = "--jvm-arg=-XX:+CrashOnOutOfMemoryError", "--jvm-arg=-XX:-CreateCoredumpOnCrash"
        self.write("K.java", ADD.replace("a = new int[256]", "a = new int[1 << 30]"))
        done = self.run_jitgate("capture", *abort, "-o", "k.jit", "K.java", exit=2)
        [report] = self.tmp.iterdir()
        self.assertIn(f"its report is kept: {report}", done.stderr)
        self.assertIn("OutOfMemory", report.read_text())
        self.assertEqual([path.name for path in self.dir.iterdir()], ["K.java"])
        report.unlink()

    @slow
    def test_a_source_in_latin_1_compiles_once_that_is_named(self):
        source = ADD.replace("b[i];", "b[i]; // Größe")
        (self.dir / "K.java").write_text(source, encoding="latin-1")
        self.refuses("explain", "K.java", saying=["not in UTF-8", "--encoding"])
        for named in "--encoding=ISO-8859-1", "--jvm-arg=-Dfile.encoding=ISO-8859-1":
            page = self.run_jitgate("explain", named, "K.java").stdout
            self.assertIn("// Größe", page)

    def test_an_agent_is_named_with_the_way_to_switch_it_off(self):
        agent = "public class A { public static void premain(String options) {} }"
        tools = jdk() / "bin"
        subprocess.run(
            [tools / "javac", self.write("A.java", agent), "K.java"], cwd=self.dir, check=True
        )
        for name, fix in ("org.jacoco.agent-runtime.jar", "jacoco.skip"), ("apm.jar", "its flag"):
            with zipfile.ZipFile(self.dir / name, "w") as jar:
                jar.writestr("META-INF/MANIFEST.MF", "Premain-Class: A\n")
            command = ["java", f"-javaagent:{self.dir / name}=to=a/b", "-cp", ".", "K"]
            self.write("jitgate.yml", json.dumps({"cases": [{"name": "k", "command": command}]}))
            self.assertRegex(self.run_jitgate("record").stdout, f"agent {name}\\. .*{fix}")
            caveats = [caveat["kind"] for caveat in self.report("check")["caveats"]]
            self.assertEqual(caveats, ["rewritten-code"] if "jacoco" in name else [])

    @slow
    def test_the_heap_of_jdk_27_gives_way_to_the_users(self):
        java = self.write("27/bin/java", f'#!/bin/sh\nexec "{jdk(25)}/bin/java" "$@"\n')
        java.chmod(0o755)
        (self.dir / "27/bin/javac").symlink_to(jdk(25) / "bin/javac")
        self.write("27/release", 'JAVA_VERSION="27"\n')
        self.env["JAVA_HOME"] = str(self.dir / "27")
        self.assertTrue(self.report("explain", "--jvm-arg=-Xms4g", "K.java")["methods"])

    def test_failures_name_the_file_and_show_the_output(self):
        capture = ["capture", "-o", "k.jit"]
        self.refuses(*capture, "Nope.java", saying=["Nope.java", "No such file"])
        self.refuses(*capture, "--jvm-arg=-XX:+Bogus", "K.java", saying=["Unrecognized VM option"])
        self.refuses(*capture, "--jvm-arg=-Xmx1k", "K.java", saying=["Too small"])
        self.write("K.java", ADD.replace("new int[256], c", "null, c"))
        self.refuses(*capture, "K.java", saying=["K.java", "exit code 1", "NullPointerException"])
        self.write("K.java", ADD.replace("a[i] +", "a[i] + +*"))
        self.refuses(*capture, "K.java", saying=["K.java: javac", "K.java:4: error"])
        self.write("K.java", ADD.replace("main", "other"))
        self.refuses(*capture, "K.java", saying=["no main method"])
        self.write("K.java", ADD.replace("20000", "1"))
        self.refuses(*capture, "K.java", saying=["no method reached C2"])
        self.assertFalse((self.dir / "k.jit").exists())
        coloured = ["--", "sh", "-c", r"printf '\033[1;31mERROR\033[0m: no pom'; exit 1"]
        self.refuses(*capture, *coloured, saying=["| ERROR: no pom"])

    def test_a_file_in_a_package_gives_its_own_methods(self):
        helper = "package p.q;\npublic class H { public static int id(int x) { return x; } }\n"
        self.write("src/p/q/H.java", helper)
        self.write("src/p/K.java", "package p;\n" + ADD.replace("a[i] +", "p.q.H.id(a[i]) +"))
        [method] = [m for m in self.report("explain", "src/p/K.java")["methods"] if not m["osr"]]
        self.assertEqual(method["method"], "p.K::kernel([I[I[I)V")
        self.assertEqual(method["file"], "src/p/K.java")

    def test_hex_is_read_when_there_is_no_plugin(self):
        self.run_jitgate("capture", "-m", "K::kernel", "-o", "plugin.jit", "K.java")
        alone = shutil.copy(JITGATE, self.dir)
        run = {"cwd": self.dir, "env": self.env, "capture_output": True, "text": True}
        command = [alone, "capture", "-m", "K::kernel", "-o", "hex.jit", "K.java"]
        subprocess.run(command, check=True, **run)
        [method] = self.report("diff", "plugin.jit", "hex.jit")["methods"]
        self.assertEqual(method["status"], "identical")
        refused = subprocess.run([*command, "--jdk", jdk(11)], check=False, **run)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("plugin", refused.stderr)

    @slow
    def test_two_jdks_show_a_real_hotspot_regression(self):
        loop = "out[i] = Integer.remainderUnsigned(a[i], 8);"
        self.write("K.java", ADD.replace("c[i] = a[i] + b[i];", loop.replace("out", "c")))
        report = self.report("diff", "--jdk", 17, "--jdk", jdk(21), "K.java", exit=1)
        self.assertIn("lost-vectorization", rules(report))

    def test_jdks_are_found_where_their_managers_put_them(self):
        homes = {
            ".sdkman/candidates/java/8-x": (8, "SDKMAN"),
            ".asdf/installs/java/x": (11, "asdf"),
            ".local/share/mise/installs/java/x": (17, "mise"),
            ".gradle/jdks/x/y": (21, "Gradle"),
            "miniforge3/envs/x": (25, "conda"),
        }
        for folder, (release, _) in homes.items():
            (self.dir / folder).parent.mkdir(parents=True)
            (self.dir / folder).symlink_to(jdk(release))
        self.env = {"HOME": str(self.dir), "PATH": "/nonexistent"}
        found = {(j["version"], j["found_by"]) for j in self.report("jdks")["jdks"]}
        self.assertLessEqual({(LTS[release], by) for release, by in homes.values()}, found)
        self.refuses("explain", "--jdk", "7", "K.java", saying=["no JDK 7", LTS[25]])
        self.refuses("explain", "--jdk", self.dir, "K.java", saying=["has no bin/java"])
        self.refuses("explain", "K.java", saying=["JAVA_HOME is not set"])

    def on_terminal(self, *args, **variables):
        main, other = pty.openpty()
        env = {k: v for k, v in self.env.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | variables
        subprocess.run([JITGATE, *args], cwd=self.dir, env=env, stdout=other, check=False)
        os.close(other)
        with open(main, "rb", buffering=0) as screen:
            return screen.read(1000)

    def test_reports_keep_text_as_text_and_colour_only_a_terminal(self):
        self.run_jitgate("capture", "-m", "K::kernel", "-o", "old.jit", "K.java")
        self.write("K.java", CARRIED.replace("+ b[i];", '+ b[i]; // \x1b[2J"%s é'))
        self.run_jitgate("capture", "-m", "K::kernel", "-o", "new.jit", "K.java")
        diff = ["diff", "old.jit", "new.jit"]
        self.assertIn('\\x1b[2J"%s é', self.run_jitgate(*diff, exit=1).stdout)
        self.assertIn('\\u001b[2J\\"%s', json.dumps(self.report(*diff, exit=1)))
        self.assertTrue(self.on_terminal(*diff).startswith(b"\x1b[1;31mFAIL"))
        self.assertTrue(self.on_terminal(*diff, NO_COLOR="1").startswith(b"FAIL"))
        self.refuses("diff", "old.jit", "old.jit", "-o", "/dev/full", saying=["cannot write"])
        self.refuses(*diff, "-m", "K::colonel", saying=["matches no method"])
        self.refuses("diff", "old.jit", "K.class", saying=["K.class", "cannot open"])
        piped = self.run_jitgate("normalize", "-", input=(self.dir / "new.jit").read_text())
        self.assertIn("call trap(predicate)", piped.stdout)

    def test_bad_usage(self):
        self.refuses("chek", saying=["Did you mean 'check'"])
        self.refuses("check", "--bse", "main", saying=["Did you mean '--base'"])
        self.refuses("capture", "K.java", saying=["-o FILE"])
        self.refuses("diff", "K.java", saying=["--jdk twice"])
        self.refuses("check", "--shard", "3/2", saying=["I/N"])
        self.refuses("explain", "-Xmx1g", "K.java", saying=["--jvm-arg"])
        self.assertIn("--against REV", self.run_jitgate("check", "--help").stdout)
