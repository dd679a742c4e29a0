"""The demo on the machine's own JDK, and an installed prefix."""

import subprocess

from support import ADD, JITGATE, ROOT, Scratch, jdk, program


class Install(Scratch):
    def run_program(self, *command):
        options = {"cwd": self.dir, "env": self.env, "text": True}
        return subprocess.check_output(command, **options)

    def test_the_demo_passes_and_then_fails(self):
        program("javac")
        shown = self.run_program(ROOT / "tests/demo.sh", JITGATE)
        self.assertRegex(shown, r"(?s)PASS.*Mixer.java:4: regression.*lost-vectorization")

    def test_a_moved_prefix_finds_its_plugin(self):
        self.run_program(program("cmake"), "--install", JITGATE.parent, "--prefix", self.dir / "a")
        (self.dir / "a").rename(self.dir / "b")
        self.write("K.java", ADD)
        page = self.run_program("b/bin/jitgate", "explain", "--jdk", jdk(8), "K.java")
        self.assertIn("bit vectors", page)
