"""Inlining that is lost by the order of compilation: chance, or the effect of an edit."""

import subprocess
import zipfile

from support import Scratch, jdk, rules

# C2 takes `kernel` first, and inlines `mix`, unless `mix` has been warmed up alone.
PROGRAM = """\
public class K {
    static int mix(int x) { return (x * 31 + 7) ^ (x >>> 3) ^ (x << 9); }

    static int kernel(int x) { return (x & 1) == 0 ? mix(x) : x; }

    public static void main(String[] args) {
        int sum = 0, alone = Integer.parseInt(args[0]) + 200;
        for (int i = 0; i < alone; i++) sum += mix(i);
        for (int i = 0; i < 20000; i++) sum += kernel(i);
    }
}
"""
LAUNCHER = """\
public class Launcher {
    public static void main(String[] args) throws Exception {
        java.net.URL[] path = {new java.io.File("k.jar").toURI().toURL()};
        new java.net.URLClassLoader(path).loadClass("K")
            .getMethod("main", String[].class).invoke(null, (Object) args);
    }
}
"""


class Chance(Scratch):
    def compile(self, name, source):
        """Leaves no source at hand."""
        path = self.write(f"{name}.java", source)
        subprocess.run([jdk() / "bin" / "javac", "-J-XX:TieredStopAtLevel=1", path], check=True)
        path.unlink()

    def package(self, year, resources=0):
        with zipfile.ZipFile(self.dir / "k.jar", "w") as jar:
            entry = zipfile.ZipInfo("K.class", (year, 1, 1, 0, 0, 0))
            jar.writestr(entry, (self.dir / "K.class").read_bytes())
            for number in range(resources):
                jar.writestr(f"resources/{number}", b"")

    def capture(self, name, *java):
        options = ["--jdk", jdk(), "-m", "K::kernel", "--jvm-arg=-XX:InlineSmallCode=10"]
        self.run_jitgate("capture", *options, "-o", name, "--", "java", "-cp", *java)

    def assert_excused(self, is_excused):
        report = self.report("diff", "old", "new", exit=0 if is_excused else 1)
        self.assertEqual(rules(report), [] if is_excused else ["lost-inlining"])
        self.assertEqual("unstable" in rules(report, "warning"), is_excused)

    def test_only_the_same_classes_are_excused(self):
        self.compile("K", PROGRAM)
        self.package(2020)
        self.capture("old", "k.jar", "K", 0)
        with self.subTest("a rebuilt jar, with so many entries that it needs ZIP64"):
            self.package(2021, resources=66000)
            self.capture("new", "k.jar", "K", 20000)
            self.assert_excused(True)
        with self.subTest("a jar behind a launcher script"):
            self.package(2020)
            jar = self.dir / "k.jar"
            jar.write_bytes(b'#!/bin/sh\nexec java -jar "$0"\n' + jar.read_bytes())
            self.capture("new", "k.jar", "K", 20000)
            self.assert_excused(True)
        with self.subTest("an edit that keeps every method's size"):
            self.compile("K", PROGRAM.replace("+ 200", "+ 20000"))
            self.capture("new", ".", "K", 0)
            self.assert_excused(False)

    def test_classes_that_are_not_on_the_class_path_are_not_known(self):
        self.compile("K", PROGRAM)
        self.package(2020)
        (self.dir / "K.class").unlink()
        self.compile("Launcher", LAUNCHER)
        self.capture("old", ".", "Launcher", 0)
        self.capture("new", ".", "Launcher", 20000)
        self.assert_excused(False)
