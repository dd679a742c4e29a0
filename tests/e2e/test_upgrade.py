"""One workload on two class paths, and the source lines of libraries and of the JDK."""

import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from shares import slow
from support import Scratch, findings, jdk, rules

FAST = "c[i] = a[i] + b[i];"
SLOW = "c[i] = c[i - 1] / (b[i] | 1) + a[i];"
MIXER = f"""\
package lib;

public class Mixer {{
    public static void mix(int[] a, int[] b, int[] c) {{
        for (int i = 1; i < a.length; i++) {{
            {FAST}
        }}
    }}
}}
"""
APP = """\
public class App {
    public static void main(String[] args) {
        int[] a = new int[256], b = new int[256], c = new int[256];
        for (int round = 0; round < 20000; round++) lib.Mixer.mix(a, b, c);
    }
}
"""
LIBRARIES = {
    "mixer-1": {"lib/Mixer.java": MIXER},
    "mixer-2": {"lib/Mixer.java": MIXER.replace(FAST, SLOW)},
    "other-1": {"other/Other.java": "package other; public class Other { int a; }"},
    "other-2": {"other/Other.java": "package other; public class Other { int b; }"},
}
UPGRADE = ["--classpath", "lib/mixer-1.jar", "--classpath", "lib/mixer-2.jar"]

BUILT = None


