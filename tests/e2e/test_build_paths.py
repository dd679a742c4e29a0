"""A class path that a build has written to a file."""

import subprocess

from shares import slow
from support import Scratch, jdk

LIBRARY = "public class Lib { public static int scale(int x) { return x > 9 ? x * 31 : x + 5; } }\n"
MAIN = """\
public class K {
    public static void main(String[] args) {
        for (int i = 0; i < 20000; i++) Lib.scale(i);
    }
}
"""
EXPLAIN = "explain", "-m", "Lib::scale", "--classpath", "app.classpath", "K.java"


class Lists(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(8)
        self.write("K.java", MAIN)

    def test_a_list_that_is_missing_or_empty_is_refused(self):
        self.refuses(*EXPLAIN, saying=["app.classpath: no build has written", "jitgateClasspath"])
        self.write("app.classpath", "\n")
        self.refuses(*EXPLAIN, saying=["app.classpath: this list of the class path is empty"])
        self.refuses("explain", "--jmh", "app.classpath", saying=["is empty"])

    @slow
    def test_entries_are_on_lines_or_between_colons(self):
        classes = self.dir / "my classes"
        classes.mkdir()
        source = self.write("../Lib.java", LIBRARY)
        subprocess.run([jdk(8) / "bin/javac", "-d", classes, source], check=True)
        for text in f"gone.jar:{classes}", "\ufeffmy classes\r\n\r\ngone.jar\r\n":
            with self.subTest(text):
                self.write("app.classpath", text)
                self.assertIn("Lib::scale(int)", self.run_jitgate(*EXPLAIN).stdout)