def setUpModule():
    global BUILT
    top = Path(tempfile.mkdtemp(prefix="e2e-upgrade-"))
    unittest.addModuleCleanup(shutil.rmtree, top)
    BUILT = top / "lib"
    BUILT.mkdir()
    for name, files in LIBRARIES.items():
        sources, classes = top / name, top / f"{name}-classes"
        classes.mkdir()
        for path, text in files.items():
            (sources / path).parent.mkdir(parents=True)
            (sources / path).write_text(text)
        javac = [jdk(8) / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-d", classes, *files]
        subprocess.run(javac, cwd=sources, check=True)
        for folder, jar in ((classes, name), (sources, f"{name}-sources")):
            Path(shutil.make_archive(BUILT / jar, "zip", folder)).rename(BUILT / f"{jar}.jar")


class Upgrade(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk()
        self.write("App.java", APP)
        shutil.copytree(BUILT, self.dir / "lib")

    def explained(self, jar):
        options = ["--classpath", jar, "--method", "lib.Mixer::mix"]
        return self.run_jitgate("explain", *options, "App.java").stdout

    def test_a_loss_in_the_library_is_shown_with_both_versions_of_its_source(self):
        report = self.report("diff", *UPGRADE, "--no-measure", "App.java", exit=1)
        [loss] = [f for f in findings(report) if f["rule"] == "lost-vectorization"][:1]
        self.assertEqual((loss["file"], loss["line"]), ("lib/Mixer.java", 6))
        self.assertIn(FAST, str(loss["source"]))
        self.assertIn(SLOW, str(loss["source"]))
        [run] = report["runs"]
        self.assertEqual((run["old"], run["new"]), ("mixer-1.jar", "mixer-2.jar"))
        self.assertIn("1 class differs between mixer-1.jar and mixer-2.jar", report["notes"])

    @slow
    def test_an_upgrade_is_timed_unasked_and_says_when_it_has_no_source(self):
        for sources in self.dir.glob("lib/*-sources.jar"):
            sources.unlink()
        report = self.report("diff", *UPGRADE, "App.java", exit=1)
        self.assertIsNotNone(report["runs"][0]["timing"])
        self.assertIn("lost-vectorization", rules(report))
        self.assertIn("no source was found for mixer-2.jar", str(report["notes"]))

    @slow
    def test_a_library_that_the_workload_does_not_run_does_not_pass(self):
        sides = [f"--classpath=lib/mixer-1.jar:lib/other-{n}.jar" for n in (1, 2)]
        done = self.run_jitgate("diff", *sides, "--no-measure", "App.java", exit=2)
        self.assertIn("none of the checked code is from other-2.jar", done.stdout + done.stderr)

    @slow
    def test_reused_captures_still_show_which_jar_ran(self):
        diff = ["diff", *UPGRADE, "--no-measure", "--cache", "../cache", "App.java"]
        first, again = (self.report(*diff, exit=1) for _ in range(2))
        self.assertEqual(first["notes"], again["notes"])
        self.assertEqual(again["errors"], [])
        self.assertIn(SLOW, str(findings(again)))

    @slow
    def test_a_case_takes_class_paths_from_where_the_user_stands(self):
        self.write("jitgate.yml", "cases:\n  - {name: app, source: App.java}\n")
        sides = ["--classpath", "mixer-2.jar", "--classpath", "mixer-1.jar"]
        report = self.report("diff", *sides, "--no-measure", cwd=self.dir / "lib")
        self.assertIn("lost-vectorization", rules(report, "improvement"))

    def test_class_paths_that_cannot_be_compared_are_refused(self):
        old = ["diff", "App.java", "--classpath", "lib/mixer-1.jar"]
        self.write("lib/page.jar", "<html>404</html>")
        self.refuses(*old, saying=["two JDKs or two class paths"])
        self.refuses(*old, "--classpath", "./lib/mixer-1.jar", saying=["the same files"])
        self.refuses(*old, "--classpath", "lib/mixer-3.jar", saying=["mixer-3.jar", "no such jar"])
        self.refuses(*old, "--classpath", "lib/page.jar", saying=["page.jar", "neither a jar"])
        self.refuses(*old, "--classpath", "none/*", saying=["no jars there"])
        self.refuses(*old, *UPGRADE, saying=["three times"])
        self.refuses("explain", *UPGRADE, "App.java", saying=["given twice"])
        self.refuses("diff", *UPGRADE, "--", "java", "App", saying=["a command has its own"])

    @slow
    def test_a_renamed_or_shaded_jar_finds_its_sources_in_mavens_and_gradles_caches(self):
        shutil.copy(self.dir / "lib/mixer-2.jar", self.dir / "all.jar")
        with zipfile.ZipFile(self.dir / "all.jar", "a") as jar:
            jar.writestr("META-INF/maven/com.acme/mixer/pom.properties", "#Maven\r\nversion=2\r\n")
        self.env.pop("GRADLE_USER_HOME", None)
        self.env["HOME"] = str(self.dir / "home")
        for cache in (
            ".m2/repository/com/acme/mixer/2",
            ".gradle/caches/modules-2/files-2.1/com.acme/mixer/2/0a1b",
        ):
            (self.dir / "home" / cache).mkdir(parents=True)
            copy = shutil.copy(self.dir / "lib/mixer-2-sources.jar", self.dir / "home" / cache)
            self.assertIn(SLOW, self.explained("all.jar"))
            Path(copy).write_text("damaged")
        self.assertNotIn(SLOW, self.explained("all.jar"))

    @slow
    def test_the_class_for_a_later_release_is_not_shown_with_the_base_versions_source(self):
        with zipfile.ZipFile(self.dir / "lib/mixer-2.jar") as newer:
            later = newer.read("lib/Mixer.class")
        with zipfile.ZipFile(self.dir / "lib/mixer-1.jar", "a") as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMulti-Release: true\n")
            jar.writestr("META-INF/versions/11/lib/Mixer.class", later)
        self.assertNotIn(FAST, self.explained("lib/mixer-1.jar"))
        with zipfile.ZipFile(self.dir / "lib/mixer-1-sources.jar", "a") as jar:
            jar.writestr("META-INF/versions/11/lib/Mixer.java", MIXER.replace(FAST, SLOW))
        self.assertIn(SLOW, self.explained("lib/mixer-1.jar"))

    @slow
    def test_an_allowance_holds_with_and_without_a_librarys_sources(self):
        case = "name: app, source: App.java, classpath: lib/mixer-1.jar, methods: ['lib.*']"
        allow = "{rule: new-bounds-check, match: bounds of an array access, reason: Known.}"
        self.write("jitgate.yml", f"cases:\n  - {{{case}, allow: [{allow}]}}\n")
        self.run_jitgate("record")
        flags = ["--jvm-arg=-XX:-UseLoopPredicate", "--jvm-arg=-XX:-RangeCheckElimination"]
        for name in r"\w\[i]", "an array access":
            [accepted] = findings(self.report("check", *flags, exit=1), "accepted")
            self.assertRegex(accepted["message"], f"bounds of {name}")
            (self.dir / "lib/mixer-1-sources.jar").unlink(missing_ok=True)

    @slow
    def test_a_baseline_keeps_none_of_a_librarys_text(self):
        case = 'name: app, source: App.java, classpath: lib/mixer-1.jar, methods: ["lib.*"]'
        self.write("jitgate.yml", f"cases:\n  - {{{case}}}\n")
        self.run_jitgate("record")
        [baseline] = self.dir.glob("baselines/*/app.jit")
        self.assertNotIn(FAST, self.run_jitgate("explain", "--asm", baseline).stdout)
        self.write("jitgate.yml", f"cases:\n  - {{{case.replace('mixer-1', 'mixer-2')}}}\n")
        self.assertIn(SLOW, self.run_jitgate("check", exit=1).stdout)

    def test_the_jdks_own_methods_are_shown_with_src_zip(self):
        self.write("App.java", APP.replace("lib.Mixer.mix(a, b, c)", "java.util.Arrays.fill(a, 1)"))
        options = ["--jdk", jdk(8), "--method", "java.util.Arrays::fill"]
        self.assertIn("a[i] = val;", self.run_jitgate("explain", *options, "App.java").stdout)


if __name__ == "__main__":
    unittest.main()
